//! After the thinks: own writes are published, then effects land in spawn order.

use super::mind::Frame;
use super::nodes::transfer::{REFUSED, SETTLED};
use super::shared::Heard;
use super::{Effect, Mishap, Warning, World, WriteFault};
use crate::{Host, NodeId, ObjectId, Place, Symbol, Value, Variable};

impl<H: Host> World<H> {
    pub(super) fn land(&mut self, host: &H) {
        self.publish_minds();
        self.land_effects(host);
        self.drift();
    }

    pub(super) fn land_effects(&mut self, host: &H) {
        self.publish_own_writes();
        let mut effects = std::mem::take(&mut self.report.outbox.effects);
        for signed in effects.drain(..) {
            if let Err((node, mishap)) = self.land_effect(host, signed.author, signed.item) {
                let message = self.in_words(mishap);
                self.report.warnings.push(Warning { agent: signed.author, node, message });
            }
        }
        self.report.outbox.effects = effects;
    }

    fn publish_own_writes(&mut self) {
        let outbox = &mut self.report.outbox;
        for (position, jobs) in outbox.own_jobs.drain(..) {
            self.shared.objects[position].belongings_mut().jobs = jobs;
        }
        let mut rest = &outbox.own_words[..];
        for position in &outbox.own_writers {
            let words = &mut self.shared.objects[*position].words;
            let written;
            (written, rest) = rest.split_at(words.len());
            words.copy_from_slice(written);
        }
    }

    fn publish_minds(&mut self) {
        let (program, clock) = (&self.program, self.shared.clock);
        let tick = self.shared.tick;
        let everyone = self.shared.objects.iter_mut().zip(&mut self.minds);
        for (object, mind) in everyone.filter(|(_, mind)| mind.thinks_in(tick)) {
            if std::mem::take(&mut mind.has_changed) {
                object.active.clear();
                object.active.extend(mind.frames.iter().filter_map(Frame::occupant));
            }
            object.inbox.retain_mut(|heard| {
                heard.is_new = false;
                let seconds = program.seconds_to_remember(heard.event);
                seconds > 0.0 && clock.is_within(heard.arrived, seconds)
            });
        }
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

    fn drift(&mut self) {
        let clock = self.shared.clock;
        let seconds = clock.seconds_since(self.drifted_at.replace(clock.now).unwrap_or(clock.now));
        if self.program.actors.iter().all(|actor| actor.drifts.is_empty()) {
            return;
        }
        for object in &mut self.shared.objects {
            let actor = self.program.actor_at(object.actor);
            for drift in &actor.drifts {
                let drifted =
                    actor.layout.number(&object.words, drift.variable) + drift.rate * seconds;
                // The bounds are finite and the actor has the variable, so this cannot be refused.
                let _ = actor.layout.write(
                    &mut object.words,
                    drift.variable,
                    drifted.clamp(drift.min, drift.max).into(),
                );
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

    /// Delivers an event, which `to` hears at its next think.
    pub fn send(&mut self, event: Symbol, from: ObjectId, to: ObjectId) {
        let arrived = self.shared.clock.now;
        let Some(position) = self.shared.position(to) else { return };
        let receiver = &mut self.shared.objects[position];
        if self.program.is_agent(receiver.actor) {
            receiver.inbox.retain(|heard| (heard.event, heard.sender) != (event, from));
            receiver.inbox.push(Heard { event, sender: from, arrived, is_new: true });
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
