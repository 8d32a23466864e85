//! The meaning of each kind of node: its [`Run`](super::Run).

mod acts;
mod behavior;
mod behavior_data;
mod code;

mod jobs;
mod judgement;
mod leaves;
mod lists;
mod prioritized;

mod repeat;
mod resume;
mod satisfy;
mod states;
mod transfer;
mod transitions;
mod wrappers;

#[cfg(feature = "tooling")]
pub use judgement::Worth;

pub(crate) use jobs::CurrentJob;
pub(crate) use lists::Progress;
pub(crate) use prioritized::LastEnding;
pub(crate) use repeat::Rounds;
pub(crate) use satisfy::Claimed;
pub(crate) use transfer::Settlement;
