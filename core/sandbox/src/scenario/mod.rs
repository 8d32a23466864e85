//! Scenarios: the file, its checking and its expectations.

mod arrivals;
mod expectations;
mod extends;
mod model;
mod plan;
mod steps;
mod vary;
mod words;

pub(crate) use arrivals::{Arrival, MOST_OBJECTS, Part};
pub(crate) use expectations::Verdicts;
pub(crate) use plan::{Plan, Tally};
pub(crate) use steps::Step;

pub use crate::space::{Path, Position, Wall};
pub use expectations::Outcome;
pub use extends::Origins;
pub use model::{Cue, CueBroadcast, CueSend, CueStep, Expectation, Scenario, Spawn, Tiles, Zone};
#[cfg(feature = "tooling")]
pub(crate) use vary::SpawnIds;
pub use vary::{Anytime, Area, Between, Measure, OneOf, Vary};
