//! Lets every agent think, on one thread or several.

use std::sync::{Arc, Mutex};

use rayon::ThreadPool;

use super::caller_stack::when_observed;
use super::pool::Pool;
use super::think::Surroundings;
use super::worker::{self, Worker};
use super::{Report, World};
use crate::host::HostSenses;
use crate::{Host, ObjectId};

/// Fewer agents than this are not worth handing to another thread.
const SMALLEST_BATCH: usize = 64;
/// More batches than threads, since some agents take longer than others.
const BATCHES_PER_THREAD: usize = 16;

/// Works through `batches` on this thread, and on those of the pool.
fn for_each<T: Send>(
    pool: Option<&ThreadPool>,
    batches: impl Iterator<Item = T> + Send,
    work: impl Fn(T) + Send + Sync,
) {
    let Some(pool) = pool else { return batches.for_each(work) };
    let batches = Mutex::new(batches);
    let next = || batches.lock().ok()?.next();
    let take_part = || std::iter::from_fn(next).for_each(&work);
    // This thread is awake already, so it starts while the others wake.
    pool.in_place_scope(|scope| {
        (0..pool.current_num_threads()).for_each(|_| scope.spawn(|_| take_part()));
        take_part();
    });
}

/// The size of a batch, and the pool unless one batch holds them all.
fn batching(
    items: usize,
    most_batches: usize,
    pool: Option<&ThreadPool>,
) -> (usize, Option<&ThreadPool>) {
    let batch = items.div_ceil(most_batches).max(SMALLEST_BATCH);
    (batch, pool.filter(|_| items > batch))
}

impl<H: Host> World<H> {
    /// Lets every agent think, then lands their writes and events. Set the clock first.
    pub fn tick(&mut self, host: &H) -> &Report<H::Command> {
        let had_removals = std::mem::take(&mut self.has_removals);
        if had_removals {
            self.shared.compact(&mut self.minds);
        }
        self.report.clear();
        self.trade_buffers();
        self.think(host);
        self.trade_buffers();
        self.workers[1..]
            .iter_mut()
            .for_each(|worker| self.report.outbox.append(&mut worker.outbox));
        if had_removals {
            self.report.merge(&mut self.remover.outbox);
        }
        self.land_effects(host);
        self.report.warnings.extend(self.flood.take());
        if !self.collisions.is_empty() {
            self.report_collisions();
        }
        self.drift();
        self.shared.tick += 1;
        &self.report
    }

    /// Lends the report's own buffers to the workers, or takes them back, which spares copying.
    fn trade_buffers(&mut self) {
        let Report { outbox, later_changes, .. } = &mut self.report;
        std::mem::swap(outbox, &mut self.workers[0].outbox);
        later_changes.resize_with(self.workers.len() - 1, Vec::new);
        for (changes, worker) in later_changes.iter_mut().zip(&mut self.workers[1..]) {
            std::mem::swap(changes, &mut worker.outbox.changes);
        }
    }

    fn think(&mut self, host: &H) {
        let senses = HostSenses { host, bindings: &self.bindings };
        let (program, shared, watched) = (&*self.program, &self.shared, self.watched);
        let surroundings = Surroundings {
            program,
            shared,
            senses,
            watched,
            reports_everything: self.reports_everything,
        };
        let is_observed = watched.is_some() || self.workers[0].profiler.is_some();
        let (stack, need) = (self.stack, program.stack_need.bytes());
        let need = if is_observed { when_observed(need) } else { need };
        let pool = self.threads.as_ref().map(|pool| &pool.threads);
        let (batch, pool) = batching(self.minds.len(), self.workers.len(), pool);
        let batches = self.minds.chunks_mut(batch).zip(&mut self.workers).enumerate();
        for_each(pool, batches, |(number, (minds, worker))| {
            stack.run(need, || surroundings.think(number * batch, minds, worker))
        });

        let clock = self.shared.clock;
        let batches = worker::batches(&mut self.shared, batch).zip(&mut self.workers);
        for_each(pool, batches, |(batch, worker)| worker.publish(batch, program, clock));
    }

    fn pool(&self) -> Option<&ThreadPool> {
        Some(&self.threads.as_ref()?.threads)
    }

    /// Lends the threads to the host, for its own part of a tick.
    #[doc(hidden)]
    pub fn share_out<T: Send>(&self, items: &mut [T], work: impl Fn(&mut [T]) + Send + Sync) {
        let (batch, pool) = batching(items.len(), self.workers.len(), self.pool());
        for_each(pool, items.chunks_mut(batch), work);
    }

    /// Lets the agent think only once in so many ticks. Agents with the same number take turns, in
    /// the order of these calls, so that about as many think in each tick.
    pub fn set_think_every(&mut self, agent: ObjectId, ticks: u32) {
        let (Some(position), ticks) = (self.shared.position(agent), ticks.max(1)) else { return };
        let mind = &mut self.minds[position];
        if mind.think_every != ticks {
            let next = self.next_phases.entry(ticks).or_default();
            (mind.think_every, mind.phase) = (ticks, std::mem::replace(next, (*next + 1) % ticks));
        }
    }

    /// Spreads thinking over so many threads, the caller's among them. The results are the same
    /// for any number. Returns false, and thinks on the caller's thread, if the system refuses them.
    ///
    /// Clones share the threads. The last world to be dropped or given others waits for their end.
    pub fn set_threads(&mut self, count: usize) -> bool {
        self.threads = (count > 1).then(|| Pool::new(count - 1)).flatten().map(Arc::new);
        let batches =
            self.pool().map_or(1, |pool| (pool.current_num_threads() + 1) * BATCHES_PER_THREAD);
        self.workers.resize_with(batches, Worker::default);
        count <= 1 || self.threads.is_some()
    }

    /// Interrupts the object's tree, while the host still knows it, and takes it out of the world.
    /// What the endings do is part of the next tick's report.
    pub fn remove(&mut self, host: &H, object: ObjectId) {
        let Some(position) = self.shared.position(object) else { return };
        let senses = HostSenses { host, bindings: &self.bindings };
        let surroundings = Surroundings {
            program: &self.program,
            shared: &self.shared,
            senses,
            watched: None,
            reports_everything: self.reports_everything,
        };
        self.stack.run(self.program.stack_need.bytes(), || {
            surroundings.as_agent(
                position,
                &mut self.minds[position],
                &mut self.remover,
                None,
                |think, root| {
                    think.interrupt_if_active(root, &think.eval.outermost(0));
                    think.eval.own.discard_writes();
                    think.eval.own_jobs = None;
                },
            )
        });
        self.shared.retire(object);
        self.has_removals = true;
    }
}
