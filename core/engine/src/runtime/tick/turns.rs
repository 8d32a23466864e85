//! Gives the agents of one batch their turns, and fetches each one's memory before it thinks.

use std::cell::RefCell;

use super::sleepers::Sleepers;
use crate::base::prefetch::prefetch;
use crate::base::{prefetch_past, prefetch_thin};
use crate::runtime::sleep::Actions;
use crate::runtime::state::{AgentState, Frame, Object, Worker};
use crate::runtime::think::{AnyHost, Probes, TickContext};

/// So many agents are fetched together, which leaves the memory time to arrive.
const GROUP: usize = 16;

impl<H: AnyHost> TickContext<'_, H> {
    /// Lets those agents think whose turn it is. `agent_states` begins at the position `first`.
    pub(crate) fn think(
        &self,
        first: usize,
        agent_states: &mut [AgentState],
        worker: &mut Worker<H::Command>,
    ) {
        let (profiler, reads) = (
            worker.profiler.take().map(RefCell::new),
            RefCell::new(std::mem::take(&mut worker.reads)),
        );
        let probes = Probes { profiler: profiler.as_ref(), reads: Some(&reads) };
        let (may_sleep, now) =
            (profiler.is_none() && worker.margins.is_none(), self.world_state.clock.now);
        let is_unfollowed = self.world_state.followed().is_none();
        let objects = &self.world_state.objects[first..][..agent_states.len()];
        let (mut due, mut turns, mut next) = ([0; GROUP], [0; 2 * GROUP], 0);
        let mut count = 0;
        while next < agent_states.len() && !H::is_tick_cancelled(self.host_access.host) {
            let mut sleepers = Sleepers::new(self, worker);
            let due = self.next_due(agent_states, objects, &mut next, &mut due);
            due.iter()
                .for_each(|index| self.prefetch_sleeper(&objects[*index], &agent_states[*index]));
            for &index in due {
                let (me, agent_state) = (&objects[index], &mut agent_states[index]);
                let is_asleep = may_sleep
                    && agent_state.sleep.lasts_at(now)
                    && agent_state.sleep.is_undisturbed_by(&self.world_state.words)
                    && self.watched != Some(me.id);
                if !is_asleep {
                    agent_state.sleep.end();
                } else if match agent_state.sleep.actions {
                    Actions::None => true,
                    Actions::NumbersOf(id) => {
                        is_unfollowed && sleepers.think(me, agent_state, Some(id))
                    }
                    Actions::Numbers => is_unfollowed && sleepers.think(me, agent_state, None),
                    Actions::Anything => false,
                } {
                    agent_state.previous_think = now;
                    agent_state.sleep.has_paid();
                    continue;
                }
                self.prefetch_agent(me, agent_state);
                turns[count] = index;
                count += 1;
            }
            if count >= GROUP || next == agent_states.len() {
                self.take_turns(
                    &turns[..std::mem::take(&mut count)],
                    first,
                    agent_states,
                    worker,
                    probes,
                );
            }
        }
        (worker.profiler, worker.reads) = (profiler.map(RefCell::into_inner), reads.into_inner());
    }

    /// The next group of those who think in this tick, from the index `next` on.
    #[inline]
    fn next_due<'b>(
        &self,
        agent_states: &[AgentState],
        objects: &[Object],
        next: &mut usize,
        buffer: &'b mut [usize; GROUP],
    ) -> &'b [usize] {
        let (start, mut count) = (*next, 0);
        while let Some(agent_state) = agent_states.get(*next).filter(|_| count < GROUP) {
            prefetch_past(agent_state);
            // Without a branch, which the processor would often guess wrong.
            buffer[count] = *next;
            count += usize::from(agent_state.thinks_in(self.world_state.tick));
            *next += 1;
        }
        let has_gaps = *next - start > count;
        if has_gaps {
            buffer[..count].iter().for_each(|index| prefetch(&objects[*index]));
        }
        &buffer[..count]
    }

    #[inline]
    fn prefetch_sleeper(&self, me: &Object, agent_state: &AgentState) {
        if agent_state.think_every == 1 {
            prefetch_past(me);
        }
        if agent_state.sleep.lasts_at(self.world_state.clock.now) {
            agent_state.sleep.prefetch();
            if let Some(offset) = agent_state.sleep.needs.word {
                prefetch(&self.world_state.words[me.first_word + usize::from(offset)]);
            }
            if agent_state.sleep.needs.values {
                prefetch_thin(&agent_state.values, 1);
            }
        }
    }

    #[inline(never)]
    fn prefetch_agent(&self, me: &Object, agent_state: &AgentState) {
        let actor = me.actor_in(self.program);
        prefetch(&self.world_state.words_of(me)[..actor.layout.words]);
        prefetch(&self.world_state.slots[me.id.index()]);
        prefetch(&*agent_state.frames);
        prefetch(me.belongings());
        prefetch_thin(&agent_state.values, actor.room.value as usize);
        prefetch_thin(&agent_state.memories, 1);
        prefetch_thin(&me.inbox, 1);
        if agent_state.sleep.is_about_to_try() {
            agent_state.sleep.prefetch_spans(&actor.layout);
        }
        H::prepare_for(self.host_access.host, me.id);
    }

    /// `turns` are indices into the batch.
    #[inline(never)]
    fn take_turns(
        &self,
        turns: &[usize],
        first: usize,
        agent_states: &mut [AgentState],
        worker: &mut Worker<H::Command>,
        probes: Probes<'_>,
    ) {
        let (objects, now) = (&self.world_state.objects[first..], self.world_state.clock.now);
        for (place, &index) in turns.iter().enumerate() {
            if H::is_tick_cancelled(self.host_access.host) {
                return;
            }
            let agent_state = &mut agent_states[index];
            if agent_state.sleep.lasts_at(now) {
                self.turn_asleep(first + index, agent_state, worker, probes);
                continue;
            }
            if let Some(next) = turns.get(place + 1) {
                objects[*next].belongings().prefetch_contents();
            }
            let has_changed = self.turn_awake(first + index, agent_state, worker, probes);
            if has_changed || !objects[index].inbox.is_empty() {
                worker.note_change(
                    first + index,
                    agent_state.frames.iter().filter_map(Frame::occupant),
                );
            }
        }
    }

    #[inline(always)]
    fn turn_asleep(
        &self,
        position: usize,
        agent_state: &mut AgentState,
        worker: &mut Worker<H::Command>,
        probes: Probes<'_>,
    ) {
        let has_changed = self.as_agent(position, agent_state, worker, probes, |think, root| {
            if think.think_asleep() {
                think.agent_state.sleep.has_paid();
            } else {
                think.agent_state.sleep.end();
                think.run_alone(root, &think.eval.outermost(0));
            }
        });
        if has_changed {
            worker.note_change(position, agent_state.frames.iter().filter_map(Frame::occupant));
        }
    }

    /// Says whether a node has started or ended.
    #[inline(never)]
    fn turn_awake(
        &self,
        position: usize,
        agent_state: &mut AgentState,
        worker: &mut Worker<H::Command>,
        probes: Probes<'_>,
    ) -> bool {
        let is_explained = probes.profiler.is_some()
            || self.watched == Some(self.world_state.objects[position].id);
        let is_recorded =
            worker.margins.is_none() && (is_explained || agent_state.sleep.should_try());
        let (mut before, mut can_sleep) =
            (is_recorded.then(|| std::mem::take(&mut worker.before)), false);
        let has_changed = self.as_agent(position, agent_state, worker, probes, |think, root| {
            think.report_events(root);
            match &mut before {
                Some(before) => can_sleep = think.think_recording(root, before),
                None => think.run_alone(root, &think.eval.outermost(0)),
            }
        });
        if let Some((before, mut reads)) = before.zip(probes.reads.map(RefCell::borrow_mut)) {
            worker.before = before;
            probes
                .profiler
                .iter()
                .for_each(|it| it.borrow_mut().count_think(reads.why_awake.take()));
            if can_sleep {
                agent_state.sleep.begin(&reads, self.program, &mut worker.wakers);
            }
        }
        has_changed
    }
}
