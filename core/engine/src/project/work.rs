//! Jobs, offers and transfers, as written.

use serde::{Deserialize, Serialize};

use super::{Expr, Map, is_default};

/// The node that runs an agent's job list.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Jobs {
    /// The aliases that its jobs may name.
    pub accepts: Vec<String>,
}

/// The settings of `AppendJob` and `InsertJob`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct NewJob {
    /// What to run, resolved in the tree of whoever gets the job.
    pub alias: String,
    /// Arguments by parameter name, computed now.
    #[serde(default, skip_serializing_if = "Map::is_empty")]
    pub with: Map<Expr>,
    /// Seconds for which it repeats; if absent, it runs once.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub duration: Option<Expr>,
    /// Who gets it; `self` if absent.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub to: Option<Expr>,
}

/// The settings of `DeleteJobs`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct DeleteJobs {
    /// Which jobs; all if absent.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub alias: Option<String>,
    /// Whose; those of `self` if absent.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub of: Option<Expr>,
}

/// The node that meets a need through the best open offer.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Satisfy {
    /// The need, as offers name it.
    pub need: String,
    /// How far away a provider may be; any distance if absent.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub within: Option<Expr>,
    /// Seconds for which a provider is passed over after a failure with it; 10 if absent.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub retry_after: Option<Expr>,
}

/// What an actor advertises. In its expressions `self` is the user and `provider` the advertiser.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Offer {
    /// The need that it meets.
    pub need: String,
    /// Free text.
    #[serde(default, skip_serializing_if = "is_default")]
    pub note: String,
    /// All must hold for it to be open.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub rules: Vec<Expr>,
    /// The highest wins, and of equals the nearest; 0 if absent.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub score: Option<Expr>,
    /// What the user runs, resolved in the user's tree. It is passed `provider`.
    pub alias: String,
    /// Further arguments.
    #[serde(default, skip_serializing_if = "Map::is_empty")]
    pub with: Map<Expr>,
    /// How many may use it at once; 1 if absent.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub places: Option<u32>,
}

/// One part of a `Transfer`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Leg {
    /// Moves items from one object to another.
    Give(Goods),
    /// Creates items. It has no `from`.
    Make(Goods),
    /// Uses items up. It has no `to`.
    Spend(Goods),
}

/// The settings of a [`Leg`].
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Goods {
    /// The item's name, as a `Text`. Money is an item like any other.
    pub item: Expr,
    /// How many, rounded down; 1 if absent.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub amount: Option<Expr>,
    /// Who loses them; `self` if absent.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub from: Option<Expr>,
    /// Who gains them; `self` if absent.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub to: Option<Expr>,
}

/// How a `Number` variable changes by itself.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Drift {
    /// Added every second.
    pub rate: f64,
    /// It is kept at or above this.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub min: Option<f64>,
    /// It is kept at or below this.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub max: Option<f64>,
}
