//! One agent's sleep. It is no part of a save game, since a think without it does the same.

use thin_vec::{ThinVec, thin_vec};

use super::reads::Reads;
use super::signals::{Signals, Wakers};
use super::span::ShortSpan;
use crate::base::Variable;
use crate::program::{NodeId, Program};

const AWAKE: i64 = i64::MIN;
/// Recording slows a think down, so an agent that cannot sleep tries only once in so many.
const LONGEST_PAUSE: u8 = 15;

/// What a sleeper's `on_update`s do in each think.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Actions {
    None,
    /// That of this one behavior only writes numbers of the agent itself.
    NumbersOf(NodeId),
    /// The same for several.
    Numbers,
    Anything,
}

#[derive(Clone, Debug)]
pub(crate) struct Sleep {
    /// The clock at which it ends.
    until: i64,
    signals: Signals,
    /// By word of the agent's variables: other values that leave it asleep.
    spans: ThinVec<ShortSpan>,
    pub(crate) actions: Actions,
    /// The thinks that are to pass before it next tries to fall asleep.
    thinks_to_try: u8,
    /// What is added to those after the next try, unless that leads to a sleep.
    pause: u8,
}

impl Sleep {
    pub(crate) fn new(words: usize) -> Self {
        let spans = thin_vec![ShortSpan::ALL; words];
        Self {
            until: AWAKE,
            signals: Signals::NONE,
            spans,
            actions: Actions::None,
            thinks_to_try: 1,
            pause: 0,
        }
    }

    #[inline]
    pub(crate) fn lasts_at(&self, now: i64) -> bool {
        now < self.until
    }

    /// After a think that it has slept through. The one that wakes it will most likely change something.
    #[inline]
    pub(crate) fn has_paid(&mut self) {
        (self.thinks_to_try, self.pause) = (1, 0);
    }

    /// Before a whole think. Says whether that is worth recording.
    #[inline]
    pub(crate) fn should_try(&mut self) -> bool {
        let is_due = self.thinks_to_try == 0;
        if is_due {
            (self.thinks_to_try, self.pause) =
                (self.pause + 1, (2 * self.pause + 1).min(LONGEST_PAUSE));
        }
        self.thinks_to_try -= 1;
        is_due
    }

    pub(crate) fn begin(&mut self, reads: &Reads, program: &Program, wakers: &mut Wakers) {
        (self.until, self.signals) = (reads.until, reads.signals);
        self.actions = match reads.updates[..] {
            [] => Actions::None,
            ref all
                if !all
                    .iter()
                    .all(|id| program.updates.of(*id).is_some_and(|it| it.is_on_numbers)) =>
            {
                Actions::Anything
            }
            [only] => Actions::NumbersOf(only),
            _ => Actions::Numbers,
        };
        self.spans.fill(ShortSpan::ALL);
        reads.own.iter().for_each(|(offset, span)| self.spans[*offset].narrow_to(*span));
        wakers.await_changes(reads.signals, reads.world.iter().copied());
    }

    #[inline]
    pub(crate) fn end(&mut self) {
        self.until = AWAKE;
    }

    #[inline]
    pub(crate) fn end_on(&mut self, raised: Signals) {
        if self.signals.meets(raised) {
            self.end();
        }
    }

    /// Takes in a write to the agent from outside its thinks.
    #[inline]
    pub(crate) fn notice(
        &mut self,
        variable: Variable,
        offset: usize,
        [old, new]: [u64; 2],
        wakers: &mut Wakers,
    ) {
        if old != new {
            wakers.raise(Signals::of(variable));
        }
        if !self.allows(offset, old, new) {
            self.end();
            wakers.count_waking(variable);
        }
    }

    /// Whether it could go on if that word of the agent's own changed so.
    #[inline]
    pub(crate) fn allows(&self, offset: usize, old: u64, new: u64) -> bool {
        self.until == AWAKE || old == new || self.spans[offset].contains(new)
    }
}
