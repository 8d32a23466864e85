//! Scenarios: the file, its checking, its timeline and its expectations.

mod expectations;
mod model;
mod plan;
mod timeline;

pub use expectations::Outcome;
pub use model::*;

pub(crate) use expectations::Verdicts;
pub(crate) use plan::Plan;
