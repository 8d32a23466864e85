//! Version 1 of a save game, as postcard writes it.
//!
//! Postcard goes by position, so nothing here may ever change: a new version gets types of its own.
//! Objects and texts are written as their bits.

use serde::{Deserialize, Serialize};

use crate::project::AssetKind;

#[derive(Serialize, Deserialize)]
pub(super) struct State {
    pub(super) sources: Sources,
    pub(super) extra: Vec<u8>,
    pub(super) clock_rate: u64,
    pub(super) now: i64,
    pub(super) drifted_at: Option<i64>,
    pub(super) tick: u64,
    pub(super) seed: u64,
    pub(super) spawned: u64,
    /// The names of the actors, to which objects and spots refer by position.
    pub(super) actors: Vec<String>,
    /// In the order of the manifest.
    pub(super) variables: Vec<Value>,
    pub(super) learnt: Vec<String>,
    /// Of each slot for an id.
    pub(super) generations: Vec<u32>,
    pub(super) free_slots: Vec<u32>,
    pub(super) next_phases: Vec<(u32, u32)>,
    /// In spawn order.
    pub(super) objects: Vec<Object>,
    /// What agents removed since the latest tick did on ending: spawn number, agent and deed.
    pub(super) last_deeds: Vec<(u64, u64, Deed)>,
}

#[derive(PartialEq, Serialize, Deserialize)]
pub(super) struct Sources {
    /// Paths and texts.
    pub(super) files: Vec<(String, String)>,
    pub(super) host: Vec<Signature>,
    pub(super) with_stand_ins: bool,
}

/// Types are written by name.
#[derive(PartialEq, Serialize, Deserialize)]
pub(super) struct Signature {
    pub(super) name: String,
    /// Name, type and default.
    pub(super) inputs: Vec<(String, String, Option<String>)>,
    /// Only a query has one.
    pub(super) returns: Option<String>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Object {
    pub(super) id: u64,
    pub(super) serial: u64,
    pub(super) actor: u32,
    /// In the order of its actor's file.
    pub(super) variables: Vec<Value>,
    pub(super) inbox: Vec<Heard>,
    pub(super) items: Vec<(u64, u64)>,
    pub(super) jobs: Vec<Job>,
    pub(super) latest_job: u32,
    pub(super) claims: Vec<Claim>,
    pub(super) previous_think: i64,
    pub(super) think_every: u32,
    pub(super) phase: u32,
    /// Parents first.
    pub(super) active: Vec<Active>,
    pub(super) timers: Vec<(Spot, Hold, i64)>,
}

/// An actor, and how many nodes come before this one in its tree, parents first.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct Spot(pub(super) u32, pub(super) u32);

#[derive(Serialize, Deserialize)]
pub(super) struct Active {
    pub(super) spot: Spot,
    /// These three mean what the file of the node's kind says about its frame.
    pub(super) cursor: u32,
    pub(super) since: i64,
    pub(super) stimulus: Option<u64>,
    /// The arguments of a behavior; the inputs and then the memory of code.
    pub(super) values: Vec<Value>,
    /// From `CodeBehavior::save`.
    pub(super) bytes: Vec<u8>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) enum Hold {
    Cooldown,
    Rest,
    Shun(u64),
}

#[derive(Serialize, Deserialize)]
pub(super) struct Heard {
    pub(super) event: u64,
    pub(super) sender: u64,
    pub(super) arrived: i64,
    pub(super) is_new: bool,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Job {
    pub(super) alias: u64,
    pub(super) arguments: Vec<(u64, Value)>,
    pub(super) seconds: Option<f64>,
    pub(super) number: u32,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Claim {
    pub(super) offer: u32,
    pub(super) user: u64,
    pub(super) spot: Spot,
}

#[derive(Serialize, Deserialize)]
pub(super) enum Deed {
    /// To `world` if there is no `owner`.
    Write {
        spot: Spot,
        owner: Option<u64>,
        variable: String,
        value: Value,
        adds: bool,
    },
    Send {
        event: u64,
        to: u64,
    },
    Broadcast {
        event: u64,
        radius: f64,
    },
    AppendJob {
        spot: Spot,
        of: u64,
        job: Job,
    },
    InsertJob {
        spot: Spot,
        of: u64,
        job: Job,
    },
    DeleteJobs {
        spot: Spot,
        of: u64,
        alias: Option<u64>,
    },
    FreePlace {
        provider: u64,
        claim: Claim,
    },
    Interrupted(Spot),
    Play(Spot, Asset, u64),
    Stop(Spot, Asset, u64),
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) enum Asset {
    Animation,
    Sound,
    Effect,
}

impl From<AssetKind> for Asset {
    fn from(kind: AssetKind) -> Self {
        match kind {
            AssetKind::Animation => Self::Animation,
            AssetKind::Sound => Self::Sound,
            AssetKind::Effect => Self::Effect,
        }
    }
}

impl From<Asset> for AssetKind {
    fn from(asset: Asset) -> Self {
        match asset {
            Asset::Animation => Self::Animation,
            Asset::Sound => Self::Sound,
            Asset::Effect => Self::Effect,
        }
    }
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) enum Value {
    None,
    Number(f64),
    Bool(bool),
    Text(u64),
    Object(u64),
    Point([f64; 3]),
}

impl From<crate::Value> for Value {
    fn from(value: crate::Value) -> Self {
        match value {
            crate::Value::None => Self::None,
            crate::Value::Number(number) => Self::Number(number),
            crate::Value::Bool(flag) => Self::Bool(flag),
            crate::Value::Text(text) => Self::Text(text.to_bits()),
            crate::Value::Object(object) => Self::Object(object.to_bits()),
            crate::Value::Point(point) => Self::Point(point),
        }
    }
}

impl From<Value> for crate::Value {
    fn from(value: Value) -> Self {
        match value {
            Value::None => Self::None,
            Value::Number(number) => number.into(),
            Value::Bool(flag) => flag.into(),
            Value::Text(bits) => crate::Symbol::from_bits(bits).into(),
            Value::Object(bits) => crate::ObjectId::from_bits(bits).into(),
            Value::Point(point) => point.into(),
        }
    }
}
