//! Arithmetic on plain numbers from left to right, as in `self.rate * dt`. It takes no evaluator.

use crate::base::Type;
use crate::expression::{Arithmetic, Term};
use crate::program::tree::Layout;

#[derive(Clone, Copy, Debug)]
#[repr(u8)]
pub(crate) enum Number {
    Constant(f64),
    Dt,
    /// By its position among the agent's values.
    Argument(usize),
    /// By the offset of its word, as is the next.
    Own(usize),
    World(usize),
}

/// Once a step has left the finite numbers, no later one leads back. So only the result needs a check.
#[derive(Debug)]
pub(crate) struct Chain {
    pub(crate) first: Number,
    pub(crate) steps: Vec<(Arithmetic, Number)>,
}

/// Where the names of a term have their numbers.
pub(super) struct Names<'a> {
    pub(super) own: &'a Layout,
    pub(super) world: &'a Layout,
    pub(super) first_argument: usize,
}

impl Names<'_> {
    pub(super) fn chain(&self, mut term: &Term) -> Option<Chain> {
        let mut steps = Vec::new();
        loop {
            term = match term {
                Term::Arithmetic(arithmetic, sides) => {
                    steps.push((*arithmetic, self.number(&sides[1])?));
                    &sides[0]
                }
                Term::Negate(inner) => {
                    steps.push((Arithmetic::Multiply, Number::Constant(-1.0)));
                    inner
                }
                _ => break,
            };
        }
        steps.reverse();
        Some(Chain { first: self.number(term)?, steps })
    }

    fn number(&self, term: &Term) -> Option<Number> {
        match *term {
            Term::Constant(value) => value.number().map(Number::Constant),
            Term::Dt => Some(Number::Dt),
            Term::Argument(position, _) => Some(Number::Argument(self.first_argument + position)),
            Term::Own(it) if it.ty == Type::Number => self.own.offset(it).map(Number::Own),
            Term::World(it) if it.ty == Type::Number => self.world.offset(it).map(Number::World),
            _ => None,
        }
    }
}
