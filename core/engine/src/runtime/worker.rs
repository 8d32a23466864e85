//! The buffers that one thread reuses from agent to agent and from tick to tick.

use std::collections::BTreeSet;

use super::clock::Clock;
use super::mind::{Frame, Mind};
use super::outbox::{Outbox, Usage};
use super::own::OwnWrite;
use super::profile::Profiler;
use super::{JobList, Object, Shared};
use crate::{NodeId, Program};

const TIDY_INBOX_FROM: usize = 64;

#[derive(Clone, Debug)]
pub(super) struct Worker<C> {
    pub(super) outbox: Outbox<C>,
    /// What agents have done to themselves. Nobody else may see it until all have thought.
    pub(super) own_writes: Vec<OwnWrite>,
    pub(super) own_jobs: Vec<(usize, JobList)>,
    /// The positions of agents whose active nodes have changed, or who have heard events.
    pub(super) stirred: Vec<u32>,
    pub(super) started: Vec<NodeId>,
    pub(super) profiler: Option<Profiler>,
    usage: [Usage; 2],
}

/// The objects from the position `first` on, with their minds and their words.
pub(super) struct Batch<'a> {
    first: usize,
    objects: &'a mut [Object],
    minds: &'a [Mind],
    words: &'a mut [u64],
}

/// Cuts the world into batches of so many objects, which threads can change side by side.
pub(super) fn batches<'a>(
    shared: &'a mut Shared,
    minds: &'a [Mind],
    size: usize,
) -> impl Iterator<Item = Batch<'a>> {
    let (mut rest, mut words) = (&mut shared.objects[..], &mut shared.words[..]);
    minds.chunks(size).enumerate().map_while(move |(number, minds)| {
        let objects = rest.split_off_mut(..minds.len())?;
        let count =
            rest.first().map_or(words.len(), |next| next.first_word - objects[0].first_word);
        Some(Batch { first: number * size, objects, minds, words: words.split_off_mut(..count)? })
    })
}

impl<C> Default for Worker<C> {
    fn default() -> Self {
        Self {
            outbox: Outbox::default(),
            own_writes: Vec::new(),
            own_jobs: Vec::new(),
            stirred: Vec::new(),
            started: Vec::new(),
            profiler: None,
            usage: Default::default(),
        }
    }
}

impl<C> Worker<C> {
    /// Shows everyone what its agents did to themselves.
    pub(super) fn publish(&mut self, batch: Batch<'_>, program: &Program, clock: Clock) {
        let Batch { first, objects, minds, words } = batch;
        let first_word = objects.first().map_or(0, |object| object.first_word);
        for write in &self.own_writes {
            words[write.at - first_word] = write.word;
        }
        for (position, jobs) in self.own_jobs.drain(..) {
            objects[position - first].belongings_mut().jobs = jobs;
        }
        for position in self.stirred.iter().map(|position| *position as usize - first) {
            let object = &mut objects[position];
            object.active.clear();
            object.active.extend(minds[position].frames.iter().filter_map(Frame::occupant));
            object.inbox.retain_mut(|heard| {
                heard.is_new = false;
                let seconds = program.seconds_to_remember(heard.event);
                seconds > 0.0 && clock.is_within(heard.arrived, seconds)
            });
            if object.inbox.len() > TIDY_INBOX_FROM {
                // Only the latest of an event from one sender can ever matter.
                let mut seen = BTreeSet::new();
                object.inbox.reverse();
                object.inbox.retain(|heard| seen.insert((heard.event, heard.sender)));
                object.inbox.reverse();
            }
        }
        self.usage[0].clear(&mut self.own_writes);
        self.usage[1].clear(&mut self.stirred);
    }
}
