//! Where an actor's variables lie among its words of memory.

use crate::expression::Term;
use crate::{ObjectId, Symbol, Type, Value, Variable, WriteFault};

#[derive(Debug, Default)]
pub(crate) struct Layout {
    /// By variable index; `None` for those that this actor lacks.
    offsets: Vec<Option<u32>>,
    pub(crate) words: usize,
    /// In the order in which they are computed.
    pub(crate) first_values: Vec<(Variable, Term)>,
}

impl Layout {
    pub(crate) fn declare(&mut self, variable: Variable, first_value: Term) {
        let index = variable.index as usize;
        self.offsets.resize(self.offsets.len().max(index + 1), None);
        self.offsets[index] = Some(self.words as u32);
        self.words += if variable.ty == Type::Point { 3 } else { 1 };
        self.first_values.push((variable, first_value));
    }

    pub(crate) fn offset(&self, variable: Variable) -> Option<usize> {
        Some((*self.offsets.get(variable.index as usize)?)? as usize)
    }

    /// NaN if the variable is missing.
    pub(crate) fn number(&self, words: &[u64], variable: Variable) -> f64 {
        self.offset(variable).map_or(f64::NAN, |offset| f64::from_bits(words[offset]))
    }

    pub(crate) fn read(&self, words: &[u64], variable: Variable) -> Value {
        let Some(at) = self.offset(variable) else {
            return Value::None;
        };
        match variable.ty {
            Type::Number => Value::Number(f64::from_bits(words[at])),
            Type::Bool => Value::Bool(words[at] != 0),
            Type::Text => Value::Text(Symbol(words[at])),
            Type::Point => Value::Point([0, 1, 2].map(|part| f64::from_bits(words[at + part]))),
            Type::Object | Type::Place => ObjectId::from_word(words[at]).into(),
        }
    }

    pub(crate) fn write(
        &self,
        words: &mut [u64],
        variable: Variable,
        value: Value,
    ) -> Result<(), WriteFault> {
        let at = self.offset(variable).ok_or(WriteFault::NoSuchVariable)?;
        match value.conform(variable.ty) {
            Value::Number(number) => words[at] = number.to_bits(),
            Value::Bool(flag) => words[at] = u64::from(flag),
            Value::Text(text) => words[at] = text.0,
            Value::Point(point) => words[at..at + 3].copy_from_slice(&point.map(f64::to_bits)),
            Value::Object(object) => words[at] = object.to_word(),
            Value::None if value != Value::None => return Err(WriteFault::WrongType),
            Value::None if variable.ty == Type::Object => words[at] = 0,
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
        let sum = || value.number().map(|amount| self.number(words, variable) + amount).into();
        let value = if adds { sum() } else { value };
        self.write(words, variable, value)
    }
}
