//! What a tick tells the host.

use super::outbox::{Outbox, Signed};
use super::{Ending, Moment};
use crate::project::AssetKind;
use crate::{NodeId, ObjectId, Symbol};

/// What happened in the latest tick, and in the removals before it, by agent in spawn order.
#[derive(Clone, Debug)]
pub struct Report<C> {
    pub(super) outbox: Outbox<C>,
    /// Those after the outbox's own, as each batch of agents left them. Joining them would make
    /// one thread copy while the others wait.
    pub(super) later_changes: Vec<Vec<Signed<(NodeId, Change)>>>,
    pub(super) warnings: Vec<Warning>,
}

impl<C> Report<C> {
    pub(super) fn new(outbox: Outbox<C>) -> Self {
        Self { outbox, later_changes: Vec::new(), warnings: Vec::new() }
    }

    pub(super) fn clear(&mut self) {
        self.outbox.clear();
        self.later_changes.iter_mut().for_each(Vec::clear);
        self.warnings.clear();
    }

    /// Puts what removed agents left behind among the rest.
    pub(super) fn merge(&mut self, left_behind: &mut Outbox<C>) {
        self.later_changes.iter_mut().for_each(|changes| self.outbox.changes.append(changes));
        self.outbox.append(left_behind);
        self.outbox.sort_by_spawn_order();
    }

    /// Starts and endings of named behaviors, and requests to play and stop assets.
    pub fn happenings(&self) -> impl Iterator<Item = Happening> {
        let changes = self.outbox.changes.iter().chain(self.later_changes.iter().flatten());
        changes.map(|signed| Happening {
            agent: signed.author,
            node: signed.item.0,
            change: signed.item.1,
        })
    }

    /// What code behaviors asked the game to do, each with its agent.
    pub fn commands(&self) -> impl Iterator<Item = (ObjectId, &C)> {
        self.outbox.commands.iter().map(|signed| (signed.author, &signed.item))
    }

    /// Actions that came to nothing.
    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }

    /// Every step that the [watched](crate::World::watch) agent took, in order.
    pub fn moments(&self) -> &[Moment] {
        &self.outbox.moments
    }
}

/// One line of a trace.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Happening {
    /// Who.
    pub agent: ObjectId,
    /// Where in its tree.
    pub node: NodeId,
    /// What.
    pub change: Change,
}

/// What happened at a node.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Change {
    /// It started.
    Activate,
    /// It ended.
    End(Ending),
    /// The agent heard an event from a sender; its node is the root. Only with
    /// [`report_everything`](crate::World::report_everything).
    Heard(Symbol, ObjectId),
    /// The game should play an asset.
    Play(AssetKind, Symbol),
    /// The game should stop an asset.
    Stop(AssetKind, Symbol),
}

/// An action that came to nothing.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Warning {
    /// Who performed it.
    pub agent: ObjectId,
    /// Where in its tree.
    pub node: NodeId,
    /// What went wrong.
    pub message: String,
}

/// Why a write changed nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum WriteFault {
    /// The object is `none` or has been removed.
    #[error("its owner is `none`")]
    NoOwner,
    /// The object's actor does not declare the variable.
    #[error("its owner has no such variable")]
    NoSuchVariable,
    /// A `Number`, `Text` or `Point` cannot hold `none`.
    #[error("the value is `none`")]
    NoValue,
    /// The value is not of the variable's type.
    #[error("the value is of another type")]
    WrongType,
    /// The [`Assignment`](crate::Assignment) was compiled before a reload changed the variables.
    #[error("it was compiled for another version of the project")]
    Stale,
}
