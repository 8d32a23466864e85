//! An agent's view of its own variables: those of the tick's start, under its writes so far.

use crate::base::{Value, Variable, WriteFault};
use crate::program::Layout;

/// One word that an agent has written to itself, to be published after the thinks.
#[derive(Clone, Copy, Debug)]
pub(crate) struct OwnWrite {
    /// Into `WorldState::words`.
    pub(crate) at: usize,
    pub(crate) word: u64,
}

pub(crate) struct OwnVariables<'a> {
    layout: &'a Layout,
    /// Those of all objects; the agent's own begin at `first_word`.
    words: &'a [u64],
    first_word: usize,
    /// The log of all agents of one thread; this agent's part begins at `first`.
    log: &'a mut Vec<OwnWrite>,
    first: usize,
}

impl<'a> OwnVariables<'a> {
    #[inline]
    pub(crate) fn new(
        layout: &'a Layout,
        words: &'a [u64],
        first_word: usize,
        log: &'a mut Vec<OwnWrite>,
    ) -> Self {
        Self { layout, words, first_word, first: log.len(), log }
    }

    #[inline]
    pub(crate) fn word(&self, offset: usize) -> u64 {
        let at = self.first_word + offset;
        let written = self.log[self.first..].iter().find(|write| write.at == at);
        written.map_or(self.words[at], |write| write.word)
    }

    /// NaN if the variable is missing.
    #[inline]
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
        self.layout.encode(variable, value, |offset, word| self.put(offset, word))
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
        let number = if adds { f64::from_bits(self.word(offset)) + number } else { number };
        if number.is_finite() {
            self.put(offset, number.to_bits());
        }
        number.is_finite()
    }

    #[inline(always)]
    fn put(&mut self, offset: usize, word: u64) {
        let at = self.first_word + offset;
        match self.log[self.first..].iter_mut().find(|write| write.at == at) {
            Some(write) => write.word = word,
            None => self.log.push(OwnWrite { at, word }),
        }
    }

    pub(crate) fn discard_writes(&mut self) {
        self.log.truncate(self.first);
    }
}
