//! The nodes that weigh things up, and the one that shares them out.

mod choice;
mod claim;
mod inputs;
mod ranking;
mod reasons;
mod utility;
#[cfg(feature = "tooling")]
mod worths;

#[cfg(feature = "tooling")]
pub use worths::Worth;
