//! Can it start? Testing a pending node changes nothing.

use super::Think;
use crate::expression::Scope;
use crate::program::Kind;
use crate::{Host, NodeId, ObjectId};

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

/// What decided a test, or kept a Ready node from starting.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Reason {
    /// Nothing stands in its way.
    Free,
    /// The verdict is that of the nodes below it.
    Children,
    /// The argument or input at this position is `none`.
    Argument(usize),
    /// No `when` entry holds.
    When,
    /// The `until` entry at this position holds.
    Until(usize),
    /// The `while` entry at this position does not hold.
    While(usize),
    /// The target of its range is `none`.
    NoTarget,
    /// The target of its range is this far away.
    Range {
        /// To the target.
        distance: f64,
        /// The range's `start`.
        start: f64,
    },
    /// It is cooling down for so many seconds more.
    Cooldown(f64),
    /// The condition of a `Check`.
    Condition,
    /// The host says that it cannot start.
    Host,
    /// The job list is empty.
    NoJobs,
    /// No offer for the need is open to this agent.
    NoOffer,
    /// The giver in the leg at this position has too few.
    Shortage(usize),
    /// It failed a moment ago and rests, or under `Acts` is barred.
    Resting,
    /// It is Ready, but its active sibling cannot be interrupted.
    Protected,
}

/// One test that an agent made.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Test {
    /// What was tested.
    pub node: NodeId,
    /// The result.
    pub verdict: Verdict,
    /// Why.
    pub reason: Reason,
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
    pub(super) fn test(&self, id: NodeId, outer: &Scope<'_>) -> Tested {
        let node = self.node(id);
        let scope = &Scope { salt: node.salt, ..*outer };
        let children = &node.children[..];
        let (tested, reason) = match &node.kind {
            Kind::Behavior(behavior) => self.test_behavior(id, behavior, scope),
            Kind::Code(code) => self.test_code(code, scope),
            Kind::Check(condition) if self.eval.holds(condition, scope) => {
                (Tested::DONE, Reason::Condition)
            }
            Kind::Check(_) => (Tested::BLOCKED, Reason::Condition),
            Kind::Do(_) | Kind::Wait(_) | Kind::Idle => (Tested::READY, Reason::Free),
            Kind::Sequential => {
                (self.test_in_order(children, Tested::DONE, scope), Reason::Children)
            }
            Kind::Selector => {
                (self.test_in_order(children, Tested::BLOCKED, scope), Reason::Children)
            }
            Kind::Prioritized => (self.test_choice(children, scope), Reason::Children),
            Kind::Random => (
                Tested { is_critical: false, ..self.test_choice(children, scope) },
                Reason::Children,
            ),
            Kind::Jobs { .. } => self.test_jobs(),
            Kind::Satisfy(satisfy) => self.test_satisfy(id, satisfy, scope),
            Kind::Transfer(legs) => self.test_transfer(legs, scope),
            Kind::Acts => (self.test_acts(children, scope), Reason::Children),
            Kind::Repeat { .. } | Kind::States(_) => {
                (self.test(children[0], scope), Reason::Children)
            }
        };
        self.observe(id, tested.verdict, reason);
        tested
    }

    pub(super) fn observe(&self, node: NodeId, verdict: Verdict, reason: Reason) {
        if let Some(observer) = &self.observer {
            observer.borrow_mut().push(Test { node, verdict, reason });
        }
    }

    /// Whether a Ready `rival` may take the place of the `active` node.
    pub(super) fn may_interrupt(
        &self,
        rival: NodeId,
        tested: Tested,
        active: NodeId,
        scope: &Scope<'_>,
    ) -> bool {
        let allowed = tested.is_critical || !self.is_protected(active, scope);
        if !allowed {
            self.observe(rival, tested.verdict, Reason::Protected);
        }
        allowed
    }

    pub(super) fn is_protected(&self, id: NodeId, outer: &Scope<'_>) -> bool {
        let below = |scope: &Scope<'_>| {
            self.active_child(id).is_some_and(|child| self.is_protected(child, scope))
        };
        let Kind::Behavior(behavior) = &self.node(id).kind else {
            // A transfer is under way for one think, and its behavior must learn how it went.
            return matches!(self.node(id).kind, Kind::Transfer(_)) || below(outer);
        };
        let args = self.saved_arguments(id, behavior);
        let scope = &self.active_scope(id, behavior, &args, outer);
        let can_interrupt = behavior.rules.can_interrupt.as_ref();
        can_interrupt.is_some_and(|term| !self.eval.holds(term, scope)) || below(scope)
    }
}
