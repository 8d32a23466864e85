//! Walls, routes, and who is near whom.

mod added_walls;
mod cancel;
mod effort;
mod geometry;
mod level;
pub(crate) mod map;
mod neighbours;
mod positions;
mod regions;
mod route;
mod shape;
#[cfg(test)]
mod unreachable_tests;
mod visibility_cache;
mod walls;

pub use level::{Path, Position, Wall};

pub(crate) use cancel::Cancel;
pub(crate) use geometry::Rect;
pub(crate) use level::is_default;
pub(crate) use map::{Map, WallStep};
pub(crate) use positions::{Body, Everyone, Positions};
pub(crate) use shape::Shape;
