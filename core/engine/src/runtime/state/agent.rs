//! The state that only an agent itself reads: which nodes are active, and what it remembers.

use thin_vec::{ThinVec, thin_vec};

use super::frame::Frame;
use crate::base::{ObjectId, Value};
use crate::program::{NodeId, Room};

#[derive(Clone, Debug)]
pub(crate) struct AgentState {
    pub(crate) frames: Box<[Frame]>,
    /// The arguments of active behaviors, and the inputs and memory of active code.
    pub(crate) values: ThinVec<Value>,
    /// In the order of their nodes.
    pub(crate) memories: ThinVec<Memory>,
    pub(crate) previous_think: i64,
    /// It thinks in the ticks that leave `phase` when divided by `think_every`.
    pub(crate) think_every: u32,
    pub(crate) phase: u32,
}

/// What an agent remembers of a node from one activation to the next, until the clock says so.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Memory {
    pub(crate) node: NodeId,
    pub(crate) note: Note,
    pub(crate) until: i64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Note {
    /// Its own; outlives its parent's ending.
    Cooldown,
    /// Its parent's, after a failure; under `Acts`, a bar.
    Rest,
    /// Keeps a `Satisfy` from one provider, with which it has failed.
    ProviderCooldown(ObjectId),
}

impl AgentState {
    pub(crate) fn new(room: Room, now: i64) -> Self {
        Self {
            frames: vec![Frame::FREE; room.frame as usize].into(),
            values: thin_vec![Value::None; room.value as usize],
            memories: ThinVec::new(),
            previous_think: now,
            think_every: 1,
            phase: 0,
        }
    }

    #[inline]
    pub(crate) fn thinks_in(&self, tick: u64) -> bool {
        // Without a tree there is no frame.
        !self.frames.is_empty()
            && (self.think_every == 1
                || tick % u64::from(self.think_every) == u64::from(self.phase))
    }

    /// Begins a think, and returns the time of the one before.
    #[inline]
    pub(crate) fn wake(&mut self, now: i64) -> i64 {
        if !self.memories.is_empty() {
            self.memories.retain(|memory| memory.until > now);
        }
        std::mem::replace(&mut self.previous_think, now)
    }

    /// Waking drops the memories that have run out, so any that is found still runs.
    #[inline]
    pub(crate) fn memory(&self, node: NodeId, note: Note) -> Option<&Memory> {
        let from_node =
            &self.memories[self.memories.partition_point(|memory| memory.node < node)..];
        from_node.iter().take_while(|memory| memory.node == node).find(|memory| memory.note == note)
    }

    pub(crate) fn remember(&mut self, memory: Memory) {
        self.memories
            .insert(self.memories.partition_point(|other| other.node <= memory.node), memory);
    }
}
