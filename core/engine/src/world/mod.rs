//! The game's API: a [`World`] runs a program, and a [`Registry`] gives it the game's code.

mod announcements;
mod apply_effects;
mod belongings;
mod demands;
mod events;
mod lists;
mod objects;
mod registry;
mod reload;
mod report;
mod settings;
mod standalone_eval;
mod tick;
mod variables;

pub use belongings::OfferState;

pub use objects::World;
pub use registry::{BindError, Registry};
pub use reload::Reloaded;
pub use report::{Happening, Report, Warning};
pub use settings::{LoadError, Settings};
pub use standalone_eval::Context;
