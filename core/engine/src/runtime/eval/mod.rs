//! Computes and explains the values of terms.

mod buffer;
mod builtins;
mod comparisons;
mod evaluator;
mod explain;
mod guards;
mod layer;
mod lists;
mod picking;
mod recording;
mod scores;
mod search;
mod spell;
mod standalone;

#[cfg(feature = "tooling")]
pub use picking::PickedItem;

pub(crate) use buffer::Buffer;
pub(crate) use evaluator::{Args, Eval, HostAccess, NoHost, Scope};
pub(crate) use layer::Layer;
pub(crate) use scores::{EQUAL_WITHIN, best_of_sorted, sort_best_first};
pub(crate) use search::Near;
pub(crate) use standalone::{constant, first_items, first_values, standalone_eval};
