//! Reads and makes lists.

use std::f64::consts::TAU;
use std::ops::ControlFlow;

use super::evaluator::{Args, Eval, Scope};
use crate::base::limits::LIST_ITEMS;
use crate::base::{List, Place, Symbol, Type, Value, WriteFault, mix};
use crate::expression::{OnLists, Operation, Term};
use crate::runtime::state::{Scratch, Store};

/// Going through so many items is as quick as any shortcut.
const FEW: usize = 32;

/// Only objects can drop out of a list, so any other is read as it was stored.
fn are_objects(items: &[Value]) -> bool {
    matches!(items.first(), Some(Value::Object(_)))
}

impl Eval<'_> {
    /// `work` must not evaluate anything.
    pub(crate) fn in_scratch<R>(&self, work: impl FnOnce(&mut Scratch) -> R) -> R {
        let mut scratch = self.scratch.take().unwrap_or_else(|| self.world_state.lists.lend());
        let result = work(&mut scratch);
        self.scratch.set(Some(scratch));
        result
    }

    /// As they were stored, removed objects among them. `read` must not evaluate anything.
    pub(crate) fn stored<R>(&self, list: Value, read: impl FnOnce(&[Value]) -> R) -> R {
        let (list, scratch) = (list.list().unwrap_or_default(), self.scratch.take());
        let result = match scratch.as_ref().and_then(|it| it.store.get(list)) {
            Some(items) => read(items),
            None => self.world_state.lists.read(list, read),
        };
        self.scratch.set(scratch);
        result
    }

    /// What is not a list has none.
    pub(crate) fn items(&self, list: Value) -> impl Iterator<Item = Value> {
        self.items_from(list, 0)
    }

    /// Those that are stored at the position `first` or later.
    pub(crate) fn items_from(&self, list: Value, first: usize) -> impl Iterator<Item = Value> {
        let stored = (first..)
            .map_while(move |position| self.stored(list, |items| items.get(position).copied()));
        stored.filter(|item| self.is_there(*item))
    }

    pub(crate) fn has_objects(&self, list: Value) -> bool {
        self.stored(list, are_objects)
    }

    fn nth(&self, list: Value, position: usize) -> Option<Value> {
        if position > FEW {
            return self.with_gaps(list, |items, gaps| {
                let skipped = gaps.partition_point(|before| *before <= position);
                items.get(position.checked_add(skipped)?).copied()
            });
        }
        self.stored(list, |items| match are_objects(items) {
            true => items.iter().copied().filter(|item| self.is_there(*item)).nth(position),
            false => items.get(position).copied(),
        })
    }

    fn length(&self, list: Value) -> usize {
        let at_once = self.stored(list, |items| match items.len() {
            length if !are_objects(items) => Some(length),
            ..=FEW => Some(items.iter().filter(|item| self.is_there(**item)).count()),
            _ => None,
        });
        at_once.unwrap_or_else(|| self.with_gaps(list, |items, gaps| items.len() - gaps.len()))
    }

    fn tick_and_removals(&self) -> (u64, u64) {
        (self.world_state.tick, self.world_state.removals)
    }

    /// As [`stored`](Self::stored), and for each removed object the number of living ones before it.
    #[inline(never)]
    fn with_gaps<R>(&self, list: Value, read: impl FnOnce(&[Value], &[usize]) -> R) -> R {
        let list = list.list().unwrap_or_default();
        self.in_scratch(|Scratch { store, gaps, .. }| {
            let read = |items: &[Value]| match are_objects(items) {
                true => read(
                    items,
                    gaps.of(list, items, self.tick_and_removals(), |item| self.is_there(item)),
                ),
                false => read(items, &[]),
            };
            match store.get(list) {
                Some(items) => read(items),
                None => self.world_state.lists.read(list, read),
            }
        })
    }

    /// False for `none` and for a removed object.
    #[inline]
    fn is_there(&self, item: Value) -> bool {
        self.world_state.living(item) != Value::None
    }

    /// A list of exactly these, which may be worked out with other lists.
    pub(crate) fn record(&self, items: impl IntoIterator<Item = Value>) -> List {
        let start = self.in_scratch(|it| it.pending.len());
        items.into_iter().for_each(|item| self.in_scratch(|it| it.pending.push(item)));
        self.in_scratch(|Scratch { store, pending, .. }| {
            let list = List::of(&pending[start..]);
            if self.world_state.lists.kept.get(list).is_none() {
                store.insert(list, &pending[start..]);
            }
            pending.truncate(start);
            list
        })
    }

    /// Without `none` and removed objects, and cut at the limit. `salt` is for the warning of that.
    pub(crate) fn list(&self, items: impl IntoIterator<Item = Value>, salt: u64) -> Value {
        let mut items = items.into_iter().filter(|item| self.is_there(*item));
        let list = self.record(items.by_ref().take(LIST_ITEMS));
        if self.stored(list.into(), <[_]>::len) == LIST_ITEMS && items.next().is_some() {
            self.in_scratch(|it| it.overflow = Some(salt));
        }
        list.into()
    }

    /// As [`list`](Self::list), for items from a game, which may be of any types.
    pub(crate) fn checked_list(
        &self,
        items: impl IntoIterator<Item = Value>,
    ) -> Result<Value, WriteFault> {
        let items = items.into_iter().filter(|item| self.is_there(*item));
        let list = self.record(items.take(LIST_ITEMS + 1));
        let ty = [Type::Object, Type::Point, Type::Number, Type::Text]
            .into_iter()
            .find(|ty| list.can_hold(*ty))
            .unwrap_or_default();
        self.stored(list.into(), |items| match items.len() {
            _ if items.iter().any(|item| item.conform(ty) == Value::None) => {
                Err(WriteFault::WrongType)
            }
            ..=LIST_ITEMS => Ok(list.into()),
            _ => Err(WriteFault::ListFull),
        })
    }

    /// The fields of a message.
    pub(crate) fn fields(&self, fields: impl IntoIterator<Item = (Symbol, Value)>) -> List {
        let mut fields = fields.into_iter().peekable();
        if fields.peek().is_none() {
            return List::EMPTY;
        }
        self.record(fields.flat_map(|(name, value)| [name.into(), value]))
    }

    pub(super) fn field(&self, fields: Value, name: Symbol, ty: Type) -> Value {
        let (sent, has_more) = self.stored(fields, |all| {
            let pair = all.chunks_exact(2).take(FEW).find(|pair| pair[0] == name.into());
            (pair.map(|pair| pair[1]), all.len() > 2 * FEW)
        });
        sent.or_else(|| self.field_among_many(fields.list().filter(|_| has_more)?, name))
            .map(|value| self.world_state.living(value))
            .filter(|value| *value != Value::None)
            .map(|value| value.conform(ty))
            .into()
    }

    #[inline(never)]
    fn field_among_many(&self, fields: List, name: Symbol) -> Option<Value> {
        let mut index = self.in_scratch(|it| std::mem::take(&mut it.field_index));
        let sent = self.stored(fields.into(), |all| index.find(fields, all, name));
        self.in_scratch(|it| it.field_index = index);
        sent
    }

    /// What a list becomes by a `Push` or `Pull`.
    pub(crate) fn changed(
        &self,
        list: Value,
        item: Value,
        operation: Operation,
    ) -> Result<Value, WriteFault> {
        if list.list().is_none() {
            return Err(WriteFault::NoSuchVariable);
        }
        if operation == Operation::Push {
            let grown = self
                .to_grow(list, item)
                .and_then(|list| self.made_from(list, |store| store.push(list, item)));
            return grown.map_or_else(|| self.checked_list(self.items(list).chain([item])), Ok);
        }
        if let Some((list, position)) = self.to_shrink(list, item) {
            let shrunk = position.and_then(|at| self.made_from(list, |store| store.pull(list, at)));
            return Ok(shrunk.unwrap_or(list.into()));
        }
        let first = self.items(list).position(|it| it == item);
        self.checked_list(
            self.items(list)
                .enumerate()
                .filter(|(position, _)| Some(*position) != first)
                .map(|(_, it)| it),
        )
    }

    /// The list, if it has items and a `Push` of `item` does nothing but add that.
    pub(crate) fn to_grow(&self, list: Value, item: Value) -> Option<List> {
        let (handle, stored) = (list.list()?, self.stored(list, <[_]>::len));
        let only_adds = (1..LIST_ITEMS).contains(&stored)
            && handle.accepts(item)
            && self.is_there(item)
            && (item.object().is_none() || self.length(list) == stored);
        only_adds.then_some(handle)
    }

    /// The list and where it has `item`, if it has items and a `Pull` has no removed ones to take out too.
    pub(crate) fn to_shrink(&self, list: Value, item: Value) -> Option<(List, Option<usize>)> {
        let (handle, stored) = (list.list()?, self.stored(list, <[_]>::len));
        let position = || self.stored(list, |items| items.iter().position(|it| *it == item));
        (stored > 0 && self.length(list) == stored).then(|| (handle, position()))
    }

    /// What `make` makes of a list without removed objects, once that is in the thread's store.
    #[inline(never)]
    fn made_from(&self, list: List, make: impl Fn(&mut Store) -> Option<List>) -> Option<Value> {
        let made = self.in_scratch(|Scratch { store, .. }| {
            make(store).or_else(|| {
                self.world_state.lists.read(list, |items| store.insert(list, items));
                make(store)
            })
        })?;
        Some(self.without_gaps(made))
    }

    /// Spares the next `Push` or `Pull` the search for removed objects in a list that is known to have none.
    pub(crate) fn without_gaps(&self, list: List) -> Value {
        if list.can_hold(Type::Object) && self.stored(list.into(), <[_]>::len) > FEW {
            self.in_scratch(|it| it.gaps.note_none_in(list, self.tick_and_removals()));
        }
        list.into()
    }

    /// Drops the lists that `work` makes, so its result must not be one.
    #[inline]
    pub(crate) fn briefly<R>(&self, work: impl FnOnce() -> R) -> R {
        let count = self.in_scratch(|it| it.store.count());
        let result = work();
        self.in_scratch(|it| it.store.truncate(count));
        result
    }

    #[inline(never)]
    pub(super) fn literal(&self, items: &[Term], scope: &Scope<'_>) -> Value {
        self.list(items.iter().map(|item| self.value(item, scope)), scope.salt)
    }

    #[inline(never)]
    pub(super) fn item(&self, [list, index]: &[Term; 2], scope: &Scope<'_>) -> Value {
        let index = self.number(index, scope);
        if index >= 0.0 {
            self.briefly(|| self.nth(self.value(list, scope), index as usize).into())
        } else {
            Value::None
        }
    }

    #[inline(never)]
    pub(super) fn are_same_lists(&self, a: Value, b: Value) -> bool {
        self.items(a).eq(self.items(b))
    }

    #[inline(never)]
    pub(super) fn on_lists(
        &self,
        function: OnLists,
        arguments: &[Term],
        scope: &Scope<'_>,
    ) -> Value {
        let (value, number) = (
            |at: usize| self.value(&arguments[at], scope),
            |at: usize| self.number(&arguments[at], scope),
        );
        let try_on = |item: Value, salt: u64| {
            let mut args = Args::from_slice(scope.args);
            args.push(item);
            self.briefly(|| {
                self.value(
                    &arguments[1],
                    &Scope { args: &args, salt: mix(scope.salt, salt), ..*scope },
                )
            })
        };
        match function {
            OnLists::Len => self.briefly(|| self.length(value(0)) as f64).into(),
            OnLists::Contains => self
                .briefly(|| {
                    let wanted = value(1);
                    self.items(value(0)).any(|item| item == wanted)
                })
                .into(),
            OnLists::Filter => match value(0) {
                Value::None => Value::None,
                list => self.list(
                    self.items(list)
                        .zip(0..)
                        .filter(|(item, at)| try_on(*item, *at).holds())
                        .map(|(item, _)| item),
                    scope.salt,
                ),
            },
            OnLists::Best => self.briefly(|| {
                let scored = self
                    .items(value(0))
                    .zip(0..)
                    .filter_map(|(item, at)| Some((try_on(item, at).number()?, item)));
                scored
                    .reduce(|best, next| if next.0 > best.0 { next } else { best })
                    .map(|(_, item)| item)
                    .into()
            }),
            OnLists::Every => {
                let radius = (arguments.len() > 2).then(|| number(2));
                value(0).text().map(|tag| self.every(tag, radius, &try_on, scope.salt)).into()
            }
            OnLists::Ring | OnLists::Grid => {
                let (radius, last) = (number(1), number(2));
                let Some([x, y, z]) =
                    self.point_of(value(0)).filter(|_| !radius.is_nan() && !last.is_nan())
                else {
                    return Value::None;
                };
                let point = |(right, down): (f64, f64)| Value::from([x + right, y + down, z]);
                match function {
                    OnLists::Ring => self.list(ring(radius, last).map(point), scope.salt),
                    _ if last > 0.0 => self.list(grid(radius, last).map(point), scope.salt),
                    _ => Value::None,
                }
            }
        }
    }

    fn every(
        &self,
        tag: Symbol,
        radius: Option<f64>,
        try_on: &dyn Fn(Value, u64) -> Value,
        salt: u64,
    ) -> Value {
        let start = self.in_scratch(|it| it.ranked.len());
        self.each_tagged(tag, radius, salt, |object| {
            if self.me.is_none_or(|me| me.id != object.id)
                && let Some(distance) = self.distance_within(object, radius)
                && try_on(object.id.into(), object.serial).holds()
            {
                self.in_scratch(|it| it.ranked.push((distance, object.serial, object.id.into())));
            }
            ControlFlow::Continue(())
        });
        self.in_scratch(|it| {
            it.ranked[start..].sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)))
        });
        let list = self
            .list((start..).map_while(|at| self.in_scratch(|it| Some(it.ranked.get(at)?.2))), salt);
        self.in_scratch(|it| it.ranked.truncate(start));
        list
    }

    fn point_of(&self, place: Value) -> Option<[f64; 3]> {
        match place.place()? {
            Place::Point(point) => Some(point),
            Place::Object(object) => {
                self.depends_on_places(|| "it asks the game where an object is".to_owned());
                self.host_access.point_of(object)
            }
        }
    }

    /// From a place to itself there is no line, and it stays there.
    #[inline(never)]
    pub(super) fn towards(&self, arguments: &[Term], scope: &Scope<'_>) -> Option<[f64; 3]> {
        let (from, to) = (
            self.point_of(self.value(&arguments[0], scope))?,
            self.point_of(self.value(&arguments[1], scope))?,
        );
        let (metres, way) =
            (self.number(&arguments[2], scope), [0, 1, 2].map(|axis| to[axis] - from[axis]));
        let length = way.iter().map(|part| part * part).sum::<f64>().sqrt().max(f64::MIN_POSITIVE);
        Some([0, 1, 2].map(|axis| from[axis] + way[axis] / length * metres))
    }
}

/// One more than the limit is enough to pass it.
fn ring(radius: f64, count: f64) -> impl Iterator<Item = (f64, f64)> {
    (0..count as u64).take(LIST_ITEMS + 1).map(move |number| {
        let (sine, cosine) = libm::sincos(TAU * number as f64 / count.floor());
        (radius * cosine, radius * sine)
    })
}

/// Row by row. Rounding must not lose a point that lies on the circle.
fn grid(radius: f64, spacing: f64) -> impl Iterator<Item = (f64, f64)> {
    let reach = radius / spacing + 1e-9;
    let rows = (-(reach.floor() as i32).max(-1)..=reach.floor() as i32).flat_map(move |row| {
        let half = (reach * reach - f64::from(row) * f64::from(row)).sqrt() as i32;
        (-half..=half).map(move |column| (f64::from(column) * spacing, f64::from(row) * spacing))
    });
    rows.take(LIST_ITEMS + 1)
}
