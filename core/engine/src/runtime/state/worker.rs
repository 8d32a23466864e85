//! The buffers that one thread reuses from agent to agent and from tick to tick.

use super::agent::Before;
use super::clock::Clock;
use super::effects::{Output, Usage};
use super::frame::Frame;
use super::inbox::Mail;
use super::jobs::JobList;
use super::lists::Scratch;
use super::own_variables::OwnWrites;
use super::reports::Profiler;
use super::tested::KeptTest;
use super::world_state::{Object, WorldState};
use crate::base::Margins;
use crate::base::prefetch::prefetch;
use crate::program::{NodeId, Program};
use crate::runtime::sleep::{Reads, Signals, Wakers};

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
    pub(crate) kept_tests: Vec<KeptTest>,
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
            kept_tests: Vec::new(),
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
    pub(crate) fn publish(&mut self, batch: Batch<'_>, program: &Program, clock: Clock, tick: u64) {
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
            objects[position - first].inbox.all_mut()[usize::from(message)].set_taken(true);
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
                later.inbox.prefetch();
            }
            let object = &mut objects[changed.position as usize - first];
            object.active.clear();
            object.active.extend(active.by_ref().take(changed.active_count as usize));
            if !object.inbox.is_empty() {
                let salt = tick ^ object.serial << 32;
                object.inbox.age(program, &clock, salt, &mut self.mail.seen);
            }
        }
        self.usage[0].clear(&mut self.own_writes.log);
        self.usage[1].clear(&mut self.changes.changed);
        self.usage[2].clear(&mut self.changes.active);
    }
}
