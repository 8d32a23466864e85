//! Can it start? Testing a pending node changes nothing.

use super::agent_think::Think;
use super::run::{Run, in_own_scope};
use crate::base::Why;
use crate::program::{Kind, Node, NodeId, each_kind};
use crate::runtime::eval::Scope;
use crate::runtime::host::AnyHost;
use crate::runtime::state::{MomentKind, Profiler, Tested};

impl<H: AnyHost> Think<'_, H> {
    #[inline(always)]
    pub(crate) fn test(&self, id: NodeId, outer: &Scope<'_>) -> Tested {
        if self.is_plain { self.test_plainly(id, outer) } else { self.test_by_kind(id, outer) }
    }

    #[inline(never)]
    fn test_plainly(&self, id: NodeId, outer: &Scope<'_>) -> Tested {
        let test = || {
            let tested = self.test_by_kind(id, outer);
            let why = || {
                self.take_cause().unwrap_or_else(|| self.verdict_from_below(id, tested.verdict()))
            };
            self.observe(id, MomentKind::Tested(tested.verdict()), why);
            tested
        };
        self.eval.profiler.map_or_else(test, |profiler| Profiler::node(profiler, id, test))
    }

    #[inline(never)]
    fn test_by_kind(&self, id: NodeId, outer: &Scope<'_>) -> Tested {
        if self.kept_tests.next_node() == Some(id)
            && let Some(tested) = self.kept_tests.next(outer.key())
        {
            return tested;
        }
        let node = self.node(id);
        each_kind!(&node.kind, kind => self.test_as(id, outer, node, kind))
    }

    /// With a function for each kind, the simple ones do not pay for the stack frames of the others.
    #[inline(never)]
    fn test_as(&self, id: NodeId, outer: &Scope<'_>, node: &Node, kind: &impl Run) -> Tested {
        let tested = in_own_scope(kind, node, outer, |scope| kind.test(self, id, scope));
        // A leaf is as quickly tested again, and whoever follows a think needs every test done.
        match tested.is_ready() && !node.children.is_empty() && !self.is_plain {
            true => self.keep_test(id, outer, tested),
            false => tested,
        }
    }

    #[inline(never)]
    fn keep_test(&self, id: NodeId, outer: &Scope<'_>, tested: Tested) -> Tested {
        self.kept_tests.keep(id, outer.key(), tested)
    }

    /// Gives `tested`, and to an observer the reason for it.
    #[inline]
    pub(crate) fn verdict<W: Into<Why>>(&self, tested: Tested, why: impl FnOnce() -> W) -> Tested {
        self.because(why);
        tested
    }

    /// Whether a Ready `rival` may take the place of the `active` node.
    pub(crate) fn may_interrupt(
        &self,
        rival: NodeId,
        tested: Tested,
        active: NodeId,
        scope: &Scope<'_>,
    ) -> bool {
        let protector = if tested.is_critical() { None } else { self.protector(active, scope) };
        if let Some(protector) = protector {
            let text = || format!("ready, but {} cannot be interrupted", self.label(protector));
            self.observe(rival, MomentKind::Held, || Why::with_parts(text(), self.take_cause()));
        }
        protector.is_none()
    }

    pub(crate) fn is_protected(&self, id: NodeId, scope: &Scope<'_>) -> bool {
        self.protector(id, scope).inspect(|_| drop(self.take_cause())).is_some()
    }

    /// The first node on the active chain from `id` down that cannot be interrupted.
    pub(crate) fn protector(&self, id: NodeId, outer: &Scope<'_>) -> Option<NodeId> {
        each_kind!(&self.node(id).kind, kind => kind.protector(self, id, outer))
    }
}
