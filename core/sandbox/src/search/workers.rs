//! Shares runs among threads, and hands back their results in an order that does not depend on them.

use std::collections::VecDeque;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::Duration;

use crate::run::Simulation;

/// What the runs of all threads may take together.
const RUNNING_BYTES: usize = 400 << 20;
const STACK_BYTES: usize = 8 << 20;
/// How long a cancellation may go unseen.
const PATIENCE: Duration = Duration::from_millis(20);

/// The threads of a search, and the way to cancel it.
#[derive(Clone, Debug, Default)]
pub struct Workers {
    /// One for each core if absent. Large scenarios get fewer, to bound the memory.
    pub threads: Option<usize>,
    /// Setting it ends the search soon, with what it has found.
    pub cancel: Arc<AtomicBool>,
}

/// What gives out jobs and takes in their results.
pub(super) trait Schedule {
    type Job: Send;
    type Done: Send;
    /// How many jobs may be out at once. A job is planned without the results of those.
    const AHEAD: usize;

    /// `None` for now, or for good if no job is out.
    fn next(&mut self) -> Option<Self::Job>;

    /// Returns whether to go on.
    fn take(&mut self, done: Self::Done) -> bool;
}

impl Workers {
    /// Whether [`cancel`](Self::cancel) has been set.
    pub fn is_cancelled(&self) -> bool {
        self.cancel.load(Ordering::Relaxed)
    }

    /// `work` gives `None` once its flag is set. Each call takes about `run_bytes`.
    pub(super) fn work_through<S: Schedule>(
        &self,
        schedule: &mut S,
        run_bytes: usize,
        work: impl Fn(S::Job, &Arc<AtomicBool>) -> Option<S::Done> + Sync,
    ) {
        let cores = || std::thread::available_parallelism().map_or(1, usize::from);
        let threads = self.threads.unwrap_or_else(cores).min(RUNNING_BYTES / run_bytes.max(1));
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads.clamp(1, S::AHEAD));
        let pool = pool.stack_size(STACK_BYTES).build().expect("the system has threads to give");
        let (stop, work) = (&Arc::<AtomicBool>::default(), &work);
        pool.in_place_scope_fifo(|scope| {
            let mut out = VecDeque::new();
            while !self.is_cancelled() {
                while let Some(job) = (out.len() < S::AHEAD).then(|| schedule.next()).flatten() {
                    let (sender, receiver) = channel();
                    out.push_back(receiver);
                    scope.spawn_fifo(move |_| {
                        let done = (!stop.load(Ordering::Relaxed)).then(|| work(job, stop));
                        // Nobody listens once the search is over.
                        let _ = sender.send(done.flatten());
                    });
                }
                let done = match out.front().map(|first| first.recv_timeout(PATIENCE)) {
                    Some(Err(RecvTimeoutError::Timeout)) => continue,
                    Some(Ok(Some(done))) => done,
                    _ => break,
                };
                out.pop_front();
                if !schedule.take(done) {
                    break;
                }
            }
            stop.store(true, Ordering::Relaxed);
        });
    }
}

impl Simulation {
    /// A generous guess at the memory of a clone, once all that the scenario spawns has arrived.
    pub(super) fn bytes(&self) -> usize {
        let variables = self.world.program().vocabulary().variables().count();
        let objects = self.arrivals.len().max(self.host.marks.len());
        (16 << 10) + objects * (2_000 + 32 * variables)
    }

    /// Whether it has warned of objects without end, which no search can afford to wait for.
    pub(super) fn has_run_away(&self) -> bool {
        self.warnings.iter().any(|warning| warning.should_pause())
    }
}
