//! The numbers that can be read without an evaluator.

use crate::base::{Type, Variable};
use crate::expression::Term;
use crate::program::tree::Layout;

/// A variable comes with the offset of its word. The tag is a plain byte, which is quickest to tell apart.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(u8)]
pub(crate) enum Operand {
    Constant(f64),
    Argument(usize),
    Own(Variable, usize),
    World(Variable, usize),
}

/// Where the variables of one actor's tree lie.
#[derive(Clone, Copy)]
pub(super) struct Layouts<'a> {
    pub(super) own: &'a Layout,
    pub(super) world: &'a Layout,
}

impl Layouts<'_> {
    pub(super) fn operand(&self, term: &Term) -> Option<Operand> {
        match *term {
            Term::Constant(value) => value.number().map(Operand::Constant),
            Term::Argument(position, _) => Some(Operand::Argument(position)),
            Term::Own(variable) if variable.ty == Type::Number => {
                Some(Operand::Own(variable, self.own.offset(variable)?))
            }
            Term::World(variable) if variable.ty == Type::Number => {
                Some(Operand::World(variable, self.world.offset(variable)?))
            }
            _ => None,
        }
    }
}
