//! Evaluates expressions that are not part of any think: first values, scenarios, watches.

use super::caller_stack::{CallerStack, when_observed};
use super::{Object, Own, Shared, World, WriteFault};
use crate::expression::{Assignment, Eval, NoSenses, Owner, Scope, Senses, Term};
use crate::host::HostSenses;
use crate::program::stack_need::BASE_BYTES;
use crate::{Formula, Host, ObjectId, Program, Symbol, Value, Why};

/// What the names in a [`Formula`] or [`Assignment`] stand for.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Context<'a> {
    /// `self`.
    pub agent: Option<ObjectId>,
    /// The objects that [`Compiler::allow_objects`](crate::Compiler::allow_objects) named.
    pub objects: &'a [Option<ObjectId>],
}

impl<'a> Context<'a> {
    /// A context with a `self` if `agent` is given.
    pub fn new(agent: Option<ObjectId>, objects: &'a [Option<ObjectId>]) -> Self {
        Self { agent, objects }
    }
}

impl<H: Host> World<H> {
    /// The value of a formula now. Asking changes nothing.
    pub fn evaluate(&self, host: &H, formula: &Formula, context: Context<'_>) -> Value {
        self.value(host, formula.term_in(&self.program.vocabulary), context)
    }

    /// The value of a formula now, in words and with the values that it rests on.
    pub fn explain(&self, host: &H, formula: &Formula, context: Context<'_>) -> Why {
        let term = formula.term_in(&self.program.vocabulary);
        self.outside(host, context, term, |eval, scope| eval.explain(term, scope))
    }

    /// The object and the behavior's name in each `active(...)` of a formula.
    #[doc(hidden)]
    pub fn activity_asked(
        &self,
        host: &H,
        formula: &Formula,
        context: Context<'_>,
    ) -> Vec<(ObjectId, Symbol)> {
        let term = formula.term_in(&self.program.vocabulary);
        self.outside(host, context, term, |eval, scope| eval.activity_asked(term, scope))
    }

    /// A value as an expression would spell it, with numbers rounded to thousandths.
    pub fn describe(&self, host: &H, value: Value) -> String {
        self.outside(host, Context::default(), &Term::NONE, |eval, _| eval.describe(value))
    }

    /// Carries out a `Set` or `Add` at once.
    pub fn assign(
        &mut self,
        host: &H,
        assignment: &Assignment,
        context: Context<'_>,
    ) -> Result<(), WriteFault> {
        if assignment.stamp != self.program.vocabulary.stamp() {
            return Err(WriteFault::Stale);
        }
        let owner = match &assignment.owner {
            Owner::World => None,
            Owner::Object(owner) => {
                Some(self.value(host, owner, context).object().ok_or(WriteFault::NoOwner)?)
            }
        };
        let value = self.value(host, &assignment.value, context);
        self.write(owner, assignment.variable, value, assignment.adds)
    }

    fn value(&self, host: &H, term: &Term, context: Context<'_>) -> Value {
        self.outside(host, context, term, |eval, scope| eval.value(term, scope))
    }

    /// `ask` may evaluate or explain `term`.
    fn outside<R>(
        &self,
        host: &H,
        context: Context<'_>,
        term: &Term,
        ask: impl FnOnce(&Eval<'_>, &Scope<'_>) -> R,
    ) -> R {
        let senses = HostSenses { host, bindings: &self.bindings };
        let me = context.agent.and_then(|agent| self.shared.object(agent));
        let need = BASE_BYTES + when_observed(term.stack_bytes());
        self.stack
            .run(need, || outside(&self.program, &self.shared, &senses, me, context.objects, ask))
    }
}

fn outside<R>(
    program: &Program,
    shared: &Shared,
    senses: &dyn Senses,
    me: Option<&Object>,
    named: &[Option<ObjectId>],
    ask: impl FnOnce(&Eval<'_>, &Scope<'_>) -> R,
) -> R {
    let layout = &program.actor_at(me.map_or(program.marker(), |me| me.actor)).layout;
    let no_writes = &mut Vec::new();
    let own = Own::new(layout, &shared.words, me.map_or(0, |me| me.first_word), no_writes);
    let eval = Eval {
        program,
        shared,
        senses,
        me,
        own,
        profiler: None,
        own_jobs: None,
        previous_think: shared.clock.now,
        named,
    };
    ask(&eval, &eval.outermost(u64::MAX))
}

fn without_host(program: &Program, shared: &Shared, me: Option<&Object>, term: &Term) -> Value {
    let value =
        || outside(program, shared, &NoSenses, me, &[], |eval, scope| eval.value(term, scope));
    // A declared stack has room for it too, since the program was admitted.
    CallerStack { declared_bytes: None }.run(term.stack_bytes(), value)
}

/// Gives the object at `position`, or else `world`, its first values.
pub(super) fn first_values(program: &Program, shared: &mut Shared, position: Option<usize>) {
    let layout =
        position.map_or(&program.world, |at| &program.actor_at(shared.objects[at].actor).layout);
    if position.is_none() {
        shared.world_words = vec![0; layout.words].into();
    }
    for (variable, term) in &layout.first_values {
        let first = without_host(program, shared, position.map(|at| &shared.objects[at]), term);
        let words = match position {
            Some(position) => shared.words_at(position),
            None => &mut shared.world_words,
        };
        // One that comes to `none`, such as `1 / 0`, leaves the variable at zero.
        let _ = layout.write(words, *variable, first);
    }
}

pub(super) fn first_items(program: &Program, shared: &mut Shared, at: usize) {
    for (item, term) in &program.actor_at(shared.objects[at].actor).items {
        let count = without_host(program, shared, Some(&shared.objects[at]), term);
        shared.objects[at].belongings_mut().items.set(*item, count.number().unwrap_or(0.0) as u64);
    }
}

/// The value of a term that names nothing.
pub(crate) fn constant(term: &Term) -> Value {
    without_host(&Program::empty(), &Shared::new(1.0, 0), None, term)
}
