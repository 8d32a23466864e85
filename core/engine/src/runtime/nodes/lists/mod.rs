//! The nodes that go through a list of children without ranking them.

mod for_each;
mod in_order;
mod parallel;
mod random;
mod reactive;
mod shuffled;

pub(crate) use in_order::Progress;
