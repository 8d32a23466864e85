//! Delivers events to inboxes.

use super::objects::World;
use super::report::Warning;
use crate::base::{EVENTS, ObjectId, Place, Symbol, grouped};
use crate::base::{List, Value};
use crate::program::NodeId;
use crate::runtime::{AnyHost, Heard, Host};

impl<H: Host> World<H> {
    /// Delivers an event to every other agent no farther than `radius` from the sender.
    pub fn broadcast(&mut self, host: &H, event: Symbol, from: ObjectId, radius: f64) {
        self.broadcast_lent(host, event, from, radius);
    }
}

impl<H: AnyHost> World<H> {
    /// Delivers an event, which `to` hears at its next think. Past [`EVENTS`] it is dropped, with a
    /// warning in the next report.
    pub fn send(&mut self, event: Symbol, from: ObjectId, to: ObjectId) {
        self.deliver(event, from, to, List::EMPTY);
    }

    /// As [`send`](Self::send), for a message with fields. Behaviors read those that the project or the
    /// [registry](crate::Registry::event) declares.
    pub fn send_with(
        &mut self,
        event: Symbol,
        from: ObjectId,
        to: ObjectId,
        fields: &[(Symbol, Value)],
    ) {
        let fields = self.keep_fields(fields);
        self.deliver(event, from, to, fields);
    }

    fn keep_fields(&mut self, fields: &[(Symbol, Value)]) -> List {
        let fields = self.without_host(|eval| eval.fields(fields.iter().copied()));
        self.world_state.lists.gather_outside();
        fields
    }

    /// The `fields` are among the kept lists.
    pub(super) fn deliver(&mut self, event: Symbol, from: ObjectId, to: ObjectId, fields: List) {
        let fields =
            if fields == List::EMPTY { 0 } else { self.world_state.lists.kept.number_of(fields) };
        let Some(position) = self.world_state.position(to) else { return };
        let (clock, agent_state) = (self.world_state.clock, &mut self.agent_states[position]);
        agent_state.sleep.end();
        let receiver = &mut self.world_state.objects[position];
        let Some(root) = self.program.actor_at(receiver.actor).root() else { return };
        if receiver.inbox.has_room(&self.program, || clock.at(agent_state.previous_think)) {
            receiver.inbox.push(Heard::new(event, from, clock.now, fields));
        } else {
            self.note_flood(to, root);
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

    /// As [`broadcast`](Self::broadcast), for any host.
    pub fn broadcast_lent(
        &mut self,
        host: &H::Lent<'_>,
        event: Symbol,
        from: ObjectId,
        radius: f64,
    ) {
        self.deliver_around(host, event, from, radius, List::EMPTY);
    }

    /// As [`broadcast`](Self::broadcast), for a message with fields.
    pub fn broadcast_with(
        &mut self,
        host: &H::Lent<'_>,
        event: Symbol,
        from: ObjectId,
        radius: f64,
        fields: &[(Symbol, Value)],
    ) {
        let fields = self.keep_fields(fields);
        self.deliver_around(host, event, from, radius, fields);
    }

    pub(super) fn deliver_around(
        &mut self,
        host: &H::Lent<'_>,
        event: Symbol,
        from: ObjectId,
        radius: f64,
        fields: List,
    ) {
        if !self.contains(from) || radius.is_nan() {
            return;
        }
        let mut near = std::mem::take(&mut self.near);
        if !H::objects_near(host, from, radius, &mut |id| near.push(id)) {
            near.extend(self.objects());
        }
        for to in near.drain(..).filter(|to| *to != from) {
            let distance = self
                .contains(to)
                .then(|| H::distance(host, Place::Object(from), Place::Object(to)));
            if distance.flatten().is_some_and(|distance| distance <= radius) {
                self.deliver(event, from, to, fields);
            }
        }
        self.near = near;
    }
}
