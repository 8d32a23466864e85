//! What only makes a program faster. Without it, every run would be the same.

mod guard;
mod read_set;
mod updates;

use crate::program::tree::{Actor, Node, NodeId};
use guard::Clauses;
use read_set::ReadSet;

pub(crate) use read_set::Readings;
pub(crate) use updates::Updates;

/// Spares an agent that is awake the tests whose result is plain. By node, each is what must hold for that to be Ready.
#[derive(Debug, Default)]
pub(crate) struct Guards(Vec<Option<ReadSet>>);

impl Guards {
    pub(crate) fn new(actors: &[Actor], nodes: &[Node]) -> Self {
        let mut all = vec![None; nodes.len()];
        for actor in actors {
            let clauses = Clauses::new(nodes, actor);
            for id in actor.nodes.clone().map(NodeId) {
                all[id.index()] = clauses.of(id).as_deref().map(ReadSet::new);
            }
        }
        Self(all)
    }

    /// False only if a test of the node would not give Ready.
    #[inline]
    pub(crate) fn may_be_ready(&self, node: NodeId, agent: &impl Readings) -> bool {
        self.0[node.index()].as_ref().is_none_or(|guard| guard.holds(agent))
    }
}
