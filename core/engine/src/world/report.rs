//! What a tick tells the host.

use crate::base::ObjectId;
use crate::program::NodeId;
use crate::runtime::{Change, Moment, Output, Signed};

/// What happened in the latest tick, and in the removals before it, by agent in spawn order.
#[derive(Clone, Debug)]
pub struct Report<C> {
    pub(crate) output: Output<C>,
    /// Those after the output's own, as each batch of agents left them. Joining them would make
    /// one thread copy while the others wait.
    pub(super) later_changes: Vec<Vec<Signed<(NodeId, Change)>>>,
    pub(crate) warnings: Vec<Warning>,
}

impl<C> Report<C> {
    pub(crate) fn new(output: Output<C>) -> Self {
        Self { output, later_changes: Vec::new(), warnings: Vec::new() }
    }

    pub(crate) fn clear(&mut self) {
        self.output.clear();
        self.later_changes.iter_mut().for_each(Vec::clear);
        self.warnings.clear();
    }

    /// Puts what removed agents left behind among the rest.
    pub(crate) fn merge(&mut self, left_behind: &mut Output<C>) {
        self.later_changes.iter_mut().for_each(|changes| self.output.changes.append(changes));
        self.output.append(left_behind);
        self.output.sort_by_spawn_order();
    }

    /// Starts and endings of named behaviors, and requests to play and stop assets.
    pub fn happenings(&self) -> impl Iterator<Item = Happening> {
        let changes = self.output.changes.iter().chain(self.later_changes.iter().flatten());
        changes.map(|signed| Happening {
            agent: signed.author,
            node: signed.item.0,
            change: signed.item.1,
        })
    }

    /// What code behaviors asked the game to do, each with its agent.
    pub fn commands(&self) -> impl Iterator<Item = (ObjectId, &C)> {
        self.output.commands.iter().map(|signed| (signed.author, &signed.item))
    }

    /// Actions that came to nothing.
    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }

    /// Every step that the [watched](crate::World::watch) agent took, in order.
    pub fn moments(&self) -> &[Moment] {
        &self.output.moments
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
