//! Evaluates terms outside any think, such as first values and a scenario's expectations.

use std::cell::{Cell, RefCell};

use super::evaluator::{Eval, HostAccess, NoHost, Scope};
use crate::base::{CallerStack, Margins, ObjectId, Place, Value};
use crate::expression::{Comparison, Term};
use crate::program::Program;
use crate::runtime::sleep::{Reads, Signals, Source, Span};
use crate::runtime::state::{Object, OwnVariables, OwnWrites, WorldState};

/// Stands for `none` in the word of a distance.
const NO_DISTANCE: f64 = f64::INFINITY;

pub(crate) fn standalone_eval<R>(
    program: &Program,
    world_state: &WorldState,
    host_access: &dyn HostAccess,
    me: Option<&Object>,
    named: &[Option<ObjectId>],
    margins: Option<&Cell<Option<Box<Margins>>>>,
    ask: impl FnOnce(&Eval<'_>, &Scope<'_>) -> R,
) -> R {
    let layout = &program.actor_at(me.map_or(program.marker(), |me| me.actor)).layout;
    let no_writes = &mut OwnWrites::default();
    let own_variables =
        OwnVariables::new(layout, &world_state.words, me.map_or(0, |me| me.first_word), no_writes);
    let scratch = &Cell::new(None);
    let eval = Eval {
        me,
        margins,
        named,
        ..Eval::new(program, world_state, host_access, own_variables, scratch)
    };
    let answer = ask(&eval, &eval.outermost(u64::MAX));
    if let Some(scratch) = scratch.take() {
        world_state.lists.take_back(scratch);
    }
    answer
}

impl Eval<'_> {
    /// The value of a term outside any tree, and what it has read if that allows it to sleep.
    pub(crate) fn recorded(&self, term: &Term, scope: &Scope<'_>) -> (Value, Option<Reads>) {
        let (reads, no_writes) = (RefCell::<Reads>::default(), &mut OwnWrites::default());
        let layout = self.own_variables.layout;
        reads.borrow_mut().begin(layout.words, false);
        let own_variables = OwnVariables::new(layout, &self.world_state.words, 0, no_writes);
        let eval = Eval {
            reads: Some(&reads),
            is_recording: Cell::new(true),
            named: self.named,
            ..Eval::new(
                self.program,
                self.world_state,
                self.host_access,
                own_variables,
                self.scratch,
            )
        };
        (eval.value(term, scope), eval.is_recording().then(|| reads.take()))
    }

    /// Only outside any tree: an agent has signals instead.
    #[inline(always)]
    pub(super) fn record_source(&self, source: Source) {
        if self.me.is_none() {
            let word = || self.word_of(source, Signals::NONE);
            self.record_read(|reads| reads.sources.push((source, Span::only(word()))));
        }
    }

    /// Without a `span`, there is no distance between the places.
    #[inline(never)]
    pub(super) fn record_distance(&self, places: [Place; 2], span: Option<Span>) {
        let finite = |mut span: Span| {
            span.narrow_to(Span::keeping(Comparison::Less, NO_DISTANCE, true));
            span
        };
        let span = span.map_or(Span::only(NO_DISTANCE.to_bits()), finite);
        self.record_read(|reads| {
            reads.sources.push((Source::Distance(places.map(Into::into)), span))
        });
    }

    /// What the source comes to now, if those signals have been raised.
    pub(crate) fn word_of(&self, source: Source, raised: Signals) -> u64 {
        let (state, program) = (self.world_state, self.program);
        match source {
            Source::Clock => (state.clock.now as f64).to_bits(),
            // After a removal, which raises a signal, there may be fewer.
            Source::Word(at) => state.words.get(at).copied().unwrap_or_default(),
            Source::WorldWord(at) => state.world_words.get(at).copied().unwrap_or_default(),
            Source::Named(index) => self.named_object(index).object().map_or(0, ObjectId::to_bits),
            Source::Active(id, name) => {
                state.object(id).is_some_and(|it| it.is_doing(program, name)).into()
            }
            Source::Playing(id, asset) => state.playing.has(id, asset).into(),
            Source::Distance([from, to]) => {
                let distance = self.distance(from.into(), to.into()).filter(|it| it.is_finite());
                distance.unwrap_or(NO_DISTANCE).to_bits()
            }
            Source::Signals(signals) => signals.meets(raised).into(),
        }
    }
}

fn without_host(
    program: &Program,
    world_state: &WorldState,
    me: Option<&Object>,
    term: &Term,
) -> Value {
    let value = || {
        standalone_eval(program, world_state, &NoHost, me, &[], None, |eval, scope| {
            eval.value(term, scope)
        })
    };
    // A declared stack has room for it too, since the program was admitted.
    CallerStack { declared_bytes: None }.run(term.stack_bytes(), value)
}

/// Gives the object at `position`, or else `world`, its first values.
pub(crate) fn first_values(
    program: &Program,
    world_state: &mut WorldState,
    position: Option<usize>,
) {
    let layout = position
        .map_or(&program.world, |at| &program.actor_at(world_state.objects[at].actor).layout);
    if position.is_none() {
        world_state.world_words = vec![0; layout.words].into();
    }
    for (variable, term) in &layout.first_values {
        let first =
            without_host(program, world_state, position.map(|at| &world_state.objects[at]), term);
        let words = match position {
            Some(position) => world_state.words_at(position),
            None => &mut world_state.world_words,
        };
        // One that comes to `none`, such as `1 / 0`, leaves the variable at zero.
        let _ = layout.write(words, *variable, first);
    }
}

pub(crate) fn first_items(program: &Program, world_state: &mut WorldState, at: usize) {
    for (item, term) in &program.actor_at(world_state.objects[at].actor).items {
        let count = without_host(program, world_state, Some(&world_state.objects[at]), term);
        world_state.objects[at]
            .belongings_mut()
            .items
            .set(*item, count.number().unwrap_or(0.0) as u64);
    }
}

/// The value of a term that names nothing.
pub(crate) fn constant(term: &Term) -> Value {
    without_host(&Program::empty(), &WorldState::new(1.0, 0), None, term)
}
