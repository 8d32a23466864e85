//! All that changes during a run. It is plain data, so a clone is a snapshot.

mod agent;
mod claims;
mod clock;
mod effects;
mod frame;
mod inbox;
mod items;
mod jobs;
mod lists;
mod own_variables;
mod playing;
mod reports;
mod store;
mod tested;
mod worker;
mod world_state;

pub use jobs::{Job, JobChange, JobFault};
pub use reports::{
    Attempt, Candidate, Change, Cost, Decisions, Ending, Moment, MomentKind, Need, Profile, Scored,
    Standing, Status, Verdict,
};

pub(crate) use agent::{AgentState, Before, Memory, Note};
pub(crate) use claims::{Claim, Resource};
pub(crate) use clock::Clock;
pub(crate) use effects::{
    ActionList, Effect, Followed, Output, RunWarning, Signed, WriteLog, WrittenBy,
};
pub(crate) use frame::{Activation, Deadline, Frame, Machine, NodeState, node_state};
pub(crate) use inbox::{Heard, Mail};
pub(crate) use items::{Movement, Movements};
pub(crate) use jobs::{JobList, SpareJobs};
pub(crate) use lists::{Scratch, Weighed};
pub(crate) use own_variables::{OwnVariables, OwnWrites};
pub(crate) use reports::Profiler;
pub(crate) use store::Store;
pub(crate) use tested::{KeptTests, ReadyBranches, Tested};
pub(crate) use worker::{Changes, Worker, into_batches};
pub(crate) use world_state::{Group, Members, Object, Slot, VACANT, WorldState, make_room};
