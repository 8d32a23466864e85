//! What a debugger asks of a world, whichever front end it has. Nothing here changes a run.

#[cfg(any(feature = "attach", feature = "tooling"))]
mod agent_data;
#[cfg(feature = "attach")]
mod debug_info;
mod inspect;
#[cfg(feature = "tooling")]
mod judgement;
#[cfg(feature = "tooling")]
mod margins;
mod profile;
mod reasons;
#[cfg(feature = "tooling")]
mod transitions;
#[cfg(feature = "tooling")]
mod writes;

#[cfg(feature = "attach")]
mod breakpoints;
#[cfg(feature = "attach")]
mod outline;

#[cfg(any(feature = "attach", feature = "tooling"))]
pub use agent_data::AgentData;
#[cfg(feature = "attach")]
pub use breakpoints::{Armed, Breakpoint, Hit, Occasion, Scope, Trigger, compile_watch};
pub use inspect::Event;
#[cfg(feature = "tooling")]
pub use judgement::PickCall;
#[cfg(feature = "attach")]
pub use outline::{Node, Spot};
#[cfg(feature = "tooling")]
pub use writes::{Write, Writer};

#[cfg(feature = "attach")]
pub(crate) use breakpoints::{check_length, is_at, transition_at};
#[cfg(feature = "attach")]
pub(crate) use debug_info::DebugInfo;
#[cfg(feature = "attach")]
pub(crate) use outline::position;
