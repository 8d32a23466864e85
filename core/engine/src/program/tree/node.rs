//! A node, its room in an agent's state, and where it came from.

use std::sync::Arc;

use super::ids::NodeId;
use super::kind::Kind;
use crate::base::{Address, Symbol};

/// A position in an agent's memory, or an amount of it. Nodes that are never active together
/// share theirs, so an agent's size follows the depth of its tree, not the number of nodes.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Room {
    pub(crate) frame: u32,
    pub(crate) value: u32,
}

impl Room {
    pub(crate) fn max(self, other: Self) -> Self {
        Self { frame: self.frame.max(other.frame), value: self.value.max(other.value) }
    }
}

#[derive(Debug)]
pub(crate) struct Node {
    pub(crate) kind: Kind,
    /// Of a behavior: its `run`, then its `non_blocking` children.
    pub(crate) children: Box<[NodeId]>,
    /// Whether its children can be active at the same time. Otherwise they share one frame.
    pub(crate) children_together: bool,
    pub(crate) keeps_values: bool,
    pub(crate) parent: Option<NodeId>,
    pub(crate) room: Room,
    /// A hash of the way down to here, which inserting a sibling does not change.
    pub(crate) salt: u64,
}

/// A place in a file.
pub(crate) type Spot = (Arc<str>, Address);

/// Where a node came from.
#[derive(Debug)]
pub(crate) struct Origin {
    pub(crate) written_at: Spot,
    /// For a `Use`: the file that it became.
    pub(crate) file: Option<Arc<str>>,
    /// For a `Use`: the map entry or override that chose the file.
    pub(crate) decided_by: Option<Spot>,
    pub(crate) fingerprint: Fingerprint,
}

/// Fingerprints by which a node is found again after an edit.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Fingerprint {
    /// Its name, its alias, or else its kind.
    pub(crate) label: Symbol,
    /// Of what it fixes when it starts.
    pub(crate) start: u64,
    /// Of its own settings.
    pub(crate) settings: u64,
    /// Of its settings and everything below it.
    pub(crate) whole: u64,
}

pub(crate) fn borrow_spot((path, address): &Spot) -> (&str, &Address) {
    (path, address)
}
