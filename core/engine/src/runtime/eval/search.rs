//! `find`, `how_many` and `sum`: one expression tried on every object with a tag.

use std::ops::ControlFlow;

use smallvec::SmallVec;

use super::evaluator::{Args, Eval, Scope};
use crate::base::prefetch::prefetch;
use crate::base::{ObjectId, Symbol, Value, mix};
use crate::expression::{Search, Term};
use crate::program::ActorId;
use crate::runtime::sleep::Signals;
use crate::runtime::state::{Group, Members, Object};

/// So many candidates are looked up before the first is visited, so that their memory comes at once.
const FETCHED_TOGETHER: usize = 32;

/// An object that may be near, and the position in its group of the actor that was asked for.
type Candidate = (ObjectId, u32);

/// What the host has said about who is near.
#[derive(Clone, Copy)]
pub(crate) enum Near {
    OfActor,
    OfAllActors,
    Unknown,
}

impl Eval<'_> {
    /// The arguments are a tag, a term that has `it` as a further argument, and perhaps a radius.
    #[inline(never)]
    pub(crate) fn search(&self, function: Search, arguments: &[Term], scope: &Scope<'_>) -> Value {
        let Some(tag) = self.value(&arguments[0], scope).text() else { return Value::None };
        let radius = arguments.get(2).map(|radius| self.number(radius, scope));
        let mut args = Args::from_slice(scope.args);
        args.push(Value::None);
        let mut try_on = |object: &Object| {
            args[scope.args.len()] = object.id.into();
            self.value(
                &arguments[1],
                &Scope { args: &args, salt: mix(scope.salt, object.serial), ..*scope },
            )
        };
        let (mut nearest, mut count) = (None, 0.0);
        let first = if function == Search::Sum { self.in_scratch(|it| it.ranked.len()) } else { 0 };
        self.each_tagged(tag, radius, scope.salt, |object| {
            match function {
                Search::Find => {
                    if self.me.is_none_or(|me| me.id != object.id)
                        && let Some(distance) = self.distance_within(object, radius)
                        && nearest.is_none_or(|(best, _)| (distance, object.serial) < best)
                        && try_on(object).holds()
                    {
                        nearest = Some(((distance, object.serial), object.id));
                    }
                }
                _ if !self.is_within(object, radius) => {}
                Search::HowMany => count += f64::from(try_on(object).holds()),
                Search::Sum => {
                    let term = try_on(object).number().unwrap_or(0.0);
                    self.in_scratch(|it| it.ranked.push((term, object.serial, Value::None)))
                }
            }
            ControlFlow::Continue(())
        });
        match function {
            Search::Find => nearest.map(|(_, id)| id).into(),
            Search::HowMany => count.into(),
            Search::Sum => self.in_scratch(|it| {
                // Rounding depends on the order, and each host visits in one of its own.
                it.ranked[first..].sort_unstable_by_key(|(_, serial, _)| *serial);
                it.ranked.drain(first..).fold(0.0, |sum, (term, ..)| sum + term).into()
            }),
        }
    }

    /// How far from `self` it is, or `None` if that is beyond the `radius`. Without a position it
    /// is beyond any radius, and behind all others.
    #[inline]
    pub(crate) fn distance_within(&self, object: &Object, radius: Option<f64>) -> Option<f64> {
        let distance = self.distance_to(object.id.into());
        match radius {
            Some(radius) => distance.filter(|distance| *distance <= radius),
            None => Some(distance.unwrap_or(f64::MAX)),
        }
    }

    #[inline]
    pub(crate) fn is_within(&self, object: &Object, radius: Option<f64>) -> bool {
        radius.is_none() || self.distance_within(object, radius).is_some()
    }

    /// As [`each_candidate`](Self::each_candidate), and counts towards a warning if there is no `radius`.
    #[inline]
    pub(crate) fn each_tagged<'a>(
        &'a self,
        tag: Symbol,
        radius: Option<f64>,
        salt: u64,
        visit: impl FnMut(&'a Object) -> ControlFlow<()>,
    ) {
        const LARGE_GROUP: usize = 100;
        if radius.is_none()
            && let Some(Members { objects, .. }) = self.world_state.members(Group::Tag(tag))
            && objects.len() >= LARGE_GROUP
        {
            self.in_scratch(|it| it.wide_search.get_or_insert((salt, tag, 0)).2 += objects.len());
        }
        self.each_candidate(Group::Tag(tag), radius, |_| true, visit);
    }

    /// Visits at least those members of a group that are within `radius` of `self`, and whose actor
    /// is wanted. Measuring is left to the caller, who may have a cheaper reason to pass one over.
    #[inline]
    pub(crate) fn each_candidate<'a>(
        &'a self,
        group: Group,
        radius: Option<f64>,
        is_wanted: impl Fn(ActorId) -> bool,
        visit: impl FnMut(&'a Object) -> ControlFlow<()>,
    ) {
        let _ = self.try_each_candidate(group, radius, is_wanted, visit);
    }

    #[inline(always)]
    fn try_each_candidate<'a>(
        &'a self,
        group: Group,
        radius: Option<f64>,
        is_wanted: impl Fn(ActorId) -> bool,
        mut visit: impl FnMut(&'a Object) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        /// Measuring so few is faster than asking the host who is near.
        const FEW: usize = 48;
        self.depends_on(Signals::SPAWNS | Signals::REMOVALS);
        let Some(Members { actors, objects: members }) = self.world_state.members(group) else {
            return ControlFlow::Continue(());
        };
        let asks_host = |(_, radius): &(_, f64)| members.len() > FEW && *radius >= 0.0;
        let mut near = SmallVec::<[Candidate; 48]>::new();
        let mut objects = SmallVec::<[&Object; FETCHED_TOGETHER]>::new();
        // The answer at the position `for_all` is for the later actors too.
        let mut visit_all = |near: &[Candidate], for_all: Option<u32>| {
            let is_asked_for = |object: &Object, asked: u32| match Some(asked) == for_all {
                true => actors[asked as usize..].contains(&object.actor),
                false => actors[asked as usize] == object.actor,
            };
            for together in near.chunks(FETCHED_TOGETHER) {
                if self.host_access.is_tick_cancelled() {
                    return ControlFlow::Break(());
                }
                self.fetch(group, together, is_asked_for, &mut objects);
                objects.iter().try_for_each(|object| visit(object))?;
            }
            ControlFlow::Continue(())
        };
        // A few actors at a time, since the first ones' objects often end the search.
        for (actor, position) in actors.iter().zip(0..).filter(|(actor, _)| is_wanted(**actor)) {
            if radius.is_some() {
                self.depends_on_places(|| "a search asks the game who is near".to_owned());
            }
            let answered = near.len();
            let answer = self.me.zip(radius).filter(asks_host).map(|(me, radius)| {
                self.host_access.objects_near(*actor, me.id, radius, &mut |id| {
                    self.world_state.slots.get(id.index()).into_iter().for_each(prefetch);
                    near.push((id, position));
                })
            });
            match answer {
                Some(Near::OfActor) if near.len() < FETCHED_TOGETHER * 3 / 4 => {}
                Some(Near::OfActor) => {
                    visit_all(&near, None)?;
                    near.clear();
                }
                Some(Near::OfAllActors) => return visit_all(&near, Some(position)),
                Some(Near::Unknown) | None => {
                    visit_all(&near[..answered], None)?;
                    return members.chunks(FETCHED_TOGETHER).try_for_each(|ids| {
                        near.clear();
                        near.extend(ids.iter().map(|id| (*id, position)));
                        visit_all(&near, Some(position))
                    });
                }
            }
        }
        visit_all(&near, None)
    }

    /// Fills `objects` with the candidates that were asked for. Each pass fetches what the next reads.
    #[inline(never)]
    fn fetch<'a>(
        &'a self,
        group: Group,
        candidates: &[Candidate],
        is_asked_for: impl Fn(&Object, u32) -> bool,
        objects: &mut SmallVec<[&'a Object; FETCHED_TOGETHER]>,
    ) {
        objects.clear();
        let found = candidates
            .iter()
            .filter_map(|(id, asked)| Some((self.world_state.object(*id)?, *asked)));
        found.clone().for_each(|(object, _)| prefetch(object));
        for (object, _) in found.filter(|(object, asked)| is_asked_for(object, *asked)) {
            self.world_state.words_of(object).first().into_iter().for_each(prefetch);
            objects.push(object);
        }
        if matches!(group, Group::Need(_)) {
            objects.iter().for_each(|object| prefetch(&object.belongings().claims));
            objects.iter().for_each(|object| prefetch(&object.belongings().claims[..]));
        }
    }
}
