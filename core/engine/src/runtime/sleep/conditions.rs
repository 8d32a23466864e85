//! The sleep of conditions that stand outside any tree, such as a scenario's expectations.
//!
//! They are listed by what they have read, so a tick looks once at each such thing, however many wait for it.

use std::collections::{BTreeMap, BTreeSet};

use super::reads::{Reads, Source};
use super::span::{Span, rank};
use crate::expression::Comparison;

/// Falling asleep costs several evaluations, so a condition tries at most once in so many ticks.
const TICKS_BETWEEN_TRIES: u64 = 16;

/// Conditions that [`World::follow`](crate::World::follow) evaluates only when something that they
/// have read has changed. Make it anew after a reload or a restore.
#[derive(Clone, Debug, Default)]
pub struct Conditions {
    /// The position of each, and the tick from which it may try to fall asleep.
    awake: Vec<(usize, u64)>,
    asleep: BTreeMap<usize, Sleeper>,
    readers: BTreeMap<Source, Readers>,
    /// The ticks that the world had done at the last look.
    pub(crate) tick: u64,
}

#[derive(Clone, Debug)]
struct Sleeper {
    next_try: u64,
    spans: BTreeMap<Source, Span>,
}

/// The positions of the sleepers on one source, by each end of their spans.
#[derive(Clone, Debug, Default)]
struct Readers {
    lows: BTreeSet<(u64, usize)>,
    highs: BTreeSet<(u64, usize)>,
}

impl Conditions {
    /// Those at these positions of a list of formulas.
    pub fn new(positions: impl IntoIterator<Item = usize>) -> Self {
        Self { awake: positions.into_iter().map(|it| (it, 0)).collect(), ..Self::default() }
    }

    /// Wakes all for whom the word of some source has left their span.
    pub(crate) fn wake(&mut self, word_of: impl Fn(Source) -> u64) {
        let mut woken = Vec::new();
        for (source, Readers { lows, highs }) in &self.readers {
            let rank = rank(word_of(*source));
            woken.extend(lows.iter().rev().take_while(|(low, _)| *low > rank).map(|it| it.1));
            woken.extend(highs.iter().take_while(|(high, _)| *high < rank).map(|it| it.1));
        }
        for position in woken {
            let Some(Sleeper { next_try, spans }) = self.asleep.remove(&position) else { continue };
            self.awake.push((position, next_try));
            for (source, Span { low, high }) in spans {
                let readers = self.readers.entry(source).or_default();
                readers.lows.remove(&(low, position));
                readers.highs.remove(&(high, position));
                if readers.lows.is_empty() {
                    self.readers.remove(&source);
                }
            }
        }
    }

    /// `look` gets the position of each that is awake, and whether to record it.
    pub(crate) fn look_at_awake(&mut self, mut look: impl FnMut(usize, bool) -> Looked) {
        let mut awake = std::mem::take(&mut self.awake);
        awake.retain_mut(|(position, next_try)| {
            let tries = self.tick >= *next_try;
            if tries {
                *next_try = self.tick + TICKS_BETWEEN_TRIES;
            }
            match look(*position, tries) {
                Looked::Settled => {}
                Looked::Awake => return true,
                Looked::Recorded(reads) => self.fall_asleep(*position, *next_try, &reads),
            }
            false
        });
        self.awake = awake;
    }

    fn fall_asleep(&mut self, position: usize, next_try: u64, reads: &Reads) {
        let of_world = reads.world.iter().map(|(at, span)| (Source::WorldWord(*at), *span));
        let of_objects = reads.others.iter().map(|(at, span)| (Source::Word(*at), *span));
        let before_deadline = Span::keeping(Comparison::Less, reads.until as f64, true);
        let always = [
            (Source::Clock, before_deadline),
            (Source::Signals(reads.signals.without_world()), Span::only(0)),
        ];
        let mut spans = BTreeMap::new();
        let all = of_world.chain(of_objects).chain(reads.sources.iter().copied()).chain(always);
        all.for_each(|(source, span)| spans.entry(source).or_insert(span).narrow_to(span));
        for (source, span) in &spans {
            let readers = self.readers.entry(*source).or_default();
            readers.lows.insert((span.low, position));
            readers.highs.insert((span.high, position));
        }
        self.asleep.insert(position, Sleeper { next_try, spans });
    }
}

/// What becomes of a condition that has been evaluated.
pub(crate) enum Looked {
    /// It is followed no longer.
    Settled,
    Awake,
    Recorded(Reads),
}
