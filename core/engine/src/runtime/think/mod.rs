//! One agent's think, and the game's code that it calls.

mod actions;
mod agent_think;
mod bindings;
mod call;
mod code_behavior;
mod guards;
mod lifecycle;
mod observer;
mod previews;
mod run;
mod sleeping;
mod sleeping_branches;
mod tick_context;
mod verdict;

pub use call::{Ask, Call};
pub use code_behavior::CodeBehavior;

pub(crate) use agent_think::Think;
pub(crate) use bindings::{Bindings, BoundHost, Query};
pub(crate) use lifecycle::Starts;
pub(crate) use run::{Edit, Preview, Run, Shown, Sibling};
pub(crate) use tick_context::{Probes, TickContext};
