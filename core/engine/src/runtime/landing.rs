//! After the thinks: own writes are published, then effects land in spawn order.

use super::mind::Frame;
use super::shared::Heard;
use super::{Effect, Warning, World, WriteFault};
use crate::{Host, ObjectId, Place, Symbol, Value, Variable};

impl<H: Host> World<H> {
    pub(super) fn land(&mut self, host: &H) {
        self.publish_own_writes();
        self.publish_minds();
        for index in 0..self.report.outbox.effects.len() {
            let signed = &self.report.outbox.effects[index];
            self.land_effect(host, signed.author, signed.item);
        }
    }

    fn publish_own_writes(&mut self) {
        let outbox = &self.report.outbox;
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
        for (object, mind) in self.shared.objects.iter_mut().zip(&mut self.minds) {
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

    fn land_effect(&mut self, host: &H, author: ObjectId, effect: Effect) {
        let (node, variable, fault) = match effect {
            Effect::Send { event, to } => return self.send(event, author, to),
            Effect::Broadcast { event, radius } => {
                return self.broadcast(host, event, author, radius);
            }
            Effect::Refused { node, variable, fault } => (node, variable, fault),
            Effect::Write { node, owner, variable, value, adds } => {
                match self.write(owner, variable, value, adds) {
                    Ok(()) => return,
                    Err(fault) => (node, variable, fault),
                }
            }
        };
        let message =
            format!("`{}` was not written: {fault}", self.program.vocabulary.name_of(variable));
        self.report.warnings.push(Warning { agent: author, node, message });
    }

    /// To `world` if there is no `owner`.
    pub(super) fn write(
        &mut self,
        owner: Option<ObjectId>,
        variable: Variable,
        value: Value,
        adds: bool,
    ) -> Result<(), WriteFault> {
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
        if !host.objects_near(from, radius, &mut near) {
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
