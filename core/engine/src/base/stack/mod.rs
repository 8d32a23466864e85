//! Keeps recursion whose depth is up to the user from overflowing the caller's stack.
//!
//! Nobody can tell how much of a game's fiber is left: the system knows only the thread's bounds.
//! So a recursion takes a little of the caller's stack, and then moves to one of known size.

pub(super) mod caller;

use std::cell::Cell;

#[cfg(feature = "grow-stack")]
use stacker::grow;

/// What [`deeper`] takes of a stack whose size it does not know.
pub(crate) const BORROWED_BYTES: usize = 32 << 10;
/// Only the pages that are used take memory.
const NEW_STACK_BYTES: usize = 8 << 20;
/// Kept free for what recurses without [`deeper`], such as dropping a tree.
const SPARE_BYTES: usize = 2 << 20;

/// The addresses between which the recursion in progress may go on where it is.
#[derive(Clone, Copy)]
struct Span {
    low: usize,
    high: usize,
    is_own: bool,
}

thread_local! {
    // It has no destructor, which would outlive an unloaded library.
    static SPAN: Cell<Option<Span>> = const { Cell::new(None) };
}

#[inline(always)]
fn position() -> usize {
    let marker = 0_u8;
    (&raw const marker).addr()
}

fn span_here() -> Option<Span> {
    SPAN.get().filter(|span| (span.low..=span.high).contains(&position()))
}

#[inline(never)]
fn within_span(bytes: usize, is_own: bool, work: &mut dyn FnMut()) {
    struct Restore(Option<Span>);
    impl Drop for Restore {
        fn drop(&mut self) {
            SPAN.set(self.0);
        }
    }
    let high = position();
    let _outer =
        Restore(SPAN.replace(Some(Span { low: high.saturating_sub(bytes), high, is_own })));
    work();
}

/// Has `runner` call `work`, without a copy of the runner for each type.
#[inline(never)]
fn through<R>(runner: impl FnOnce(&mut dyn FnMut()), work: impl FnOnce() -> R) -> R {
    let (mut work, mut result) = (Some(work), None);
    runner(&mut || result = work.take().map(|work| work()));
    result.expect("a runner calls its work once")
}

/// Runs `work` on a new stack, with `bytes` more than any recursion through [`deeper`] takes.
pub(crate) fn on_new_stack<R>(bytes: usize, work: impl FnOnce() -> R) -> R {
    let runner = |work: &mut dyn FnMut()| {
        grow(NEW_STACK_BYTES + bytes, || within_span(NEW_STACK_BYTES - SPARE_BYTES, true, work));
    };
    through(runner, work)
}

/// Runs work on files or their trees, not all of which recurses through [`deeper`].
pub(crate) fn on_own_stack<R>(work: impl FnOnce() -> R) -> R {
    if span_here().is_some_and(|span| span.is_own) { work() } else { on_new_stack(0, work) }
}

/// Whether the engine is calling the game on a stack that it has allocated. A runtime that checks
/// its stack's bounds, as Mono does, must not be entered there.
pub fn is_on_own_stack() -> bool {
    SPAN.get().is_some_and(|span| span.is_own)
}

/// Runs one level of a recursion.
pub(crate) fn deeper<R>(level: impl FnOnce() -> R) -> R {
    match SPAN.get() {
        Some(_) if span_here().is_some() => level(),
        Some(_) => on_new_stack(0, level),
        None => through(|level| within_span(BORROWED_BYTES, false, level), level),
    }
}

/// A measured size of stack frames, which are larger in a debug build.
pub(crate) const fn by_build(optimized: usize, debug: usize) -> usize {
    if cfg!(debug_assertions) { debug } else { optimized }
}

/// Without the feature, all work stays on the caller's stack.
#[cfg(not(feature = "grow-stack"))]
fn grow(_bytes: usize, work: impl FnOnce()) {
    work();
}
