//! A behavior's locals, the message that it takes, and its handlers.

use crate::base::{ObjectId, Value, Why};
use crate::expression::{Operation, Term};
use crate::program::{Behavior, Data, FirstValue, Handlers, NodeId, Rules};
use crate::runtime::eval::{Buffer, Layer, Scope};
use crate::runtime::host::AnyHost;
use crate::runtime::state::{Heard, Tested};
use crate::runtime::think::Think;

impl<'a, H: AnyHost> Think<'a, H> {
    fn position(&self) -> usize {
        self.eval.world_state.position(self.me.id).unwrap_or(0)
    }

    fn message_layer<'s>(&self, heard: Option<&Heard>, outer: &Scope<'s>) -> Layer<'s>
    where
        'a: 's,
    {
        let (mut layer, lists) = (outer.new_layer(&self.eval), &self.eval.world_state.lists.kept);
        layer.extend(
            heard.into_iter().flat_map(|it| [it.sender.into(), lists.by_number(it.fields).into()]),
        );
        layer
    }

    /// The layer of a behavior's `when`, given the position of its message if it takes one.
    fn when_layer<'s>(&self, data: &Data, message: u16, outer: &Scope<'s>) -> Layer<'s>
    where
        'a: 's,
    {
        self.message_layer(data.takes.and_then(|_| self.me.inbox.get(usize::from(message))), outer)
    }

    /// The positions of the messages that `when` is tried on, oldest first. Without `takes`, it is tried once.
    fn candidates(&self, data: &Data) -> impl Iterator<Item = u16> {
        let takes = data.takes;
        let mut taken = self.mail.taken_by(self.position()).peekable();
        let waiting = self.me.inbox.untaken().filter(move |(heard, position)| {
            taken.next_if_eq(position).is_none()
                && takes.is_some_and(|(event, within)| {
                    heard.event == event && heard.waits(within, self.clock())
                })
        });
        waiting.map(|(_, position)| position).chain(takes.is_none().then_some(0))
    }

    /// The message and the stimulus with which it could start.
    fn cause_with_data(
        &self,
        rules: &Rules,
        data: &Data,
        when: &Scope<'_>,
    ) -> Option<(u16, Option<ObjectId>)> {
        self.candidates(data).find_map(|message| {
            let layer = self.when_layer(data, message, when);
            let cause = if rules.when.is_empty() {
                Value::None
            } else {
                self.eval.first_that_holds(&rules.when, &when.with(&layer))?
            };
            Some((message, cause.object().or(when.stimulus)))
        })
    }

    fn why_no_cause(&self, rules: &Rules, data: &Data, when: &Scope<'_>) -> Why {
        const MOST_SHOWN: usize = 12;
        let refusal = |message| {
            self.none_holds(&rules.when, &when.with(&self.when_layer(data, message, when)))
        };
        let Some((event, _)) = data.takes else { return refusal(0) };
        let refusals = Vec::from_iter(self.candidates(data).take(MOST_SHOWN).map(refusal));
        let which =
            if refusals.is_empty() { "is waiting" } else { "that is waiting meets its `when`" };
        Why::with_parts(format!("no {} {which}", self.eval.describe(event.into())), refusals)
    }

    /// Its message and first values, as far as the first required one that is `none`, which comes with them.
    fn first_layer<'s, 'd>(
        &self,
        data: &'d Data,
        message: u16,
        scope: &Scope<'s>,
    ) -> (Layer<'s>, Option<&'d FirstValue>)
    where
        'a: 's,
    {
        let mut layer = self.when_layer(data, message, scope);
        let mut missing = None;
        for local in &data.locals {
            let value = self.eval.value(&local.term, &scope.with(&layer));
            if value == Value::None && local.is_required {
                missing = Some(local);
                break;
            }
            layer.extend([value]);
        }
        (layer, missing)
    }

    #[inline(never)]
    pub(super) fn test_with_data(
        &self,
        id: NodeId,
        rules: &Rules,
        data: &Data,
        when: &Scope<'_>,
    ) -> Tested {
        let Some((message, stimulus)) = self.cause_with_data(rules, data, when) else {
            return self.verdict(Tested::BLOCKED, || self.why_no_cause(rules, data, when));
        };
        let scope = &Scope { stimulus, since: self.clock().now, ..*when };
        let (layer, missing) = self.first_layer(data, message, scope);
        if let Some(FirstValue { name, term, .. }) = missing {
            let name = self.eval.program.text(*name).unwrap_or_default();
            return self.verdict(Tested::BLOCKED, || {
                self.eval
                    .explain(term, &scope.with(&layer))
                    .after(format_args!("the local `{name}` is missing: "))
            });
        }
        let heard = self.when_layer(data, message, when);
        self.test_past_when(id, rules, &when.with(&heard), &scope.with(&layer))
            .with_message(message)
    }

    #[inline(never)]
    pub(crate) fn weight_with_data(
        &self,
        rules: &Rules,
        data: &Data,
        weight: &Term,
        when: &Scope<'_>,
    ) -> f64 {
        let Some((message, stimulus)) = self.cause_with_data(rules, data, when) else { return 0.0 };
        let scope = &Scope { stimulus, since: self.clock().now, ..*when };
        match self.first_layer(data, message, scope) {
            (layer, None) => self.eval.amount(weight, &scope.with(&layer)),
            (_, Some(_)) => 0.0,
        }
    }

    /// Lets `work` see what the behavior would if it started now. `None` if it would lack its
    /// message or a local.
    pub(super) fn as_if_starting<R>(
        &self,
        rules: &Rules,
        when: &Scope<'_>,
        work: impl FnOnce(&Scope<'_>) -> R,
    ) -> Option<R> {
        let since = self.clock().now;
        let Some(data) = &rules.data else {
            let cause = self.eval.first_that_holds(&rules.when, when).and_then(Value::object);
            return Some(work(&Scope { stimulus: cause.or(when.stimulus), since, ..*when }));
        };
        let (message, stimulus) = self.cause_with_data(rules, data, when)?;
        let scope = &Scope { stimulus, since, ..*when };
        let (layer, missing) = self.first_layer(data, message, scope);
        missing.is_none().then(|| work(&scope.with(&layer)))
    }

    /// Adds its message and locals to `values`, which has its arguments.
    #[inline(never)]
    pub(super) fn fix_data(
        &self,
        behavior: &Behavior,
        data: &Data,
        tested: Tested,
        outer: &Scope<'_>,
        values: &mut Buffer<'_>,
    ) {
        let mut args = self.eval.buffer();
        args.extend(values.as_slice().iter().copied());
        let scope = Scope {
            stimulus: tested.stimulus,
            since: self.clock().now,
            ..self.when_scope(behavior, args.as_slice(), outer)
        };
        values.extend(self.first_layer(data, tested.message(), &scope).0.values());
    }

    pub(super) fn take_message(&mut self, message: u16) {
        self.mail.take(self.position(), message);
        self.kept_tests.clear();
    }

    #[inline(never)]
    pub(super) fn handle_messages(&mut self, id: NodeId, handlers: &Handlers, scope: &Scope<'_>) {
        let (me, new) = (self.position(), self.me.inbox.new_ones());
        if handlers.is_empty() || new.is_empty() || !self.mail.is_first_turn(me, id) {
            return;
        }
        for heard in new {
            let layer = self.message_layer(Some(heard), scope);
            let scope = &scope.with(&layer);
            for handler in handlers.of(heard.event) {
                if handler.when.is_empty()
                    || self.eval.first_that_holds(&handler.when, scope).is_some()
                {
                    self.perform(id, &handler.actions, scope);
                }
            }
        }
    }

    /// Writes the locals that the `into` of its `Use` names.
    #[inline(never)]
    pub(super) fn hand_back(&mut self, id: NodeId, behavior: &Behavior, outer: &Scope<'_>) {
        let (node, Some(call), Some(data)) = (self.node(id), &behavior.call, &behavior.rules.data)
        else {
            return;
        };
        let first = node.room.value as usize + call.parameters.len() + data.first_local();
        for (local, target) in &call.into {
            let value = self.eval.world_state.living(self.agent_state.values[first + local]);
            self.assign(id, target, value, Operation::Set, &Scope { salt: node.salt, ..*outer });
        }
    }
}
