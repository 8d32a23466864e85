//! After the thinks: effects are applied in spawn order, and variables drift.

use super::objects::World;
use super::report::{Happening, Warning};
use crate::base::prefetch::prefetch;
use crate::base::{ObjectId, Value, Variable, WriteFault, grouped, prefetch_past};
use crate::expression::Operation;
use crate::program::NodeId;
use crate::runtime::{
    AnyHost, Change, Effect, Followed, Movements, RunWarning, Settlement, Signals, Signed,
    WorldState, Write, WriteLog, WrittenBy,
};

pub(super) const LIST_CUT: &str = "a list was cut at the limit of 1,024 items";
/// Going through so many objects takes milliseconds.
const MANY_SEARCHED: usize = 100_000;

impl<H: AnyHost> World<H> {
    pub(super) fn apply_effects(&mut self, host: &H::Lent<'_>) {
        for worker in self.workers.iter_mut().chain([&mut self.remover]) {
            self.world_state.lists.gather(&mut worker.scratch);
        }
        if self.follows_assets || self.program.reads_assets {
            self.note_assets();
        }
        self.searched = self.searched.and(Some(0));
        let legs = &mut Movements::new();
        let mut effects = std::mem::take(&mut self.report.output.effects);
        let mut rest = effects.drain(..);
        while let Some(signed) = rest.next().filter(|_| !H::is_tick_cancelled(host)) {
            self.prefetch_receivers(rest.as_slice());
            if let Err((node, warning)) = self.apply_effect(host, signed.author, signed.item, legs)
            {
                let message = self.in_words(warning);
                self.report.warnings.push(Warning { agent: signed.author, node, message });
            }
        }
        drop(rest);
        self.report.output.effects = effects;
    }

    /// Each step of the way to what an effect changes is fetched a few effects before the next.
    #[inline]
    fn prefetch_receivers(&self, effects: &[Signed<Effect>]) {
        let receiver = |ahead: usize| match effects.get(ahead)?.item {
            Effect::Write { owner, .. } => owner,
            Effect::Send { to, .. } => Some(to),
            _ => None,
        };
        let WorldState { slots, objects, .. } = &self.world_state;
        receiver(24).and_then(|id| slots.get(id.index())).into_iter().for_each(prefetch);
        if let Some(position) = receiver(16).and_then(|id| self.world_state.position(id)) {
            prefetch(&objects[position]);
            prefetch(&self.agent_states[position].sleep);
        }
        if let Some(object) = receiver(8).and_then(|id| self.world_state.object(id)) {
            self.world_state.words_of(object).first().into_iter().for_each(prefetch);
            object.inbox.prefetch();
        }
    }

    fn apply_effect(
        &mut self,
        host: &H::Lent<'_>,
        author: ObjectId,
        effect: Effect,
        legs: &mut Movements,
    ) -> Result<(), (NodeId, RunWarning)> {
        let log = self.world_state.write_log.as_mut().filter(|_| cfg!(feature = "tooling"));
        let action = log.and_then(|log| log.action.take());
        match effect {
            Effect::Send { event, to, fields } => self.deliver(event, author, to, fields),
            Effect::Broadcast { event, radius, fields } => {
                self.deliver_around(host, event, author, radius, fields)
            }
            Effect::Write { node, owner, variable, value, operation } => {
                self.write(owner, variable, value, operation)
                    .map_err(|fault| (node, RunWarning::Write(variable, fault)))?;
                self.log_write(owner, variable, |_| WrittenBy::Node {
                    agent: author,
                    node,
                    action,
                });
            }
            Effect::Jobs { node, of, change } => {
                self.change_jobs(of, change).map_err(|fault| (node, RunWarning::Job(fault)))?
            }
            Effect::Claim(provider, claim) => self.settle_claim(provider, claim),
            Effect::FreePlace(provider, claim) => self.free_place(provider, claim),
            Effect::Ask { node, resource, places } => {
                if f64::from(self.world_state.claims.count(resource)) < places {
                    self.world_state.wakers.raise(Signals::CLAIMS);
                    self.world_state.claims.grant((author, node), resource);
                }
            }
            Effect::Release { node } => {
                self.world_state.wakers.raise(Signals::CLAIMS);
                self.world_state.claims.free((author, node))
            }
            Effect::Leg(leg) => legs.push(leg),
            Effect::Transfer(node) => {
                self.world_state.wakers.raise(Signals::ITEMS);
                let is_settled = Some(self.world_state.settle(&std::mem::take(legs)));
                let (position, frame) =
                    (self.world_state.position(author), self.program.node_at(node).room.frame);
                let frame = position
                    .map(|position| &mut self.agent_states[position].frames[frame as usize]);
                frame
                    .filter(|frame| frame.occupant() == Some(node))
                    .into_iter()
                    .for_each(|frame| frame.set(Settlement { is_settled }));
            }
            Effect::Warning(node, warning @ RunWarning::WideSearch(_, objects)) => {
                self.searched = self.searched.map(|searched| searched + objects);
                if self.searched.take_if(|searched| *searched >= MANY_SEARCHED).is_some() {
                    return Err((node, warning));
                }
            }
            Effect::Warning(node, warning) => return Err((node, warning)),
            Effect::Followed(followed) => match (followed, &mut self.world_state.write_log) {
                (Followed::Action(list, position), Some(log)) => {
                    log.action = Some((list, position))
                }
                (Followed::OwnWrite(node, value), Some(log)) => {
                    log.writes.push((WrittenBy::Node { agent: author, node, action }, value))
                }
                (_, None) => {}
            },
        }
        Ok(())
    }

    /// Keeps track of what objects play, for `playing` in a [`Formula`](crate::Formula). A world
    /// whose own files call `playing` always does. It knows only of what is played from now on.
    pub fn follow_assets(&mut self) {
        self.follows_assets = true;
    }

    #[inline(never)]
    fn note_assets(&mut self) {
        for Happening { agent, change, .. } in self.report.happenings() {
            let (Change::Play(kind, asset) | Change::Stop(kind, asset)) = change else { continue };
            let Some(position) = self.world_state.position(agent) else { continue };
            let WorldState { playing, wakers, .. } = &mut self.world_state;
            let is_changed = match change {
                Change::Play(..) => playing.play(agent, (kind, asset)),
                _ => playing.stop(agent, (kind, asset)),
            };
            if is_changed {
                wakers.raise(Signals::ACTIVITY);
                self.agent_states[position].sleep.end_on(Signals::OWN_ASSETS);
            }
        }
    }

    /// Notes a write that has just been made, if a debugger follows that variable.
    #[inline(always)]
    pub(super) fn log_write(
        &mut self,
        owner: Option<ObjectId>,
        variable: Variable,
        by: impl Fn(&WriteLog) -> WrittenBy,
    ) {
        if self.world_state.followed() == Some((owner, variable)) {
            let value = owner.map_or(self.get_world(variable), |owner| self.get(owner, variable));
            self.world_state.write_log.iter_mut().for_each(|log| log.writes.push((by(log), value)));
        }
    }

    fn in_words(&self, warning: RunWarning) -> String {
        match warning {
            RunWarning::Write(variable, fault) => {
                format!("`{}` was not written: {fault}", self.program.vocabulary.name_of(variable))
            }
            RunWarning::Local(name, fault) => {
                format!("`{}` was not written: {fault}", self.text(name).unwrap_or_default())
            }
            RunWarning::ListCut => LIST_CUT.to_owned(),
            RunWarning::WideSearch(tag, _) => format!(
                "searches without a radius, such as this for `{}`, went through {} objects or more in one tick; give them a radius, or let one agent search and write the result to `world`",
                self.text(tag).unwrap_or_default(),
                grouped(MANY_SEARCHED)
            ),
            RunWarning::Job(fault) => fault.to_string(),
            RunWarning::JobNotAccepted(alias) => format!(
                "this `Jobs` does not accept `{}`",
                self.text(alias).unwrap_or("that alias")
            ),
        }
    }

    #[inline(never)]
    pub(crate) fn drift(&mut self) {
        let clock = self.world_state.clock;
        let seconds = clock.seconds_since(self.drifted_at.replace(clock.now).unwrap_or(clock.now));
        if self.program.actors.iter().all(|actor| actor.drifts.is_empty()) {
            return;
        }
        let WorldState { objects, words, wakers, .. } = &mut self.world_state;
        let (actors, words) = (&self.program.actors[..], &mut words[..]);
        // A sleeper looks at what drifts in its own turn, so only those who read it of others are told.
        let mut changed = Signals::NONE;
        for object in objects.iter() {
            prefetch_past(object);
            let words = &mut words[object.first_word..];
            words.first().into_iter().for_each(prefetch_past);
            for drift in &actors[object.actor.index as usize].drifts {
                let number = f64::from_bits(words[drift.offset]) + drift.rate * seconds;
                let new = number.clamp(drift.min, drift.max).to_bits();
                let is_changed = std::mem::replace(&mut words[drift.offset], new) != new;
                changed |= if is_changed { Signals::of_own(drift.variable) } else { Signals::NONE };
            }
        }
        wakers.raise(changed);
    }

    /// To `world` if there is no `owner`.
    #[inline(always)]
    pub(crate) fn write(
        &mut self,
        owner: Option<ObjectId>,
        variable: Variable,
        value: Value,
        operation: Operation,
    ) -> Result<(), WriteFault> {
        let variable = self.program.current(variable).ok_or(WriteFault::NoSuchVariable)?;
        let adds = operation == Operation::Add;
        let value = match operation {
            Operation::Set | Operation::Add => value,
            Operation::Push | Operation::Pull => {
                self.changed_list(owner, variable, value, operation)?
            }
        };
        let Some(owner) = owner else {
            let WorldState { world_words, wakers, .. } = &mut self.world_state;
            self.program.world.assign(world_words, variable, value, adds)?;
            let words = self.program.world.words_of(variable);
            words.for_each(|at| wakers.world_word_is_written(variable, at, world_words[at]));
            return Ok(());
        };
        let position = self.world_state.position(owner).ok_or(WriteFault::NoOwner)?;
        let WorldState { objects, words, wakers, .. } = &mut self.world_state;
        let object = &objects[position];
        let (layout, words) =
            (&object.actor_in(&self.program).layout, &mut words[object.first_word..]);
        let value = if adds { layout.sum(words, variable, value) } else { value };
        layout.encode(variable, value, |offset, word| {
            let old = std::mem::replace(&mut words[offset], word);
            let write = Write { position, variable, offset, old, new: word };
            self.unnoticed.add(write, &mut self.agent_states, wakers)
        })
    }
}
