//! One agent's sleep. It is no part of a save game, since a think without it does the same.

use std::num::NonZeroU8;

use thin_vec::{ThinVec, thin_vec};

use super::reads::Reads;
use super::signals::{Signals, Wakers};
use super::span::{ShortSpan, Span};
use crate::base::{Type, Variable, prefetch_thin};
use crate::program::{Actor, Layout, NodeId, Program};

const AWAKE: i64 = i64::MIN;
/// Recording slows a think down, so an agent that cannot sleep tries only once in so many.
const LONGEST_PAUSE: u8 = 31;

/// What is left to do in each think, which for a sleeper is its `on_update`s.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Actions {
    None,
    /// Only this behavior has one, and that has chains.
    ChainsOf(NodeId),
    /// They only write numbers of the agent itself.
    Numbers,
    Anything,
    /// The agent is awake, and only the branches with these bits sleep.
    WholeThink(u32),
}

/// What a sleeper's thinks look at. In a crowd, each costs a wait for memory.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Needs {
    pub(crate) frames: bool,
    pub(crate) values: bool,
    /// An `on_update` writes a word that a condition has read.
    pub(crate) spans: bool,
    /// One more than the offset of one that an `on_update` writes.
    pub(crate) word: Option<NonZeroU8>,
    /// A sleeping branch has locals in sight.
    pub(crate) locals: bool,
    /// `Sleep::polled` is not empty, which only its own memory could tell.
    polled: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct Sleep {
    /// The clock at which it ends.
    until: i64,
    signals: Signals,
    /// By word of the agent's variables: other values that leave it asleep.
    spans: ThinVec<ShortSpan>,
    /// Words that change without notice, counted from the agent's first: its own that drift, and those
    /// of others. A removal moves the others', and so ends the sleep.
    polled: ThinVec<(isize, Span)>,
    pub(crate) actions: Actions,
    pub(crate) needs: Needs,
    /// The thinks that are to pass before it next tries to fall asleep.
    thinks_to_try: u8,
    /// What is added to those after the next try. Tries lengthen it, and sleep shortens it.
    pause: u8,
}

impl Sleep {
    pub(crate) fn new(actor: &Actor) -> Self {
        let (layout, has_tree) = (&actor.layout, actor.root().is_some());
        let knows_others = layout.first_values.iter().any(|it| it.0.ty == Type::Object);
        let polled = actor.drifts.len() + if knows_others { Reads::MOST_OF_OTHERS } else { 0 };
        Self {
            until: AWAKE,
            signals: Signals::NONE,
            spans: thin_vec![ShortSpan::ALL; if has_tree { layout.words } else { 0 }],
            polled: ThinVec::with_capacity(if has_tree { polled } else { 0 }),
            actions: Actions::None,
            needs: Needs::default(),
            thinks_to_try: 1,
            pause: 0,
        }
    }

    #[inline]
    pub(crate) fn lasts_at(&self, now: i64) -> bool {
        now < self.until
    }

    #[cfg(feature = "tooling")]
    pub(crate) fn is_whole(&self) -> bool {
        !matches!(self.actions, Actions::WholeThink(_))
    }

    /// `words` are those of all objects, and the agent's begin at `first_word`.
    #[inline]
    pub(crate) fn is_undisturbed_by(&self, words: &[u64], first_word: usize) -> bool {
        let word = |at: isize| words[first_word.wrapping_add_signed(at)];
        !self.needs.polled || self.polled.iter().all(|(at, span)| span.contains(word(*at)))
    }

    /// Fetches what a think of the sleeper needs of this.
    #[inline]
    pub(crate) fn prefetch(&self) {
        if self.needs.spans {
            prefetch_thin(&self.spans, 8);
        }
        if self.needs.polled {
            prefetch_thin(&self.polled, 1);
        }
    }

    #[inline]
    pub(crate) fn prefetch_span(&self, offset: usize) {
        if self.until != AWAKE {
            prefetch_thin(&self.spans, offset + 1);
        }
    }

    #[inline]
    pub(crate) fn prefetch_spans(&self, layout: &Layout) {
        prefetch_thin(&self.spans, layout.words);
    }

    /// Whether its next whole think will be recorded.
    #[inline]
    pub(crate) fn is_about_to_try(&self) -> bool {
        self.thinks_to_try == 0
    }

    /// The same, or else the one after it, which may be recorded in advance.
    #[inline]
    pub(crate) fn will_soon_try(&self) -> bool {
        self.thinks_to_try <= 1
    }

    /// After a think that it has slept through. It takes a few of those to pay for the recording.
    #[inline]
    pub(crate) fn has_paid(&mut self) {
        self.pause /= 2;
        self.thinks_to_try = self.pause + 1;
    }

    /// Counts a whole think, or a try in advance, towards the next try.
    #[inline]
    pub(crate) fn count_think(&mut self) {
        if self.is_about_to_try() {
            (self.thinks_to_try, self.pause) =
                (self.pause + 1, (2 * self.pause + 1).min(LONGEST_PAUSE));
        }
        self.thinks_to_try -= 1;
    }

    pub(crate) fn begin(
        &mut self,
        reads: &Reads,
        (actor, first_word): (&Actor, usize),
        program: &Program,
        wakers: &mut Wakers,
    ) {
        (self.until, self.signals) = (reads.until, reads.signals);
        self.spans.iter_mut().zip(&reads.own).for_each(|(short, span)| *short = (*span).into());
        self.actions = Actions::None;
        if std::mem::take(&mut self.needs).polled {
            self.polled.clear();
        }
        let drifting = actor.drifts.iter().map(|it| (first_word + it.offset, reads.own[it.offset]));
        for (at, span) in
            drifting.filter(|it| it.1 != Span::ALL).chain(reads.others.iter().copied())
        {
            self.polled.push((at.wrapping_sub(first_word).cast_signed(), span));
            self.needs.polled = true;
        }
        for (id, update) in
            reads.updates.iter().filter_map(|id| Some((*id, program.updates.of(*id)?)))
        {
            self.actions = match (self.actions, update.is_on_numbers) {
                (Actions::Anything | Actions::WholeThink(_), _) | (_, false) => Actions::Anything,
                (Actions::None, true) if update.chains.is_some() && reads.updates.len() == 1 => {
                    Actions::ChainsOf(id)
                }
                (Actions::None | Actions::ChainsOf(_) | Actions::Numbers, true) => Actions::Numbers,
            };
            let mut written = update.targets.iter().map(|it| it.offset);
            self.needs.word =
                written.clone().next().and_then(|it| NonZeroU8::new((it + 1).try_into().ok()?));
            self.needs.spans |= written.any(|offset| reads.own[offset] != Span::ALL);
            self.needs.frames |= update.reads_activation;
            self.needs.values |= match self.actions {
                Actions::ChainsOf(_) => update.chains_read_arguments,
                _ => !update.args.is_empty(),
            };
        }
        wakers.await_changes(reads.signals, reads.world.iter().copied());
    }

    /// Makes the sleep that has just begun one of those branches alone.
    pub(crate) fn limit_to(&mut self, branches: u32, see_locals: bool) {
        self.needs.locals = see_locals;
        (self.actions, self.thinks_to_try) = (Actions::WholeThink(branches), LONGEST_PAUSE);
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
