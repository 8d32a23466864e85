//! Arithmetic from left to right, as in `self.rate * dt`, for a sleeper to do without an evaluator.

use super::operand::{Layouts, Operand};
use crate::expression::{Arithmetic, Builtin, OnNumbers, Term};
use crate::program::tree::Parameter;

/// Brackets and calls within one another. It keeps a chain from taking any stack to speak of.
const MOST_NESTED: usize = 4;

#[derive(Debug)]
pub(crate) enum Number {
    Plain(Operand),
    Dt,
    /// `elapsed` with the frame of its behavior, or else `time`.
    Seconds(Option<usize>),
    Compound(Box<Compound>),
}

/// A number that is made of others.
#[derive(Debug)]
pub(crate) enum Compound {
    Brackets(Chain),
    Call(OnNumbers, Box<[Chain]>),
}

/// Once a step has left the finite numbers, no later one leads back. So only the result needs a check.
#[derive(Debug)]
pub(crate) struct Chain {
    pub(crate) first: Number,
    pub(crate) steps: Box<[(Arithmetic, Number)]>,
}

/// Makes the chains of one `on_update`, and notes what they read.
pub(super) struct Chains<'a> {
    pub(super) layouts: Layouts<'a>,
    /// Those of the file that it is in.
    pub(super) parameters: &'a [Parameter],
    /// That of its behavior.
    pub(super) frame: usize,
    pub(super) operands: Vec<Operand>,
}

impl Chains<'_> {
    pub(super) fn of(&mut self, term: &Term) -> Option<Chain> {
        self.chain(term, 0)
    }

    fn chain(&mut self, mut term: &Term, depth: usize) -> Option<Chain> {
        let mut steps = Vec::new();
        loop {
            term = match term {
                Term::Arithmetic(arithmetic, sides) => {
                    steps.push((*arithmetic, self.number(&sides[1], depth)?));
                    &sides[0]
                }
                Term::Negate(inner) => {
                    steps.push((Arithmetic::Multiply, Number::Plain(Operand::Constant(-1.0))));
                    inner
                }
                _ => break,
            };
        }
        Some(Chain { first: self.number(term, depth)?, steps: steps.into_iter().rev().collect() })
    }

    fn number(&mut self, term: &Term, depth: usize) -> Option<Number> {
        let compound = match term {
            Term::Dt => return Some(Number::Dt),
            Term::Time => return Some(Number::Seconds(None)),
            Term::Elapsed => return Some(Number::Seconds(Some(self.frame))),
            Term::Arithmetic(..) | Term::Negate(_) if depth < MOST_NESTED => {
                Compound::Brackets(self.chain(term, depth + 1)?)
            }
            Term::Builtin { function: Builtin::OnNumbers(function), arguments, .. }
                if depth < MOST_NESTED =>
            {
                let arguments = arguments.iter().map(|it| self.chain(it, depth + 1));
                Compound::Call(*function, arguments.collect::<Option<_>>()?)
            }
            _ => return self.operand(term).map(Number::Plain),
        };
        Some(Number::Compound(compound.into()))
    }

    fn operand(&mut self, term: &Term) -> Option<Operand> {
        // An edit to an argument ends the behavior, so a literal one is always what the agent keeps.
        let given = if let Term::Argument(at, _) = term { self.parameters.get(*at) } else { None };
        let literal = given.map(|it| &*it.term).filter(|it| matches!(it, Term::Constant(_)));
        self.layouts
            .operand(literal.unwrap_or(term))
            .inspect(|operand| self.operands.push(*operand))
    }
}
