//! `Acts`: a goal, then the acts that make it possible. It is a `Prioritized` that succeeds with
//! its goal, and bars a failed act until something has changed.

use super::prioritized;
use crate::program::{Acts, Kind, Node, NodeId, Rules};
use crate::runtime::eval::{Args, Scope};
use crate::runtime::host::AnyHost;
use crate::runtime::state::{Need, Status, Tested, Verdict};
use crate::runtime::think::{Run, Sibling, Think};

impl Run for Acts {
    type State = ();

    fn test<H: AnyHost>(&self, think: &Think<'_, H>, id: NodeId, scope: &Scope<'_>) -> Tested {
        let mut tests = think.node(id).children.iter().map(|child| think.test(*child, scope));
        let goal = tests.next().filter(|goal| goal.verdict() != Verdict::Blocked);
        goal.or_else(|| tests.find(|act| act.is_ready())).unwrap_or(Tested::BLOCKED)
    }

    fn update<H: AnyHost>(
        &self,
        think: &mut Think<'_, H>,
        id: NodeId,
        scope: &Scope<'_>,
    ) -> Status {
        if cfg!(feature = "tooling") && think.is_observed() {
            think.observe_acts(id, scope);
        }
        // An empty list is Blocked, so there is a goal.
        let goal = think.node(id).children[0];
        let is_met = |think: &Think<'_, H>| think.test(goal, scope).verdict() == Verdict::Done;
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

impl<H: AnyHost> Think<'_, H> {
    /// A test stops at the first obstacle, and the designer is to see every need of every act.
    #[cold]
    #[inline(never)]
    fn observe_acts(&self, id: NodeId, outer: &Scope<'_>) {
        for &act in &self.node(id).children {
            let Kind::Behavior(behavior) = &self.node(act).kind else { continue };
            let (rules, buffer) = (&*behavior.rules, &mut Args::new());
            let outer = &Scope { salt: self.node(act).salt, ..*outer };
            let needs = if self.is_active(act) {
                let scope = behavior.scope_below(self, act, outer, buffer);
                let layer = rules.data.as_ref().map(|_| self.saved_layer(act, &scope));
                Some(self.needs(rules, &layer.as_ref().map_or(scope, |it| scope.with(it))))
            } else {
                let when =
                    self.when_scope(behavior, self.arguments(behavior, outer, buffer), outer);
                self.as_if_starting(rules, &when, |scope| self.needs(rules, scope))
            };
            needs.into_iter().for_each(|needs| self.observe_needs(act, needs));
        }
    }

    fn needs(&self, rules: &Rules, scope: &Scope<'_>) -> Vec<Need> {
        let need = |term| Need {
            condition: self.eval.spell(term),
            is_met: self.eval.holds(term, scope),
            why: self.eval.explain(term, scope),
        };
        rules.while_.iter().map(need).collect()
    }
}
