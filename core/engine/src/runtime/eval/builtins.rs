//! The built-in functions. Those on lists and the searches have files of their own.

use super::evaluator::{Eval, Scope};
use crate::base::{ObjectId, Symbol, Value};
use crate::expression::{Builtin, OnNumbers, Term};
use crate::runtime::sleep::{Source, Span};
use crate::runtime::state::Resource;

impl Eval<'_> {
    #[inline(never)]
    pub(super) fn builtin(
        &self,
        function: Builtin,
        arguments: &[Term],
        site: u32,
        scope: &Scope<'_>,
    ) -> Value {
        let value = |index: usize| self.value(&arguments[index], scope);
        let number =
            |index: usize| arguments.get(index).map_or(0.0, |term| self.number(term, scope));
        let object_and_text = || {
            let object = self.world_state.object(self.object(&arguments[0], scope)?)?;
            Some((object, self.text(&arguments[1], scope)?))
        };
        match function {
            Builtin::Event => {
                let window =
                    (arguments.len() > 1).then(|| number(1)).filter(|seconds| *seconds > 0.0);
                self.text(&arguments[0], scope)
                    .and_then(|event| self.nearest_sender(event, window))
                    .into()
            }
            Builtin::Active => object_and_text()
                .inspect(|(object, name)| self.record_source(Source::Active(object.id, *name)))
                .is_some_and(|(object, name)| object.is_doing(self.program, name))
                .into(),
            Builtin::HasTag => object_and_text()
                .is_some_and(|(object, tag)| self.program.has_tag(object.actor, tag))
                .into(),
            Builtin::Count => object_and_text()
                .map(|(object, item)| object.belongings().items.count(item) as f64)
                .into(),
            Builtin::Total if self.host_access.is_tick_cancelled() => Value::None,
            Builtin::Total => value(0).text().map(|item| self.world_state.total(item)).into(),
            Builtin::Jobs => {
                let alias = (arguments.len() > 1).then(|| value(1));
                value(0).object().and_then(|owner| self.count_jobs(owner, alias)).into()
            }
            Builtin::Claims => self.count_claims(arguments, scope).into(),
            Builtin::Playing => object_and_text()
                .inspect(|(object, asset)| self.record_source(Source::Playing(object.id, *asset)))
                .is_some_and(|(object, asset)| self.world_state.playing.has(object.id, asset))
                .into(),
            Builtin::Search(search) => self.search(search, arguments, scope),
            Builtin::OnNumbers(function) => self.on_numbers(function, arguments, scope).into(),
            Builtin::Towards => self.towards(arguments, scope).into(),
            Builtin::OnLists(function) => self.on_lists(function, arguments, scope),
            Builtin::Random => {
                let (low, high) = (number(0), number(1));
                (low + (high - low) * self.random(scope.draws(), site)).into()
            }
            Builtin::Chance => (self.random(scope.draws(), site) < number(0)).into(),
            Builtin::Point => [number(0), number(1), number(2)].into(),
            Builtin::Distance => {
                self.distance_of(arguments, scope, |number| Span::only(number.to_bits())).into()
            }
        }
    }

    /// Outside any tree, it is recorded with the span that `span_of` gives for its number.
    #[inline(always)]
    pub(super) fn distance_of(
        &self,
        places: &[Term],
        scope: &Scope<'_>,
        span_of: impl Fn(f64) -> Span,
    ) -> Option<f64> {
        let place = |index: usize| self.value(&places[index], scope).place();
        let (from, to) = place(0).zip(place(1))?;
        let distance = self.distance(from, to).filter(|it| it.is_finite());
        if self.me.is_none() {
            self.record_distance([from, to], distance.map(span_of));
        }
        distance
    }

    #[inline(never)]
    pub(super) fn on_numbers(
        &self,
        function: OnNumbers,
        arguments: &[Term],
        scope: &Scope<'_>,
    ) -> f64 {
        function.apply(arguments.iter().map(|term| self.number(term, scope)))
    }

    #[inline(never)]
    fn count_claims(&self, arguments: &[Term], scope: &Scope<'_>) -> Option<f64> {
        let of = match &arguments[0] {
            Term::WholeWorld => None,
            object => Some(self.object(object, scope)?),
        };
        let name = self.text(&arguments[1], scope)?;
        Some(self.world_state.claims.count(Resource { of, name }).into())
    }

    fn nearest_sender(&self, event: Symbol, window_seconds: Option<f64>) -> Option<ObjectId> {
        let clock = &self.world_state.clock;
        let recent =
            |arrived| window_seconds.is_some_and(|seconds| clock.is_within(arrived, seconds));
        let senders = (self.me?.inbox.iter().rev())
            .filter(|heard| heard.event == event && (heard.is_new || recent(heard.arrived)))
            .filter(|heard| self.world_state.object(heard.sender).is_some())
            .map(|heard| (heard.sender, self.distance_to(heard.sender.into()).unwrap_or(f64::MAX)));
        // Of equals `min_by` takes the first, which after `rev` is the latest.
        senders.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(sender, _)| sender)
    }

    fn count_jobs(&self, owner: ObjectId, alias: Option<Value>) -> Option<f64> {
        let is_me = self.me.is_some_and(|me| me.id == owner);
        let list = if is_me {
            self.own_jobs()
        } else {
            &self.world_state.object(owner)?.belongings().jobs
        };
        Some(
            list.jobs
                .iter()
                .filter(|job| alias.is_none_or(|alias| alias == job.alias.into()))
                .count() as f64,
        )
    }

    /// Most texts are literals, which need no call.
    #[inline(always)]
    fn text(&self, term: &Term, scope: &Scope<'_>) -> Option<Symbol> {
        match term {
            Term::Constant(value) => value.text(),
            _ => self.value(term, scope).text(),
        }
    }
}
