//! Scenarios: the file, its checking, its timeline and its expectations.

mod cast;
mod expectations;
mod model;
mod plan;
mod steps;
mod timeline;

pub use expectations::Outcome;
pub use model::*;

pub(crate) use cast::MOST_OBJECTS;
pub(crate) use expectations::Verdicts;
pub(crate) use plan::Plan;
pub(crate) use steps::Step;
