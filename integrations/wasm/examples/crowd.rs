//! The benchmark's crowd, for `crowd.mjs` to time. A fault traps.

#![allow(unsafe_code, reason = "`no_mangle` counts as such")]

#[path = "../../../core/capi/examples/crowd/crowd.rs"]
mod crowd;

use std::cell::RefCell;

use crowd::{AGENTS, Crowd};

thread_local! {
    static CROWD: RefCell<Crowd> = RefCell::new(Crowd::new().expect("a valid project"));
}

#[unsafe(no_mangle)]
extern "C" fn agents() -> usize {
    AGENTS
}

#[unsafe(no_mangle)]
extern "C" fn frame(tick: usize) -> usize {
    CROWD.with_borrow_mut(|crowd| crowd.frame(tick)).expect("numbers for numbers")
}

#[unsafe(no_mangle)]
extern "C" fn total() -> f64 {
    CROWD.with_borrow(Crowd::total)
}
