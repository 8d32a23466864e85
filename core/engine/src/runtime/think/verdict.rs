//! Can it start? Testing a pending node changes nothing.

use super::agent_think::Think;
use super::run::{Run, in_own_scope};
use crate::base::{ObjectId, Why};
use crate::program::{Kind, Node, NodeId, each_kind};
use crate::runtime::eval::Scope;
use crate::runtime::host::AnyHost;
use crate::runtime::state::{MomentKind, Profiler, Verdict};

/// A verdict with what a start needs of it. As two plain words, it is passed in registers.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Tested {
    /// Of a Ready behavior.
    pub(crate) stimulus: Option<ObjectId>,
    /// The flags below, and above them the message.
    bits: u32,
}

const IS_READY: u32 = 1;
const IS_DONE: u32 = 2;
const IS_CRITICAL: u32 = 4;

impl Tested {
    pub(crate) const BLOCKED: Self = Self { stimulus: None, bits: 0 };
    pub(crate) const READY: Self = Self { stimulus: None, bits: IS_READY };
    pub(crate) const DONE: Self = Self { stimulus: None, bits: IS_DONE };

    #[inline]
    pub(crate) fn is_ready(self) -> bool {
        self.bits & IS_READY != 0
    }

    #[inline]
    pub(crate) fn verdict(self) -> Verdict {
        match self.bits & (IS_READY | IS_DONE) {
            IS_READY => Verdict::Ready,
            IS_DONE => Verdict::Done,
            _ => Verdict::Blocked,
        }
    }

    #[inline]
    pub(crate) fn is_critical(self) -> bool {
        self.bits & IS_CRITICAL != 0
    }

    /// Of a behavior that `takes`: the position in the inbox.
    #[inline]
    pub(crate) fn message(self) -> u16 {
        (self.bits >> u16::BITS) as u16
    }

    #[inline]
    pub(crate) fn with_critical(self, is_critical: bool) -> Self {
        Self { bits: self.bits & !IS_CRITICAL | if is_critical { IS_CRITICAL } else { 0 }, ..self }
    }

    #[inline]
    pub(crate) fn with_message(self, position: u16) -> Self {
        Self { bits: u32::from(self.bits as u16) | u32::from(position) << u16::BITS, ..self }
    }

    #[inline]
    pub(crate) fn with_stimulus(self, stimulus: Option<ObjectId>) -> Self {
        Self { stimulus, ..self }
    }
}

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
        let node = self.node(id);
        each_kind!(&node.kind, kind => self.test_as(id, outer, node, kind))
    }

    /// With a function for each kind, the simple ones do not pay for the stack frames of the others.
    #[inline(never)]
    fn test_as(&self, id: NodeId, outer: &Scope<'_>, node: &Node, kind: &impl Run) -> Tested {
        in_own_scope(kind, node, outer, |scope| kind.test(self, id, scope))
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
