//! The buffers that one thread reuses from agent to agent and from tick to tick.

use thin_vec::ThinVec;

use super::agent::Before;
use super::clock::Clock;
use super::effects::{Output, Usage};
use super::frame::Frame;
use super::jobs::JobList;
use super::lists::Scratch;
use super::own_variables::OwnWrites;
use super::profiler::Profiler;
use super::store::Table;
use super::world_state::{Heard, Object, WorldState};
use crate::base::prefetch::prefetch;
use crate::base::{Margins, ObjectId, Symbol, prefetch_thin};
use crate::program::{NodeId, Program};
use crate::runtime::sleep::{Reads, Signals, Wakers};

const TIDY_INBOX_FROM: usize = 64;
/// How far ahead in its lists publishing fetches what it will change.
const WRITES_AHEAD: usize = 64;
const OBJECTS_AHEAD: usize = 16;

#[derive(Clone, Debug)]
pub(crate) struct Worker<C> {
    pub(crate) output: Output<C>,
    /// What agents have done to themselves. Nobody else may see it until all have thought.
    pub(crate) own_writes: OwnWrites,
    pub(crate) own_jobs: Vec<(usize, JobList)>,
    pub(crate) changes: Changes,
    pub(crate) started: Vec<NodeId>,
    pub(crate) mail: Mail,
    /// Absent until an agent makes a list.
    pub(crate) scratch: Option<Box<Scratch>>,
    pub(crate) profiler: Option<Profiler>,
    /// Absent unless a search follows them.
    pub(crate) margins: Option<Box<Margins>>,
    pub(crate) wakers: Wakers,
    pub(crate) reads: Reads,
    pub(crate) before: Before,
    usage: [Usage; 3],
}

/// What agents have done about their messages in this tick, each after the agent's position.
#[derive(Clone, Debug, Default)]
pub(crate) struct Mail {
    /// Positions in the inbox, in order for each agent.
    taken: Vec<(usize, u16)>,
    /// The latest agent's behaviors whose `on_event` has had its turn, in order.
    handled: Vec<(usize, NodeId)>,
    /// The events and senders in the inbox that is being tidied.
    seen: Table<(Symbol, ObjectId), ()>,
}

impl Mail {
    /// In order. The agent is the one that is thinking.
    #[inline]
    pub(crate) fn taken_by(&self, agent: usize) -> impl Iterator<Item = u16> {
        self.taken[self.first_taken_by(agent)..].iter().map(|(_, message)| *message)
    }

    #[inline]
    fn first_taken_by(&self, agent: usize) -> usize {
        self.taken.iter().rposition(|(it, _)| *it != agent).map_or(0, |other| other + 1)
    }

    pub(crate) fn take(&mut self, agent: usize, message: u16) {
        let later = self.taken.iter().rev().take_while(|it| it.0 == agent && it.1 > message);
        let position = self.taken.len() - later.count();
        if self.taken[..position].last() != Some(&(agent, message)) {
            self.taken.insert(position, (agent, message));
        }
    }

    /// False if the behavior's handlers have had their turn in this think.
    #[inline]
    pub(crate) fn is_first_turn(&mut self, agent: usize, behavior: NodeId) -> bool {
        if self.handled.last().is_some_and(|(it, _)| *it != agent) {
            self.handled.clear();
        }
        let Err(position) = self.handled.binary_search(&(agent, behavior)) else { return false };
        self.handled.insert(position, (agent, behavior));
        true
    }

    /// Only the latest of an event from one sender can matter, unless it waits to be taken.
    #[inline(never)]
    fn tidy(&mut self, inbox: &mut ThinVec<Heard>, program: &Program) {
        let waits = |heard: &Heard| !heard.is_taken && program.taken_events.contains(&heard.event);
        if inbox.iter().all(waits) {
            return;
        }
        self.seen.clear();
        inbox.reverse();
        let mut later = None;
        inbox.retain(|heard| {
            let key = (heard.event, heard.sender);
            later.replace(key) != Some(key) && self.seen.insert(key, ()).is_none() || waits(heard)
        });
        inbox.reverse();
    }
}

/// The agents whose active nodes have changed, or who have heard events.
#[derive(Clone, Debug, Default)]
pub(crate) struct Changes {
    changed: Vec<Changed>,
    /// The active nodes of all those, one agent after another.
    active: Vec<NodeId>,
}

impl Changes {
    /// Notes the nodes that are active after an agent's think, while its frames are at hand.
    #[inline]
    pub(crate) fn note(&mut self, position: usize, frames: &[Frame]) {
        let before = self.active.len();
        self.active.extend(frames.iter().filter_map(Frame::occupant));
        let active_count = (self.active.len() - before) as u32;
        self.changed.push(Changed { position: position as u32, active_count });
    }
}

#[derive(Clone, Copy, Debug)]
struct Changed {
    position: u32,
    active_count: u32,
}

/// The objects from the position `first` on, with their words.
pub(crate) struct Batch<'a> {
    first: usize,
    objects: &'a mut [Object],
    words: &'a mut [u64],
}

/// Cuts the world into batches of so many objects, which threads can change side by side.
pub(crate) fn into_batches(
    world_state: &mut WorldState,
    size: usize,
) -> impl Iterator<Item = Batch<'_>> {
    let (mut rest, mut words) = (&mut world_state.objects[..], &mut world_state.words[..]);
    (0..rest.len()).step_by(size).map_while(move |first| {
        let objects = rest.split_off_mut(..size.min(rest.len()))?;
        let count =
            rest.first().map_or(words.len(), |next| next.first_word - objects[0].first_word);
        Some(Batch { first, objects, words: words.split_off_mut(..count)? })
    })
}

impl<C> Default for Worker<C> {
    fn default() -> Self {
        Self {
            output: Output::default(),
            own_writes: OwnWrites::default(),
            wakers: Wakers::default(),
            reads: Reads::default(),
            before: Before::default(),
            own_jobs: Vec::new(),
            changes: Changes::default(),
            started: Vec::new(),
            mail: Mail::default(),
            scratch: None,
            profiler: None,
            margins: None,
            usage: Default::default(),
        }
    }
}

impl<C> Worker<C> {
    /// Shows everyone what its agents did to themselves.
    pub(crate) fn publish(&mut self, batch: Batch<'_>, program: &Program, clock: Clock) {
        let Batch { first, objects, words } = batch;
        self.wakers.raise(std::mem::take(&mut self.own_writes.signals));
        self.wakers.raise(if self.own_jobs.is_empty() { Signals::NONE } else { Signals::JOBS });
        self.wakers.raise(if self.changes.changed.is_empty() {
            Signals::NONE
        } else {
            Signals::ACTIVITY
        });
        let first_word = objects.first().map_or(0, |object| object.first_word);
        // No word is in the list twice, so it can go backwards: the last to think are still cached.
        for (index, write) in self.own_writes.log.iter().enumerate().rev() {
            if let Some(later) = self.own_writes.log.get(index.wrapping_sub(WRITES_AHEAD)) {
                prefetch(&words[later.at - first_word]);
            }
            words[write.at - first_word] = write.word;
        }
        for (position, jobs) in self.own_jobs.drain(..) {
            let old = std::mem::replace(&mut objects[position - first].belongings_mut().jobs, jobs);
            self.scratch.get_or_insert_default().spare_jobs.take_back(old);
        }
        for (position, message) in self.mail.taken.drain(..) {
            objects[position - first].inbox[usize::from(message)].is_taken = true;
        }
        self.mail.handled.clear();
        let mut active = self.changes.active.iter().copied();
        for (index, changed) in self.changes.changed.iter().enumerate() {
            if let Some(later) = self.changes.changed.get(index + OBJECTS_AHEAD) {
                prefetch(&objects[later.position as usize - first]);
            }
            if let Some(later) = self.changes.changed.get(index + OBJECTS_AHEAD / 2) {
                let later = &objects[later.position as usize - first];
                prefetch(&later.active[..]);
                prefetch_thin(&later.inbox, 1);
            }
            let object = &mut objects[changed.position as usize - first];
            object.active.clear();
            object.active.extend(active.by_ref().take(changed.active_count as usize));
            // Messages of one event tend to come in a row.
            let (mut event, mut seconds) = (None, 0.0);
            object.inbox.retain_mut(|heard| {
                heard.is_new = false;
                if event.replace(heard.event) != Some(heard.event) {
                    seconds = program.seconds_to_remember(heard.event);
                }
                seconds > 0.0 && clock.is_within(heard.arrived, seconds)
            });
            if object.inbox.len() > TIDY_INBOX_FROM {
                self.mail.tidy(&mut object.inbox, program);
            }
        }
        self.usage[0].clear(&mut self.own_writes.log);
        self.usage[1].clear(&mut self.changes.changed);
        self.usage[2].clear(&mut self.changes.active);
    }
}
