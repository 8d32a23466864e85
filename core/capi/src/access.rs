//! Gets at a world: directly, or from inside one of its callbacks through the thinking agent.

use std::cell::Cell;
use std::ptr::NonNull;
use std::sync::Arc;

use greenroom_engine::{Ask, Call, World};

use crate::error::{Outcome, fault};
use crate::host::Game;
use crate::world::WORLDS;
use crate::{GR_BUSY, GrWorld};

pub(crate) enum Access<'r, 't, 'a> {
    Direct(&'r mut World<Game>, &'r Game),
    /// In a query or `can_start`, which may only read.
    Asking(&'r Ask<'a, Game>),
    Running(&'r mut Call<'t, 'a, Game>),
}

thread_local! {
    /// The callback that this thread is in: its world's id, and its `Access`.
    static INSIDE: Cell<Option<(u64, NonNull<()>)>> = const { Cell::new(None) };
}

impl Access<'_, '_, '_> {
    /// Lets the calls that `callback` makes on `world` find this.
    pub(crate) fn lend<R>(mut self, world: GrWorld, callback: impl FnOnce() -> R) -> R {
        let outer = INSIDE.replace(Some((world.id, NonNull::from(&mut self).cast())));
        // It is a C function, so it does not unwind.
        let result = callback();
        INSIDE.set(outer);
        result
    }

    /// Reads by whichever of the two applies.
    pub(crate) fn read<R>(
        &self,
        direct: impl FnOnce(&World<Game>, &Game) -> R,
        asking: impl FnOnce(&Ask<'_, Game>) -> R,
    ) -> R {
        match self {
            Self::Direct(world, game) => direct(world, game),
            Self::Asking(ask) => asking(ask),
            Self::Running(call) => asking(&call.ask()),
        }
    }

    /// Makes a change at once, or from a think at the end of the tick.
    pub(crate) fn change(
        &mut self,
        change: impl Fn(&mut World<Game>, &Game) -> Outcome + Send + Sync + 'static,
    ) -> Outcome {
        match self {
            Self::Direct(world, game) => change(world, game),
            Self::Asking(_) => Err(fault(GR_BUSY, "a query or `can_start` may change nothing")),
            Self::Running(call) => {
                call.command(Arc::new(change));
                Ok(())
            }
        }
    }
}

/// From inside a callback, `work` must not call back into the game.
pub(crate) fn access<R>(
    world: GrWorld,
    work: impl FnOnce(&mut Access<'_, '_, '_>) -> Outcome<R>,
) -> Outcome<R> {
    match INSIDE.get() {
        // SAFETY: `lend` is further up this thread's stack, and leaves its `Access` alone until the
        // callback returns. `work` serves any lifetimes, so it cannot keep what it is lent.
        Some((id, lent)) if id == world.id => work(unsafe { lent.cast().as_mut() }),
        _ => WORLDS.try_with(world.id, |run| work(&mut Access::Direct(&mut run.world, &run.game))),
    }
}
