//! After the thinks: effects land in spawn order, and variables drift.

use super::nodes::transfer::{REFUSED, SETTLED};
use super::shared::Heard;
use super::{Effect, Mishap, Warning, World, WriteFault};
use crate::limits::{EVENTS, grouped};
use crate::{Host, NodeId, ObjectId, Place, Symbol, Value, Variable};

impl<H: Host> World<H> {
    pub(super) fn land_effects(&mut self, host: &H) {
        let mut effects = std::mem::take(&mut self.report.outbox.effects);
        for signed in effects.drain(..) {
            if let Err((node, mishap)) = self.land_effect(host, signed.author, signed.item) {
                let message = self.in_words(mishap);
                self.report.warnings.push(Warning { agent: signed.author, node, message });
            }
        }
        self.report.outbox.effects = effects;
    }

    fn land_effect(
        &mut self,
        host: &H,
        author: ObjectId,
        effect: Effect,
    ) -> Result<(), (NodeId, Mishap)> {
        match effect {
            Effect::Send { event, to } => self.send(event, author, to),
            Effect::Broadcast { event, radius } => self.broadcast(host, event, author, radius),
            Effect::Write { node, owner, variable, value, adds } => {
                self.write(owner, variable, value, adds)
                    .map_err(|fault| (node, Mishap::Write(variable, fault)))?;
            }
            Effect::Jobs { node, of, change } => {
                self.change_jobs(of, change).map_err(|fault| (node, Mishap::Job(fault)))?
            }
            Effect::Claim(provider, claim) => self.settle_claim(provider, claim),
            Effect::FreePlace(provider, claim) => self.free_place(provider, claim),
            Effect::Transfer(node, movements) => {
                let outcome = if self.shared.settle(&movements) { SETTLED } else { REFUSED };
                let (position, frame) =
                    (self.shared.position(author), self.program.node_at(node).room.frame);
                let frame =
                    position.map(|position| &mut self.minds[position].frames[frame as usize]);
                frame
                    .filter(|frame| frame.occupant() == Some(node))
                    .into_iter()
                    .for_each(|frame| frame.cursor = outcome);
            }
            Effect::Mishap(node, mishap) => return Err((node, mishap)),
        }
        Ok(())
    }

    fn in_words(&self, mishap: Mishap) -> String {
        match mishap {
            Mishap::Write(variable, fault) => {
                format!("`{}` was not written: {fault}", self.program.vocabulary.name_of(variable))
            }
            Mishap::Job(fault) => fault.to_string(),
            Mishap::JobNotAccepted(alias) => format!(
                "this `Jobs` does not accept `{}`",
                self.text(alias).unwrap_or("that alias")
            ),
        }
    }

    pub(super) fn drift(&mut self) {
        let clock = self.shared.clock;
        let seconds = clock.seconds_since(self.drifted_at.replace(clock.now).unwrap_or(clock.now));
        if self.program.actors.iter().all(|actor| actor.drifts.is_empty()) {
            return;
        }
        for object in &mut self.shared.objects {
            let actor = self.program.actor_at(object.actor);
            for drift in &actor.drifts {
                if let Some(word) =
                    actor.layout.offset(drift.variable).map(|at| &mut object.words[at])
                {
                    *word = (f64::from_bits(*word) + drift.rate * seconds)
                        .clamp(drift.min, drift.max)
                        .to_bits();
                }
            }
        }
    }

    /// To `world` if there is no `owner`.
    pub(super) fn write(
        &mut self,
        owner: Option<ObjectId>,
        variable: Variable,
        value: Value,
        adds: bool,
    ) -> Result<(), WriteFault> {
        let variable = self.program.current(variable).ok_or(WriteFault::NoSuchVariable)?;
        let Some(owner) = owner else {
            return self.program.world.assign(&mut self.shared.world_words, variable, value, adds);
        };
        let position = self.shared.position(owner).ok_or(WriteFault::NoOwner)?;
        let object = &mut self.shared.objects[position];
        self.program.actor_at(object.actor).layout.assign(&mut object.words, variable, value, adds)
    }

    /// Delivers an event, which `to` hears at its next think. Past [`EVENTS`] it is dropped, with a
    /// warning in the report.
    pub fn send(&mut self, event: Symbol, from: ObjectId, to: ObjectId) {
        let arrived = self.shared.clock.now;
        let Some(position) = self.shared.position(to) else { return };
        let receiver = &mut self.shared.objects[position];
        if self.program.is_agent(receiver.actor) {
            if receiver.inbox.len() >= EVENTS {
                return self.report_full_inbox(to);
            }
            receiver.inbox.push(Heard { event, sender: from, arrived, is_new: true });
        }
    }

    /// Once a tick is enough, since a crowd that floods one agent floods them all.
    #[cold]
    fn report_full_inbox(&mut self, agent: ObjectId) {
        let root = self.actor_of(agent).and_then(|actor| self.program.actor_at(actor).root());
        if let Some(node) =
            root.filter(|_| self.flooded_in.replace(self.shared.tick) != Some(self.shared.tick))
        {
            let message = format!(
                "events were dropped: the agent has reached the limit of {} events",
                grouped(EVENTS)
            );
            self.report.warnings.push(Warning { agent, node, message });
        }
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
