//! What only makes a program faster. The runtime sees [`Shortcuts`] and nothing else of it.

mod guard;
mod read_set;
mod sleep;

use crate::program::tree::{Actor, Node, NodeId};
use guard::Guards;
use read_set::ReadSet;

pub(crate) use read_set::Readings;
pub(crate) use sleep::Sleep;

/// Spares a think the tests whose result is plain. Without it, every run would be the same.
#[derive(Debug, Default)]
pub(crate) struct Shortcuts {
    /// By node. It can be Ready only if this holds.
    guards: Vec<Option<ReadSet>>,
    /// By leaf.
    sleeps: Vec<Option<Box<Sleep>>>,
}

impl Shortcuts {
    pub(crate) fn new(actors: &[Actor], nodes: &[Node]) -> Self {
        let mut all =
            Self { guards: vec![None; nodes.len()], sleeps: nodes.iter().map(|_| None).collect() };
        for actor in actors {
            let guards = Guards::new(nodes, actor);
            for id in actor.nodes.clone().map(NodeId) {
                all.guards[id.index()] = guards.of(id).as_deref().map(ReadSet::new);
            }
            sleep::find(nodes, actor, &guards, &mut all.sleeps);
        }
        all
    }

    /// False only if a test of the node would not give Ready.
    #[inline]
    pub(crate) fn may_be_ready(&self, node: NodeId, agent: &impl Readings) -> bool {
        self.guards[node.index()].as_ref().is_none_or(|guard| guard.holds(agent))
    }

    /// What is left of a think whose deepest active node is `leaf`, if no condition calls for more.
    #[inline]
    pub(crate) fn sleep(&self, leaf: NodeId, agent: &impl Readings) -> Option<&Sleep> {
        self.sleeps[leaf.index()].as_deref().filter(|sleep| !sleep.wakes_on.holds(agent))
    }
}
