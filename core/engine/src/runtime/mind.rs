//! The state that only an agent itself reads: which nodes are active, and its timers.

use thin_vec::{ThinVec, thin_vec};

use crate::program::Room;
use crate::{NodeId, ObjectId, Value};

#[derive(Clone, Debug)]
pub(crate) struct Mind {
    pub(crate) frames: Box<[Frame]>,
    /// The arguments of active behaviors, and the inputs and memory of active code.
    pub(crate) locals: ThinVec<Value>,
    /// In the order of their nodes.
    pub(crate) timers: ThinVec<Timer>,
    pub(crate) previous_think: i64,
    /// It thinks in the ticks that leave `phase` when divided by `think_every`.
    pub(crate) think_every: u32,
    pub(crate) phase: u32,
}

/// The state of one active node.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Frame {
    occupant: u32,
    /// A position or a count; each kind of node says which.
    pub(crate) cursor: u32,
    /// The clock at its start, unless its kind says otherwise.
    pub(crate) since: i64,
    pub(crate) stimulus: Option<ObjectId>,
}

impl Frame {
    pub(crate) const FREE: Self = Self { occupant: u32::MAX, cursor: 0, since: 0, stimulus: None };

    pub(crate) fn new(node: NodeId, since: i64, stimulus: Option<ObjectId>) -> Self {
        Self { occupant: node.0, cursor: 0, since, stimulus }
    }

    #[inline]
    pub(crate) fn occupant(&self) -> Option<NodeId> {
        (self.occupant != u32::MAX).then_some(NodeId(self.occupant))
    }
}

/// Keeps a pending node from starting.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Timer {
    pub(crate) node: NodeId,
    pub(crate) hold: Hold,
    pub(crate) until: i64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Hold {
    /// Its own; outlives its parent's ending.
    Cooldown,
    /// Its parent's, after a failure; under `Acts`, a bar.
    Rest,
    /// Keeps a `Satisfy` from one provider, with which it has failed.
    Shun(ObjectId),
}

impl Mind {
    pub(crate) fn new(room: Room, now: i64) -> Self {
        Self {
            frames: vec![Frame::FREE; room.frame as usize].into(),
            locals: thin_vec![Value::None; room.local as usize],
            timers: ThinVec::new(),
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
    pub(super) fn wake(&mut self, now: i64) -> i64 {
        if !self.timers.is_empty() {
            self.timers.retain(|timer| timer.until > now);
        }
        std::mem::replace(&mut self.previous_think, now)
    }

    /// Waking drops the timers that have run out, so any that is found still runs.
    #[inline]
    pub(crate) fn timer(&self, node: NodeId, hold: Hold) -> Option<&Timer> {
        let from_node = &self.timers[self.timers.partition_point(|timer| timer.node < node)..];
        from_node.iter().take_while(|timer| timer.node == node).find(|timer| timer.hold == hold)
    }

    pub(crate) fn add_timer(&mut self, timer: Timer) {
        self.timers.insert(self.timers.partition_point(|other| other.node <= timer.node), timer);
    }
}
