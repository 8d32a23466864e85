//! What a behavior does in an instant.

use serde::{Deserialize, Serialize};

use super::{DeleteJobs, Expr, NewJob};

/// An action, as written.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Action {
    /// Writes a value to a variable.
    Set(Expr, Expr),
    /// Adds a number to a variable.
    Add(Expr, Expr),
    /// Sends an event to one agent.
    Send(SendEvent),
    /// Sends an event to every other agent nearby.
    Broadcast(Broadcast),
    /// Asks the game to play an asset.
    Play(AssetKind, String),
    /// Asks the game to stop an asset.
    Stop(AssetKind, String),
    /// Adds a job at the end of a job list.
    AppendJob(NewJob),
    /// Adds a job at the front of a job list.
    InsertJob(NewJob),
    /// Takes jobs off a job list.
    DeleteJobs(DeleteJobs),
}

/// The settings of `Send`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct SendEvent {
    /// The event's name.
    pub event: String,
    /// The receiver.
    pub to: Expr,
}

/// The settings of `Broadcast`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Broadcast {
    /// The event's name.
    pub event: String,
    /// How far it carries.
    pub radius: Expr,
}

/// What sort of thing is played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum AssetKind {
    /// A movement of the body.
    Animation,
    /// Something heard.
    Sound,
    /// Something seen.
    Effect,
}
