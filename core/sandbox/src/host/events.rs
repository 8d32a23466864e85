//! The events that the sandbox itself sends.

use greenroom_engine::Symbol;

pub(crate) const HIT: Symbol = Symbol::new("hit");
pub(crate) const CREATED: Symbol = Symbol::new("created");
pub(crate) const SHOT_AT: Symbol = Symbol::new("shot_at");
pub(crate) const GUNSHOT: Symbol = Symbol::new("gunshot");

/// Their texts, which a project need not mention anywhere.
pub(crate) const EVENT_NAMES: [&str; 4] = ["hit", "created", "shot_at", "gunshot"];
