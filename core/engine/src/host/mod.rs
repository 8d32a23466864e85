//! What a game gives the engine: distances, queries and code behaviors.

mod call;
mod demands;
mod load;
mod registry;

pub use call::{Ask, Call};
pub use load::LoadError;
pub use registry::{BindError, Registry};

pub(crate) use registry::{Bindings, HostSenses};

use crate::{Ending, ObjectId, Place, Status};

/// The game, as agents see it while they think.
///
/// Agents may think on several threads, so they only read the host. A code behavior that wants to
/// change it issues a [`Command`](Self::Command), which the game takes from the tick's
/// [`Report`](crate::Report).
pub trait Host: Sync + Sized + 'static {
    /// What code behaviors ask the game to do.
    type Command: Clone + Send + Sync;

    /// How far apart two places are; `None` for an object that has no position.
    fn distance(&self, from: Place, to: Place) -> Option<f64>;

    /// What explanations call an object. The default is its actor's name and a number.
    fn name(&self, object: ObjectId) -> Option<String> {
        let _ = object;
        None
    }

    /// Speeds up everything that has a radius: visits, once each, at least the objects within
    /// `radius` of `center`, and returns true. The default returns false, and all are measured.
    fn objects_near(&self, center: ObjectId, radius: f64, visit: &mut dyn FnMut(ObjectId)) -> bool {
        let _ = (center, radius, visit);
        false
    }
}

/// A behavior written in code. One value serves every agent; what an activation must remember
/// goes in [`Call::memory`].
pub trait CodeBehavior<H: Host>: Send + Sync + 'static {
    /// Whether it could start. This may be asked any number of times, and must change nothing.
    fn can_start(&self, ask: &Ask<'_, H>) -> bool {
        let _ = ask;
        true
    }

    /// Called once, before the first update.
    fn start(&self, call: &mut Call<'_, '_, H>) {
        let _ = call;
    }

    /// Called in each think while it is active, the first too.
    fn update(&self, call: &mut Call<'_, '_, H>) -> Status;

    /// Called once for each start.
    fn end(&self, call: &mut Call<'_, '_, H>, ending: Ending) {
        let _ = (call, ending);
    }
}
