//! What can happen to a node, as the game and debuggers are told.

use std::collections::BTreeMap;

use crate::base::{ObjectId, Symbol, Value, Why};
use crate::program::NodeId;
use crate::project::AssetKind;

/// The result of testing a pending node.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// It can start.
    Ready,
    /// There is nothing left for it to do.
    Done,
    /// It cannot start.
    Blocked,
}

/// The result of an update.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// It goes on at the next think.
    Running,
    /// It did what it was for.
    Success,
    /// It could not.
    Failure,
}

/// How a node ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Ending {
    /// It did what it was for.
    Succeeded,
    /// It could not.
    Failed,
    /// A rival took over, an ancestor ended, or the agent was removed.
    Interrupted,
}

/// What happened at a node.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Change {
    /// It started.
    Activate,
    /// It ended.
    End(Ending),
    /// The agent heard an event from a sender; its node is the root. Only with
    /// [`report_everything`](crate::World::report_everything).
    Heard(Symbol, ObjectId),
    /// The game should play an asset.
    Play(AssetKind, Symbol),
    /// The game should stop an asset.
    Stop(AssetKind, Symbol),
    /// A machine took the transition that is written at that position. Only with
    /// [`report_everything`](crate::World::report_everything).
    Transition(u32),
}

/// One step of a think.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Moment {
    /// Where.
    pub node: NodeId,
    /// What.
    pub kind: MomentKind,
    /// Why, with the values that the engine saw just then.
    pub why: Why,
}

/// What happened to a node at a [`Moment`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(not(feature = "tooling"), non_exhaustive)]
pub enum MomentKind {
    /// It was tested. The tests of the nodes below it come first.
    Tested(Verdict),
    /// Its parent kept it from starting, whatever its verdict.
    Held,
    /// It started.
    Started,
    /// It ended.
    Ended(Ending),
}

/// What one think of the watched agent found out about the parts of nodes.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Decisions {
    /// By machine and written position.
    pub transitions: BTreeMap<(NodeId, u32), Attempt>,
    /// The `while` of each act of an active `Acts`.
    pub needs: BTreeMap<NodeId, Vec<Need>>,
    /// The best few candidates of each `Choice` that was weighed, best first.
    pub candidates: BTreeMap<NodeId, Vec<Candidate>>,
    /// By the name of each precondition that has picked: the arguments of its latest call.
    pub picks: BTreeMap<String, Vec<Value>>,
    /// What would keep the agent from sleeping after this think, if it were not watched.
    pub why_awake: Option<String>,
}

/// How a candidate of a `Utility`, or an item of a precondition that picks, fared.
#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
#[non_exhaustive]
pub struct Candidate {
    /// As in `attack(wolf)`.
    pub label: String,
    /// Its weight, lowered by its scores.
    pub worth: f64,
    /// Whether it won.
    pub standing: Standing,
    /// In the order in which they are written.
    pub scores: Vec<Scored>,
    /// Why, with the values that the engine saw just then.
    pub why: Why,
}

/// Where a [`Candidate`] stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Standing {
    /// It won, or goes on running.
    Chosen,
    /// It is not worth enough, or waits for the next look.
    Outdone,
    /// It rests, cannot start, or breaks a rule.
    RuledOut,
}

/// One score of a [`Candidate`].
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
#[non_exhaustive]
pub struct Scored {
    /// The value of its `of`.
    pub of: Option<f64>,
    /// The share of the way from `from` to `to`, unless there is none.
    pub x: Option<f64>,
    /// What its curve makes of that.
    pub score: f64,
}

/// How a transition that leaves the current state fared.
#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
#[non_exhaustive]
pub struct Attempt {
    /// Whether the machine took it.
    pub is_taken: bool,
    /// The share of its `held` that has passed, while it applies and waits.
    pub held: Option<f32>,
    /// Why, with the values that the engine saw just then.
    pub why: Why,
}

/// One condition that an act needs.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Need {
    /// As an expression.
    pub condition: String,
    /// Whether it holds.
    pub is_met: bool,
    /// With its values.
    pub why: Why,
}
