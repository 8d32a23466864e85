//! Lets every agent think, on one thread or several.

use std::sync::Arc;

use rayon::prelude::*;

use super::mind::Mind;
use super::think::{Surroundings, Worker};
use super::{Report, World};
use crate::host::HostSenses;
use crate::{Host, ObjectId};

/// Fewer agents than this are not worth handing to another thread.
const SMALLEST_BATCH: usize = 64;
/// More batches than threads, since some agents take longer than others.
const BATCHES_PER_THREAD: usize = 4;

impl<H: Host> World<H> {
    /// Lets every agent think, then lands their writes and events. Set the clock first.
    pub fn tick(&mut self, host: &H) -> &Report<H::Command> {
        let had_removals = std::mem::take(&mut self.has_removals);
        if had_removals {
            self.shared.compact(&mut self.minds);
        }
        self.think(host);
        self.gather_outboxes(had_removals);
        self.land(host);
        self.shared.tick += 1;
        &self.report
    }

    /// Starts a new report.
    pub(super) fn gather_outboxes(&mut self, is_out_of_order: bool) {
        let outbox = &mut self.report.outbox;
        outbox.clear();
        self.report.warnings.clear();
        for worker in std::iter::once(&mut self.remover).chain(&mut self.workers) {
            outbox.append(&mut worker.outbox);
        }
        if is_out_of_order {
            outbox.sort_by_spawn_order();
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
        let batch = self.minds.len().div_ceil(self.workers.len()).max(SMALLEST_BATCH);
        let think_batch =
            |(number, (minds, worker)): (usize, (&mut [Mind], &mut Worker<H::Command>))| {
                for (mind, position) in minds
                    .iter_mut()
                    .zip(number * batch..)
                    .filter(|(mind, _)| mind.thinks_in(shared.tick))
                {
                    surroundings.as_agent(position, mind, worker, |think, root| {
                        think.report_events(root);
                        think.run_alone(root, &think.eval.outermost(0));
                    });
                }
            };
        let (minds, workers) = (&mut self.minds, &mut self.workers);
        match self.threads.as_ref().filter(|_| minds.len() > batch) {
            Some(pool) => pool.install(|| {
                minds.par_chunks_mut(batch).zip(workers).enumerate().for_each(think_batch)
            }),
            None => minds.chunks_mut(batch).zip(workers).enumerate().for_each(think_batch),
        }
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

    /// Spreads thinking over so many threads; the results are the same for any number. Returns
    /// false, and thinks on the caller's thread, if the system refuses them.
    pub fn set_threads(&mut self, count: usize) -> bool {
        // As much stack as a main thread has, which the deepest legal tree needs in a debug build.
        let build =
            || rayon::ThreadPoolBuilder::new().num_threads(count).stack_size(8 << 20).build().ok();
        self.threads = (count > 1).then(build).flatten().map(Arc::new);
        let batches =
            self.threads.as_ref().map_or(1, |pool| pool.current_num_threads() * BATCHES_PER_THREAD);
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
        surroundings.as_agent(
            position,
            &mut self.minds[position],
            &mut self.remover,
            |think, root| {
                think.interrupt_if_active(root, &think.eval.outermost(0));
                (think.wrote_own, think.eval.own_jobs) = (false, None);
            },
        );
        self.shared.retire(object);
        self.has_removals = true;
    }
}
