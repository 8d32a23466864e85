//! Can it start? Testing a pending node changes nothing.

use super::{MomentKind, Profiler, Think};
use crate::expression::{Args, Scope};
use crate::program::Kind;
use crate::{Host, NodeId, ObjectId, Why};

/// The result of testing a pending node.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// It can start.
    Ready,
    /// There is nothing left for it to do.
    Done,
    /// It cannot start.
    Blocked,
}

/// A verdict with what a start needs of it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Tested {
    pub(super) verdict: Verdict,
    pub(super) is_critical: bool,
    /// Of a Ready behavior.
    pub(super) stimulus: Option<ObjectId>,
}

impl Tested {
    pub(super) const READY: Self =
        Self { verdict: Verdict::Ready, is_critical: false, stimulus: None };
    pub(super) const DONE: Self = Self { verdict: Verdict::Done, ..Self::READY };
    pub(super) const BLOCKED: Self = Self { verdict: Verdict::Blocked, ..Self::READY };

    pub(super) fn is_ready(self) -> bool {
        self.verdict == Verdict::Ready
    }
}

impl<H: Host> Think<'_, H> {
    #[inline]
    pub(super) fn test(&self, id: NodeId, outer: &Scope<'_>) -> Tested {
        match self.eval.profiler {
            None => self.test_by_kind(id, outer),
            Some(profiler) => Profiler::node(profiler, id, || self.test_by_kind(id, outer)),
        }
    }

    fn test_by_kind(&self, id: NodeId, outer: &Scope<'_>) -> Tested {
        let node = self.node(id);
        let scope = &Scope { salt: node.salt, ..*outer };
        let children = &node.children[..];
        let tested = match &node.kind {
            Kind::Behavior(behavior) => self.test_behavior(id, behavior, scope),
            Kind::Code(code) => self.test_code(code, scope),
            Kind::Check(condition) => {
                self.because_of(condition, scope);
                if self.eval.holds(condition, scope) { Tested::DONE } else { Tested::BLOCKED }
            }
            Kind::Do(_) | Kind::Wait(_) | Kind::Idle => Tested::READY,
            Kind::Sequential => self.test_in_order(children, Tested::DONE, scope),
            Kind::Selector => self.test_in_order(children, Tested::BLOCKED, scope),
            Kind::Prioritized => self.test_choice(children, scope),
            Kind::Random => Tested { is_critical: false, ..self.test_choice(children, scope) },
            Kind::Jobs { .. } => self.test_jobs(),
            Kind::Satisfy(satisfy) => self.test_satisfy(id, satisfy, scope),
            Kind::Transfer(legs) => self.test_transfer(legs, scope),
            Kind::Acts => self.test_acts(children, scope),
            Kind::Repeat { .. } | Kind::States(_) => self.test(children[0], scope),
        };
        let why =
            || self.take_cause().unwrap_or_else(|| self.verdict_from_below(id, tested.verdict));
        self.observe(id, MomentKind::Tested(tested.verdict), why);
        tested
    }

    /// Gives `tested`, and to an observer the reason for it.
    #[inline]
    pub(super) fn verdict<W: Into<Why>>(&self, tested: Tested, why: impl FnOnce() -> W) -> Tested {
        self.because(why);
        tested
    }

    /// Whether a Ready `rival` may take the place of the `active` node.
    pub(super) fn may_interrupt(
        &self,
        rival: NodeId,
        tested: Tested,
        active: NodeId,
        scope: &Scope<'_>,
    ) -> bool {
        let protector = if tested.is_critical { None } else { self.protector(active, scope) };
        if let Some(protector) = protector {
            let text = || format!("ready, but {} cannot be interrupted", self.label(protector));
            self.observe(rival, MomentKind::Held, || Why::with_parts(text(), self.take_cause()));
        }
        protector.is_none()
    }

    pub(super) fn is_protected(&self, id: NodeId, scope: &Scope<'_>) -> bool {
        self.protector(id, scope).inspect(|_| drop(self.take_cause())).is_some()
    }

    /// The first node on the active chain from `id` down that cannot be interrupted.
    fn protector(&self, id: NodeId, outer: &Scope<'_>) -> Option<NodeId> {
        let below = |scope: &Scope<'_>| self.protector(self.active_child(id)?, scope);
        match &self.node(id).kind {
            // It is under way for one think, and its behavior must learn how it went.
            Kind::Transfer(_) => Some(id),
            Kind::Behavior(behavior) => {
                let buffer = &mut Args::new();
                let args = self.saved_arguments(id, behavior, buffer);
                let scope = &self.active_scope(id, behavior, args, outer);
                let Some(rule) = behavior
                    .rules
                    .can_interrupt
                    .as_ref()
                    .filter(|term| !self.eval.holds(term, scope))
                else {
                    return below(scope);
                };
                self.because(|| self.eval.explain(rule, scope).after("can_interrupt: "));
                Some(id)
            }
            _ => below(outer),
        }
    }
}
