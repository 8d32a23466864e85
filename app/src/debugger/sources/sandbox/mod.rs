//! A run in the editor's own sandbox, which can be wound back and changed.

mod compare;
mod controls;
mod intervene;
mod live;
mod past;
mod picks;
mod profile;
mod questions;
mod reading;
mod scenarios;
mod shown;
mod state;
mod think;
mod travel;

pub(crate) use compare::{Comparison, Difference};
pub(crate) use intervene::check_with;
pub(crate) use past::{Answer, Input, Recording};
pub(crate) use picks::{Argument, Pick};
pub(crate) use profile::PROFILED_TICKS;
pub(crate) use state::{Remark, Sandbox};
