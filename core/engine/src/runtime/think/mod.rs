//! One agent's think, and the game's code that it calls.

mod actions;
mod agent_think;
mod any_host;
mod bindings;
mod call;
mod code_behavior;
mod guards;
mod host;
mod lending_host;
mod lifecycle;
mod observer;
mod run;
mod sleeping;
mod verdict;

pub use any_host::AnyHost;
pub use call::{Ask, Call};
pub use code_behavior::CodeBehavior;
pub use host::Host;
pub use lending_host::{Lending, LendingHost};

pub(crate) use agent_think::{Probes, Think, TickContext};
pub(crate) use bindings::{Bindings, BoundHost, Query};
pub(crate) use lifecycle::Starts;
pub(crate) use run::{Edit, Run, Shown, Sibling};
pub(crate) use verdict::Tested;
