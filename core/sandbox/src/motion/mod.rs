//! Moves bodies between thinks.

mod avoidance;
mod movement;
mod rough;
mod steps;
mod walking;
