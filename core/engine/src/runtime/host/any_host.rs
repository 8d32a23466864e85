//! Lets one engine serve both sorts of host.

use std::marker::PhantomData;

use super::lending_host::{Lending, LendingHost};
use super::plain_host::Host;
use crate::base::{ObjectId, Place};
use crate::program::ActorId;

/// Any [`Host`], or the [`Lending`] of a [`LendingHost`]. Nothing else can implement it.
pub trait AnyHost: Sealed {}

impl<H: Sealed> AnyHost for H {}

/// A game cannot name this trait, so its functions never clash with those of [`Host`].
pub trait Sealed: Sized + 'static {
    /// What the game passes to a call.
    type Lent<'a>;
    /// What code behaviors ask the game to do.
    type Command: Clone;

    fn shorten<'a>(host: &'a Self::Lent<'_>) -> &'a Self::Lent<'a>;
    /// What [`Ask::host`](crate::Ask::host) gives.
    fn plain<'a>(host: &'a Self::Lent<'_>) -> &'a Self;

    fn distance(host: &Self::Lent<'_>, from: Place, to: Place) -> Option<f64>;
    fn point_of(host: &Self::Lent<'_>, object: ObjectId) -> Option<[f64; 3]>;
    fn name(host: &Self::Lent<'_>, object: ObjectId) -> Option<String>;
    fn objects_of_near(
        host: &Self::Lent<'_>,
        actor: ActorId,
        center: ObjectId,
        radius: f64,
        visit: &mut dyn FnMut(ObjectId),
    ) -> bool;
    fn objects_near(
        host: &Self::Lent<'_>,
        center: ObjectId,
        radius: f64,
        visit: &mut dyn FnMut(ObjectId),
    ) -> bool;
    fn prepare_for(host: &Self::Lent<'_>, agent: ObjectId);
    fn is_tick_cancelled(host: &Self::Lent<'_>) -> bool;
}

/// Both traits spell their questions alike.
macro_rules! questions {
    () => {
        fn distance(host: &Self::Lent<'_>, from: Place, to: Place) -> Option<f64> {
            host.distance(from, to)
        }

        fn point_of(host: &Self::Lent<'_>, object: ObjectId) -> Option<[f64; 3]> {
            host.point_of(object)
        }

        fn name(host: &Self::Lent<'_>, object: ObjectId) -> Option<String> {
            host.name(object)
        }

        fn objects_of_near(
            host: &Self::Lent<'_>,
            actor: ActorId,
            center: ObjectId,
            radius: f64,
            visit: &mut dyn FnMut(ObjectId),
        ) -> bool {
            host.objects_of_near(actor, center, radius, visit)
        }

        fn objects_near(
            host: &Self::Lent<'_>,
            center: ObjectId,
            radius: f64,
            visit: &mut dyn FnMut(ObjectId),
        ) -> bool {
            host.objects_near(center, radius, visit)
        }

        fn prepare_for(host: &Self::Lent<'_>, agent: ObjectId) {
            host.prepare_for(agent);
        }

        fn is_tick_cancelled(host: &Self::Lent<'_>) -> bool {
            host.is_tick_cancelled()
        }
    };
}

impl<H: Host> Sealed for H {
    type Lent<'a> = H;
    type Command = <H as Host>::Command;

    fn shorten<'a>(host: &'a Self::Lent<'_>) -> &'a Self::Lent<'a> {
        host
    }

    fn plain<'a>(host: &'a Self::Lent<'_>) -> &'a Self {
        host
    }

    questions!();
}

impl<L: LendingHost + 'static> Sealed for Lending<L> {
    type Lent<'a> = L::For<'a>;
    type Command = L::Command;

    fn shorten<'a>(host: &'a Self::Lent<'_>) -> &'a Self::Lent<'a> {
        L::shorten(host)
    }

    fn plain<'a>(_: &'a Self::Lent<'_>) -> &'a Self {
        &Self(PhantomData)
    }

    questions!();
}
