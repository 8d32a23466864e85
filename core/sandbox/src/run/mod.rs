//! Checks a project with its scenarios, and runs one of those.

mod build;
mod growth;
mod reload;
#[cfg(test)]
mod save_tests;
mod simulation;
mod spawning;
mod timeline;
mod trace;
mod view;
mod warnings;

pub use build::{Build, StartError, catalog, check};
pub use simulation::Simulation;
pub use trace::TraceLine;
pub use view::BodyView;
pub use warnings::RunWarning;
