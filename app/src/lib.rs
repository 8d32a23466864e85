//! Greenroom's editor.
//!
//! `document` holds the open project and `debugger` its run; neither draws. `panels`, made of
//! `widgets`, draw those two and return commands, which `editor` carries out.

mod debugger;
mod document;
pub mod editor;
mod panels;
mod widgets;

pub use document::{standard_form, write_atomically};
