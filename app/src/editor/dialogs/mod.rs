//! Questions that must be answered before work goes on.

mod conversion;
mod dialog;
pub(crate) mod help;
mod palettes;

pub(crate) use dialog::{Answer, Dialog, FolderFor};
