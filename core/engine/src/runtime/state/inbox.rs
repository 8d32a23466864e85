//! The messages that an agent has yet to hear or still remembers.

use std::ops::Deref;

use thin_vec::ThinVec;

use super::clock::Clock;
use super::store::Table;
use crate::base::{EVENTS, ObjectId, Symbol, mix, prefetch_thin};
use crate::program::{NodeId, Program};

/// Going through so many messages costs no more than the rest of a think.
const FEW: usize = 64;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Heard {
    pub(crate) event: Symbol,
    pub(crate) sender: ObjectId,
    pub(crate) arrived: i64,
    /// It came after the receiver's previous think.
    pub(crate) is_new: bool,
    /// Their number among the kept lists.
    pub(crate) fields: u32,
    /// So many in a row, from this one on, are known to have been taken.
    taken: u16,
    /// The inbox has been tidied since this became its last message, and since the previous think.
    is_tidy: bool,
}

impl Heard {
    pub(crate) fn new(event: Symbol, sender: ObjectId, arrived: i64, fields: u32) -> Self {
        Self { event, sender, arrived, is_new: true, fields, taken: 0, is_tidy: false }
    }

    pub(crate) fn is_taken(&self) -> bool {
        self.taken > 0
    }

    pub(crate) fn set_taken(&mut self, is_taken: bool) {
        self.taken = is_taken.into();
    }

    /// Whether a behavior could still take it, if that allows so many seconds.
    pub(crate) fn waits(&self, within: f64, clock: &Clock) -> bool {
        !self.is_taken() && (self.is_new || within > 0.0 && clock.is_within(self.arrived, within))
    }

    /// Whether it outlasts a think at that clock, if its event is remembered for so many seconds.
    pub(crate) fn is_remembered(&self, seconds: f64, clock: &Clock) -> bool {
        self.is_new || seconds > 0.0 && clock.is_within(self.arrived, seconds)
    }
}

/// Oldest first. A long one may still have messages that no longer matter, since dropping each in
/// time would take a pass through all the others.
#[derive(Clone, Debug, Default)]
pub(crate) struct Inbox(ThinVec<Heard>);

impl Deref for Inbox {
    type Target = [Heard];

    #[inline(always)]
    fn deref(&self) -> &[Heard] {
        &self.0
    }
}

impl Inbox {
    #[inline(always)]
    pub(crate) fn prefetch(&self) {
        prefetch_thin(&self.0, 1);
    }

    pub(crate) fn all_mut(&mut self) -> &mut [Heard] {
        &mut self.0
    }

    pub(crate) fn clear(&mut self) {
        self.0.clear();
    }

    /// There must be [room](Self::has_room).
    #[inline]
    pub(crate) fn push(&mut self, heard: Heard) {
        self.0.push(heard);
    }

    /// Those that came after the previous think.
    #[inline]
    pub(crate) fn new_ones(&self) -> &[Heard] {
        &self[self.iter().rposition(|heard| !heard.is_new).map_or(0, |old| old + 1)..]
    }

    /// At least those that have not been taken, with their positions.
    #[inline]
    pub(crate) fn untaken(&self) -> impl Iterator<Item = (&Heard, u16)> {
        let first = self.first().map_or(0, |heard| heard.taken);
        self[usize::from(first)..].iter().zip(first..)
    }

    /// What no longer mattered at the `previous_think` does not count towards the limit.
    #[inline]
    pub(crate) fn has_room(
        &mut self,
        program: &Program,
        previous_think: impl Fn() -> Clock,
    ) -> bool {
        if self.len() >= EVENTS && self.last().is_some_and(|last| !last.is_tidy) {
            self.tidy(program, &previous_think(), &mut Senders::default());
            self.0.last_mut().into_iter().for_each(|last| last.is_tidy = true);
        }
        self.len() < EVENTS
    }

    /// After a think. The longer it is, the less often it is tidied, as drawn from `salt`.
    #[inline]
    pub(super) fn age(&mut self, program: &Program, clock: &Clock, salt: u64, seen: &mut Senders) {
        let new = self.0.iter_mut().rev().take_while(|heard| heard.is_new);
        let spare = FEW + 8 * new.map(|heard| heard.is_new = false).count();
        if self.len() <= spare || mix(salt, 0).is_multiple_of((self.len() / FEW) as u64) {
            return self.tidy(program, clock, seen);
        }
        let known = usize::from(self[0].taken);
        self.0[0].taken += self[known..].iter().take_while(|it| it.is_taken()).count() as u16;
        self.0.last_mut().into_iter().for_each(|last| last.is_tidy = false);
    }

    #[inline]
    fn tidy(&mut self, program: &Program, clock: &Clock, seen: &mut Senders) {
        // Messages of one event tend to come in a row.
        let (mut event, mut seconds) = (None, 0.0);
        self.0.retain_mut(|heard| {
            (heard.taken, heard.is_tidy) = (heard.taken.min(1), false);
            if event.replace(heard.event) != Some(heard.event) {
                seconds = program.seconds_to_remember(heard.event);
            }
            heard.is_remembered(seconds, clock)
        });
        if self.len() > FEW {
            self.drop_repeats(program, seen);
        }
    }

    /// Of those that have been heard, only the latest of an event from one sender can matter,
    /// unless it waits to be taken.
    #[inline(never)]
    fn drop_repeats(&mut self, program: &Program, seen: &mut Senders) {
        let waits =
            |heard: &Heard| !heard.is_taken() && program.taken_events.contains(&heard.event);
        if self.iter().all(|heard| heard.is_new || waits(heard)) {
            return;
        }
        seen.clear();
        self.0.reverse();
        let mut later = None;
        self.0.retain(|heard| {
            let key = (heard.event, heard.sender);
            heard.is_new
                || later.replace(key) != Some(key) && seen.insert(key, ()).is_none()
                || waits(heard)
        });
        self.0.reverse();
    }
}

/// The events and senders in an inbox that is being tidied.
type Senders = Table<(Symbol, ObjectId), ()>;

/// What agents have done about their messages in this tick, each after the agent's position.
#[derive(Clone, Debug, Default)]
pub(crate) struct Mail {
    /// Positions in the inbox, in order for each agent.
    pub(super) taken: Vec<(usize, u16)>,
    /// The latest agent's behaviors whose `on_event` has had its turn, in order.
    pub(super) handled: Vec<(usize, NodeId)>,
    pub(super) seen: Senders,
}

impl Mail {
    /// In order. The agent is the one that is thinking.
    #[inline]
    pub(crate) fn taken_by(&self, agent: usize) -> impl Iterator<Item = u16> {
        self.taken[self.first_taken_by(agent)..].iter().map(|(_, message)| *message)
    }

    #[inline]
    fn first_taken_by(&self, agent: usize) -> usize {
        self.taken.iter().rposition(|(it, _)| *it != agent).map_or(0, |other| other + 1)
    }

    pub(crate) fn take(&mut self, agent: usize, message: u16) {
        let later = self.taken.iter().rev().take_while(|it| it.0 == agent && it.1 > message);
        let position = self.taken.len() - later.count();
        if self.taken[..position].last() != Some(&(agent, message)) {
            self.taken.insert(position, (agent, message));
        }
    }

    /// False if the behavior's handlers have had their turn in this think.
    #[inline]
    pub(crate) fn is_first_turn(&mut self, agent: usize, behavior: NodeId) -> bool {
        if self.handled.last().is_some_and(|(it, _)| *it != agent) {
            self.handled.clear();
        }
        let Err(position) = self.handled.binary_search(&(agent, behavior)) else { return false };
        self.handled.insert(position, (agent, behavior));
        true
    }
}
