//! The names of a project: where each is mentioned, and how to change one everywhere.

mod index;
mod rename;
mod scenario;
mod symbol;

pub(crate) use index::{SANDBOX_NAMES, index_of, refresh_index, visit_node};
pub(crate) use rename::{rename, rename_in_active_calls, rename_inner_state};
pub(crate) use scenario::ids_in;
pub(crate) use symbol::{Space, Symbol};
