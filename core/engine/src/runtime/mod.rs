//! Runs the trees of a program.
//!
//! While agents think, the [`WorldState`] is only read. Each agent changes its own [`AgentState`]
//! and fills an [`Output`], whose effects are applied afterwards in spawn order.

mod eval;
mod host;
mod nodes;
mod sleep;
mod state;
mod think;
mod tick;

#[cfg(feature = "tooling")]
pub use eval::PickedItem;
pub use host::{AnyHost, Ask, Call, CodeBehavior, Host, Lending, LendingHost};
#[cfg(feature = "tooling")]
pub use nodes::Worth;
pub use state::{
    Attempt, Candidate, Change, Cost, Decisions, Ending, Job, JobChange, JobFault, Moment,
    MomentKind, Need, Profile, Scored, Standing, Status, Verdict,
};

pub(crate) use eval::{Eval, NoHost, Scope, constant, first_items, first_values, standalone_eval};
pub(crate) use host::{Bindings, BoundHost, Query};
pub(crate) use nodes::{Claimed, CurrentJob, LastEnding, Machine, Progress, Rounds, Settlement};
pub(crate) use sleep::{Signals, UnnoticedWrites, Write};
pub(crate) use state::{
    ActionList, Activation, AgentState, Claim, Deadline, Effect, Followed, Frame, Heard, Memory,
    Movements, Note, Object, Output, Profiler, Resource, RunWarning, Signed, Slot, VACANT, Worker,
    WorldState, WriteLog, WrittenBy, into_batches, make_room,
};
pub(crate) use think::{Edit, Run, Shown, Sibling, TickContext};
pub(crate) use tick::Threads;
