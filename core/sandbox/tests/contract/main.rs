//! The rules of the sandbox, one small example each.

mod cancelling;
mod captions;
#[cfg(feature = "tooling")]
mod exploring;
mod flapping;
mod fuzz;
mod manual;
#[cfg(feature = "tooling")]
mod mutating;
mod names;
mod objects;
mod reload;
mod runaway;
mod scenarios;
mod senses;
#[cfg(feature = "tooling")]
mod sweeping;
mod walking;

#[path = "../../../engine/tests/contract/fixture.rs"]
mod fixture;

// The fixture runs its scenes in whatever this names.
use greenroom_sandbox as host;

mod data;
mod extends;
