//! Moves bodies between thinks.

mod avoidance;
mod corridor;
mod movement;
mod rough;
mod steps;
mod walking;

pub(crate) use corridor::Corridor;
