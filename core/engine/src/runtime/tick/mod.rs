//! Gives every agent its turn, on one thread or several.

#[cfg(feature = "threads")]
mod pool;
mod threads;
mod turns;
mod worker;

pub(crate) use threads::Threads;
pub(crate) use worker::{Worker, into_batches};
