//! As much of a `.scenario` as the scenes use.

use greenroom_engine::project::{DeleteJobs, Expr, Map, NewJob};
use serde::Deserialize;

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Scenario {
    pub(super) seed: u64,
    pub(super) tick_rate: Option<u64>,
    pub(super) spawns: Vec<Spawn>,
    pub(super) timeline: Vec<Cue>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Spawn {
    pub(super) id: String,
    pub(super) actor: String,
    pub(super) at: (f64, f64),
    pub(super) tick: u64,
    pub(super) count: Option<u32>,
    /// A crowd stands in a row of this length.
    pub(super) spread: f64,
    pub(super) think_every: Option<u32>,
    pub(super) vars: Map<Expr>,
    pub(super) items: Map<Expr>,
}

#[derive(Deserialize)]
pub(super) struct Cue {
    pub(super) tick: u64,
    pub(super) steps: Vec<Step>,
}

#[derive(Deserialize)]
pub(super) enum Step {
    Set(Expr, Expr),
    Add(Expr, Expr),
    Send(Send),
    Broadcast(Broadcast),
    Move(Expr, (f64, f64)),
    Remove(Expr),
    Stock(Expr, String, Expr),
    AppendJob(NewJob),
    InsertJob(NewJob),
    DeleteJobs(DeleteJobs),
}

#[derive(Deserialize)]
pub(super) struct Send {
    pub(super) event: String,
    pub(super) to: Expr,
    pub(super) from: Option<Expr>,
    #[serde(default)]
    pub(super) with: Map<Expr>,
}

#[derive(Deserialize)]
pub(super) struct Broadcast {
    pub(super) event: String,
    pub(super) from: Expr,
    pub(super) radius: Expr,
}
