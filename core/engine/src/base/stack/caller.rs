//! Decides whether thinking stays on the caller's stack or moves off it.

use super::{BORROWED_BYTES, on_new_stack};

/// What is taken of a stack that was not declared. It leaves room on a fiber of 256 KB.
const UNDECLARED_BYTES: usize = 192 << 10;
/// Of the engine's own threads.
pub(crate) const THREAD_BYTES: usize = 8 << 20;

/// The stack on which the game calls a world.
#[derive(Clone, Copy, Debug)]
pub(crate) struct CallerStack {
    pub(crate) declared_bytes: Option<usize>,
}

impl CallerStack {
    /// Runs `work`, which takes up to `need` bytes.
    #[inline]
    pub(crate) fn run<R>(self, need: usize, work: impl FnOnce() -> R) -> R {
        let room = self.declared_bytes.map_or(UNDECLARED_BYTES, |it| it.min(THREAD_BYTES / 2));
        if need <= room { work() } else { on_new_stack(need, work) }
    }
}

/// What work of that need takes if it is also explained or timed.
pub(crate) fn when_observed(need: usize) -> usize {
    2 * need + BORROWED_BYTES
}
