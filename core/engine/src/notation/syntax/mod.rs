//! From the text of a file to a tree that knows its positions.

mod literals;
pub(crate) mod parse;
mod passages;
mod scan;
mod standard;
mod tree;

pub(crate) use passages::passages;
pub(crate) use scan::Scanner;
pub(crate) use standard::{Departures, reads_as};
pub(crate) use tree::{Bracket, Document, Group, Habit, Item, Key, Shape, Value};
