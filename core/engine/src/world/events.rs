//! Delivers events to inboxes.

use super::objects::World;
use super::report::Warning;
use crate::base::{EVENTS, ObjectId, Place, Symbol, grouped};
use crate::program::NodeId;
use crate::runtime::{Heard, Host};

impl<H: Host> World<H> {
    /// Delivers an event, which `to` hears at its next think. Past [`EVENTS`] it is dropped, with a
    /// warning in the next report.
    pub fn send(&mut self, event: Symbol, from: ObjectId, to: ObjectId) {
        let arrived = self.world_state.clock.now;
        let Some(receiver) = self.world_state.object_mut(to) else { return };
        match self.program.actor_at(receiver.actor).root() {
            Some(root) if receiver.inbox.len() >= EVENTS => self.note_flood(to, root),
            Some(_) => receiver.inbox.push(Heard { event, sender: from, arrived, is_new: true }),
            None => {}
        }
    }

    /// Once a tick is enough, since a crowd that floods one agent floods them all.
    #[cold]
    fn note_flood(&mut self, agent: ObjectId, node: NodeId) {
        self.flood.get_or_insert_with(|| {
            let limit = grouped(EVENTS);
            let message =
                format!("events were dropped: the agent has reached the limit of {limit} events");
            Warning { agent, node, message }
        });
    }

    /// Delivers an event to every other agent no farther than `radius` from the sender.
    pub fn broadcast(&mut self, host: &H, event: Symbol, from: ObjectId, radius: f64) {
        if !self.contains(from) || radius.is_nan() {
            return;
        }
        let mut near = std::mem::take(&mut self.near);
        if !host.objects_near(from, radius, &mut |id| near.push(id)) {
            near.extend(self.objects());
        }
        for to in near.drain(..).filter(|to| *to != from) {
            let distance =
                self.contains(to).then(|| host.distance(Place::Object(from), Place::Object(to)));
            if distance.flatten().is_some_and(|distance| distance <= radius) {
                self.send(event, from, to);
            }
        }
        self.near = near;
    }
}
