//! Gives the agents of one batch their turns, and fetches each one's memory before it thinks.

use std::cell::RefCell;

use super::sleepers::Sleepers;
use crate::base::prefetch::prefetch;
use crate::base::{prefetch_past, prefetch_thin};
use crate::runtime::host::AnyHost;
use crate::runtime::state::{AgentState, Object, Worker, WorldState};
use crate::runtime::think::{Probes, TickContext};

/// So many agents are fetched together, which leaves the memory time to arrive.
const GROUP: usize = 16;
/// Those who are awake are fetched so many turns before their own, so that the processor is never asked for more than it can take.
const TURNS_AHEAD: usize = 4;
const TURNS_TOGETHER: usize = 48;

/// Into a batch, in order.
struct Indices<const MOST: usize> {
    indices: [usize; MOST],
    count: usize,
}

impl<const MOST: usize> Indices<MOST> {
    fn new() -> Self {
        Self { indices: [0; MOST], count: 0 }
    }

    /// Without a branch, which the processor would often guess wrong.
    #[inline(always)]
    fn push_if(&mut self, is_wanted: bool, index: usize) {
        self.indices[self.count] = index;
        self.count += usize::from(is_wanted);
    }

    fn all(&self) -> &[usize] {
        &self.indices[..self.count]
    }
}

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
        let may_sleep = profiler.is_none() && worker.margins.is_none();
        let objects = &self.world_state.objects[first..][..agent_states.len()];
        let (mut awake, mut next) = (Indices::new(), 0);
        let mut due = self.wake_next_due(agent_states, objects, &mut next);
        while due.count > 0 && !H::is_tick_cancelled(self.host_access.host) {
            let later = self.wake_next_due(agent_states, objects, &mut next);
            let mut left =
                Sleepers::new(self, worker, may_sleep).take_turns(due.all(), objects, agent_states);
            while left != 0 {
                let index = due.indices[left.trailing_zeros() as usize];
                if awake.count < TURNS_AHEAD {
                    self.prefetch_agent(&objects[index], &agent_states[index]);
                }
                awake.push_if(true, index);
                left &= left - 1;
            }
            due = later;
            if awake.count >= TURNS_TOGETHER || due.count == 0 {
                self.take_turns(&awake, first, agent_states, worker, probes);
                awake.count = 0;
            }
        }
        (worker.profiler, worker.reads) = (profiler.map(RefCell::into_inner), reads.into_inner());
    }

    /// As [`next_due`](Self::next_due), and signals reach all whom that passes, while they are in the cache.
    #[inline(always)]
    fn wake_next_due(
        &self,
        agent_states: &mut [AgentState],
        objects: &[Object],
        next: &mut usize,
    ) -> Indices<GROUP> {
        let (start, due) = (*next, self.next_due(agent_states, objects, next));
        if let Some(raised) = self.world_state.wakers.waking() {
            agent_states[start..*next].iter_mut().for_each(|it| it.sleep.end_on(raised));
        }
        due
    }

    /// The next group of those who think in this tick, from the index `next` on. It fetches what they need if they sleep.
    #[inline(never)]
    fn next_due(
        &self,
        agent_states: &[AgentState],
        objects: &[Object],
        next: &mut usize,
    ) -> Indices<GROUP> {
        let (mut due, start) = (Indices::new(), *next);
        let WorldState { tick, clock, words, .. } = self.world_state;
        let (objects, agent_states) = (&objects[start..], &agent_states[start..]);
        if let Some(group) = agent_states.first_chunk::<GROUP>()
            && group.iter().all(|it| it.think_every == 1 && it.thinks_in(*tick))
        {
            prefetch_past(group);
            prefetch_past(&objects[..GROUP]);
            group
                .iter()
                .zip(objects)
                .for_each(|(it, me)| prefetch_sleeper(me, it, words, clock.now));
            *next += GROUP;
            return Indices { indices: std::array::from_fn(|at| start + at), count: GROUP };
        }
        for agent_state in agent_states {
            prefetch_past(agent_state);
            due.push_if(agent_state.thinks_in(*tick), *next);
            *next += 1;
            if due.count == GROUP {
                break;
            }
        }
        due.all().iter().for_each(|index| prefetch(&objects[index - start]));
        for at in due.all().iter().map(|index| index - start) {
            prefetch_sleeper(&objects[at], &agent_states[at], words, clock.now);
        }
        due
    }

    #[inline(never)]
    fn prefetch_agent(&self, me: &Object, agent_state: &AgentState) {
        let actor = me.actor_in(self.program);
        prefetch(&self.world_state.words_of(me)[..actor.layout.words]);
        prefetch(&self.world_state.slots[me.id.index()].position);
        prefetch(&*agent_state.frames);
        me.prefetch_belongings();
        prefetch_thin(&agent_state.values, actor.room.value as usize);
        prefetch_thin(&agent_state.memories, 1);
        me.inbox.prefetch();
        if agent_state.sleep.will_soon_try() {
            agent_state.sleep.prefetch_spans(&actor.layout);
        }
        H::prepare_for(self.host_access.host, me.id);
    }

    #[inline(never)]
    fn take_turns(
        &self,
        awake: &Indices<{ TURNS_TOGETHER + GROUP }>,
        first: usize,
        agent_states: &mut [AgentState],
        worker: &mut Worker<H::Command>,
        probes: Probes<'_>,
    ) {
        let turns =
            Turns { context: self, first, turns: awake.all(), rest: agent_states, passed: 0 };
        self.as_each(turns, worker, probes, |think, root| think.take_turn(root));
    }
}

#[inline(always)]
fn prefetch_sleeper(me: &Object, agent_state: &AgentState, words: &[u64], now: i64) {
    if agent_state.sleep.lasts_at(now) {
        agent_state.sleep.prefetch();
        if let Some(offset) = agent_state.sleep.needs.word {
            words.get(me.first_word + usize::from(offset.get() - 1)).into_iter().for_each(prefetch);
        }
        if agent_state.sleep.needs.values {
            prefetch_thin(&agent_state.values, 1);
        }
        if agent_state.sleep.needs.frames {
            prefetch(&*agent_state.frames);
        }
    }
}

/// Gives each agent whose turn it is, with its position, and fetches those to come.
struct Turns<'a, 'c, H: AnyHost> {
    context: &'a TickContext<'c, H>,
    first: usize,
    /// Indices into the batch, in order.
    turns: &'a [usize],
    /// The batch from the index `passed` on.
    rest: &'a mut [AgentState],
    passed: usize,
}

impl<'a, H: AnyHost> Iterator for Turns<'a, '_, H> {
    type Item = (usize, &'a mut AgentState);

    #[inline(always)]
    fn next(&mut self) -> Option<Self::Item> {
        let objects = &self.context.world_state.objects[self.first..];
        if let Some(&later) = self.turns.get(TURNS_AHEAD) {
            self.context.prefetch_agent(&objects[later], &self.rest[later - self.passed]);
        }
        if let Some(&next) = self.turns.get(1) {
            objects[next].prefetch_contents();
        }
        let index = *self.turns.split_off_first()?;
        let agent_state = self.rest.split_off_mut(..=index - self.passed)?.last_mut()?;
        self.passed = index + 1;
        (!H::is_tick_cancelled(self.context.host_access.host))
            .then_some((self.first + index, agent_state))
    }
}
