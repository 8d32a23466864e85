//! Pending branches that sleep while their agent is awake, as it is for a code behavior or a question to
//! the game. One that could not start is not tested again until something that was read has changed.

use std::cell::Cell;

use super::agent_think::Think;
use super::verdict::Tested;
use crate::program::NodeId;
use crate::runtime::eval::Scope;
use crate::runtime::host::AnyHost;

/// Both sets have the bits that the program gives its branches.
#[derive(Default)]
pub(super) struct Branches {
    pub(super) asleep: u32,
    /// While the think is recorded: those that could sleep.
    pub(super) recorded: Cell<Option<u32>>,
}

impl<H: AnyHost> Think<'_, H> {
    /// What `test` gives for the pending branch `id`, unless that sleeps.
    #[inline(always)]
    pub(crate) fn unless_asleep(
        &self,
        id: NodeId,
        scope: &Scope<'_>,
        test: impl FnOnce() -> Option<Tested>,
    ) -> Option<Tested> {
        let bit = || self.eval.program.branch_bits.of(id);
        if self.branches.asleep != 0 && self.branches.asleep & bit() != 0 && self.is_as_it_slept() {
            return None;
        }
        // A local may change without notice.
        let recorded = self.branches.recorded.get().filter(|_| scope.layer.is_none());
        let was_recording = recorded.map(|_| self.eval.is_recording.replace(true));
        let tested = test();
        if let Some((recorded, was_recording)) = recorded.zip(was_recording) {
            if self.eval.is_recording() && tested.is_none() {
                self.branches.recorded.set(Some(recorded | bit()));
            }
            self.eval.is_recording.set(was_recording && self.eval.is_recording());
        }
        tested
    }

    /// Whether the think has so far done nothing that a sleeping branch could tell.
    #[inline(never)]
    pub(super) fn is_as_it_slept(&self) -> bool {
        let allows = |(offset, old, new)| self.agent_state.sleep.allows(offset, old, new);
        !self.has_changed
            && self.eval.own_jobs.is_none()
            && self.eval.own_variables.writes().all(allows)
    }
}
