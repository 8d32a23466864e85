//! Computes and explains the values of terms.

mod evaluator;
mod explain;
mod search;
mod spell;
mod standalone;

pub(crate) use evaluator::{Args, Eval, HostAccess, Scope};
pub(crate) use search::Near;
pub(crate) use standalone::{constant, first_items, first_values, standalone_eval};
