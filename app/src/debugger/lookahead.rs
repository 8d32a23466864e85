//! Runs a large world's next tick on another thread, while the window shows the current one.
//!
//! Runs are deterministic, so two copies can take turns: the one that was on show before catches up
//! and overtakes. That is cheaper than copying the world for each tick.

use std::sync::Arc;
use std::thread::JoinHandle;

use greenroom_engine::ObjectId;
use greenroom_sandbox::Simulation;

pub(super) struct Lookahead {
    watched: Option<ObjectId>,
    work: JoinHandle<Simulation>,
}

impl Lookahead {
    /// `before` is the state one tick before `now`, if no input lies between them. `litter` is only
    /// dropped, which takes a while too.
    pub(super) fn start(
        now: Arc<Simulation>,
        before: Option<Arc<Simulation>>,
        litter: Vec<Arc<Simulation>>,
        watched: Option<ObjectId>,
    ) -> Option<Self> {
        let work = move || {
            let mut run = match before.and_then(Arc::into_inner) {
                Some(mut behind) => {
                    behind.step();
                    behind
                }
                None => Simulation::clone(&now),
            };
            drop((now, litter));
            run.watch(watched);
            run.step();
            run
        };
        let work = std::thread::Builder::new().stack_size(8 << 20).spawn(work).ok()?;
        Some(Self { watched, work })
    }

    pub(super) fn is_finished(&self) -> bool {
        self.work.is_finished()
    }

    /// Waits for the state after the next tick, unless another agent is to be watched by now.
    pub(super) fn finish(self, watched: Option<ObjectId>) -> Option<Simulation> {
        (self.watched == watched).then(|| self.work.join().ok())?
    }
}
