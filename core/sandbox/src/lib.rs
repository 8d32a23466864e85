//! Greenroom's 2D world. It is a host like any game, and uses only the engine's public interface.
//!
//! [`check`] checks a project with its scenarios, and [`Build::start`] gives a [`Simulation`] of
//! one of them. Lengths are metres; `x` grows to the right and `y` downwards.

#![warn(missing_docs, clippy::iter_over_hash_type)]

pub mod audit;
mod behaviors;
mod body;
mod build;
mod cancel;
mod captions;
mod cells;
mod growth;
mod map;
mod movement;
mod neighbours;
mod orders;
mod projectile;
mod queries;
mod reload;
#[cfg(test)]
mod save_tests;
pub mod scenario;
mod shape;
mod simulation;
mod stage;
mod swerve;
mod trace;
mod traits;
mod view;
mod walking;
mod warnings;
mod whereabouts;

pub use build::{Build, StartError, catalog, check};
pub use captions::Caption;
pub use projectile::Projectile;
pub use simulation::Simulation;
pub use stage::Stage;
pub use trace::TraceLine;
pub use traits::TRAITS;
pub use view::BodyView;
pub use warnings::RunWarning;
