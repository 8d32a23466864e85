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
pub use host::{AnyHost, Host, Lending, LendingHost};
#[cfg(feature = "tooling")]
pub use nodes::Worth;
pub use sleep::Conditions;
pub use state::{
    Attempt, Candidate, Change, Cost, Decisions, Ending, Job, JobChange, JobFault, Moment,
    MomentKind, Need, Profile, Scored, Standing, Status, Verdict,
};
pub use think::{Ask, Call, CodeBehavior};

pub(crate) use eval::{Eval, NoHost, Scope, constant, first_items, first_values, standalone_eval};
pub(crate) use nodes::{Claimed, CurrentJob, LastEnding, Progress, Rounds, Settlement};
pub(crate) use sleep::{Looked, Signals};
pub(crate) use state::{
    ActionList, Activation, AgentState, Claim, Deadline, Effect, Followed, Frame, Heard, Machine,
    Memory, Movements, Note, Object, Output, Profiler, Resource, RunWarning, Signed, Slot, VACANT,
    Worker, WorldState, WriteLog, WrittenBy, into_batches, make_room,
};
pub(crate) use think::{Bindings, BoundHost, Edit, Query, Run, Shown, Sibling, TickContext};
pub(crate) use tick::{Threads, UnnoticedWrites, Write};
