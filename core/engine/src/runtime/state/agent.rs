//! The state that only an agent itself reads: which nodes are active, and what it remembers.

use std::ops::RangeInclusive;

use thin_vec::{ThinVec, thin_vec};

use super::frame::Frame;
use crate::base::{List, ObjectId, Value};
use crate::program::{Actor, NodeId};
use crate::runtime::sleep::{Reads, Sleep};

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
    pub(crate) sleep: Sleep,
}

/// An agent's state before a think that is recorded, and a buffer for that think.
#[derive(Clone, Debug, Default)]
pub(crate) struct Before {
    pub(crate) frames: Vec<Frame>,
    pub(crate) memories: Vec<Memory>,
    pub(crate) branch_reads: Reads,
}

/// What an agent remembers of a node from one activation to the next, until the clock says so.
#[derive(Clone, Copy, Debug, PartialEq)]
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
    /// Its parent's: one item of a `Choice` rests. This is a list of just that item.
    ItemRest([u32; 2]),
    /// Keeps a `Satisfy` from one provider, with which it has failed.
    ProviderCooldown([u32; 2]),
    /// How often a behavior with a `limit` has started.
    Starts(u32),
    /// The child or state at which a `Resume` was interrupted.
    Place(NodeId),
    /// Beside the place of a `Resume` above a `ForEach`: the item's position, and a list of just it.
    Item(u16, [u32; 2]),
    /// Its parent's: a branch or state is over, and whether it succeeded.
    Ended(bool),
    /// Its parent's: a reactive list looks back at it.
    Watched,
    /// Its parent's: its position in the order that was drawn.
    Turn(u32),
    /// Its parent's: the state is to be run with that inner state as its entry.
    Entry(NodeId),
    /// Its parent's: the transition to it at that position has applied since that clock.
    Held(u16, [u32; 2]),
}

// A larger note would cost every project that has a cooldown.
const _: () = assert!(size_of::<Memory>() == 24);

impl Note {
    pub(crate) fn avoiding(provider: ObjectId) -> Self {
        Self::ProviderCooldown([provider.slot(), provider.generation()])
    }

    pub(crate) fn held(transition: u16, since: i64) -> Self {
        Self::Held(transition, [since as u32, (since >> 32) as u32])
    }

    /// The clock in a note that [`held`](Self::held) made for that transition.
    pub(crate) fn held_since(self, transition: u16) -> Option<i64> {
        let Self::Held(own, [low, high]) = self else { return None };
        (own == transition).then_some(i64::from(high as i32) << 32 | i64::from(low))
    }

    /// Whether it is forgotten when the node's parent ends.
    pub(crate) fn is_parents(self) -> bool {
        match self {
            Self::Cooldown
            | Self::ProviderCooldown(_)
            | Self::Starts(_)
            | Self::Place(_)
            | Self::Item(..) => false,
            Self::Rest
            | Self::ItemRest(_)
            | Self::Ended(_)
            | Self::Watched
            | Self::Turn(_)
            | Self::Entry(_)
            | Self::Held(..) => true,
        }
    }

    /// The list that it keeps from being dropped.
    pub(crate) fn list(self) -> Option<List> {
        match self {
            Self::Item(_, list) | Self::ItemRest(list) => Some(List::from_halves(list)),
            _ => None,
        }
    }

    /// The same in an edited program, unless the node that it names is gone.
    pub(crate) fn carried(self, counterpart: impl Fn(NodeId) -> Option<NodeId>) -> Option<Self> {
        if let Self::Place(node) = self {
            counterpart(node).map(Self::Place)
        } else if let Self::Entry(node) = self {
            counterpart(node).map(Self::Entry)
        } else {
            Some(self)
        }
    }
}

impl AgentState {
    pub(crate) fn new(actor: &Actor, now: i64) -> Self {
        let room = actor.room;
        Self {
            sleep: Sleep::new(actor),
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
    pub(crate) fn begin_think(&mut self, now: i64) -> i64 {
        if !self.memories.is_empty() {
            self.memories.retain(|memory| memory.until > now);
        }
        std::mem::replace(&mut self.previous_think, now)
    }

    /// Beginning a think drops the memories that have run out, so any that is found still runs.
    #[inline]
    pub(crate) fn memory(&self, node: NodeId, note: Note) -> Option<&Memory> {
        let from_node =
            &self.memories[self.memories.partition_point(|memory| memory.node < node)..];
        from_node.iter().take_while(|memory| memory.node == node).find(|memory| memory.note == note)
    }

    /// The first note of the node that `read` makes something of.
    pub(crate) fn recall<T>(&self, node: NodeId, read: impl Fn(Note) -> Option<T>) -> Option<T> {
        let from_node =
            &self.memories[self.memories.partition_point(|memory| memory.node < node)..];
        from_node
            .iter()
            .take_while(|memory| memory.node == node)
            .find_map(|memory| read(memory.note))
    }

    /// Remembers without a deadline.
    pub(crate) fn note(&mut self, node: NodeId, note: Note) {
        self.remember(Memory { node, note, until: i64::MAX });
    }

    pub(crate) fn forget(&mut self, node: NodeId, is_meant: impl Fn(Note) -> bool) {
        self.forget_among(node..=node, |memory| is_meant(memory.note));
    }

    pub(crate) fn forget_among(
        &mut self,
        nodes: RangeInclusive<NodeId>,
        is_meant: impl Fn(&Memory) -> bool,
    ) {
        let mut kept = self.memories.partition_point(|memory| memory.node < *nodes.start());
        let mut next = kept;
        while let Some(&memory) = self.memories.get(next).filter(|it| it.node <= *nodes.end()) {
            if !is_meant(&memory) {
                self.memories[kept] = memory;
                kept += 1;
            }
            next += 1;
        }
        if next == self.memories.len() {
            self.memories.truncate(kept);
        } else if kept < next {
            self.memories.drain(kept..next);
        }
    }

    /// The position and the list of the item that a `Resume` remembers.
    pub(crate) fn item(&self, node: NodeId) -> Option<(usize, List)> {
        self.recall(node, |note| {
            if let Note::Item(position, list) = note {
                Some((position.into(), List::from_halves(list)))
            } else {
                None
            }
        })
    }

    pub(crate) fn starts(&self, node: NodeId) -> u32 {
        self.recall(node, |note| if let Note::Starts(count) = note { Some(count) } else { None })
            .unwrap_or(0)
    }

    pub(crate) fn count_start(&mut self, node: NodeId) {
        let note = Note::Starts(self.starts(node).saturating_add(1));
        let end = self.memories.partition_point(|memory| memory.node <= node);
        // As the node's last note, it need not move the others.
        match self.memories[..end].last_mut() {
            Some(last @ Memory { note: Note::Starts(_), .. }) if last.node == node => {
                last.note = note
            }
            _ => {
                self.forget(node, |note| matches!(note, Note::Starts(_)));
                self.note(node, note);
            }
        }
    }

    /// Whether a branch or state that is over has succeeded.
    pub(crate) fn ended(&self, node: NodeId) -> Option<bool> {
        self.recall(node, |note| {
            if let Note::Ended(has_succeeded) = note { Some(has_succeeded) } else { None }
        })
    }

    /// The clock at which that item of a `Choice` has rested.
    pub(crate) fn item_rest(&self, node: NodeId, item: List) -> Option<i64> {
        Some(self.memories[self.find_item_rest(node, item).ok()?].until)
    }

    pub(crate) fn rest_item(&mut self, node: NodeId, item: List, until: i64) {
        let (Ok(position) | Err(position)) = self.find_item_rest(node, item);
        self.memories.insert(position, Memory { node, note: Note::ItemRest(item.halves()), until });
    }

    /// A thousand items may rest at once, so those of one node are kept in order.
    fn find_item_rest(&self, node: NodeId, item: List) -> Result<usize, usize> {
        let key = |memory: &Memory| (memory.node, memory.note.list().map(List::to_bits));
        self.memories.binary_search_by_key(&(node, Some(item.to_bits())), key)
    }

    pub(crate) fn remember(&mut self, memory: Memory) {
        self.memories
            .insert(self.memories.partition_point(|other| other.node <= memory.node), memory);
    }

    /// `new` are in the order of their nodes. No old one is moved more than once.
    pub(crate) fn remember_all(&mut self, new: &[Memory]) {
        let mut unmoved = self.memories.len();
        self.memories.extend_from_slice(new);
        for (earlier, memory) in new.iter().enumerate().rev() {
            let position = self.memories[..unmoved].partition_point(|it| it.node <= memory.node);
            self.memories.copy_within(position..unmoved, position + earlier + 1);
            self.memories[position + earlier] = *memory;
            unmoved = position;
        }
    }
}
