//! `Sequential` and its mirror, `Selector`: children in order, never looking back.

use crate::expression::Scope;
use crate::runtime::verdict::Tested;
use crate::runtime::{Status, Think};
use crate::{Host, NodeId};

impl<H: Host> Think<'_, H> {
    /// The verdict of the first child that is not `passed_over`.
    pub(in crate::runtime) fn test_in_order(
        &self,
        children: &[NodeId],
        passed_over: Tested,
        scope: &Scope<'_>,
    ) -> Tested {
        let mut tests = children.iter().map(|child| self.test(*child, scope));
        tests.find(|tested| tested.verdict != passed_over.verdict).unwrap_or(passed_over)
    }

    /// The frame's cursor is the position of the current child.
    pub(in crate::runtime) fn update_in_order(
        &mut self,
        id: NodeId,
        moves_on: Status,
        scope: &Scope<'_>,
    ) -> Status {
        while let Some(child) = self.node(id).children.get(self.frame(id).cursor as usize) {
            let status = self.run(*child, scope);
            if status != moves_on {
                return status;
            }
            self.frame_mut(id).cursor += 1;
        }
        moves_on
    }
}
