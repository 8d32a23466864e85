//! Gives every agent its turn, on one thread or several.

mod chains;
#[cfg(feature = "threads")]
mod pool;
mod sleepers;
mod threads;
mod turns;
mod writes;

pub(crate) use threads::Threads;
pub(crate) use writes::{UnnoticedWrites, Write};
