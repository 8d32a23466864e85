//! Handles to actors and nodes.

use crate::base::Symbol;

/// A kind of character or prop. It also serves in any other [`Program`] with an actor of that name.
#[derive(Clone, Copy, Debug, Eq)]
pub struct ActorId {
    pub(crate) index: u32,
    pub(crate) key: ActorKey,
}

/// The symbol of an actor's name, in halves so that an id needs no padding.
pub(crate) type ActorKey = [u32; 2];

// The index is only a short cut, so handles from different programs compare by name.
impl PartialEq for ActorId {
    fn eq(&self, other: &Self) -> bool {
        self.key == other.key
    }
}

impl Ord for ActorId {
    fn cmp(&self, other: &Self) -> std::cmp::Ordering {
        self.key.cmp(&other.key)
    }
}

impl PartialOrd for ActorId {
    fn partial_cmp(&self, other: &Self) -> Option<std::cmp::Ordering> {
        Some(self.cmp(other))
    }
}

impl std::hash::Hash for ActorId {
    fn hash<S: std::hash::Hasher>(&self, state: &mut S) {
        self.key.hash(state);
    }
}

impl ActorId {
    /// A handle that every program has to look up.
    pub(crate) fn named(name: &str) -> Self {
        Self { index: u32::MAX, key: Self::key_of(&crate::base::composed(name)) }
    }

    pub(crate) fn key_of(name: &str) -> ActorKey {
        let hash = Symbol::new(name).0;
        // 0 is the marker's.
        [(hash as u32).max(1), (hash >> 32) as u32]
    }
}

/// One place in one actor's tree in one [`Program`]. Given to another program, it means another
/// node, or panics; [`Reloaded::node`](crate::Reloaded::node) translates it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct NodeId(pub(crate) u32);

impl NodeId {
    /// A small number that no other node of its program has.
    pub fn index(self) -> usize {
        self.0 as usize
    }
}
