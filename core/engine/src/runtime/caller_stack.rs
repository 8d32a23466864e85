//! Decides whether thinking stays on the caller's stack, moves off it, or is refused.

use crate::limits::grouped;
use crate::program::StackNeed;
use crate::stack::{BORROWED_BYTES, on_new_stack};
use crate::{BindError, Program};

/// Every legal project runs on a stack of this size, so only a smaller one has any refused.
const ENOUGH_BYTES: usize = 1 << 20;
/// What is taken of a stack that was not declared. It leaves room on a fiber of 256 KB.
const UNDECLARED_BYTES: usize = 192 << 10;
/// Of the engine's own threads.
pub(super) const THREAD_BYTES: usize = 8 << 20;

/// The stack on which the game calls a world.
#[derive(Clone, Copy, Debug)]
pub(super) struct CallerStack {
    pub(super) declared_bytes: Option<usize>,
}

impl CallerStack {
    /// A game that declares a small stack counts on its code being called there.
    pub(super) fn admit(self, program: &Program) -> Result<(), BindError> {
        let need = &program.stack_need;
        match self.declared_bytes {
            Some(bytes) if bytes < ENOUGH_BYTES && bytes < need.bytes() => {
                Err(refusal(need, bytes))
            }
            _ => Ok(()),
        }
    }

    /// Runs `work`, which takes up to `need` bytes.
    #[inline]
    pub(super) fn run<R>(self, need: usize, work: impl FnOnce() -> R) -> R {
        let room = self.declared_bytes.map_or(UNDECLARED_BYTES, |it| it.min(THREAD_BYTES / 2));
        if need <= room { work() } else { on_new_stack(need, work) }
    }
}

/// What work of that need takes if it is also explained or timed.
pub(super) fn when_observed(need: usize) -> usize {
    2 * need + BORROWED_BYTES
}

fn refusal(need: &StackNeed, declared_bytes: usize) -> BindError {
    let StackNeed { tree, expression } = need;
    let mut message = format!(
        "thinking needs {} KB of stack, and the game has declared {} KB",
        grouped(need.bytes().div_ceil(1024)),
        grouped(declared_bytes / 1024),
    );
    let parts = [("the tree of the actor", tree), ("an expression in", expression)];
    for (what, part) in parts.into_iter().filter(|(_, part)| part.bytes > 0) {
        let (levels, size) = (grouped(part.levels), grouped(part.bytes.div_ceil(1024)));
        message +=
            &format!("; {what} `{}` has a depth of {levels}, which takes {size} KB", part.source);
    }
    BindError::new(message)
}
