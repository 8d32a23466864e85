//! Who holds which places: those of offers, and those of `Claim` nodes.

use super::store::Table;
use super::world_state::Object;
use crate::base::{ObjectId, Symbol};
use crate::program::NodeId;

/// One place of an offer, held by one `Satisfy` of one agent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Claim {
    /// The offer's position in its actor's file.
    pub(crate) offer: u32,
    pub(crate) user: ObjectId,
    pub(crate) node: NodeId,
}

impl Object {
    #[inline]
    pub(crate) fn claims_on(&self, offer: u32) -> impl Iterator<Item = &Claim> {
        self.belongings().claims.iter().filter(move |claim| claim.offer == offer)
    }
}

/// What the `Claim` nodes with one `name` and `of` share.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Resource {
    /// `None` for the world.
    pub(crate) of: Option<ObjectId>,
    pub(crate) name: Symbol,
}

/// An agent, and one of its `Claim` nodes.
pub(crate) type Holder = (ObjectId, NodeId);

/// The places that `Claim` nodes hold.
#[derive(Clone, Debug, Default)]
pub(crate) struct Claims {
    held: Table<Holder, Resource>,
    counts: Table<Resource, u32>,
}

impl Claims {
    pub(crate) fn count(&self, resource: Resource) -> u32 {
        self.counts.get(&resource).copied().unwrap_or(0)
    }

    pub(crate) fn held_by(&self, holder: Holder) -> Option<Resource> {
        self.held.get(&holder).copied()
    }

    pub(crate) fn grant(&mut self, holder: Holder, resource: Resource) {
        self.free(holder);
        self.held.insert(holder, resource);
        *self.counts.entry(resource).or_default() += 1;
    }

    pub(crate) fn free(&mut self, holder: Holder) {
        let Some(resource) = self.held.remove(&holder) else { return };
        match self.counts.get_mut(&resource) {
            Some(count @ 2..) => *count -= 1,
            _ => _ = self.counts.remove(&resource),
        }
    }

    pub(crate) fn all(&self) -> Vec<(Holder, Resource)> {
        let mut all = Vec::from_iter(self.held.iter().map(|(holder, it)| (*holder, *it)));
        all.sort_unstable_by_key(|(holder, _)| *holder);
        all
    }
}
