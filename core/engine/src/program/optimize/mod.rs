//! What only makes a program faster. Without it, every run would be the same.

mod branch_bits;
mod chain;
mod clause;
mod guard;
mod operand;
mod sight;
mod updates;

pub(crate) use branch_bits::BranchBits;
pub(crate) use chain::{Chain, Compound, Number};
pub(crate) use clause::Clause;
pub(crate) use guard::Guards;
pub(crate) use operand::Operand;
pub(crate) use sight::Sights;
pub(crate) use updates::{NumberTarget, Update, Updates};
