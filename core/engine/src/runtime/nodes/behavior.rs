//! `Behavior`: conditions and actions round a `run`, with non-blocking children beside it.

use crate::expression::{Args, Scope, Term};
use crate::program::{Behavior, RangeTest, Rules};
use crate::runtime::mind::{Hold, Timer};
use crate::runtime::verdict::Tested;
use crate::runtime::{Status, Think};
use crate::why::rounded;
use crate::{Host, NodeId, Value, Why};

impl<H: Host> Think<'_, H> {
    /// The arguments as the caller's `scope` gives them now.
    #[inline(always)]
    pub(in crate::runtime) fn arguments<'b>(
        &self,
        behavior: &Behavior,
        scope: &Scope<'_>,
        buffer: &'b mut Args,
    ) -> &'b [Value] {
        for parameter in behavior.parameters() {
            buffer.push(self.eval.value(&parameter.term, scope).conform(parameter.ty));
        }
        buffer
    }

    #[inline(always)]
    pub(in crate::runtime) fn saved_arguments<'b>(
        &self,
        id: NodeId,
        behavior: &Behavior,
        buffer: &'b mut Args,
    ) -> &'b [Value] {
        let start = self.node(id).room.local as usize;
        (0..behavior.parameters().len()).for_each(|at| buffer.push(self.mind.locals[start + at]));
        buffer
    }

    pub(in crate::runtime) fn active_scope<'s>(
        &self,
        id: NodeId,
        behavior: &Behavior,
        args: &'s [Value],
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
        args: &'s [Value],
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
    ) -> Tested {
        let (rules, buffer) = (&*behavior.rules, &mut Args::new());
        let args = self.arguments(behavior, outer, buffer);
        if let Some(position) = behavior.first_missing(args, |argument| argument) {
            let why = || {
                self.eval
                    .explain(&behavior.parameters()[position].term, outer)
                    .after(format_args!("{} is missing: ", self.argument_name(behavior, position)))
            };
            return self.verdict(Tested::BLOCKED, why);
        }
        let when = self.when_scope(behavior, args, outer);
        let mut scope = Scope { since: self.clock().now, ..when };
        if !rules.when.is_empty() {
            let Some(cause) = self.eval.first_that_holds(&rules.when, &when) else {
                return self.verdict(Tested::BLOCKED, || self.none_holds(&rules.when, &when));
            };
            scope.stimulus = cause.object().or(when.stimulus);
        }
        if let Some(obstacle) = self.obstacle(id, rules, &scope) {
            return obstacle;
        }
        let run = self.test(self.node(id).children[0], &scope);
        if run.is_ready() && !rules.when.is_empty() {
            let held = || rules.when.iter().find(|term| self.eval.holds(term, &when));
            self.because(|| held().map(|term| self.eval.explain(term, &when)).unwrap_or_default());
        }
        Tested {
            verdict: run.verdict,
            is_critical: rules.critical || run.is_critical,
            stimulus: scope.stimulus,
        }
    }

    fn obstacle(&self, id: NodeId, rules: &Rules, scope: &Scope<'_>) -> Option<Tested> {
        if self.is_achieved(rules, scope) {
            return Some(Tested::DONE);
        }
        if self.is_ruled_out(rules, scope) {
            return Some(Tested::BLOCKED);
        }
        if let Some(range) = &rules.range {
            let start = self.eval.number(&range.start, scope);
            let (tested, rule) = match (self.range_distance(range, scope), range.is_within) {
                (None, _) => (Tested::BLOCKED, ""),
                (Some(distance), true) if distance > start => (Tested::BLOCKED, "starts within"),
                (Some(distance), false) if distance <= start => (Tested::DONE, "starts beyond"),
                _ => (Tested::READY, ""),
            };
            if !tested.is_ready() {
                return Some(
                    self.verdict(tested, || self.range_in_words(range, rule, start, scope)),
                );
            }
        }
        let cooldown = self.mind.timer(id, Hold::Cooldown)?;
        Some(self.verdict(Tested::BLOCKED, || {
            format!("cooling down for {} s", rounded(-self.clock().seconds_since(cooldown.until)))
        }))
    }

    fn is_achieved(&self, rules: &Rules, scope: &Scope<'_>) -> bool {
        let held = rules.until.iter().find(|term| self.eval.holds(term, scope));
        held.inspect(|term| self.because_of(term, scope)).is_some()
    }

    fn is_ruled_out(&self, rules: &Rules, scope: &Scope<'_>) -> bool {
        let broken = rules.while_.iter().find(|term| !self.eval.holds(term, scope));
        broken.inspect(|term| self.because_of(term, scope)).is_some()
    }

    pub(super) fn none_holds(&self, when: &[Term], scope: &Scope<'_>) -> Why {
        match when {
            [only] => self.eval.explain(only, scope),
            _ => Why::with_parts(
                "no `when` holds",
                when.iter().map(|term| self.eval.explain(term, scope)),
            ),
        }
    }

    fn argument_name(&self, behavior: &Behavior, position: usize) -> String {
        let name = self.eval.shared.text(self.eval.program, behavior.parameters()[position].name);
        format!("the argument `{}`", name.unwrap_or_default())
    }

    fn range_in_words(
        &self,
        range: &RangeTest,
        rule: &str,
        limit: f64,
        scope: &Scope<'_>,
    ) -> String {
        let target = match &range.target {
            Term::Argument(_, name) => format!("the {name}"),
            term => format!("`{}`", self.eval.spell(term)),
        };
        match self.range_distance(range, scope) {
            Some(distance) => {
                format!("{target} is {} away, and it {rule} {}", rounded(distance), rounded(limit))
            }
            None => format!("{target}, the target of its range, is none"),
        }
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
        let buffer = &mut Args::new();
        let args = self.saved_arguments(id, behavior, buffer);
        let scope = &self.active_scope(id, behavior, args, outer);
        self.perform(id, &behavior.rules.on_activate, scope);
    }

    pub(in crate::runtime) fn update_behavior(
        &mut self,
        id: NodeId,
        behavior: &Behavior,
        outer: &Scope<'_>,
    ) -> Status {
        let buffer = &mut Args::new();
        let args = self.saved_arguments(id, behavior, buffer);
        let scope = &self.active_scope(id, behavior, args, outer);
        if let Some(status) = self.own_ending(behavior, args, scope) {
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

    fn own_ending(&self, behavior: &Behavior, args: &[Value], scope: &Scope<'_>) -> Option<Status> {
        let rules = &*behavior.rules;
        if self.is_achieved(rules, scope) {
            return Some(Status::Success);
        }
        if let Some(position) =
            behavior.first_missing(args, |argument| self.eval.shared.living(argument))
        {
            return Some(self.finish(Status::Failure, || {
                format!("{} has been removed", self.argument_name(behavior, position))
            }));
        }
        if self.is_ruled_out(rules, scope) {
            return Some(Status::Failure);
        }
        if let Some(range) = &rules.range {
            let stop = self.eval.number(&range.stop, scope);
            let (status, rule) = match (self.range_distance(range, scope), range.is_within) {
                (None, _) => (Status::Failure, ""),
                (Some(distance), true) if distance > stop => (Status::Failure, "stops beyond"),
                (Some(distance), false) if distance <= stop => (Status::Success, "stops within"),
                _ => (Status::Running, ""),
            };
            if status != Status::Running {
                return Some(self.finish(status, || self.range_in_words(range, rule, stop, scope)));
            }
        }
        let (clock, timeout) = (self.clock(), self.eval.amount(rules.timeout.as_ref()?, scope));
        let why = || format!("its timeout of {} s is up", rounded(timeout));
        (clock.now >= clock.deadline(scope.since, timeout))
            .then(|| self.finish(Status::Failure, why))
    }

    pub(in crate::runtime) fn end_behavior(
        &mut self,
        id: NodeId,
        behavior: &Behavior,
        outer: &Scope<'_>,
    ) {
        let (rules, buffer) = (&*behavior.rules, &mut Args::new());
        let args = self.saved_arguments(id, behavior, buffer);
        let scope = &self.active_scope(id, behavior, args, outer);
        self.node(id).children.iter().for_each(|child| self.interrupt_if_active(*child, scope));
        self.perform(id, &rules.on_deactivate, scope);
        if let Some(cooldown) = &rules.cooldown {
            let clock = self.clock();
            let until = clock.deadline(clock.now, self.eval.amount(cooldown, scope));
            if until > clock.now {
                self.mind.add_timer(Timer { node: id, hold: Hold::Cooldown, until });
            }
        }
    }
}
