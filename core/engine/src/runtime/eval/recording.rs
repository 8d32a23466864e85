//! Records what a think reads, so that the agent can sleep until some of that changes.
//!
//! Whatever reads something that can change must say so here, or else keep the agent awake.

use std::mem::replace;

use super::evaluator::Eval;
use crate::base::{ObjectId, Symbol, Type, Variable};
use crate::expression::{Builtin, Search, Term};
use crate::runtime::sleep::{Reads, Signals, Source, Span};

/// A list that was cut, and searches without a radius, as the scratch has them.
type Warnings = (Option<u64>, Option<(u64, Symbol, usize)>);

impl Eval<'_> {
    #[inline(always)]
    pub(crate) fn is_recording(&self) -> bool {
        self.is_recording.get()
    }

    #[inline(always)]
    pub(crate) fn record_read(&self, note: impl FnOnce(&mut Reads)) {
        if self.is_recording() {
            self.with_reads(note);
        }
    }

    #[inline(never)]
    fn with_reads(&self, note: impl FnOnce(&mut Reads)) {
        if let Some(reads) = self.reads {
            note(&mut reads.borrow_mut());
        }
    }

    /// The think rests on something of that kind outside the agent.
    #[inline(always)]
    pub(crate) fn depends_on(&self, signals: Signals) {
        self.record_read(|reads| reads.signals |= signals);
    }

    /// The next think may differ whatever stays the same, so the recording ends.
    #[inline(always)]
    pub(crate) fn stay_awake(&self, why: impl FnOnce() -> String) {
        self.record_read(|reads| {
            self.is_recording.set(false);
            if std::mem::take(&mut reads.wants_reason) {
                reads.why_awake = Some(why());
            }
        });
    }

    /// Whether the clock has reached a deadline.
    #[inline]
    pub(crate) fn is_due(&self, deadline: i64) -> bool {
        let is_due = self.world_state.clock.now >= deadline;
        if !is_due {
            self.record_read(|reads| reads.until = reads.until.min(deadline));
        }
        is_due
    }

    /// The think rests on where objects are. `why` is for a host that does not announce that.
    #[inline(always)]
    pub(crate) fn depends_on_places(&self, why: impl FnOnce() -> String) {
        match self.is_recording() && self.host_access.announces_places() {
            true => self.depends_on(Signals::PLACES),
            false => self.stay_awake(why),
        }
    }

    /// Puts `warnings` in place of what there is to warn of, and gives that.
    #[inline(always)]
    pub(crate) fn exchange_warnings(&self, (overflow, wide_search): Warnings) -> Warnings {
        let Some(mut scratch) = self.scratch.take() else { return (None, None) };
        let old = (
            replace(&mut scratch.overflow, overflow),
            replace(&mut scratch.wide_search, wide_search),
        );
        self.scratch.set(Some(scratch));
        old
    }

    pub(crate) fn unrecorded<R>(&self, work: impl FnOnce() -> R) -> R {
        let was_recording = self.is_recording.replace(false);
        let result = work();
        self.is_recording.set(was_recording);
        result
    }

    /// Records what the term itself reads. Its parts are recorded as they are evaluated.
    #[inline(never)]
    pub(super) fn record_term(&self, term: &Term) {
        let because =
            |what: &'static str| self.stay_awake(|| format!("`{}` {what}", self.spell(term)));
        match term {
            Term::Own(variable) | Term::World(variable) => {
                self.record_variable(*variable, Span::only)
            }
            Term::Stimulus => self.depends_on(Signals::REMOVALS),
            Term::Named(index, _) => self.record_source(Source::Named(*index)),
            Term::Elapsed | Term::Dt | Term::Time => because("changes in every think"),
            Term::Query { index, returns, .. } => match self.host_access.signals_of_query(*index) {
                Some(signals) => self.depends_on(signals | signal_of_type(*returns)),
                None => because("asks the game"),
            },
            // Outside any tree these are sources, which are recorded once their arguments are known.
            Term::Builtin {
                function: Builtin::Active | Builtin::Playing | Builtin::Distance,
                ..
            } if self.me.is_none() => {}
            Term::Builtin { function, arguments, .. } => {
                let of_another =
                    |signal| if let Term::Me = arguments[0] { Signals::NONE } else { signal };
                if matches!(function, Builtin::Distance | Builtin::Search(Search::Find)) {
                    self.depends_on_places(|| format!("`{}` asks the game", self.spell(term)));
                }
                self.depends_on(match function {
                    // What it has just started shows only after this think.
                    Builtin::Active if self.reads.is_some_and(|it| it.borrow().is_ahead) => {
                        return because("is about to change");
                    }
                    Builtin::Active => of_another(Signals::ACTIVITY),
                    Builtin::Jobs => of_another(Signals::JOBS),
                    Builtin::Count => Signals::ITEMS,
                    Builtin::Total => Signals::ITEMS | Signals::SPAWNS | Signals::REMOVALS,
                    Builtin::Claims => Signals::CLAIMS,
                    Builtin::Random | Builtin::Chance => {
                        return because("is drawn anew in every think");
                    }
                    Builtin::Playing => Signals::OWN_ASSETS | of_another(Signals::ACTIVITY),
                    // An agent with an event in its inbox is awake. Searches and positions are recorded where they are asked for.
                    Builtin::Event
                    | Builtin::Search(_)
                    | Builtin::Distance
                    | Builtin::HasTag
                    | Builtin::OnNumbers(_)
                    | Builtin::Point
                    | Builtin::Towards
                    | Builtin::OnLists(_) => Signals::NONE,
                });
            }
            // It is recorded once its owner is known.
            Term::Of(..) => {}
            // These read only what the think has been given or has worked out.
            Term::Constant(_)
            | Term::Me
            | Term::WholeWorld
            | Term::Argument(..)
            | Term::Local(..)
            | Term::Field { .. }
            | Term::List(_)
            | Term::Item(_)
            | Term::Choice(_)
            | Term::Truth(_)
            | Term::Not(_)
            | Term::LeftIfBoth(_)
            | Term::RightIfBoth(_)
            | Term::FirstObject(_)
            | Term::And(_)
            | Term::Or(_)
            | Term::Equal(_)
            | Term::Compare(..)
            | Term::Arithmetic(..)
            | Term::Negate(_)
            | Term::Precondition { .. } => {}
        }
    }

    /// `span` is given each word that the variable has now, in the agent or in `world`.
    pub(crate) fn record_variable(&self, variable: Variable, span: impl Fn(u64) -> Span) {
        self.with_reads(|reads| {
            let layout =
                if variable.of_world { &self.program.world } else { self.own_variables.layout };
            for offset in layout.words_of(variable) {
                let word = match variable.of_world {
                    true => self.world_state.world_words[offset],
                    false => self.own_variables.word(offset),
                };
                match variable.of_world {
                    true => reads.world.push((offset, span(word))),
                    false => reads.own[offset].narrow_to(span(word)),
                }
                reads.signals |=
                    if word == 0 { Signals::NONE } else { signal_of_type(variable.ty) };
            }
            reads.signals |= if variable.of_world { Signals::of(variable) } else { Signals::NONE };
        });
    }

    /// The same for a variable of any object.
    #[inline(never)]
    pub(super) fn record_variable_of(
        &self,
        owner: ObjectId,
        variable: Variable,
        span: impl Fn(u64) -> Span,
    ) {
        if self.me.is_some_and(|me| me.id == owner) {
            return self.record_variable(variable, span);
        }
        let Some(object) = self.world_state.object(owner) else { return };
        self.with_reads(|reads| {
            reads.signals |= Signals::REMOVALS;
            for offset in object.actor_in(self.program).layout.words_of(variable) {
                let at = object.first_word + offset;
                if !reads.add_word_of_another(at, span(self.world_state.words[at])) {
                    reads.signals |= Signals::of(variable);
                }
            }
        });
    }
}

/// A variable that holds an object reads as `none` once that is removed.
fn signal_of_type(ty: Type) -> Signals {
    if matches!(ty, Type::Object | Type::Place | Type::ObjectList) {
        Signals::REMOVALS
    } else {
        Signals::NONE
    }
}
