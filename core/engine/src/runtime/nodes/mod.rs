//! The meaning of each kind of node.

mod acts;
mod behavior;
mod code;
mod in_order;
mod leaves;
mod prioritized;
mod random;
mod repeat;
mod states;
