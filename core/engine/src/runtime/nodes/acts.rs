//! `Acts`: a goal, then the acts that make it possible. It is a `Prioritized` that succeeds with
//! its goal, and bars a failed act until something has changed.

use crate::expression::Scope;
use crate::runtime::verdict::Tested;
use crate::runtime::{Status, Think, Verdict};
use crate::{Host, NodeId};

impl<H: Host> Think<'_, H> {
    pub(in crate::runtime) fn test_acts(&self, children: &[NodeId], scope: &Scope<'_>) -> Tested {
        let mut tests = children.iter().map(|child| self.test(*child, scope));
        let goal = tests.next().filter(|goal| goal.verdict != Verdict::Blocked);
        goal.or_else(|| tests.find(|act| act.is_ready())).unwrap_or(Tested::BLOCKED)
    }

    pub(in crate::runtime) fn update_acts(&mut self, id: NodeId, scope: &Scope<'_>) -> Status {
        // An empty list is Blocked, so there is a goal.
        let goal = self.node(id).children[0];
        let is_met = |think: &Self| think.test(goal, scope).verdict == Verdict::Done;
        if self
            .active_child(id)
            .is_some_and(|act| act != goal && is_met(self) && !self.is_protected(act, scope))
        {
            return self.finish(Status::Success, || "its goal is met");
        }
        self.counting_starts(|think, starts| {
            if think.let_a_rival_in(id, starts, scope) {
                think.forget_rests(id);
            }
            loop {
                let Some(act) = think.active_child(id) else {
                    if is_met(think) {
                        return Status::Success;
                    }
                    match think.choose(id, scope) {
                        Some((act, tested)) if think.is_first_start(act, starts) => {
                            think.start(act, tested, scope)
                        }
                        Some(_) => return Status::Running,
                        None => return think.finish(Status::Failure, || "no act can start"),
                    }
                    continue;
                };
                match think.update(act, scope) {
                    Status::Running => return Status::Running,
                    Status::Success if act == goal => return Status::Success,
                    Status::Success => think.forget_rests(id),
                    Status::Failure => think.rest_if_ready(act, i64::MAX, scope),
                }
            }
        })
    }
}
