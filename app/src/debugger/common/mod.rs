//! What the debugger and its sources have in common.

mod agent_view;
mod breakpoints;
mod control;
mod event_log;
mod game_past;
mod headline;
mod live;
mod question;
mod source;
mod task;
mod transition_spot;

pub(crate) use agent_view::{AgentView, Light, Lights, Tree, place_of};
pub(crate) use breakpoints::{Breakpoint, Scope, Spot, Trigger, describe_change};
pub(crate) use control::{Control, Origin, SearchKind, Stride, Varied};
pub(crate) use event_log::{AgentLog, EventLog, Span};
pub(crate) use game_past::GamePast;
pub(crate) use headline::Headline;
pub(crate) use live::Live;
pub(crate) use question::{Match, Question, SeenVariable};
pub(crate) use source::{Abilities, Details, Link, LinkState, List, Session, Shown, Source};
pub(crate) use task::{Reporter, Task};
pub(crate) use transition_spot::TransitionSpot;
