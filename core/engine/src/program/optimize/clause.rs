//! The plain conditions of which a guard is made. Their tags are plain bytes, which are quickest to tell apart.

use crate::base::Variable;
use crate::expression::Comparison;

#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(u8)]
pub(crate) enum Clause {
    /// The comparison has that outcome.
    Compare {
        comparison: Comparison,
        sides: [Operand; 2],
        outcome: bool,
    },
    /// The agent's `Bool` at `offset` has that value, or its `Object` has been set.
    Flag {
        offset: usize,
        is_set: bool,
    },
    HasEvents,
    HasJobs,
}

/// A number. A variable comes with the offset of its word.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(u8)]
pub(crate) enum Operand {
    Constant(f64),
    Argument(usize),
    Own(Variable, usize),
    World(Variable, usize),
}
