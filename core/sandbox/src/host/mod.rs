//! The sandbox as the engine's host: bodies, their orders, and the queries about them.

mod captions;
mod corridor;
mod details;
mod events;
mod orders;
mod projectile;
pub(crate) mod queries;
mod sandbox_host;
mod traits;
mod waypoints;

pub use captions::Caption;
pub use projectile::Projectile;
pub use sandbox_host::SandboxHost;
pub use traits::{TRAITS, about_trait};

pub(crate) use captions::Captions;
pub(crate) use details::Details;
pub(crate) use events::{CREATED, EVENT_NAMES, GUNSHOT, HIT, SHOT_AT};
pub(crate) use orders::{Goal, Orders, Walk, Way};
pub(crate) use queries::{position_of, target_position};
pub(crate) use sandbox_host::{Command, Marks, point};
pub(crate) use traits::{Physique, TraitValues};
pub(crate) use waypoints::Waypoints;
