//! Lets a write finish, or a search report, before Ctrl+C, or a request to stop, ends the process.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, LazyLock};

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::{flag, low_level};

#[cfg(unix)]
const SIGNALS: [i32; 3] = [SIGINT, SIGTERM, signal_hook::consts::SIGXFSZ];
#[cfg(not(unix))]
const SIGNALS: [i32; 2] = [SIGINT, SIGTERM];

struct Signals {
    ends_at_once: Arc<AtomicBool>,
    /// The signal that is waiting, or 0.
    pending: Arc<AtomicUsize>,
}

static STATE: LazyLock<Signals> = LazyLock::new(|| {
    let (ends_at_once, pending) = (Arc::new(AtomicBool::new(true)), Arc::default());
    for signal in SIGNALS {
        // Without a handler, the signal still does what it always did.
        let _ = flag::register_conditional_default(signal, Arc::clone(&ends_at_once))
            .and_then(|_| flag::register_usize(signal, Arc::clone(&pending), signal as usize))
            // A second one does not wait, in case the write never ends.
            .and_then(|_| flag::register(signal, Arc::clone(&ends_at_once)));
    }
    Signals { ends_at_once, pending }
});

/// A signal that arrives during `work` sets the flag that `work` gets, and takes effect after it.
pub(crate) fn cancellable<T>(work: impl FnOnce(Arc<AtomicBool>) -> T) -> T {
    uninterrupted(|| {
        let cancel = Arc::<AtomicBool>::default();
        SIGNALS.into_iter().for_each(|signal| _ = flag::register(signal, Arc::clone(&cancel)));
        work(cancel)
    })
}

/// A signal that arrives during `work` takes effect after it.
pub(crate) fn uninterrupted<T>(work: impl FnOnce() -> T) -> T {
    STATE.ends_at_once.store(false, Ordering::SeqCst);
    let result = work();
    STATE.ends_at_once.store(true, Ordering::SeqCst);
    if let signal @ 1.. = STATE.pending.swap(0, Ordering::SeqCst) {
        let _ = low_level::emulate_default_handler(signal as i32);
    }
    result
}
