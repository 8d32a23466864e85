//! Passes over pending branches by the program's guards.

use super::agent_think::Think;
use crate::program::NodeId;
use crate::runtime::eval::Scope;
use crate::runtime::host::AnyHost;
use crate::runtime::state::Tested;

impl<H: AnyHost> Think<'_, H> {
    /// False only if a test would not give Ready. Whoever follows a think needs every test done.
    #[inline(always)]
    pub(crate) fn may_be_ready(&self, id: NodeId, scope: &Scope<'_>) -> bool {
        self.is_plain && (self.is_observed() || self.eval.follows_margins())
            || self.passes_guard(id, scope)
    }

    #[inline(always)]
    fn passes_guard(&self, id: NodeId, scope: &Scope<'_>) -> bool {
        match self.eval.program.guards.of(id) {
            Some(guard) => self.eval.passes(guard, scope.args),
            None => true,
        }
    }

    /// The test of a node that [may be ready](Self::may_be_ready), if it is.
    #[inline]
    pub(crate) fn ready(&self, id: NodeId, scope: &Scope<'_>) -> Option<Tested> {
        // Unwatched, it would not have been tested, so nothing in it keeps the agent awake.
        let tested = match self.is_observed() && !self.passes_guard(id, scope) {
            true => self.eval.unrecorded(|| self.test(id, scope)),
            false => self.test(id, scope),
        };
        Some(tested).filter(|tested| tested.is_ready())
    }
}
