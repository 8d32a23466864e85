//! The game's handles on an object's items, jobs and offers.

use super::objects::World;
use crate::base::{ObjectId, Symbol};
use crate::runtime::{AnyHost, Claim, Job, JobChange, JobFault, Signals};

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

impl<H: AnyHost> World<H> {
    /// How many of an item the object has.
    pub fn count(&self, object: ObjectId, item: Symbol) -> u64 {
        self.world_state.object(object).map_or(0, |object| object.belongings().items.count(item))
    }

    /// Sets how many of an item the object has, at once.
    pub fn set_count(&mut self, object: ObjectId, item: Symbol, count: u64) {
        self.world_state.wakers.raise(Signals::ITEMS);
        self.world_state
            .object_mut(object)
            .into_iter()
            .for_each(|object| object.belongings_mut().items.set(item, count));
    }

    /// The items that the object has, in the order in which it first had them.
    pub fn items(&self, object: ObjectId) -> impl Iterator<Item = (Symbol, u64)> {
        let all = self
            .world_state
            .object(object)
            .into_iter()
            .flat_map(|object| &object.belongings().items.0);
        all.copied().filter(|(_, count)| *count > 0)
    }

    /// The agent's jobs, from the front.
    pub fn jobs(&self, agent: ObjectId) -> impl Iterator<Item = &Job> {
        self.world_state.object(agent).into_iter().flat_map(|object| &object.belongings().jobs.jobs)
    }

    /// Changes the agent's job list at once.
    pub fn change_jobs(&mut self, agent: ObjectId, change: JobChange) -> Result<(), JobFault> {
        self.world_state.wakers.raise(Signals::JOBS);
        self.world_state
            .position(agent)
            .into_iter()
            .for_each(|it| self.agent_states[it].sleep.end());
        let spare = &mut self.workers[0].scratch.get_or_insert_default().spare_jobs;
        let object =
            self.world_state.object_mut(agent).filter(|object| self.program.is_agent(object.actor));
        object.ok_or(JobFault::NoAgent)?.belongings_mut().jobs.change(change, spare)
    }

    /// What the object offers, and to whom at the moment.
    pub fn offers(&self, provider: ObjectId) -> Vec<OfferState> {
        let Some(provider) = self.world_state.object(provider) else { return Vec::new() };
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
        self.world_state.wakers.raise(Signals::OFFERS);
        let Some(provider) = self.world_state.object_mut(provider) else { return };
        let places = self.program.actor_at(provider.actor).offers[claim.offer as usize].places;
        if provider.claims_on(claim.offer).count() < places as usize {
            provider.belongings_mut().claims.push(claim);
        }
    }

    pub(super) fn free_place(&mut self, provider: ObjectId, claim: Claim) {
        self.world_state.wakers.raise(Signals::OFFERS);
        if let Some(provider) = self.world_state.object_mut(provider) {
            provider.belongings_mut().claims.retain(|held| *held != claim);
        }
    }
}
