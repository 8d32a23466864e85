//! The game's levels: who is where, and what happens to them when.
//!
//! They are spelt as the part of a `.scenario` that needs no sandbox, so that `greenroom run` can
//! play them too.

use std::error::Error;

use greenroom_engine::project::{DeleteJobs, Expr, File, Map, NewJob};
use serde::Deserialize;

#[derive(Deserialize)]
#[serde(rename = "Scenario", default)]
pub(crate) struct Level {
    pub(crate) seed: u64,
    pub(crate) tick_rate: u64,
    pub(crate) ticks: u64,
    spawns: Vec<Spawn>,
    timeline: Vec<Cue>,
    note: String,
    expect: Vec<Expectation>,
}

impl Default for Level {
    fn default() -> Self {
        let (spawns, timeline, note, expect) = Default::default();
        Self { seed: 0, tick_rate: 30, ticks: 300, spawns, timeline, note, expect }
    }
}

#[derive(Deserialize)]
pub(crate) struct Spawn {
    id: String,
    count: Option<u32>,
    pub(crate) actor: String,
    #[serde(default)]
    pub(crate) at: (f64, f64),
    #[serde(default)]
    pub(crate) vars: Map<Expr>,
}

#[derive(Deserialize)]
struct Cue {
    tick: u64,
    steps: Vec<Step>,
}

#[derive(Deserialize)]
pub(crate) enum Step {
    Set(Expr, Expr),
    Send(Event),
    Move(Expr, (f64, f64)),
    Remove(Expr),
    Stock(Expr, String, Expr),
    AppendJob(NewJob),
    InsertJob(NewJob),
    DeleteJobs(DeleteJobs),
}

#[derive(Deserialize)]
pub(crate) struct Event {
    pub(crate) event: String,
    pub(crate) to: Expr,
    pub(crate) from: Option<Expr>,
}

#[derive(Deserialize)]
#[expect(dead_code, reason = "they are for `greenroom test`")]
enum Expectation {
    At(u64, Expr),
    By(u64, Expr),
    Always(Expr),
    Never(Expr),
}

impl Level {
    pub(crate) fn read(file: &File) -> Result<Self, Box<dyn Error>> {
        let (level, problems) = file.read();
        let first_problem = || problems.first().map(ToString::to_string).unwrap_or_default();
        Ok(level.filter(|_| problems.is_empty()).ok_or_else(first_problem)?)
    }

    /// Everyone by name, in spawn order.
    pub(crate) fn cast(&self) -> impl Iterator<Item = (String, &Spawn)> {
        self.spawns.iter().flat_map(|spawn| {
            (1..=spawn.count.unwrap_or(1)).map(move |number| match spawn.count {
                Some(_) => (format!("{}_{number}", spawn.id), spawn),
                None => (spawn.id.clone(), spawn),
            })
        })
    }

    pub(crate) fn steps(&self, tick: u64) -> impl Iterator<Item = &Step> {
        self.timeline.iter().filter(move |cue| cue.tick == tick).flat_map(|cue| &cue.steps)
    }
}
