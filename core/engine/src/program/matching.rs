//! Finds each node of a program again in an edited one.

use std::collections::{BTreeMap, VecDeque};
use std::mem::discriminant;

use super::Program;
use crate::base::deeper;
use crate::program::tree::{ActorId, Kind, NodeId, Offer};

/// Leads from the nodes of an old program to those of a new one.
#[derive(Clone, Debug)]
pub(crate) struct Matching {
    /// By old node: the one in its place, and whether that can go on where the old one is.
    counterparts: Vec<Option<(NodeId, bool)>>,
}

impl Matching {
    pub(crate) fn new(old: &Program, new: &Program) -> Self {
        let mut matching = Self { counterparts: vec![None; old.nodes.len()] };
        for actor in old.actors() {
            let roots = [old, new].map(|program| program.actor_at(actor).root());
            matching.pair_lists(old, new, roots[0].as_slice(), roots[1].as_slice(), true);
        }
        matching
    }

    /// The node in the same place, edited or not.
    pub(crate) fn counterpart(&self, old: NodeId) -> Option<NodeId> {
        Some((*self.counterparts.get(old.0 as usize)?)?.0)
    }

    /// The node that goes on if `old` is active.
    pub(crate) fn successor(&self, old: NodeId) -> Option<NodeId> {
        (*self.counterparts.get(old.0 as usize)?)
            .filter(|(_, goes_on)| *goes_on)
            .map(|(counterpart, _)| counterpart)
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
                let fingerprint = &program.origins[id.0 as usize].fingerprint;
                (fingerprint.label, [fingerprint.whole, fingerprint.settings, 0][likeness])
            };
            let mut free: BTreeMap<_, VecDeque<NodeId>> = BTreeMap::new();
            unpaired.drain(..).for_each(|id| free.entry(key(new, id)).or_default().push_back(id));
            for id in olds {
                if self.counterpart(*id).is_none()
                    && let Some(counterpart) =
                        free.get_mut(&key(old, *id)).and_then(VecDeque::pop_front)
                {
                    deeper(|| self.pair(old, new, *id, counterpart, above_goes_on));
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
        counterpart: NodeId,
        above_goes_on: bool,
    ) {
        let (before, after) = (old.node_at(id), new.node_at(counterpart));
        if discriminant(&before.kind) != discriminant(&after.kind) {
            return;
        }
        let same_start = old.origins[id.0 as usize].fingerprint.start
            == new.origins[counterpart.0 as usize].fingerprint.start;
        let lacks_a_goal = after.kind.traits().needs_first_child && after.children.is_empty();
        let goes_on = above_goes_on
            && same_start
            && !lacks_a_goal
            && before.kind.value_count() == after.kind.value_count();
        self.counterparts[id.0 as usize] = Some((counterpart, goes_on));
        // A behavior's `run` is never mistaken for a non-blocking child.
        let run = usize::from(matches!(before.kind, Kind::Behavior(_)));
        self.pair_lists(old, new, &before.children[..run], &after.children[..run], goes_on);
        self.pair_lists(old, new, &before.children[run..], &after.children[run..], goes_on);
    }
}

/// The position in `new` of the offer with the same need and alias.
pub(crate) fn matching_offer(
    old: &Program,
    new: &Program,
    provider: ActorId,
    position: u32,
) -> Option<u32> {
    let before = &old.actor_at(provider).offers;
    let offer = before.get(position as usize)?;
    let is_alike = |other: &Offer| (other.need, other.alias) == (offer.need, offer.alias);
    let rank = before[..position as usize].iter().filter(|other| is_alike(other)).count();
    let after = new.actor_at(provider).offers.iter().zip(0..);
    after.filter(|(other, _)| is_alike(other)).nth(rank).map(|(_, position)| position)
}
