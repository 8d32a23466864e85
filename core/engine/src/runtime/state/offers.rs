//! Who holds the places of which offer.

use super::world_state::Object;
use crate::base::ObjectId;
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
