//! A host that borrows from the game for one call, or that stays on one thread.

use std::marker::PhantomData;

use crate::base::{ObjectId, Place};
use crate::program::ActorId;

/// As [`Host`](crate::Host), for a type that has a lifetime or is not `Sync`.
///
/// Its world is a `World<Lending<Level<'static>>>`. Each method of a world that takes the host has
/// a twin for it, such as [`tick_lent`](crate::World::tick_lent), and code reaches it with
/// [`Ask::lent`](crate::Ask::lent). It can [think on threads](crate::World::set_threads) if it is
/// `Sync` and its commands are `Send`.
///
/// ```
/// use greenroom_engine::project::QuerySpec;
/// use greenroom_engine::{Lending, LendingHost, Place, Project, Registry, Settings, Type, World};
///
/// struct Level<'a> {
///     weather: &'a str,
/// }
///
/// impl LendingHost for Level<'_> {
///     type For<'a> = Level<'a>;
///     type Command = ();
///
///     fn shorten<'a>(host: &'a Level<'_>) -> &'a Level<'a> {
///         host
///     }
///
///     fn distance(&self, _: Place, _: Place) -> Option<f64> {
///         None
///     }
/// }
///
/// let mut registry = Registry::<Lending<Level>>::new();
/// let rains = QuerySpec::new("rains", "", [], Type::Bool);
/// registry.query(rains, |ask| (ask.lent().weather == "rain").into());
/// let cat = registry.require_actor("cat");
/// let project = Project::from_iter([
///     ("greenroom.ron", "Project(format: 1)"),
///     ("cat.actor", r#"Actor(run: Behavior(name: "hide", when: ["rains()"]))"#),
/// ]);
/// let mut world = World::load(&project, &registry, Settings::new(60))?;
/// world.spawn(cat);
///
/// let weather = String::from("rain");
/// assert_eq!(world.tick_lent(&Level { weather: &weather }).happenings().count(), 1);
/// # Ok::<(), greenroom_engine::LoadError>(())
/// ```
pub trait LendingHost {
    /// This type with the lifetime `'a`, or `Self` if it has none.
    type For<'a>: LendingHost;

    /// What code behaviors ask the game to do.
    type Command: Clone;

    /// Returns `host`. That this compiles shows the engine that it may borrow for a shorter time.
    fn shorten<'a>(host: &'a Self::For<'_>) -> &'a Self::For<'a>;

    /// As [`Host::distance`](crate::Host::distance).
    fn distance(&self, from: Place, to: Place) -> Option<f64>;

    /// As [`Host::point_of`](crate::Host::point_of).
    fn point_of(&self, _object: ObjectId) -> Option<[f64; 3]> {
        None
    }

    /// As [`Host::name`](crate::Host::name).
    fn name(&self, _object: ObjectId) -> Option<String> {
        None
    }

    /// As [`Host::objects_of_near`](crate::Host::objects_of_near).
    fn objects_of_near(
        &self,
        _actor: ActorId,
        _center: ObjectId,
        _radius: f64,
        _visit: &mut dyn FnMut(ObjectId),
    ) -> bool {
        false
    }

    /// As [`Host::objects_near`](crate::Host::objects_near).
    fn objects_near(
        &self,
        _center: ObjectId,
        _radius: f64,
        _visit: &mut dyn FnMut(ObjectId),
    ) -> bool {
        false
    }

    /// As [`Host::prepare_for`](crate::Host::prepare_for).
    fn prepare_for(&self, _agent: ObjectId) {}

    /// As [`Host::is_tick_cancelled`](crate::Host::is_tick_cancelled).
    fn is_tick_cancelled(&self) -> bool {
        false
    }
}

/// Stands for a [`LendingHost`] in the types of worlds, registries and calls.
pub struct Lending<L>(pub(super) PhantomData<fn() -> L>);
