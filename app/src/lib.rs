//! Greenroom's editor.
//!
//! `document` holds the open project and `debugger` its run; neither draws. `panels`, made of
//! `widgets`, draw those two and return commands, which `editor` carries out.

mod commands;
mod debugger;
mod document;
pub mod editor;
mod panels;
mod platform;
mod widgets;

pub use document::{export, hidden_scenarios, standard_form};
pub use platform::{project_folder, write_atomically};
pub use widgets::{counted, figure, percent};

/// Checks and frames allocate a great deal, and the system's allocator took a third of their time.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;
