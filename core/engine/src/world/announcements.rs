//! The game says that an answer of its own has changed, which wakes those who have asked.

use super::objects::World;
use crate::base::{ObjectId, Symbol};
use crate::runtime::{AnyHost, Signals};

impl<H: AnyHost> World<H> {
    /// Says that the [announced query](crate::Registry::announced_query) of that name may now answer
    /// differently: to one agent, or with `None` to any.
    pub fn answer_changed(&mut self, query: Symbol, asker: Option<ObjectId>) {
        self.wake(Signals::of_query(query), asker);
    }

    /// Says that a distance or a position which one agent reads may have changed, or with `None` one that
    /// any reads. See [`Registry::announce_places`](crate::Registry::announce_places).
    pub fn places_changed(&mut self, asker: Option<ObjectId>) {
        self.wake(Signals::PLACES, asker);
    }

    fn wake(&mut self, signals: Signals, agent: Option<ObjectId>) {
        match agent.map(|agent| self.world_state.position(agent)) {
            None => self.world_state.wakers.raise(signals),
            Some(Some(position)) => self.agent_states[position].sleep.end_on(signals),
            Some(None) => {}
        }
    }
}
