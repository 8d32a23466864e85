//! The threads on which agents think.

use std::thread::{Builder, JoinHandle};

use rayon::{ThreadPool, ThreadPoolBuilder};

use super::caller_stack::THREAD_BYTES;

/// Dropping it waits for its threads, so that a game may then unload the library.
pub(super) struct Pool {
    /// It comes first, since dropping it is what tells the threads to end.
    pub(super) threads: ThreadPool,
    _handles: Handles,
}

struct Handles(Vec<JoinHandle<()>>);

impl Drop for Handles {
    fn drop(&mut self) {
        self.0.drain(..).for_each(|handle| drop(handle.join()));
    }
}

impl Pool {
    /// `None` if the system refuses a thread.
    pub(super) fn new(count: usize) -> Option<Self> {
        let mut handles = Handles(Vec::new());
        let builder = ThreadPoolBuilder::new().num_threads(count).spawn_handler(|thread| {
            let builder = Builder::new().name("greenroom think".into()).stack_size(THREAD_BYTES);
            handles.0.push(builder.spawn(|| thread.run())?);
            Ok(())
        });
        let threads = builder.build().ok()?;
        Some(Self { threads, _handles: handles })
    }
}
