//! Which nodes the selected agent is running, and which are waiting their turn.

use std::collections::HashMap;

use greenroom_engine::attach::client;
use greenroom_engine::{Address, NodeId};

use super::Debugger;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Light {
    Active,
    /// Not active, but its parent is.
    Pending,
}

impl Light {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Active => "active",
            Self::Pending => "pending",
        }
    }
}

/// Whether the children before the active one have had their turn, in a node of that kind.
pub(super) fn never_looks_back(kind: &str) -> bool {
    matches!(kind, "Sequential" | "Selector")
}

#[derive(Default)]
pub(crate) struct Lights<'a> {
    by_node: HashMap<NodeId, Light>,
    /// By file and address. A file that is used twice is active if either use is.
    by_place: HashMap<&'a str, HashMap<Address, Light>>,
    /// The same of a game, whose program the editor does not have.
    in_game: HashMap<client::Spot, Light>,
}

impl Lights<'_> {
    pub(crate) fn of_node(&self, node: NodeId) -> Option<Light> {
        self.by_node.get(&node).copied()
    }

    pub(crate) fn of_place(&self, path: &str, address: &Address) -> Option<Light> {
        if !self.in_game.is_empty() {
            return self.in_game.get(&client::Spot::new(path, address)).copied();
        }
        self.by_place.get(path)?.get(address).copied()
    }
}

impl Debugger {
    pub(crate) fn lights(&self) -> Lights<'_> {
        if let Some(remote) = self.remote() {
            return Lights { in_game: remote.lights(), ..Lights::default() };
        }
        let mut lights = Lights::default();
        let Some((simulation, agent)) =
            self.simulation().zip(self.selected()).filter(|_| self.tick() > 0)
        else {
            return lights;
        };
        let (program, active) = (simulation.world().program(), self.active_nodes());
        let root = program.nodes(agent.actor()).next();
        let waiting = |node: &NodeId| {
            let (view, children) = (program.node(*node), program.node(*node).children());
            let in_order = view.name().is_none() && never_looks_back(view.label());
            &children[children
                .iter()
                .position(|child| in_order && active.contains(child))
                .unwrap_or(0)..]
        };
        let pending = active.iter().flat_map(waiting).chain(&root);
        for (node, light) in pending
            .map(|it| (it, Light::Pending))
            .chain(active.iter().map(|it| (it, Light::Active)))
        {
            let view = program.node(*node);
            let (path, address) = view.written_at();
            lights.by_node.insert(*node, light);
            lights.by_place.entry(path).or_default().insert(address.clone(), light);
            let tops = view.file().into_iter().chain(view.parent().is_none().then_some(path));
            tops.for_each(|file| {
                _ = lights.by_place.entry(file).or_default().insert(Address::TOP, light)
            });
        }
        lights
    }
}
