//! `Acts`: a goal, then the acts that make it possible. It is a `Prioritized` that succeeds with
//! its goal, and bars a failed act until something has changed.

use super::prioritized;
use crate::program::{Acts, Node, NodeId};
use crate::runtime::eval::Scope;
use crate::runtime::state::{Status, Verdict};
use crate::runtime::think::{Host, Run, Sibling, Tested, Think};

impl Run for Acts {
    type State = ();

    fn test<H: Host>(&self, think: &Think<'_, H>, id: NodeId, scope: &Scope<'_>) -> Tested {
        let mut tests = think.node(id).children.iter().map(|child| think.test(*child, scope));
        let goal = tests.next().filter(|goal| goal.verdict != Verdict::Blocked);
        goal.or_else(|| tests.find(|act| act.is_ready())).unwrap_or(Tested::BLOCKED)
    }

    fn update<H: Host>(&self, think: &mut Think<'_, H>, id: NodeId, scope: &Scope<'_>) -> Status {
        // An empty list is Blocked, so there is a goal.
        let goal = think.node(id).children[0];
        let is_met = |think: &Think<'_, H>| think.test(goal, scope).verdict == Verdict::Done;
        if think
            .active_child(id)
            .is_some_and(|act| act != goal && is_met(think) && !think.is_protected(act, scope))
        {
            return think.finish(Status::Success, || "its goal is met");
        }
        think.counting_starts(|think, starts| {
            if think.let_a_rival_in(id, starts, scope) {
                think.forget_notes_below(id);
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
                    Status::Success => think.forget_notes_below(id),
                    Status::Failure => think.rest_if_ready(act, i64::MAX, scope),
                }
            }
        })
    }

    fn fits(&self, _: Self::State, node: &Node) -> bool {
        !node.children.is_empty()
    }

    fn why_passed_over(&self, active: Option<Sibling<'_>>) -> Option<String> {
        active.map(prioritized::why_passed_over)
    }
}
