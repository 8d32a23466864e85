//! Moves bodies between thinks.

mod avoidance;
mod movement;
mod walking;
