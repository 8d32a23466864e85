//! Notices behaviors that flap and agents that are stuck.

use std::collections::{BTreeMap, BTreeSet};

use glam::DVec2;
use greenroom_engine::{Address, Change, Ending, Happening, NodeId, ObjectId};

use crate::Simulation;

/// A behavior flaps if it is cut short or fails so often within so many seconds.
const FLAPS: u32 = 8;
const FLAP_SECONDS: f64 = 3.0;
/// A living agent is stuck if it has no trace line and does not get a metre away for so long.
const STUCK_SECONDS: f64 = 90.0;

/// What a [`Flag`] is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Symptom {
    /// A behavior starts and stops over and over.
    Flapping,
    /// An agent does nothing new.
    Stuck,
}

/// The first time that a symptom showed at a node.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Flag {
    /// Which.
    pub symptom: Symptom,
    /// When it began.
    pub tick: u64,
    /// In whom.
    pub agent: String,
    /// The file of the node.
    pub path: String,
    /// The node in that file.
    pub address: Address,
    /// All of this in words.
    pub message: String,
}

/// Follows a simulation, step by step.
#[derive(Clone, Debug, Default)]
pub struct Symptoms {
    /// The tick at which a streak of bad endings began, and its length.
    streaks: BTreeMap<(ObjectId, NodeId), (u64, u32)>,
    /// When and where each agent last did something.
    activity: BTreeMap<ObjectId, (u64, DVec2)>,
    flagged: BTreeSet<(Symptom, NodeId)>,
    flags: Vec<Flag>,
}

impl Symptoms {
    /// Call this after each step.
    pub fn observe(&mut self, simulation: &Simulation) {
        let (tick, rate) = (simulation.tick().saturating_sub(1), simulation.scenario().tick_rate);
        let program = simulation.world.program();
        let is_traced = |happening: &Happening| match happening.change {
            Change::Activate | Change::End(_) => program.node(happening.node).name().is_some(),
            change => !matches!(change, Change::Heard(..)),
        };
        let traced: Vec<_> = simulation.world.report().happenings().filter(is_traced).collect();
        for (position, happening) in traced.iter().enumerate() {
            let Happening { agent, node, change, .. } = *happening;
            self.activity
                .extend(simulation.stage.body(agent).map(|body| (agent, (tick, body.position))));
            // A behavior that ends only because one above it does is not the one at fault.
            let mut later = traced[position + 1..]
                .iter()
                .take_while(|later| later.agent == agent && later.change != Change::Activate);
            let is_above = |later: &Happening| {
                matches!(later.change, Change::End(_))
                    && program.node(later.node).subtree().contains(&node)
            };
            if matches!(change, Change::End(Ending::Failed | Ending::Interrupted))
                && !later.any(is_above)
            {
                self.count_bad_ending(simulation, agent, node, tick);
            }
        }
        if tick % u64::from(rate) == 0 {
            self.streaks
                .retain(|_, (since, _)| (tick - *since) as f64 <= FLAP_SECONDS * f64::from(rate));
            self.look_for_stuck(simulation, tick);
        }
    }

    /// What has been noticed so far, in order.
    pub fn into_flags(self) -> Vec<Flag> {
        self.flags
    }

    fn count_bad_ending(
        &mut self,
        simulation: &Simulation,
        agent: ObjectId,
        node: NodeId,
        tick: u64,
    ) {
        let streak = self.streaks.entry((agent, node)).or_insert((tick, 0));
        if (tick - streak.0) as f64 > FLAP_SECONDS * f64::from(simulation.scenario().tick_rate) {
            *streak = (tick, 0);
        }
        streak.1 += 1;
        if let (since, FLAPS) = *streak {
            let name = simulation.world.program().node(node).label();
            let what = format!(
                "flaps: `{name}` was interrupted or failed {FLAPS} times within {FLAP_SECONDS} s"
            );
            self.flag(simulation, Symptom::Flapping, since, agent, Some(node), &what);
        }
    }

    fn look_for_stuck(&mut self, simulation: &Simulation, tick: u64) {
        let (world, program) = (&simulation.world, simulation.world.program());
        self.activity.retain(|agent, _| world.contains(*agent));
        for body in simulation.bodies().filter(|body| program.nodes(body.actor()).next().is_some())
        {
            let position = DVec2::from(body.position());
            let activity = self.activity.entry(body.id()).or_insert((tick, position));
            if body.is_dead() || activity.1.distance(position) >= 1.0 {
                *activity = (tick, position);
            }
            let since = activity.0;
            if (tick - since) as f64 >= STUCK_SECONDS * f64::from(simulation.scenario().tick_rate) {
                let node = world
                    .active_nodes(body.id())
                    .last()
                    .copied()
                    .or(program.nodes(body.actor()).next());
                let what = format!(
                    "is stuck: it stood still in `{}` for {STUCK_SECONDS} s",
                    body.doing().unwrap_or("nothing")
                );
                self.flag(simulation, Symptom::Stuck, since, body.id(), node, &what);
            }
        }
    }

    fn flag(
        &mut self,
        simulation: &Simulation,
        symptom: Symptom,
        tick: u64,
        agent: ObjectId,
        node: Option<NodeId>,
        what: &str,
    ) {
        if let Some(node) = node.filter(|node| self.flagged.insert((symptom, *node))) {
            let (path, address) = simulation.world.program().node(node).written_at();
            let agent = simulation.name_of(agent).unwrap_or_default().to_owned();
            let message = format!("{agent} {what}, from tick {tick}");
            self.flags.push(Flag {
                symptom,
                tick,
                agent,
                path: path.to_owned(),
                address: address.clone(),
                message,
            });
        }
    }
}
