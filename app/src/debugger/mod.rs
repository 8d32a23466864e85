//! One debugging session over a source, which says what it can do. Nothing here draws.

mod common;
mod remembered;
mod searches;
mod session;
mod sources;
mod suite;
#[cfg(test)]
mod tests;

pub(crate) use common::{
    AgentLog, AgentView, Breakpoint, Control, Details, EventLog, GamePast, Light, Link, LinkState,
    List, Live, Match, Origin, Question, Scope, SearchKind, SeenVariable, Span, Spot, Stride,
    TransitionSpot, Trigger, Varied, describe_change, place_of,
};
pub(crate) use greenroom_sandbox::search::reference_to;
pub(crate) use remembered::Remembered;
pub(crate) use searches::Search;
pub(crate) use session::{Debugger, SPEEDS};
pub(crate) use sources::{
    Answer, Argument, Comparison, Difference, Input, PROFILED_TICKS, Pick, Recording, Remark,
    check_with,
};
pub(crate) use suite::{Complaint, Progress};
