//! Builds each actor's tree from the templates.

pub(crate) mod actors;
mod expand;
mod machines;

pub(crate) use expand::Forest;
