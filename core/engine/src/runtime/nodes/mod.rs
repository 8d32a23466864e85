//! The meaning of each kind of node: its [`Run`](super::Run).

mod acts;
mod behavior;
mod code;
mod in_order;
mod jobs;
mod leaves;
mod prioritized;
mod random;
mod repeat;
mod satisfy;
mod states;
mod transfer;

pub(crate) use in_order::Progress;
pub(crate) use jobs::CurrentJob;
pub(crate) use prioritized::Choice;
pub(crate) use repeat::Rounds;
pub(crate) use satisfy::Claimed;
pub(crate) use states::Machine;
pub(crate) use transfer::Settlement;
