//! One agent's think.

mod actions;
mod agent_think;
mod guards;
mod lifecycle;
mod observer;
mod previews;
mod run;
mod sleeping;
mod sleeping_branches;
mod tick_context;
mod verdict;

pub(crate) use super::host::{AnyHost, Ask, Call, CodeBehavior};
pub(crate) use agent_think::Think;
pub(crate) use lifecycle::Starts;
pub(crate) use run::{Edit, Preview, Run, Shown, Sibling};
pub(crate) use tick_context::{Probes, TickContext};
pub(crate) use verdict::Tested;
