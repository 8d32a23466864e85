//! Pending branches that sleep while their agent is awake, as it is for a code behavior or a question to
//! the game. One that could not start is not tested again until something that was read has changed.

use std::cell::{Cell, RefCell};

use super::agent_think::Think;
use super::verdict::Tested;
use crate::program::NodeId;
use crate::runtime::eval::Scope;
use crate::runtime::host::AnyHost;
use crate::runtime::sleep::Reads;

/// Both sets have the bits that the program gives its branches.
#[derive(Default)]
pub(super) struct Branches {
    asleep: u32,
    /// While the think is recorded: those that could sleep.
    recorded: Cell<Option<u32>>,
    /// Theirs alone, so that nothing else wakes them.
    reads: RefCell<Reads>,
}

impl<H: AnyHost> Think<'_, H> {
    /// As [`ready`](Self::ready), without a test while the branch sleeps.
    #[inline(always)]
    pub(crate) fn ready_unless_asleep(&self, id: NodeId, scope: &Scope<'_>) -> Option<Tested> {
        let is_asleep = self.branches.asleep != 0
            && self.branches.asleep & self.eval.program.branch_bits.of(id) != 0;
        match self.branches.recorded.get() {
            _ if is_asleep && self.is_as_it_slept() => None,
            // A local may change without notice.
            Some(recorded) if scope.layer.is_none() => self.record_branch(id, recorded, scope),
            _ => self.ready(id, scope),
        }
    }

    #[inline(never)]
    fn record_branch(&self, id: NodeId, recorded: u32, scope: &Scope<'_>) -> Option<Tested> {
        let was_recording = self.eval.is_recording.replace(true);
        let (tested, is_recorded) = (self.ready(id, scope), self.eval.is_recording());
        let bit = self.eval.program.branch_bits.of(id);
        if let Some(reads) = self.eval.reads.filter(|_| is_recorded && tested.is_none() && bit != 0)
        {
            reads.swap(&self.branches.reads);
            let warnings = self.eval.exchange_warnings((None, None));
            self.ready(id, scope);
            self.eval.exchange_warnings(warnings);
            reads.swap(&self.branches.reads);
            self.branches.recorded.set(Some(recorded | bit));
        }
        self.eval.is_recording.set(was_recording && is_recorded);
        tested
    }

    /// Does a think that is recorded, and gives the branches that could sleep. It leaves their reads
    /// in `before`.
    pub(super) fn run_recording_branches(&mut self, root: NodeId) -> u32 {
        let is_wanted = self.me.inbox.is_empty() && !self.is_plain;
        self.before.branch_reads.begin(self.eval.own_variables.layout.words, false);
        std::mem::swap(self.branches.reads.get_mut(), &mut self.before.branch_reads);
        self.branches.recorded.set(is_wanted.then_some(0));
        self.run_alone(root, &self.eval.outermost(0));
        std::mem::swap(self.branches.reads.get_mut(), &mut self.before.branch_reads);
        self.branches.recorded.take().unwrap_or(0)
    }

    /// Does a think in which those branches sleep.
    pub(super) fn run_beside(&mut self, asleep: u32, root: NodeId) {
        self.branches.asleep = asleep;
        self.run_alone(root, &self.eval.outermost(0));
        self.branches.asleep = 0;
        if !self.is_as_it_slept() {
            self.agent_state.sleep.end();
        }
    }

    /// Whether the think has so far done nothing that a sleeping branch could tell.
    #[inline(never)]
    fn is_as_it_slept(&self) -> bool {
        let allows = |(offset, old, new)| self.agent_state.sleep.allows(offset, old, new);
        !self.has_changed
            && self.eval.own_jobs.is_none()
            && self.eval.own_variables.writes().all(allows)
    }
}
