//! Work on another thread, so that the window stays alive.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::time::Duration;

use greenroom_sandbox::Simulation;

/// Dropping it asks the work to stop.
pub(crate) struct Task<T> {
    news: Receiver<T>,
    is_cancelled: Arc<AtomicBool>,
    is_done: bool,
}

/// The worker's end.
pub(crate) struct Reporter<T> {
    news: Sender<T>,
    is_cancelled: Arc<AtomicBool>,
}

impl<T: Send + 'static> Task<T> {
    pub(crate) fn start(work: impl FnOnce(&Reporter<T>) + Send + 'static) -> Self {
        let ((sender, news), is_cancelled) = (channel(), Arc::<AtomicBool>::default());
        let reporter = Reporter { news: sender, is_cancelled: Arc::clone(&is_cancelled) };
        // If no thread can be had, the reporter is dropped and the task is done with no news.
        let _ = std::thread::Builder::new().stack_size(8 << 20).spawn(move || work(&reporter));
        Self { news, is_cancelled, is_done: false }
    }

    pub(crate) fn next_news(&mut self) -> Option<T> {
        self.wait(Duration::ZERO)
    }

    pub(crate) fn wait(&mut self, at_most: Duration) -> Option<T> {
        let news = self.news.recv_timeout(at_most);
        news.inspect_err(|error| self.is_done = *error == RecvTimeoutError::Disconnected).ok()
    }

    pub(crate) fn is_done(&self) -> bool {
        self.is_done
    }
}

impl<T> Task<T> {
    /// Asks the work to stop. What it still reports is heard.
    pub(crate) fn cancel(&self) {
        self.is_cancelled.store(true, Ordering::Relaxed);
    }
}

impl<T> Drop for Task<T> {
    fn drop(&mut self) {
        self.cancel();
    }
}

impl<T> Reporter<T> {
    pub(crate) fn report(&self, news: T) {
        // Nobody listens to a cancelled task.
        let _ = self.news.send(news);
    }

    /// Runs one tick. False if the task was dropped meanwhile, which leaves `run` halfway.
    pub(crate) fn step(&self, run: &mut Simulation) -> bool {
        run.step_unless(&self.is_cancelled)
    }

    pub(crate) fn cancel_flag(&self) -> &Arc<AtomicBool> {
        &self.is_cancelled
    }
}
