//! The buffers that one thread reuses from agent to agent and from tick to tick.

use std::collections::BTreeSet;

use super::clock::Clock;
use super::mind::{Frame, Mind};
use super::outbox::{Outbox, Usage};
use super::own::OwnWrite;
use super::profile::Profiler;
use super::{JobList, Object};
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
    /// Shows everyone what its agents did to themselves. The slices begin at the position `first`.
    pub(super) fn publish(
        &mut self,
        objects: &mut [Object],
        minds: &[Mind],
        first: usize,
        program: &Program,
        clock: Clock,
    ) {
        for write in &self.own_writes {
            objects[write.position as usize - first].words[write.offset as usize] = write.word;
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
