//! Greenroom's 2D world. It is a host like any game, and uses only the engine's public interface.
//!
//! [`check`] checks a project with its scenarios, and [`Build::start`] gives a [`Simulation`] of
//! one of them. Lengths are metres; `x` grows to the right and `y` downwards.

#![warn(missing_docs, clippy::iter_over_hash_type)]
// What only the searches reach is unused without them. The build with them finds dead code.
#![cfg_attr(not(feature = "tooling"), allow(dead_code))]

pub mod audit;
mod behaviors;
mod host;
mod motion;
mod run;
pub mod scenario;
#[cfg(feature = "tooling")]
pub mod search;
mod space;

pub use host::{Caption, Projectile, SandboxHost, TRAITS, about_trait};
pub use run::{BodyView, Build, RunWarning, Simulation, StartError, TraceLine, catalog, check};
