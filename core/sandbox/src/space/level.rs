//! The shapes of a level, as a scenario writes them.

use serde::{Deserialize, Serialize};

/// A position in metres. `x` grows to the right and `y` downwards.
pub type Position = (f64, f64);

/// An upright rectangle, given by two opposite corners.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Wall {
    /// One corner.
    pub from: Position,
    /// The opposite corner.
    pub to: Position,
}

/// A smooth curve that expressions can name. It is an object, whose position is its first point.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Path {
    /// Its name in the scenario's expressions.
    pub id: String,
    /// The curve passes through each.
    pub points: Vec<Position>,
    /// Whether it leads back to its first point.
    #[serde(default, skip_serializing_if = "is_default")]
    pub closed: bool,
}

/// For `skip_serializing_if`: fields at their default are left out when writing.
pub(crate) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
