//! `Repeat`: its child again and again, but started at most once in a think.

use crate::expression::Scope;
use crate::runtime::{Status, Think};
use crate::{Host, NodeId};

impl<H: Host> Think<'_, H> {
    /// The frame's cursor counts the successes.
    pub(in crate::runtime) fn update_repeat(
        &mut self,
        id: NodeId,
        times: Option<u32>,
        scope: &Scope<'_>,
    ) -> Status {
        let child = self.node(id).children[0];
        // A child from an earlier think may end and start again in this one.
        for _ in 0..1 + usize::from(self.is_active(child)) {
            let status = self.run(child, scope);
            if status != Status::Success {
                return status;
            }
            let frame = self.frame_mut(id);
            frame.cursor = frame.cursor.saturating_add(1);
            if times.is_some_and(|times| frame.cursor >= times) {
                return Status::Success;
            }
        }
        Status::Running
    }
}
