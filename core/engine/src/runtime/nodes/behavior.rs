//! `Behavior`: conditions and actions round a `run`, with non-blocking children beside it.

use crate::expression::{Args, Scope};
use crate::program::{Behavior, RangeTest, Rules};
use crate::runtime::mind::{Hold, Timer};
use crate::runtime::verdict::Tested;
use crate::runtime::{Change, Ending, Reason, Status, Think};
use crate::{Host, NodeId, Value};

impl<H: Host> Think<'_, H> {
    /// The arguments as the caller's `scope` gives them now.
    pub(in crate::runtime) fn arguments(&self, behavior: &Behavior, scope: &Scope<'_>) -> Args {
        let parameters = behavior.parameters().iter();
        parameters
            .map(|parameter| self.eval.value(&parameter.term, scope).conform(parameter.ty))
            .collect()
    }

    pub(in crate::runtime) fn saved_arguments(&self, id: NodeId, behavior: &Behavior) -> Args {
        let start = self.node(id).room.local as usize;
        Args::from_slice(&self.mind.locals[start..][..behavior.parameters().len()])
    }

    pub(in crate::runtime) fn active_scope<'s>(
        &self,
        id: NodeId,
        behavior: &Behavior,
        args: &'s Args,
        outer: &Scope<'s>,
    ) -> Scope<'s> {
        let (frame, salt) = (self.frame(id), self.node(id).salt);
        Scope {
            stimulus: frame.stimulus,
            since: frame.since,
            salt,
            ..self.when_scope(behavior, args, outer)
        }
    }

    /// `when` sees the enclosing behavior, if there is one in the same file.
    pub(super) fn when_scope<'s>(
        &self,
        behavior: &Behavior,
        args: &'s Args,
        outer: &Scope<'s>,
    ) -> Scope<'s> {
        if behavior.call.is_some() {
            Scope { args, ..self.eval.outermost(outer.salt) }
        } else {
            *outer
        }
    }

    pub(in crate::runtime) fn test_behavior(
        &self,
        id: NodeId,
        behavior: &Behavior,
        outer: &Scope<'_>,
    ) -> (Tested, Reason) {
        let (rules, args) = (&*behavior.rules, self.arguments(behavior, outer));
        if let Some(position) = args.iter().position(|argument| *argument == Value::None) {
            return (Tested::BLOCKED, Reason::Argument(position));
        }
        let mut scope = self.when_scope(behavior, &args, outer);
        if !rules.when.is_empty() {
            let Some(cause) = self.eval.first_that_holds(&rules.when, &scope) else {
                return (Tested::BLOCKED, Reason::When);
            };
            scope.stimulus = cause.object().or(scope.stimulus);
        }
        scope.since = self.clock().now;
        if let Some(obstacle) = self.obstacle(id, rules, &scope) {
            return obstacle;
        }
        let run = self.test(self.node(id).children[0], &scope);
        let is_critical = rules.critical || run.is_critical;
        let reason = if run.is_ready() { Reason::Free } else { Reason::Children };
        (Tested { verdict: run.verdict, is_critical, stimulus: scope.stimulus }, reason)
    }

    fn obstacle(&self, id: NodeId, rules: &Rules, scope: &Scope<'_>) -> Option<(Tested, Reason)> {
        if let Some(position) = rules.until.iter().position(|term| self.eval.holds(term, scope)) {
            return Some((Tested::DONE, Reason::Until(position)));
        }
        if let Some(position) = rules.while_.iter().position(|term| !self.eval.holds(term, scope)) {
            return Some((Tested::BLOCKED, Reason::While(position)));
        }
        if let Some(range) = &rules.range {
            let Some(distance) = self.range_distance(range, scope) else {
                return Some((Tested::BLOCKED, Reason::NoTarget));
            };
            let start = self.eval.number(&range.start, scope);
            match range.is_within {
                true if distance > start => {
                    return Some((Tested::BLOCKED, Reason::Range { distance, start }));
                }
                false if distance <= start => {
                    return Some((Tested::DONE, Reason::Range { distance, start }));
                }
                _ => {}
            }
        }
        let cooldown = self.mind.timer(id, Hold::Cooldown)?;
        Some((Tested::BLOCKED, Reason::Cooldown(-self.clock().seconds_since(cooldown.until))))
    }

    fn range_distance(&self, range: &RangeTest, scope: &Scope<'_>) -> Option<f64> {
        self.eval.distance_to(self.eval.value(&range.target, scope))
    }

    pub(in crate::runtime) fn start_behavior(
        &mut self,
        id: NodeId,
        behavior: &Behavior,
        outer: &Scope<'_>,
    ) {
        if behavior.rules.name.is_some() {
            self.trace(id, Change::Activate);
        }
        let args = self.saved_arguments(id, behavior);
        let scope = &self.active_scope(id, behavior, &args, outer);
        self.perform(id, &behavior.rules.on_activate, scope);
    }

    pub(in crate::runtime) fn update_behavior(
        &mut self,
        id: NodeId,
        behavior: &Behavior,
        outer: &Scope<'_>,
    ) -> Status {
        let args = self.saved_arguments(id, behavior);
        let scope = &self.active_scope(id, behavior, &args, outer);
        if let Some(status) = self.own_ending(&behavior.rules, &args, scope) {
            return status;
        }
        self.perform(id, &behavior.rules.on_update, scope);
        let children = &self.node(id).children;
        let status = self.run(children[0], scope);
        if status == Status::Running {
            children[1..].iter().for_each(|child| self.run_alone(*child, scope));
        }
        status
    }

    fn own_ending(&self, rules: &Rules, args: &[Value], scope: &Scope<'_>) -> Option<Status> {
        if rules.until.iter().any(|term| self.eval.holds(term, scope)) {
            return Some(Status::Success);
        }
        let lost_argument =
            args.iter().any(|argument| self.eval.shared.living(*argument) == Value::None);
        if lost_argument || !rules.while_.iter().all(|term| self.eval.holds(term, scope)) {
            return Some(Status::Failure);
        }
        if let Some(range) = &rules.range {
            let stop = self.eval.number(&range.stop, scope);
            match (self.range_distance(range, scope), range.is_within) {
                (None, _) => return Some(Status::Failure),
                (Some(distance), true) if distance > stop => return Some(Status::Failure),
                (Some(distance), false) if distance <= stop => return Some(Status::Success),
                _ => {}
            }
        }
        let (clock, timeout) = (self.clock(), self.eval.amount(rules.timeout.as_ref()?, scope));
        (clock.now >= clock.deadline(scope.since, timeout)).then_some(Status::Failure)
    }

    pub(in crate::runtime) fn end_behavior(
        &mut self,
        id: NodeId,
        behavior: &Behavior,
        ending: Ending,
        outer: &Scope<'_>,
    ) {
        let (rules, args) = (&*behavior.rules, self.saved_arguments(id, behavior));
        let scope = &self.active_scope(id, behavior, &args, outer);
        self.node(id).children.iter().for_each(|child| self.interrupt_if_active(*child, scope));
        self.perform(id, &rules.on_deactivate, scope);
        if let Some(cooldown) = &rules.cooldown {
            let clock = self.clock();
            let until = clock.deadline(clock.now, self.eval.amount(cooldown, scope));
            if until > clock.now {
                self.mind.timers.push(Timer { node: id, hold: Hold::Cooldown, until });
            }
        }
        if rules.name.is_some() {
            self.trace(id, Change::End(ending));
        }
    }
}
