//! Passes over pending branches by the program's guards.

use super::agent_think::Think;
use super::any_host::AnyHost;
use crate::program::{NodeId, Readings};

impl<H: AnyHost> Readings for Think<'_, H> {
    #[inline]
    fn word(&self, offset: usize) -> u64 {
        self.eval.own_variables.word(offset)
    }

    #[inline]
    fn has_events(&self) -> bool {
        !self.me.inbox.is_empty()
    }

    #[inline]
    fn has_jobs(&self) -> bool {
        !self.eval.own_jobs().jobs.is_empty()
    }
}

impl<H: AnyHost> Think<'_, H> {
    /// False only if a test would not give Ready. Whoever follows a think needs every test done.
    #[inline]
    pub(crate) fn may_be_ready(&self, id: NodeId) -> bool {
        self.eval.is_recording()
            || self.observer.is_some()
            || self.eval.follows_margins()
            || self.eval.program.guards.may_be_ready(id, self)
    }
}
