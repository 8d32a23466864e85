//! The commands that play many runs.

mod explore;
mod mutate;
mod sweep;
mod target;

pub(super) use explore::{Explore, explore};
pub(super) use mutate::mutate;
pub(super) use sweep::{Sweep, sweep};
