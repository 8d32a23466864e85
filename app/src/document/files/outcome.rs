//! What an edit has done.

/// What an edit leaves for the designer to look at.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Outcome {
    Nothing,
    Created(String),
    Moved { from: String, to: String },
    Items { path: String, items: Vec<ItemId> },
}

/// A node of a graph. They are numbered in reading order, so an edit may renumber them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct ItemId(pub usize);
