//! Fingerprints of nodes, by which a running world finds them again after an edit.

use std::fmt::Debug;

use crate::Symbol;
use crate::project::{Behavior, Node};

/// Prints are compared only between programs in one process, so `Debug` is stable enough.
pub(super) fn of(value: impl Debug) -> u64 {
    Symbol::new(&format!("{value:?}")).0
}

/// Of what the node fixes when it starts. It cannot go on if that changes.
pub(super) fn start(node: &Node) -> u64 {
    match node {
        Node::Use(_) | Node::Code(_) | Node::Wait(_) | Node::Check(_) | Node::Do(_) => of(node),
        Node::Satisfy(satisfy) => of(&satisfy.need),
        _ => 0,
    }
}

/// Of all that tells one unnamed behavior from another, its children aside.
pub(super) fn own(behavior: &Behavior) -> u64 {
    let Behavior { when, while_, until, range, on_activate, on_update, on_deactivate, .. } =
        behavior;
    of((when, while_, until, range, on_activate, on_update, on_deactivate))
}
