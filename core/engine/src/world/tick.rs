//! Lets every agent think, on one thread or several.

use super::objects::World;
use super::report::Report;
use crate::base::{ObjectId, when_observed};
use crate::runtime::{AnyHost, BoundHost, Host, Threads, TickContext, Worker, into_batches};

impl<H: Host> World<H> {
    /// Lets every agent think, then applies their writes and events. Set the clock first.
    pub fn tick(&mut self, host: &H) -> &Report<H::Command> {
        self.tick_lent(host)
    }

    /// Interrupts the object's tree, while the host still knows it, and takes it out of the world.
    /// What the endings do is part of the next tick's report.
    pub fn remove(&mut self, host: &H, object: ObjectId) {
        self.remove_lent(host, object);
    }
}

impl<H: AnyHost> World<H> {
    /// As [`tick`](Self::tick), for any host.
    pub fn tick_lent(&mut self, host: &H::Lent<'_>) -> &Report<H::Command> {
        self.unnoticed.notice(&mut self.agent_states, &mut self.world_state.wakers);
        let had_removals = std::mem::take(&mut self.has_removals);
        if had_removals {
            self.world_state.compact(&mut self.agent_states);
        }
        self.report.clear();
        self.tidy_lists();
        self.world_state.wakers.begin_tick();
        self.trade_buffers();
        (self.think)(self, host);
        self.workers.iter_mut().for_each(|it| self.world_state.wakers.merge(&mut it.wakers));
        self.trade_buffers();
        self.workers[1..]
            .iter_mut()
            .for_each(|worker| self.report.output.append(&mut worker.output));
        if had_removals {
            self.report.merge(&mut self.remover.output);
        }
        self.apply_effects(host);
        self.report.warnings.extend(self.flood.take());
        if !self.notices.is_empty() {
            self.report_notices();
        }
        self.drift();
        self.world_state.tick += 1;
        &self.report
    }

    /// Lends the report's own buffers to the workers, or takes them back, which spares copying.
    fn trade_buffers(&mut self) {
        let Report { output, later_changes, .. } = &mut self.report;
        std::mem::swap(output, &mut self.workers[0].output);
        later_changes.resize_with(self.workers.len() - 1, Vec::new);
        for (changes, worker) in later_changes.iter_mut().zip(&mut self.workers[1..]) {
            std::mem::swap(changes, &mut worker.output.changes);
        }
    }

    /// What thinking takes of the stack.
    fn stack_need(&self) -> usize {
        let need = self.program.stack_need.bytes();
        let is_observed = self.watched.is_some() || self.workers[0].profiler.is_some();
        if is_observed { when_observed(need) } else { need }
    }

    pub(super) fn think_alone(&mut self, host: &H::Lent<'_>) {
        let (need, count) = (self.stack_need(), self.agent_states.len());
        let (program, world_state, worker) =
            (&*self.program, &self.world_state, &mut self.workers[0]);
        let (watched, reports_everything) = (self.watched, self.reports_everything);
        let host_access = BoundHost::new(host, &self.bindings);
        let context =
            TickContext { program, world_state, host_access, watched, reports_everything };
        self.stack.run(need, || context.think(0, &mut self.agent_states, worker));

        let (clock, tick) = (self.world_state.clock, self.world_state.tick);
        into_batches(&mut self.world_state, count.max(1))
            .for_each(|batch| worker.publish(batch, program, clock, tick));
    }

    fn think_on_threads(&mut self, host: &H::Lent<'_>)
    where
        for<'a> H::Lent<'a>: Sync,
        H::Command: Send,
    {
        let (stack, need) = (self.stack, self.stack_need());
        let (program, world_state) = (&*self.program, &self.world_state);
        let (watched, reports_everything) = (self.watched, self.reports_everything);
        let host_access = BoundHost::new(host, &self.bindings);
        let context =
            TickContext { program, world_state, host_access, watched, reports_everything };
        let (batch, threads) = self.threads.batching(self.agent_states.len());
        let batches = self.agent_states.chunks_mut(batch).zip(&mut self.workers).enumerate();
        threads.for_each(batches, |(number, (agent_states, worker))| {
            stack.run(need, || context.think(number * batch, agent_states, worker))
        });

        let (clock, tick) = (self.world_state.clock, self.world_state.tick);
        let batches = into_batches(&mut self.world_state, batch).zip(&mut self.workers);
        threads.for_each(batches, |(batch, worker)| worker.publish(batch, program, clock, tick));
    }

    /// Lends the threads to the host, for its own part of a tick.
    pub fn share_out<T: Send>(&self, items: &mut [T], work: impl Fn(&mut [T]) + Send + Sync) {
        let (batch, threads) = self.threads.batching(items.len());
        threads.for_each(items.chunks_mut(batch), work);
    }

    /// Lets the agent think only once in so many ticks. Agents with the same number take turns, in
    /// the order of these calls, so that about as many think in each tick.
    pub fn set_think_every(&mut self, agent: ObjectId, ticks: u32) {
        let (Some(position), ticks) = (self.world_state.position(agent), ticks.max(1)) else {
            return;
        };
        let agent_state = &mut self.agent_states[position];
        if agent_state.think_every != ticks {
            let next = self.next_phases.entry(ticks).or_default();
            (agent_state.think_every, agent_state.phase) =
                (ticks, std::mem::replace(next, (*next + 1) % ticks));
        }
    }

    /// Spreads thinking over so many threads, the caller's among them. The results are the same
    /// for any number. Returns false, and thinks on the caller's thread, if the system refuses them
    /// or the feature `threads` is off.
    ///
    /// Clones share the threads. The last world to be dropped or given others waits for their end.
    pub fn set_threads(&mut self, count: usize) -> bool
    where
        for<'a> H::Lent<'a>: Sync,
        H::Command: Send,
    {
        self.think = Self::think_on_threads;
        let threads = Threads::new(count);
        let is_granted = threads.is_some();
        self.threads = threads.unwrap_or_default();
        self.workers.resize_with(self.threads.most_batches(), Worker::default);
        is_granted
    }

    /// As [`remove`](Self::remove), for any host.
    pub fn remove_lent(&mut self, host: &H::Lent<'_>, object: ObjectId) {
        let Some(position) = self.world_state.position(object) else { return };
        let host_access = BoundHost::new(host, &self.bindings);
        let context = TickContext {
            program: &self.program,
            world_state: &self.world_state,
            host_access,
            watched: None,
            reports_everything: self.reports_everything,
        };
        self.stack.run(self.program.stack_need.bytes(), || {
            context.as_agent(
                position,
                &mut self.agent_states[position],
                &mut self.remover,
                |think, root| {
                    think.interrupt_if_active(root, &think.eval.outermost(0));
                    think.eval.own_variables.discard_writes();
                    think.eval.own_jobs = None;
                },
            )
        });
        self.world_state.lists.gather(&mut self.remover.scratch);
        self.world_state.retire(object);
        self.has_removals = true;
    }
}
