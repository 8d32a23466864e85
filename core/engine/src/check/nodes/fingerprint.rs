//! Fingerprints of nodes, by which a running world finds them again after an edit.

use std::fmt::Debug;

use crate::base::Symbol;
use crate::project::Behavior;

/// Fingerprints are compared only between programs in one process, so `Debug` is stable enough.
pub(crate) fn of(value: impl Debug) -> u64 {
    Symbol::new(&format!("{value:?}")).0
}

/// Of all that tells one unnamed behavior from another, its children aside.
pub(crate) fn settings(behavior: &Behavior) -> u64 {
    let Behavior { when, while_, until, range, on_activate, on_update, on_deactivate, .. } =
        behavior;
    of((when, while_, until, range, on_activate, on_update, on_deactivate))
}
