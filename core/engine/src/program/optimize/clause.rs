//! The plain conditions of which a guard is made.

use super::operand::Operand;

/// The tag is a plain byte, which is quickest to tell apart.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(u8)]
pub(crate) enum Clause {
    /// Whether the first side is greater than the second has that outcome. One comparison serves
    /// for all four, which spares a think telling them apart.
    Compare {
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
