//! Where an actor's variables lie among its words of memory.

use std::collections::BTreeMap;

use crate::base::List;
use crate::base::{ObjectId, Symbol, Type, Value, Variable, WriteFault};
use crate::expression::Term;

/// Entries of `offsets` that an actor may always have, whatever the number of its own variables.
const SPARE_OFFSETS: usize = 1_024;

#[derive(Debug, Default)]
pub(crate) struct Layout {
    /// By variable index; `None` for those that this actor lacks.
    offsets: Vec<Option<u32>>,
    /// Instead, for those whose index is so high that `offsets` would be nearly all `None`.
    far_offsets: BTreeMap<u32, u32>,
    pub(crate) words: usize,
    /// In the order in which they are computed.
    pub(crate) first_values: Vec<(Variable, Term)>,
}

/// In words.
#[inline]
fn width(variable: Variable) -> usize {
    if variable.ty == Type::Point { 3 } else { 1 }
}

impl Layout {
    pub(crate) fn declare(&mut self, variable: Variable, first_value: Term) {
        let index = variable.index as usize;
        if index < SPARE_OFFSETS + 4 * self.first_values.len() {
            self.offsets.resize(self.offsets.len().max(index + 1), None);
            self.offsets[index] = Some(self.words as u32);
        } else {
            self.far_offsets.insert(variable.index, self.words as u32);
        }
        self.words += width(variable);
        self.first_values.push((variable, first_value));
    }

    #[inline]
    pub(crate) fn offset(&self, variable: Variable) -> Option<usize> {
        match self.offsets.get(variable.index as usize) {
            Some(Some(offset)) => Some(*offset as usize),
            _ => self.far_offset(variable.index),
        }
    }

    #[cold]
    #[inline(never)]
    fn far_offset(&self, index: u32) -> Option<usize> {
        self.far_offsets.get(&index).map(|offset| *offset as usize)
    }

    /// The offsets of all its words; none if the variable is missing.
    #[inline]
    pub(crate) fn words_of(&self, variable: Variable) -> std::ops::Range<usize> {
        self.offset(variable).map_or(0..0, |first| first..first + width(variable))
    }

    /// The lists that its variables hold.
    pub(crate) fn lists(&self, words: &[u64]) -> impl Iterator<Item = List> {
        self.first_values.iter().filter_map(|(variable, _)| self.read(words, *variable).list())
    }

    /// NaN if the variable is missing.
    #[inline]
    pub(crate) fn number(&self, words: &[u64], variable: Variable) -> f64 {
        self.offset(variable).map_or(f64::NAN, |offset| f64::from_bits(words[offset]))
    }

    #[inline]
    pub(crate) fn read(&self, words: &[u64], variable: Variable) -> Value {
        self.decode(variable, |offset| words[offset])
    }

    #[inline(always)]
    pub(crate) fn decode(&self, variable: Variable, word: impl Fn(usize) -> u64) -> Value {
        let Some(at) = self.offset(variable) else {
            return Value::None;
        };
        match variable.ty {
            Type::Number => Value::Number(f64::from_bits(word(at))),
            Type::Bool => Value::Bool(word(at) != 0),
            Type::Text => Value::Text(Symbol(word(at))),
            Type::Point => Value::Point([0, 1, 2].map(|part| f64::from_bits(word(at + part)))),
            Type::ObjectList | Type::PointList | Type::NumberList | Type::TextList => {
                List::from_bits(word(at)).into()
            }
            Type::Object | Type::Place => ObjectId::from_bits(word(at)).into(),
        }
    }

    pub(crate) fn write(
        &self,
        words: &mut [u64],
        variable: Variable,
        value: Value,
    ) -> Result<(), WriteFault> {
        self.encode(variable, value, |offset, word| words[offset] = word)
    }

    pub(crate) fn encode(
        &self,
        variable: Variable,
        value: Value,
        mut put: impl FnMut(usize, u64),
    ) -> Result<(), WriteFault> {
        let at = self.offset(variable).ok_or(WriteFault::NoSuchVariable)?;
        match value.conform(variable.ty) {
            Value::Number(number) => put(at, number.to_bits()),
            Value::Bool(flag) => put(at, u64::from(flag)),
            Value::Text(text) => put(at, text.0),
            Value::Point(point) => {
                point.iter().zip(at..).for_each(|(part, at)| put(at, part.to_bits()))
            }
            Value::List(list) => put(at, list.to_bits()),
            Value::Object(object) => put(at, object.to_bits()),
            Value::None if value != Value::None => return Err(WriteFault::WrongType),
            Value::None if variable.ty == Type::Object => put(at, 0),
            Value::None => return Err(WriteFault::NoValue),
        }
        Ok(())
    }

    /// `Set`, or with `adds` `Add`.
    pub(crate) fn assign(
        &self,
        words: &mut [u64],
        variable: Variable,
        value: Value,
        adds: bool,
    ) -> Result<(), WriteFault> {
        let value = if adds { self.sum(words, variable, value) } else { value };
        self.write(words, variable, value)
    }

    #[inline]
    pub(crate) fn sum(&self, words: &[u64], variable: Variable, amount: Value) -> Value {
        amount.number().map(|amount| self.number(words, variable) + amount).into()
    }
}
