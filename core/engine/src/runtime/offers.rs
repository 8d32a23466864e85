//! Who holds the places of which offer.

use super::{Object, World};
use crate::{Host, NodeId, ObjectId, Symbol};

/// One place of an offer, held by one `Satisfy` of one agent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Claim {
    /// The offer's position in its actor's file.
    pub(crate) offer: u32,
    pub(crate) user: ObjectId,
    pub(crate) node: NodeId,
}

/// One offer of one object.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct OfferState {
    /// The need that it meets.
    pub need: Symbol,
    /// What its users run.
    pub alias: Symbol,
    /// How many may use it at once.
    pub places: u32,
    /// Who holds a place, in the order in which they got it.
    pub holders: Vec<ObjectId>,
}

impl Object {
    #[inline]
    pub(crate) fn claims_on(&self, offer: u32) -> impl Iterator<Item = &Claim> {
        self.belongings().claims.iter().filter(move |claim| claim.offer == offer)
    }
}

impl<H: Host> World<H> {
    /// What the object offers, and to whom at the moment.
    pub fn offers(&self, provider: ObjectId) -> Vec<OfferState> {
        let Some(provider) = self.shared.object(provider) else { return Vec::new() };
        let offers = self.program.actor_at(provider.actor).offers.iter().zip(0..);
        let states = offers.map(|(offer, position)| OfferState {
            need: offer.need,
            alias: offer.alias,
            places: offer.places,
            holders: provider.claims_on(position).map(|claim| claim.user).collect(),
        });
        states.collect()
    }

    pub(super) fn settle_claim(&mut self, provider: ObjectId, claim: Claim) {
        let Some(provider) = self.shared.object_mut(provider) else { return };
        let places = self.program.actor_at(provider.actor).offers[claim.offer as usize].places;
        if provider.claims_on(claim.offer).count() < places as usize {
            provider.belongings_mut().claims.push(claim);
        }
    }

    pub(super) fn free_place(&mut self, provider: ObjectId, claim: Claim) {
        if let Some(provider) = self.shared.object_mut(provider) {
            provider.belongings_mut().claims.retain(|held| *held != claim);
        }
    }
}
