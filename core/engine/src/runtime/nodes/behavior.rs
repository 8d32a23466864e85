//! `Behavior`: conditions and actions round a `run`, with non-blocking children beside it.

use crate::base::{Value, Why, rounded};
use crate::expression::Term;
use crate::program::{Behavior, Kind, Node, NodeId, Parameter, Program, RangeTest, Rules};
use crate::runtime::eval::{Args, Buffer, Scope};
use crate::runtime::state::{Activation, Ending, Memory, Note, Status, Tested};

use crate::runtime::host::AnyHost;
use crate::runtime::think::{Preview, Run, Shown, Think};

impl Run for Behavior {
    type State = Activation;

    #[inline(always)]
    fn test<H: AnyHost>(&self, think: &Think<'_, H>, id: NodeId, outer: &Scope<'_>) -> Tested {
        let (rules, buffer) = (&*self.rules, &mut Args::new());
        let args = think.arguments(self, outer, buffer);
        if let Some(position) = self.first_missing(args, |_| false) {
            let why = || {
                think
                    .eval
                    .explain(&self.parameters()[position].term, outer)
                    .after(format_args!("{} is missing: ", think.argument_name(self, position)))
            };
            return think.verdict(Tested::BLOCKED, why);
        }
        let when = think.when_scope(self, args, outer);
        if let Some(data) = &rules.data {
            return think.test_with_data(id, rules, data, &when);
        }
        let mut scope = Scope { since: think.clock().now, ..when };
        if !rules.when.is_empty() {
            let Some(cause) = think.eval.first_that_holds(&rules.when, &when) else {
                return think.verdict(Tested::BLOCKED, || think.none_holds(&rules.when, &when));
            };
            scope.stimulus = cause.object().or(when.stimulus);
        }
        think.test_past_when(id, rules, &when, &scope)
    }

    fn fix<H: AnyHost>(
        &self,
        think: &Think<'_, H>,
        tested: Tested,
        scope: &Scope<'_>,
        values: &mut Buffer<'_>,
    ) {
        values.extend(self.parameters().iter().map(|it| think.argument(it, scope)));
        if let Some(data) = &self.rules.data {
            think.fix_data(self, data, tested, scope, values);
        }
    }

    fn start<H: AnyHost>(
        &self,
        think: &mut Think<'_, H>,
        id: NodeId,
        tested: Tested,
        scope: &Scope<'_>,
    ) {
        think.set_state(id, Activation { since: think.clock().now, stimulus: tested.stimulus });
        if self.rules.limit.is_some() {
            think.agent_state.count_start(id);
        }
        let buffer = &mut Args::new();
        let inside = &self.scope_below(think, id, scope, buffer);
        if self.rules.data.as_ref().is_some_and(|data| data.takes.is_some()) {
            think.take_message(tested.message());
        }
        think.inside(id, &self.rules, inside, |think, scope| {
            think.perform(id, &self.rules.on_activate, scope)
        });
    }

    #[inline(always)]
    fn update<H: AnyHost>(
        &self,
        think: &mut Think<'_, H>,
        id: NodeId,
        outer: &Scope<'_>,
    ) -> Status {
        let buffer = &mut Args::new();
        let args = think.saved_arguments(id, self, buffer);
        let scope = &think.active_scope(id, self, args, outer);
        let Some(data) = &self.rules.data else {
            return think.update_inside(id, self, args, scope);
        };
        think.in_saved_layer(id, scope, |think, scope| {
            think.handle_messages(id, &data.handlers, scope);
            think.update_inside(id, self, args, scope)
        })
    }

    #[inline(always)]
    fn preview<H: AnyHost>(
        &self,
        think: &Think<'_, H>,
        id: NodeId,
        node: &Node,
        outer: &Scope<'_>,
    ) -> Preview {
        let is_simple = self.rules.data.is_none() && node.children.len() == 1;
        let Some(run) = think.active_child_of(node).filter(|_| is_simple) else {
            return Preview::Unknown;
        };
        let scope = &think.scope_in(id, outer);
        match think.own_ending(id, self, scope.args, scope) {
            Some(status) => Preview::Ends(status),
            None if self.rules.on_update.is_empty() => Preview::Updates(run),
            None => Preview::PerformsAndUpdates(run),
        }
    }

    #[inline(never)]
    fn end<H: AnyHost>(
        &self,
        think: &mut Think<'_, H>,
        id: NodeId,
        ending: Ending,
        outer: &Scope<'_>,
    ) {
        let (rules, buffer) = (&*self.rules, &mut Args::new());
        let scope = &self.scope_below(think, id, outer, buffer);
        think.inside(id, rules, scope, |think, scope| {
            think.interrupt_children(id, scope);
            think.perform(id, &rules.on_deactivate, scope);
            if let Some(cooldown) = &rules.cooldown {
                let clock = think.clock();
                let until = clock.deadline(clock.now, think.eval.amount(cooldown, scope));
                // For another item of a `Choice`, it starts in spite of its previous cooldown.
                let parent = think.node(id).parent.map(|parent| &think.node(parent).kind);
                if matches!(parent, Some(Kind::Choice(_))) {
                    think.agent_state.forget(id, |note| note == Note::Cooldown);
                }
                if until > clock.now {
                    think.agent_state.remember(Memory { node: id, note: Note::Cooldown, until });
                }
            }
        });
        if ending == Ending::Succeeded && rules.data.is_some() {
            let salt = think.node(id).parent.map_or(0, |parent| think.node(parent).salt);
            think.hand_back(id, self, &Scope { salt, ..*outer });
        }
    }

    #[inline(always)]
    fn scope_below<'s, H: AnyHost>(
        &self,
        think: &Think<'_, H>,
        id: NodeId,
        outer: &Scope<'s>,
        buffer: &'s mut Args,
    ) -> Scope<'s> {
        let args = think.saved_arguments(id, self, buffer);
        think.active_scope(id, self, args, outer)
    }

    fn protector<H: AnyHost>(
        &self,
        think: &Think<'_, H>,
        id: NodeId,
        outer: &Scope<'_>,
    ) -> Option<NodeId> {
        let buffer = &mut Args::new();
        let scope = &self.scope_below(think, id, outer, buffer);
        match self.rules.data {
            None => think.protector_inside(id, &self.rules, scope),
            Some(_) => think.protector_with_data(id, &self.rules, scope),
        }
    }

    fn shown<'p>(&self, state: Self::State, program: &'p Program) -> Shown<'p> {
        let names = self.parameters().iter().map(|it| program.text(it.name).unwrap_or_default());
        Shown {
            since: Some(state.since),
            value_names: names.collect(),
            local_names: self
                .rules
                .data
                .iter()
                .flat_map(|data| &data.locals)
                .map(|it| program.text(it.name).unwrap_or_default())
                .collect(),
            object: state.stimulus.map(|object| ("stimulus", object)),
            progress: None,
        }
    }
}

impl<H: AnyHost> Think<'_, H> {
    /// The arguments as the caller's `scope` gives them now.
    #[inline(always)]
    fn argument(&self, parameter: &Parameter, scope: &Scope<'_>) -> Value {
        self.eval.plain_value(&parameter.term, scope).conform(parameter.ty)
    }

    #[inline(always)]
    pub(crate) fn arguments<'b>(
        &self,
        behavior: &Behavior,
        scope: &Scope<'_>,
        buffer: &'b mut Args,
    ) -> &'b [Value] {
        for parameter in behavior.parameters() {
            buffer.push(self.argument(parameter, scope));
        }
        buffer
    }

    #[inline(always)]
    fn saved_arguments<'b>(
        &self,
        id: NodeId,
        behavior: &Behavior,
        buffer: &'b mut Args,
    ) -> &'b [Value] {
        let start = self.node(id).room.value as usize;
        (0..behavior.parameters().len())
            .for_each(|at| buffer.push(self.agent_state.values[start + at]));
        buffer
    }

    fn active_scope<'s>(
        &self,
        id: NodeId,
        behavior: &Behavior,
        args: &'s [Value],
        outer: &Scope<'s>,
    ) -> Scope<'s> {
        let (Activation { since, stimulus }, salt) = (self.state(id), self.node(id).salt);
        Scope { stimulus, since, salt, ..self.when_scope(behavior, args, outer) }
    }

    /// `when` sees the enclosing behavior, if there is one in the same file.
    pub(super) fn when_scope<'s>(
        &self,
        behavior: &Behavior,
        args: &'s [Value],
        outer: &Scope<'s>,
    ) -> Scope<'s> {
        if behavior.call.is_some() {
            Scope {
                args,
                entry: outer.entry,
                layer: outer.layer,
                ..self.eval.outermost(outer.salt)
            }
        } else {
            *outer
        }
    }

    /// The steps of the test after `when`, whose scope that is.
    #[inline(always)]
    pub(super) fn test_past_when(
        &self,
        id: NodeId,
        rules: &Rules,
        when: &Scope<'_>,
        scope: &Scope<'_>,
    ) -> Tested {
        if let Some(obstacle) = self.obstacle(id, rules, scope) {
            return obstacle;
        }
        let run = self.test(self.node(id).children[0], scope);
        if run.is_ready() && !rules.when.is_empty() {
            let held = || rules.when.iter().find(|term| self.eval.holds(term, when));
            self.because(|| held().map(|term| self.eval.explain(term, when)).unwrap_or_default());
        }
        run.with_critical(rules.critical || run.is_critical())
            .with_stimulus(scope.stimulus)
            .with_message(0)
    }

    /// Lets `work` see the active behavior's locals too, if it has any.
    #[inline(always)]
    fn inside<R>(
        &mut self,
        id: NodeId,
        rules: &Rules,
        scope: &Scope<'_>,
        work: impl FnOnce(&mut Self, &Scope<'_>) -> R,
    ) -> R {
        if rules.data.is_none() { work(self, scope) } else { self.in_saved_layer(id, scope, work) }
    }

    #[inline(always)]
    fn update_inside(
        &mut self,
        id: NodeId,
        behavior: &Behavior,
        args: &[Value],
        scope: &Scope<'_>,
    ) -> Status {
        if !self.has_previewed() {
            if let Some(status) = self.own_ending(id, behavior, args, scope) {
                return status;
            }
            self.perform_update(id, &behavior.rules.on_update, scope);
        }
        let children = &self.node(id).children;
        let status = self.run(children[0], scope);
        if status == Status::Running {
            children[1..].iter().for_each(|child| self.run_alone(*child, scope));
        }
        status
    }

    #[inline(always)]
    fn protector_inside(&self, id: NodeId, rules: &Rules, scope: &Scope<'_>) -> Option<NodeId> {
        let Some(rule) = rules.can_interrupt.as_ref().filter(|term| !self.eval.holds(term, scope))
        else {
            return self.protector(self.active_child(id)?, scope);
        };
        self.because(|| self.eval.explain(rule, scope).after("can_interrupt: "));
        Some(id)
    }

    #[inline(never)]
    fn protector_with_data(&self, id: NodeId, rules: &Rules, scope: &Scope<'_>) -> Option<NodeId> {
        self.protector_inside(id, rules, &scope.with(&self.saved_layer(id, scope)))
    }

    // Unoptimized, it would add too much to each level's stack frame.
    #[cfg_attr(not(debug_assertions), inline(always))]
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
        if let Some(limit) = rules.limit.filter(|limit| self.agent_state.starts(id) >= *limit) {
            return Some(self.verdict(Tested::BLOCKED, || {
                format!("it has started as often as its limit of {limit} allows")
            }));
        }
        let cooldown = self.agent_state.memory(id, Note::Cooldown)?;
        Some(self.verdict(Tested::BLOCKED, || {
            format!("cooling down for {} s", rounded(-self.clock().seconds_since(cooldown.until)))
        }))
    }

    #[inline(always)]
    fn is_achieved(&self, rules: &Rules, scope: &Scope<'_>) -> bool {
        let held = rules.until.iter().find(|term| self.eval.holds(term, scope));
        held.inspect(|term| self.because_of(term, scope)).is_some()
    }

    #[inline(always)]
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
        let name =
            self.eval.world_state.text(self.eval.program, behavior.parameters()[position].name);
        format!("the argument `{}`", name.unwrap_or_default())
    }

    fn range_in_words(&self, range: &RangeTest, rule: &str, limit: f64, scope: &Scope<'_>) -> Why {
        let target = match &range.target {
            Term::Argument(_, name) => format!("the {name}"),
            term => format!("`{}`", self.eval.spell(term)),
        };
        let text = match self.range_distance(range, scope) {
            Some(distance) => {
                format!("{target} is {} away, and it {rule} {}", rounded(distance), rounded(limit))
            }
            None => format!("{target}, the target of its range, is none"),
        };
        Why::from(text).mentioning(|| self.eval.mentions(&range.target, scope))
    }

    #[inline(always)]
    fn range_distance(&self, range: &RangeTest, scope: &Scope<'_>) -> Option<f64> {
        self.eval.distance_to(self.eval.plain_value(&range.target, scope))
    }

    // Unoptimized, it would add too much to each level's stack frame.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn own_ending(
        &self,
        id: NodeId,
        behavior: &Behavior,
        args: &[Value],
        scope: &Scope<'_>,
    ) -> Option<Status> {
        if !behavior.rules.may_end() {
            return self.failure_by_removal(behavior, args);
        }
        self.unless_asleep(
            id,
            scope,
            #[inline(always)]
            || self.ending_by_rules(behavior, args, scope),
        )
    }

    #[inline(always)]
    fn failure_by_removal(&self, behavior: &Behavior, args: &[Value]) -> Option<Status> {
        let position =
            behavior.first_missing(args, |id| self.eval.world_state.position(id).is_none())?;
        Some(self.finish(Status::Failure, || {
            format!("{} has been removed", self.argument_name(behavior, position))
        }))
    }

    #[inline(always)]
    fn ending_by_rules(
        &self,
        behavior: &Behavior,
        args: &[Value],
        scope: &Scope<'_>,
    ) -> Option<Status> {
        let rules = &*behavior.rules;
        if self.is_achieved(rules, scope) {
            return Some(Status::Success);
        }
        if let Some(status) = self.failure_by_removal(behavior, args) {
            return Some(status);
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
        self.eval
            .is_due(clock.deadline(scope.since, timeout))
            .then(|| self.finish(Status::Failure, why))
    }
}
