//! Projects on disk.

mod export;
mod folder;
mod staging;

pub use export::{ExportError, is_export};
pub use folder::OpenError;
pub use staging::{remove_staged, staged};
