//! The plain conditions of which a guard is made.

use super::operand::Operand;
use crate::expression::Comparison;

/// The tag is a plain byte, which is quickest to tell apart.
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
