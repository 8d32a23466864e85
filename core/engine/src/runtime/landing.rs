//! After the thinks: effects land in spawn order, and variables drift.

use super::nodes::transfer::{REFUSED, SETTLED};
use super::{Effect, Mishap, Warning, World, WriteFault};
use crate::prefetch::prefetch_past;
use crate::{Host, NodeId, ObjectId, Value, Variable};

impl<H: Host> World<H> {
    pub(super) fn land_effects(&mut self, host: &H) {
        let mut effects = std::mem::take(&mut self.report.outbox.effects);
        for signed in effects.drain(..).take_while(|_| !host.is_tick_cancelled()) {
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
        for object in &self.shared.objects {
            prefetch_past(object);
            for drift in &object.actor_in(&self.program).drifts {
                let word = &mut self.shared.words[object.first_word + drift.offset];
                prefetch_past(word);
                let number = f64::from_bits(*word) + drift.rate * seconds;
                *word = number.clamp(drift.min, drift.max).to_bits();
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
        let layout = &self.program.actor_at(self.shared.objects[position].actor).layout;
        layout.assign(self.shared.words_at(position), variable, value, adds)
    }
}
