//! `Choice`: the candidates of a `Utility`, and the item of the one that runs.

use crate::base::{List, Value, mix};
use crate::program::{Choice, Kind, NodeId, Program};
use crate::runtime::eval::{Layer, Scope};
use crate::runtime::host::AnyHost;
use crate::runtime::state::{Ending, Memory, Note, Status, Tested, Weighed};
use crate::runtime::think::{Run, Shown, Think};

/// Its `Utility` tests and starts it, with the candidate's item in sight.
impl Run for Choice {
    type State = ();

    fn test<H: AnyHost>(&self, think: &Think<'_, H>, id: NodeId, scope: &Scope<'_>) -> Tested {
        let run = think.node(id).children[0];
        let tested = think.test(run, scope);
        think.verdict(tested, || think.latest(run, |_| true).map(|it| it.why).unwrap_or_default())
    }

    #[inline(never)]
    fn update<H: AnyHost>(
        &self,
        think: &mut Think<'_, H>,
        id: NodeId,
        scope: &Scope<'_>,
    ) -> Status {
        let layer = think.item_layer(id, think.active_item(id), scope);
        think.run(think.node(id).children[0], &scope.with(&layer))
    }

    #[inline(never)]
    fn end<H: AnyHost>(&self, think: &mut Think<'_, H>, id: NodeId, _: Ending, outer: &Scope<'_>) {
        let layer = think.item_layer(id, think.active_item(id), outer);
        think.interrupt_children(id, &outer.with(&layer));
    }

    #[inline(never)]
    fn protector<H: AnyHost>(
        &self,
        think: &Think<'_, H>,
        id: NodeId,
        outer: &Scope<'_>,
    ) -> Option<NodeId> {
        let layer = think.item_layer(id, think.active_item(id), outer);
        think.protector(think.active_child(id)?, &outer.with(&layer))
    }

    fn shown<'p>(&self, (): (), program: &'p Program) -> Shown<'p> {
        let names = self.items.iter().map(|(item, _)| program.text(*item).unwrap_or_default());
        Shown { local_names: names.collect(), ..Shown::default() }
    }
}

/// In all of these, `id` is a `Choice`, and `outer` the scope of its `Utility`.
impl<'a, H: AnyHost> Think<'a, H> {
    pub(super) fn choice(&self, id: NodeId) -> Option<&'a Choice> {
        if let Kind::Choice(choice) = &self.node(id).kind { Some(choice) } else { None }
    }

    fn has_items(&self, id: NodeId) -> bool {
        self.choice(id).is_some_and(|choice| choice.items.is_some())
    }

    /// Even if it has been removed since.
    pub(super) fn active_item(&self, id: NodeId) -> Value {
        self.has_items(id)
            .then(|| self.agent_state.values[self.node(id).room.value as usize])
            .into()
    }

    /// An item's draws go by its value, so that they are the same when it is tested and when it runs.
    pub(super) fn item_layer<'s>(&self, id: NodeId, item: Value, outer: &Scope<'s>) -> Layer<'s>
    where
        'a: 's,
    {
        let mut layer = outer.new_layer(&self.eval);
        if self.has_items(id) {
            // An id depends on what else the host has spawned and removed.
            let serial = |id| self.eval.world_state.object(id).map_or(u64::MAX, |it| it.serial);
            let key = item.object().map_or_else(|| key_of(item).to_bits(), serial);
            layer.extend([item]);
            layer.draws = mix(layer.draws ^ self.node(id).salt, key);
        }
        layer
    }

    /// Lets `work` evaluate the weight and the scores for that item.
    #[inline]
    pub(super) fn with_item<R>(
        &self,
        id: NodeId,
        item: Value,
        outer: &Scope<'_>,
        work: impl FnOnce(&Scope<'_>) -> R,
    ) -> R {
        let layer = self.item_layer(id, item, outer);
        work(&Scope { salt: self.node(id).salt, ..outer.with(&layer) })
    }

    #[inline(never)]
    pub(super) fn worth_of(&self, id: NodeId, item: Value, outer: &Scope<'_>) -> f64 {
        let Some(choice) = self.choice(id) else { return 0.0 };
        self.with_item(id, item, outer, |scope| {
            self.eval.worth(self.eval.amount(&choice.weight, scope), &choice.scores, scope)
        })
    }

    /// Adds its candidates to `all`. It stands at `position` among its siblings.
    #[inline(never)]
    pub(super) fn weigh(
        &self,
        id: NodeId,
        position: u32,
        outer: &Scope<'_>,
        all: &mut Vec<Weighed>,
    ) {
        let weighed = |(item, at)| Weighed {
            worth: self.eval.briefly(|| self.worth_of(id, item, outer)),
            rank: (position, at),
            item,
        };
        match self.choice(id).and_then(|choice| choice.items.as_ref()) {
            None => all.push(weighed((Value::None, 0))),
            Some((_, list)) => self.eval.briefly(|| {
                let list = self.eval.value(list, &Scope { salt: self.node(id).salt, ..*outer });
                all.extend(self.eval.items(list).zip(0..).map(weighed));
            }),
        }
    }

    /// The clock at which the candidate has rested, if it rests.
    pub(super) fn rest_of(&self, id: NodeId, item: Value) -> Option<i64> {
        match item {
            Value::None => self.agent_state.memory(id, Note::Rest).map(|rest| rest.until),
            item => self.agent_state.item_rest(id, key_of(item)),
        }
    }

    #[inline(never)]
    pub(super) fn rest_candidate(&mut self, id: NodeId, item: Value) {
        let clock = self.clock();
        let deadline = clock.deadline(clock.now, self.eval.program.retry_after_seconds);
        let until = deadline.max(clock.now.saturating_add(1));
        match item {
            Value::None => self.agent_state.remember(Memory { node: id, note: Note::Rest, until }),
            // It is stored, so that a debugger can say which item it is.
            item => {
                self.agent_state.rest_item(id, self.eval.record([without_signed_zero(item)]), until)
            }
        }
    }
}

/// The same for equal items.
fn key_of(item: Value) -> List {
    List::of(&[without_signed_zero(item)])
}

fn without_signed_zero(item: Value) -> Value {
    match item {
        Value::Number(number) => Value::Number(number + 0.0),
        Value::Point(point) => Value::Point(point.map(|part| part + 0.0)),
        other => other,
    }
}
