//! `Do` and `Wait`.

use crate::expression::{Scope, Term};
use crate::program::Action;
use crate::runtime::{Status, Think};
use crate::{Host, NodeId};

impl<H: Host> Think<'_, H> {
    pub(in crate::runtime) fn update_do(
        &mut self,
        id: NodeId,
        actions: &[Action],
        scope: &Scope<'_>,
    ) -> Status {
        self.perform(id, actions, scope);
        Status::Success
    }

    /// The frame's `since` is the deadline.
    pub(in crate::runtime) fn start_wait(&mut self, id: NodeId, seconds: &Term, scope: &Scope<'_>) {
        let clock = self.clock();
        self.frame_mut(id).since = clock.deadline(clock.now, self.eval.amount(seconds, scope));
    }

    pub(in crate::runtime) fn update_wait(&self, id: NodeId) -> Status {
        if self.clock().now >= self.frame(id).since {
            self.finish(Status::Success, || "its time is up")
        } else {
            Status::Running
        }
    }
}
