//! What a game tells the engine about its world.

use crate::base::{ObjectId, Place};
use crate::program::ActorId;

/// The game, as agents see it while they think.
///
/// Agents may think on several threads, so they only read the host. A code behavior that wants to
/// change it issues a [`Command`](Self::Command), which the game takes from the tick's
/// [`Report`](crate::Report).
///
/// One that has a lifetime, or is not `Sync`, is a [`LendingHost`](crate::LendingHost).
pub trait Host: Sync + Sized + 'static {
    /// What code behaviors ask the game to do.
    type Command: Clone + Send + Sync;

    /// How far apart two places are; `None` for an object that has no position.
    fn distance(&self, from: Place, to: Place) -> Option<f64>;

    /// Where an object is, for `ring`, `grid` and `towards`. By default those take only points.
    fn point_of(&self, object: ObjectId) -> Option<[f64; 3]> {
        let _ = object;
        None
    }

    /// What explanations call an object. The default is its actor's name and a number.
    fn name(&self, object: ObjectId) -> Option<String> {
        let _ = object;
        None
    }

    /// As [`objects_near`](Self::objects_near), but only for the objects of one actor. It speeds
    /// up wide searches for rare things, such as offers. It may refuse any call.
    fn objects_of_near(
        &self,
        actor: ActorId,
        center: ObjectId,
        radius: f64,
        visit: &mut dyn FnMut(ObjectId),
    ) -> bool {
        let _ = (actor, center, radius, visit);
        false
    }

    /// Speeds up everything that has a radius: visits, once each, at least the objects within
    /// `radius` of `center`, and returns true. The default returns false, and all are measured.
    fn objects_near(&self, center: ObjectId, radius: f64, visit: &mut dyn FnMut(ObjectId)) -> bool {
        let _ = (center, radius, visit);
        false
    }

    /// A hint that the agent is about to think, so that a game with a large crowd can prefetch
    /// what its code will read. A think may come without one.
    fn prepare_for(&self, agent: ObjectId) {
        let _ = agent;
    }

    /// Asked often during a tick. Once it is true, and it must then stay so, the tick leaves out
    /// what work it can, and the world is good only for dropping.
    fn is_tick_cancelled(&self) -> bool {
        false
    }
}
