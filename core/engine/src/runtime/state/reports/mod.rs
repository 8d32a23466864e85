//! What the game and debuggers are told of the thinks.

mod outcomes;
mod profiler;

pub use outcomes::{
    Attempt, Candidate, Change, Decisions, Ending, Moment, MomentKind, Need, Scored, Standing,
    Status, Verdict,
};
pub use profiler::{Cost, Profile};

pub(crate) use profiler::Profiler;
