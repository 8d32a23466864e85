//! The meaning of each kind of node.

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
pub(super) mod states;
pub(super) mod transfer;
