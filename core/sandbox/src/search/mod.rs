//! Plays many runs of a project: to find one that fails, to measure them, or to test its tests.
//!
//! This is for tools, and may change in any release. The same arguments give the same result on any
//! number of threads.

mod attempt;
mod changes;
mod explore;
mod leads;
mod mutate;
mod play;
mod roam;
mod shrink;
mod statistics;
mod suggest;
mod sweep;
mod variation;
mod workers;

pub use explore::{Exploration, Found, Remark};
pub use mutate::Mutation;
pub use statistics::{Estimate, Spread};
pub use sweep::{Axis, Sample};
pub use variation::{Variation, reference_to};
pub use workers::Workers;
