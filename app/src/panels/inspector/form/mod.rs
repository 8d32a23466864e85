//! What every form is made of.

mod draft;
pub(crate) mod fields;
pub(crate) mod guesses;
mod inheritance;
mod maps;

pub(crate) use draft::Form;
pub(crate) use fields::{flag, list_heading, row};
pub(crate) use guesses::{aliases, code_of, use_of};
pub(crate) use maps::{alias_targets, type_dropdown};
