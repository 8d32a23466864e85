//! An agent's view of its own variables: those of the tick's start, under its writes so far.

use crate::base::{Value, Variable, WriteFault};
use crate::program::{Layout, NumberTarget};
use crate::runtime::sleep::Signals;

/// One word that an agent has written to itself, to be published after the thinks.
#[derive(Clone, Copy, Debug)]
pub(crate) struct OwnWrite {
    /// Into `WorldState::words`.
    pub(crate) at: usize,
    pub(crate) word: u64,
}

/// Past so many writes in one think, an index is quicker than a search.
const FEW: usize = 8;

/// The writes of all agents of one thread.
#[derive(Clone, Debug, Default)]
pub(crate) struct OwnWrites {
    pub(crate) log: Vec<OwnWrite>,
    /// Of the variables written.
    pub(crate) signals: Signals,
    /// By offset: where in the log the thinking agent may have written it, once it has written more than a few.
    positions: Vec<usize>,
}

pub(crate) struct OwnVariables<'a> {
    pub(crate) layout: &'a Layout,
    all_words: &'a [u64],
    /// Those from its own on, which begin at `first_word`.
    words: &'a [u64],
    first_word: usize,
    writes: &'a mut OwnWrites,
    /// Where this agent's part of the log begins.
    first: usize,
    /// The [`bit`] of each offset that it has written, which spares most reads a search.
    may_be_written: u64,
}

#[inline(always)]
fn bit(offset: usize) -> u64 {
    1 << (offset % 64)
}

impl<'a> OwnVariables<'a> {
    #[inline]
    pub(crate) fn new(
        layout: &'a Layout,
        words: &'a [u64],
        first_word: usize,
        writes: &'a mut OwnWrites,
    ) -> Self {
        let (all_words, words) = (words, &words[first_word..]);
        Self {
            layout,
            all_words,
            words,
            first_word,
            first: writes.log.len(),
            writes,
            may_be_written: 0,
        }
    }

    /// Goes on to another agent, whose layout is needed only to find variables by name.
    #[inline]
    pub(crate) fn turn_to(&mut self, first_word: usize) {
        (self.first_word, self.first) = (first_word, self.writes.log.len());
        (self.words, self.may_be_written) = (&self.all_words[first_word..], 0);
    }

    /// The position in the log of its write to that word.
    #[inline(always)]
    fn written(&self, offset: usize) -> Option<usize> {
        if self.may_be_written & bit(offset) == 0 { None } else { self.search(offset) }
    }

    #[inline(never)]
    fn search(&self, offset: usize) -> Option<usize> {
        let (at, own) = (self.first_word + offset, &self.writes.log[self.first..]);
        if own.len() <= FEW {
            return own.iter().position(|write| write.at == at).map(|it| self.first + it);
        }
        let position = self.writes.positions[offset];
        self.writes.log.get(position).is_some_and(|write| write.at == at).then_some(position)
    }

    /// The offset, the old word and the new one of each write so far.
    #[inline]
    pub(crate) fn writes(&self) -> impl Iterator<Item = (usize, u64, u64)> {
        self.writes.log[self.first..]
            .iter()
            .map(|it| (it.at - self.first_word, self.all_words[it.at], it.word))
    }

    #[inline(always)]
    pub(crate) fn word(&self, offset: usize) -> u64 {
        if self.may_be_written & bit(offset) == 0 {
            self.words[offset]
        } else {
            self.latest_word(offset)
        }
    }

    #[inline(never)]
    fn latest_word(&self, offset: usize) -> u64 {
        self.word_at(offset, self.search(offset))
    }

    #[inline(always)]
    fn word_at(&self, offset: usize, written: Option<usize>) -> u64 {
        written.map_or_else(|| self.words[offset], |it| self.writes.log[it].word)
    }

    /// NaN if the variable is missing.
    #[inline(always)]
    pub(crate) fn number(&self, variable: Variable) -> f64 {
        self.layout.offset(variable).map_or(f64::NAN, |offset| f64::from_bits(self.word(offset)))
    }

    #[inline(always)]
    pub(crate) fn read(&self, variable: Variable) -> Value {
        self.layout.decode(variable, |offset| self.word(offset))
    }

    /// `Set`, or with `adds` `Add`.
    pub(crate) fn assign(
        &mut self,
        variable: Variable,
        value: Value,
        adds: bool,
    ) -> Result<(), WriteFault> {
        let value = if adds {
            value.number().map(|amount| self.number(variable) + amount).into()
        } else {
            value
        };
        self.writes.signals |= Signals::of_own(variable);
        self.layout
            .encode(variable, value, |offset, word| self.put(offset, self.written(offset), word))
    }

    /// The usual case of [`assign`](Self::assign), without its detours. False if it is not that.
    #[inline(always)]
    pub(crate) fn try_assign_number(
        &mut self,
        variable: Variable,
        number: f64,
        adds: bool,
    ) -> bool {
        let Some(offset) = self.layout.offset(variable) else { return false };
        self.try_assign_to(NumberTarget { variable, offset, adds }, number)
    }

    /// The same where the offset is known.
    #[inline(always)]
    pub(crate) fn try_assign_to(&mut self, target: NumberTarget, number: f64) -> bool {
        let NumberTarget { variable, offset, adds } = target;
        let written = self.written(offset);
        let old = || f64::from_bits(self.word_at(offset, written));
        let number = if adds { old() + number } else { number };
        if number.is_finite() {
            self.writes.signals |= Signals::of_own(variable);
            self.put(offset, written, number.to_bits());
        }
        number.is_finite()
    }

    #[inline(always)]
    fn put(&mut self, offset: usize, written: Option<usize>, word: u64) {
        match written {
            Some(position) => self.writes.log[position].word = word,
            None => {
                self.may_be_written |= bit(offset);
                self.writes.log.push(OwnWrite { at: self.first_word + offset, word });
                if self.writes.log.len() - self.first > FEW {
                    self.index_latest();
                }
            }
        }
    }

    /// The few before the latest too, since they may be the first.
    #[inline(never)]
    fn index_latest(&mut self) {
        let OwnWrites { log, positions, .. } = self.writes;
        positions.resize(positions.len().max(self.layout.words), 0);
        for (position, write) in log.iter().enumerate().skip(log.len() - FEW - 1) {
            positions[write.at - self.first_word] = position;
        }
    }

    /// Begins another agent's part of the log, which can then only be [added to](Self::write_unseen).
    #[inline(always)]
    pub(crate) fn begin_writes(&mut self) {
        self.first = self.writes.log.len();
    }

    /// A write that the think neither reads nor repeats. `at` is a position among all words.
    #[inline(always)]
    pub(crate) fn write_unseen(&mut self, variable: Variable, at: usize, word: u64) {
        self.writes.signals |= Signals::of_own(variable);
        self.writes.log.push(OwnWrite { at, word });
    }

    pub(crate) fn discard_writes(&mut self) {
        self.writes.log.truncate(self.first);
    }
}
