//! Gives the agents of one batch their turns, and fetches each one's memory before it thinks.

use std::cell::RefCell;

use crate::base::prefetch::prefetch;
use crate::base::{prefetch_past, prefetch_thin};
use crate::program::Sleep;
use crate::runtime::state::{AgentState, Frame, Object, Profiler, Worker};
use crate::runtime::think::{AnyHost, TickContext};

/// So many agents are fetched together, which leaves the memory time to arrive.
const GROUP: usize = 16;

/// A think that is still to be done.
#[derive(Clone, Copy, Default)]
struct Turn<'a> {
    /// Into the batch.
    index: usize,
    sleep: Option<&'a Sleep>,
}

impl<'a, H: AnyHost> TickContext<'a, H> {
    /// Lets those agents think whose turn it is. `agent_states` begins at the position `first`.
    pub(crate) fn think(
        &self,
        first: usize,
        agent_states: &mut [AgentState],
        worker: &mut Worker<H::Command>,
    ) {
        let profiler = worker.profiler.take().map(RefCell::new);
        let may_sleep = profiler.is_none() && worker.margins.is_none();
        let objects = &self.world_state.objects[first..][..agent_states.len()];
        let (mut due, mut turns, mut next) = ([0; GROUP], [Turn::default(); 2 * GROUP], 0);
        let mut count = 0;
        while next < agent_states.len() && !H::is_tick_cancelled(self.host_access.host) {
            for &index in self.next_due(agent_states, objects, &mut next, &mut due) {
                let (me, agent_state) = (&objects[index], &mut agent_states[index]);
                let actor = me.actor_in(self.program);
                if agent_state.think_every == 1 {
                    prefetch_past(me);
                    prefetch_past(&self.world_state.words_of(me)[..actor.layout.words]);
                }
                let sleep = may_sleep.then(|| self.sleep_of(me, agent_state)).flatten();
                self.prefetch_agent(me, agent_state);
                turns[count] = Turn { index, sleep };
                count += 1;
            }
            if count >= GROUP || next == agent_states.len() {
                self.take_turns(
                    &turns[..std::mem::take(&mut count)],
                    first,
                    agent_states,
                    worker,
                    profiler.as_ref(),
                );
            }
        }
        worker.profiler = profiler.map(RefCell::into_inner);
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

    #[inline(never)]
    fn prefetch_agent(&self, me: &Object, agent_state: &AgentState) {
        let actor = me.actor_in(self.program);
        prefetch(&self.world_state.words_of(me)[..actor.layout.words]);
        prefetch(&*agent_state.frames);
        prefetch(me.belongings());
        prefetch_thin(&agent_state.values, actor.room.value as usize);
        prefetch_thin(&agent_state.memories, 1);
        prefetch_thin(&me.inbox, 1);
        H::prepare_for(self.host_access.host, me.id);
    }

    #[inline(never)]
    fn take_turns(
        &self,
        turns: &[Turn<'_>],
        first: usize,
        agent_states: &mut [AgentState],
        worker: &mut Worker<H::Command>,
        profiler: Option<&RefCell<Profiler>>,
    ) {
        let objects = &self.world_state.objects[first..];
        for (place, &Turn { index, sleep }) in turns.iter().enumerate() {
            if H::is_tick_cancelled(self.host_access.host) {
                return;
            }
            if let Some(next) = turns.get(place + 1) {
                objects[next.index].belongings().prefetch_contents();
            }
            let agent_state = &mut agent_states[index];
            let has_changed =
                self.as_agent(first + index, agent_state, worker, profiler, |think, root| {
                    think.report_events(root);
                    match sleep {
                        Some(sleep) => think.think_in(sleep),
                        None => think.run_alone(root, &think.eval.outermost(0)),
                    }
                });
            if has_changed || !objects[index].inbox.is_empty() {
                worker.note_change(
                    first + index,
                    agent_state.frames.iter().filter_map(Frame::occupant),
                );
            }
        }
    }
}
