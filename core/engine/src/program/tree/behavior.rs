//! A behavior, checked.

use crate::expression::{Target, Ty};
use std::sync::Arc;

use super::action::Action;
use crate::base::{ObjectId, Symbol, Type, Value};
use crate::expression::Term;

#[derive(Clone, Debug)]
pub(crate) struct Behavior {
    pub(crate) rules: Arc<Rules>,
    /// `None` for an inline behavior, which sees the names of the file round it.
    pub(crate) call: Option<Box<FileCall>>,
}

impl Behavior {
    #[inline]
    pub(crate) fn parameters(&self) -> &[Parameter] {
        self.call.as_ref().map_or(&[], |call| &call.parameters)
    }

    /// How many values it keeps after its arguments: its message, then its locals.
    pub(crate) fn local_count(&self) -> usize {
        self.rules.data.as_ref().map_or(0, |data| data.first_local() + data.locals.len())
    }

    /// The position of a required argument that reads as `none`.
    #[inline]
    pub(crate) fn first_missing(
        &self,
        args: &[Value],
        is_removed: impl Fn(ObjectId) -> bool,
    ) -> Option<usize> {
        let mut pairs = args.iter().zip(self.parameters());
        pairs.position(|(argument, parameter)| match argument {
            Value::None => parameter.is_required,
            Value::Object(id) => parameter.is_required && is_removed(*id),
            _ => false,
        })
    }

    pub(crate) fn goes_by(&self, name: Symbol) -> bool {
        self.rules.name == Some(name) || self.call.as_ref().is_some_and(|call| call.alias == name)
    }
}

#[derive(Clone, Debug)]
pub(crate) struct FileCall {
    pub(crate) alias: Symbol,
    pub(crate) parameters: Box<[Parameter]>,
    /// Each with the position of its local.
    pub(crate) into: Box<[(usize, Arc<Target>)]>,
}

impl FileCall {
    /// That of a stand-in.
    pub(crate) const NO_ALIAS: Symbol = Symbol::from_bits(u64::MAX);
}

#[derive(Clone, Debug)]
pub(crate) struct Parameter {
    pub(crate) name: Symbol,
    pub(crate) ty: Type,
    /// The argument, in the caller's scope.
    pub(crate) term: Arc<Term>,
    /// It may not be `none`. Only the inputs of a stand-in can be optional.
    pub(crate) is_required: bool,
}

#[derive(Debug)]
pub(crate) struct Rules {
    pub(crate) name: Option<Symbol>,
    pub(crate) when: Box<[Term]>,
    pub(crate) while_: Box<[Term]>,
    pub(crate) until: Box<[Term]>,
    pub(crate) range: Option<Box<RangeTest>>,
    pub(crate) timeout: Option<Term>,
    pub(crate) cooldown: Option<Term>,
    pub(crate) limit: Option<u32>,
    pub(crate) data: Option<Box<Data>>,
    pub(crate) can_interrupt: Option<Term>,
    pub(crate) critical: bool,
    pub(crate) weight: Option<Term>,
    pub(crate) on_activate: Box<[Action]>,
    pub(crate) on_update: Box<[Action]>,
    pub(crate) on_deactivate: Box<[Action]>,
}

impl Rules {
    /// Whether one of them can end the behavior.
    #[inline]
    pub(crate) fn may_end(&self) -> bool {
        !self.until.is_empty()
            || !self.while_.is_empty()
            || self.range.is_some()
            || self.timeout.is_some()
    }
}

#[derive(Debug)]
pub(crate) struct RangeTest {
    pub(crate) is_within: bool,
    pub(crate) target: Term,
    pub(crate) start: Term,
    pub(crate) stop: Term,
}

/// The settings of a behavior that bring names into sight. Most have none.
#[derive(Debug)]
pub(crate) struct Data {
    /// The event, and the seconds for which a message waits.
    pub(crate) takes: Option<(Symbol, f64)>,
    pub(crate) locals: Box<[FirstValue]>,
    pub(crate) handlers: Handlers,
}

impl Data {
    /// A message comes first, as its sender and its fields.
    pub(crate) fn first_local(&self) -> usize {
        2 * usize::from(self.takes.is_some())
    }
}

#[derive(Debug)]
pub(crate) struct FirstValue {
    pub(crate) name: Symbol,
    pub(crate) term: Term,
    pub(crate) ty: Ty,
    /// The behavior is Blocked if it is `none`.
    pub(crate) is_required: bool,
}

/// As a slice, they are in the order in which they are written.
#[derive(Debug, Default)]
pub(crate) struct Handlers {
    all: Box<[Handler]>,
    /// Sorted, each with a position in `all`.
    events: Box<[(Symbol, usize)]>,
}

impl Handlers {
    #[inline]
    pub(crate) fn of(&self, event: Symbol) -> impl Iterator<Item = &Handler> {
        let from_event = &self.events[self.events.partition_point(|(it, _)| *it < event)..];
        from_event.iter().take_while(move |(it, _)| *it == event).map(|(_, at)| &self.all[*at])
    }
}

impl FromIterator<Handler> for Handlers {
    fn from_iter<I: IntoIterator<Item = Handler>>(handlers: I) -> Self {
        let all = Box::<[_]>::from_iter(handlers);
        let mut events: Box<[_]> = all.iter().map(|it| it.event).zip(0..).collect();
        events.sort_unstable();
        Self { all, events }
    }
}

impl std::ops::Deref for Handlers {
    type Target = [Handler];

    fn deref(&self) -> &[Handler] {
        &self.all
    }
}

#[derive(Debug)]
pub(crate) struct Handler {
    pub(crate) event: Symbol,
    pub(crate) when: Box<[Term]>,
    pub(crate) actions: Box<[Action]>,
}
