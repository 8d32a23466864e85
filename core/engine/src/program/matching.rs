//! Finds each node of a program again in an edited one.

use std::collections::{BTreeMap, VecDeque};
use std::mem::discriminant;

use super::{Kind, NodeId, Program};
use crate::limits::deeper;

/// Leads from the nodes of an old program to those of a new one.
#[derive(Clone, Debug)]
pub(crate) struct Matching {
    /// By old node: the one in its place, and whether that can go on where the old one is.
    twins: Vec<Option<(NodeId, bool)>>,
}

impl Matching {
    pub(crate) fn new(old: &Program, new: &Program) -> Self {
        let mut matching = Self { twins: vec![None; old.nodes.len()] };
        for actor in old.actors() {
            let roots = [old, new].map(|program| program.actor_at(actor).root());
            matching.pair_lists(old, new, roots[0].as_slice(), roots[1].as_slice(), true);
        }
        matching
    }

    /// The node in the same place, edited or not.
    pub(crate) fn twin(&self, old: NodeId) -> Option<NodeId> {
        Some((*self.twins.get(old.0 as usize)?)?.0)
    }

    /// The node that goes on if `old` is active.
    pub(crate) fn heir(&self, old: NodeId) -> Option<NodeId> {
        (*self.twins.get(old.0 as usize)?).filter(|(_, goes_on)| *goes_on).map(|(twin, _)| twin)
    }

    /// Untouched branches find each other first, so that inserting a like sibling moves nothing.
    fn pair_lists(
        &mut self,
        old: &Program,
        new: &Program,
        olds: &[NodeId],
        news: &[NodeId],
        above_goes_on: bool,
    ) {
        let mut unpaired = news.to_vec();
        for likeness in 0..3 {
            let key = |program: &Program, id: NodeId| {
                let print = &program.origins[id.0 as usize].print;
                (print.label, [print.whole, print.own, 0][likeness])
            };
            let mut free: BTreeMap<_, VecDeque<NodeId>> = BTreeMap::new();
            unpaired.drain(..).for_each(|id| free.entry(key(new, id)).or_default().push_back(id));
            for id in olds {
                if self.twin(*id).is_none()
                    && let Some(twin) = free.get_mut(&key(old, *id)).and_then(VecDeque::pop_front)
                {
                    deeper(|| self.pair(old, new, *id, twin, above_goes_on));
                }
            }
            unpaired.extend(free.into_values().flatten());
            unpaired.sort();
        }
    }

    fn pair(
        &mut self,
        old: &Program,
        new: &Program,
        id: NodeId,
        twin: NodeId,
        above_goes_on: bool,
    ) {
        let (before, after) = (old.node_at(id), new.node_at(twin));
        if discriminant(&before.kind) != discriminant(&after.kind) {
            return;
        }
        let same_start =
            old.origins[id.0 as usize].print.start == new.origins[twin.0 as usize].print.start;
        let lacks_a_goal = matches!(after.kind, Kind::Acts) && after.children.is_empty();
        let goes_on = above_goes_on
            && same_start
            && !lacks_a_goal
            && before.kind.locals() == after.kind.locals();
        self.twins[id.0 as usize] = Some((twin, goes_on));
        // A behavior's `run` is never mistaken for a non-blocking child.
        let run = usize::from(matches!(before.kind, Kind::Behavior(_)));
        self.pair_lists(old, new, &before.children[..run], &after.children[..run], goes_on);
        self.pair_lists(old, new, &before.children[run..], &after.children[run..], goes_on);
    }
}
