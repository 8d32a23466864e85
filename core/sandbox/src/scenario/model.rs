//! A `.scenario` file as plain data.

use greenroom_engine::project::{DeleteJobs, Expr, Map, NewJob};
use greenroom_engine::{Address, Step};
use serde::{Deserialize, Serialize};

use super::vary::{Measure, Vary};
use crate::space::{Path, Position, Wall, is_default};

const DEFAULT_TICK_RATE: u32 = 30;
const DEFAULT_TICKS: u64 = 300;

/// A level, a script of events, and what to expect.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Scenario {
    /// The scenario that it starts from, if any.
    pub extends: String,
    /// With `extends`: the fields that it writes at their default, in alphabetical order.
    pub given_defaults: Vec<&'static str>,
    /// Free text.
    pub note: String,
    /// Decides every random value.
    pub seed: u64,
    /// Ticks a second.
    pub tick_rate: u32,
    /// The length of a headless run.
    pub ticks: u64,
    /// What blocks movement, sight and shots.
    pub walls: Vec<Wall>,
    /// Areas with a name.
    pub zones: Vec<Zone>,
    /// Curves with a name, for `follow_spline`.
    pub paths: Vec<Path>,
    /// Repeats the walls, zones, paths and spawns in a grid.
    pub tiles: Option<Tiles>,
    /// Who comes on, in spawn order.
    pub spawns: Vec<Spawn>,
    /// What happens from outside.
    pub timeline: Vec<Cue>,
    /// What `explore` and `sweep` let differ from run to run.
    pub vary: Vec<Vary>,
    /// What `sweep` takes from each run.
    pub measure: Map<Measure>,
    /// What `greenroom test` checks.
    pub expect: Vec<Expectation>,
}

greenroom_engine::extensible_file!(Scenario { note, seed, tick_rate, ticks, walls, zones, paths, tiles, spawns, timeline, vary, measure, expect } always ticks);

impl Default for Scenario {
    fn default() -> Self {
        Self {
            extends: String::new(),
            given_defaults: Vec::new(),
            note: String::new(),
            seed: 0,
            tick_rate: DEFAULT_TICK_RATE,
            ticks: DEFAULT_TICKS,
            walls: Vec::new(),
            zones: Vec::new(),
            paths: Vec::new(),
            tiles: None,
            spawns: Vec::new(),
            timeline: Vec::new(),
            vary: Vec::new(),
            measure: Map::default(),
            expect: Vec::new(),
        }
    }
}

impl Scenario {
    /// Whether the expressions at that address have a `self`, as the values of a spawn or zone do.
    pub fn has_self_at(address: &Address) -> bool {
        matches!(address.steps()[..], [_, _, Step::Field("vars" | "items"), ..])
    }

    pub(crate) fn tile_count(&self) -> usize {
        self.tiles
            .as_ref()
            .map_or(1, |tiles| (tiles.columns as usize).saturating_mul(tiles.rows as usize))
    }

    /// How far each copy of the level is from the first, row by row.
    pub fn tile_offsets(&self) -> impl Iterator<Item = Position> + use<> {
        let Tiles { columns, rows, size } = self.tiles.clone().unwrap_or_default();
        (0..rows).flat_map(move |row| {
            (0..columns).map(move |column| (f64::from(column) * size.0, f64::from(row) * size.1))
        })
    }
}

/// An upright rectangle that expressions can name. It is an object, whose position is its centre.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Zone {
    /// Its name in the scenario's expressions.
    pub id: String,
    /// An actor that gives it tags, variables and offers, if any.
    #[serde(default, skip_serializing_if = "is_default")]
    pub actor: String,
    /// One corner.
    pub from: Position,
    /// The opposite corner.
    pub to: Position,
    /// Values that replace the actor's first ones.
    #[serde(default, skip_serializing_if = "Map::is_empty")]
    pub vars: Map<Expr>,
    /// Counts that replace the actor's.
    #[serde(default, skip_serializing_if = "Map::is_empty")]
    pub items: Map<Expr>,
}

/// A grid of copies of the level. Within each, ids name that copy's own objects.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Tiles {
    /// Copies side by side.
    pub columns: u32,
    /// Copies one below the other.
    pub rows: u32,
    /// The width and height of one.
    pub size: Position,
}

impl Default for Tiles {
    fn default() -> Self {
        Self { columns: 1, rows: 1, size: (0.0, 0.0) }
    }
}

/// One object, or a crowd of them.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Spawn {
    /// Its name in traces and in the scenario's expressions.
    pub id: String,
    /// Free text.
    #[serde(default, skip_serializing_if = "is_default")]
    pub note: String,
    /// The stem of an `.actor` file.
    pub actor: String,
    /// Where it stands, or the centre of the crowd.
    #[serde(default)]
    pub at: Position,
    /// Degrees clockwise from the `x` axis.
    #[serde(default, skip_serializing_if = "is_default")]
    pub facing: f64,
    /// Makes a crowd, named `id_1` to `id_count`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub count: Option<u32>,
    /// The radius within which a crowd is scattered.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub spread: Option<Expr>,
    /// The tick in which it arrives, before that tick's cues.
    #[serde(default, skip_serializing_if = "is_default")]
    pub tick: u64,
    /// Ticks from the arrival of one of a crowd to that of the next.
    #[serde(default, skip_serializing_if = "is_default")]
    pub every: u64,
    /// Replaces the actor's `think_every`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub think_every: Option<u32>,
    /// Values that replace the actor's first ones.
    #[serde(default, skip_serializing_if = "Map::is_empty")]
    pub vars: Map<Expr>,
    /// Counts that replace the actor's.
    #[serde(default, skip_serializing_if = "Map::is_empty")]
    pub items: Map<Expr>,
}

/// Steps that apply at the start of one tick.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Cue {
    /// The tick, from 0.
    pub tick: u64,
    /// Applied at once and in order.
    #[serde(default)]
    pub steps: Vec<CueStep>,
}

/// One thing that the timeline does.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum CueStep {
    /// Writes a value to a variable.
    Set(Expr, Expr),
    /// Adds a number to a variable.
    Add(Expr, Expr),
    /// Sends an event to one agent.
    Send(CueSend),
    /// Sends an event to every other agent near the sender.
    Broadcast(CueBroadcast),
    /// Puts an object somewhere else.
    Move(Expr, Position),
    /// Walks an agent in a direction, whatever its tree wants, until it is steered `(0, 0)`.
    Steer(Expr, Position),
    /// Takes an object out of the world.
    Remove(Expr),
    /// Sets how many of an item an object has: the object, the item's name, the count.
    Stock(Expr, String, Expr),
    /// Adds a job at the end of the list of the agent in `to`.
    AppendJob(NewJob),
    /// Adds a job at the front of the list of the agent in `to`.
    InsertJob(NewJob),
    /// Takes jobs off the list of the agent in `of`.
    DeleteJobs(DeleteJobs),
    /// Puts up a wall.
    AddWall(Wall),
    /// Takes down every wall that lies wholly inside this rectangle.
    RemoveWalls(Wall),
    /// Appends a value to a list.
    Push(Expr, Expr),
    /// Removes the first equal item from a list.
    Pull(Expr, Expr),
}

/// The settings of the timeline's `Send`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct CueSend {
    /// The event's name.
    pub event: String,
    /// The receiver.
    pub to: Expr,
    /// The sender; the receiver if absent.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub from: Option<Expr>,
    /// The fields of the message.
    #[serde(default, skip_serializing_if = "Map::is_empty")]
    pub with: Map<Expr>,
}

/// The settings of the timeline's `Broadcast`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct CueBroadcast {
    /// The event's name.
    pub event: String,
    /// How far it carries.
    pub radius: Expr,
    /// The sender.
    pub from: Expr,
    /// The fields of the message.
    #[serde(default, skip_serializing_if = "Map::is_empty")]
    pub with: Map<Expr>,
}

/// A condition that is checked at the end of ticks.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Expectation {
    /// Holds after that tick.
    At(u64, Expr),
    /// Holds after some tick up to that one.
    By(u64, Expr),
    /// Holds after every tick.
    Always(Expr),
    /// Holds after no tick.
    Never(Expr),
}
