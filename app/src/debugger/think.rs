//! The selected agent's latest think, in the engine's own words.

use std::collections::HashMap;

use greenroom_engine::{Moment, NodeId, ObjectId, Why};
use greenroom_sandbox::{BodyView, Simulation};

use super::{Debugger, Spot};

/// It is kept, since an agent need not think in every tick.
pub(crate) struct Think {
    pub tick: u64,
    pub moments: Vec<Moment>,
    /// For the nodes that it touched or passed over.
    reasons: HashMap<NodeId, Why>,
}

impl Think {
    pub(super) fn of(run: &Simulation, agent: ObjectId) -> Option<Self> {
        let world = run.world();
        world.has_just_thought(agent).then(|| {
            let (moments, active) = (world.report().moments().to_vec(), world.active_nodes(agent));
            let pending =
                active.iter().flat_map(|node| world.program().node(*node).children()).copied();
            let nodes = moments.iter().map(|moment| moment.node).chain(pending);
            Self {
                tick: run.tick() - 1,
                reasons: nodes.map(|node| (node, world.why(node))).collect(),
                moments,
            }
        })
    }
}

impl Debugger {
    /// The place in the selected agent's tree that a written node stands for. Of several, `hint`
    /// wins, and then the one nearest to what is running.
    pub(crate) fn node_at(&self, spot: &Spot, hint: Option<NodeId>) -> Option<NodeId> {
        let (program, active) = (self.simulation()?.world().program(), self.active_nodes());
        let steps_to_active = |node: NodeId| {
            let upwards = std::iter::successors(Some(node), |node| program.node(*node).parent());
            upwards.take_while(|node| !active.contains(node)).count()
        };
        let places =
            program.nodes(self.selected()?.actor()).filter(|node| spot.is(program.node(*node)));
        places.min_by_key(|node| (Some(*node) != hint, steps_to_active(*node)))
    }

    /// Why the selected agent is, or is not, running a written node.
    pub(crate) fn why(&self, spot: &Spot, hint: Option<NodeId>) -> Option<Why> {
        if let Some(remote) = self.remote() {
            return remote.why(spot);
        }
        let (program, agent) = (self.simulation()?.world().program(), self.selected()?);
        if let Some(node) = self.node_at(spot, hint) {
            return self.why_node(node);
        }
        let mut removals =
            program.removals(agent.actor()).iter().filter(|it| it.written_at().0 == spot.path);
        let removal = removals.find(|it| {
            let address = it.written_at().1;
            address.ancestors().any(|above| *above == spot.address)
                || spot.address.ancestors().any(|above| above == address)
        });
        Some(removal.map_or_else(
            || format!("it is not part of the tree of {}", agent.name()).into(),
            |it| it.why().into(),
        ))
    }

    pub(super) fn why_node(&self, node: NodeId) -> Option<Why> {
        let (run, think) = (self.simulation()?, self.think.as_ref()?);
        if think.tick + 1 == run.tick() || self.active_nodes().contains(&node) {
            return Some(run.world().why(node));
        }
        let why = think
            .reasons
            .get(&node)
            .cloned()
            .unwrap_or_else(|| "a node above it is not active".into());
        Some(why.after(format_args!("at its last think, in tick {}: ", think.tick)))
    }

    /// Everyone who is running a written node.
    pub(crate) fn agents_at<'a>(&'a self, spot: &'a Spot) -> impl Iterator<Item = BodyView<'a>> {
        self.simulation().into_iter().flat_map(move |run| {
            let program = run.world().program();
            let nodes = program.actors().flat_map(|actor| program.nodes(actor));
            let places: Vec<_> = nodes.filter(|node| spot.is(program.node(*node))).collect();
            let is_there = move |node: &NodeId| places.contains(node);
            run.bodies()
                .filter(move |body| run.world().active_nodes(body.id()).iter().any(&is_there))
        })
    }
}
