//! The panels. Each reads the state, draws it and asks for changes; none makes a change itself.

pub(crate) mod agent;
mod aliases;
pub(crate) mod breakpoints;
mod browser;
mod common;
mod explore;
mod game;
mod graph;
pub(crate) mod inspector;
mod preconditions;
pub(crate) mod problems;
pub(crate) mod profiler;
mod sandbox;
mod search;
pub(crate) mod suite;
pub(crate) mod timeline;
pub(crate) mod why;

pub(crate) use agent::AgentPanel;
pub(crate) use aliases::AliasTable;
pub(crate) use browser::Browser;
pub(crate) use common::{Browse, Wanted, look_of, messages, row_for, sentence};
pub(crate) use explore::ExplorePanel;
pub(crate) use game::{AttachForm, GamePanel, link_title_and_glyph};
pub(crate) use graph::GraphPanel;
pub(crate) use inspector::{look_of_node, palette};
pub(crate) use preconditions::Library;
pub(crate) use sandbox::SandboxPanel;
pub(crate) use search::Search;
pub(crate) use timeline::Timeline;
