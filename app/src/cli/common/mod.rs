//! What several commands share.

pub(crate) mod coverage;
mod failure;
pub(crate) mod interrupt;
mod mods;
mod opened;
mod output;
pub(crate) mod problems;
pub(crate) mod progress;

pub(crate) use failure::Failure;
pub(crate) use mods::Mods;
pub(crate) use opened::{Opened, file_in};
