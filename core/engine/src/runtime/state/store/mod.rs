//! The tables in which lists and other state are looked up.

mod fields;
mod gaps;
mod list_store;
mod table;

pub(super) use fields::FieldIndex;
pub(super) use gaps::Gaps;
pub(crate) use list_store::Store;
pub(super) use table::Table;
