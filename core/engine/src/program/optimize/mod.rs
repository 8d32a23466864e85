//! What only makes a program faster. Without it, every run would be the same.

mod clause;
mod guard;
mod updates;

pub(crate) use clause::{Clause, Operand};
pub(crate) use guard::Guards;
pub(crate) use updates::{NumberTarget, Updates};
