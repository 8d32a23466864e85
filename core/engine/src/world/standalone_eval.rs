//! Evaluates expressions that are not part of any think: first values, scenarios, watches.

use std::cell::Cell;

use super::objects::World;
use crate::base::{Margins, ObjectId, Symbol, Value, Why, WriteFault, when_observed};
use crate::expression::{Assignment, Formula, Owner, Term};
use crate::program::BASE_BYTES;
use crate::runtime::{
    AnyHost, BoundHost, Conditions, Eval, Host, Looked, Scope, Signals, WrittenBy, standalone_eval,
};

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
        self.evaluate_lent(host, formula, context)
    }

    /// Call it after each tick. It tells `is_settled` the position of each of the `conditions` whose
    /// value may have changed, and whether it holds. One that is settled is followed no longer.
    /// `objects` are those of a [`Context`], which has no `self` here, so a change that the game
    /// announces to one agent alone does not reach them.
    pub fn follow(
        &self,
        host: &H,
        conditions: &mut Conditions,
        formulas: &[Formula],
        objects: &[Option<ObjectId>],
        mut is_settled: impl FnMut(usize, bool) -> bool,
    ) {
        let (context, tick) = (Context::new(None, objects), self.world_state.tick);
        let raised = match tick.checked_sub(std::mem::replace(&mut conditions.tick, tick)) {
            Some(0 | 1) => self.world_state.wakers.recent() | self.unnoticed.signals(),
            _ => Signals::ALL,
        };
        self.standalone(host, context, &Term::NONE, |eval, _| {
            conditions.wake(|source| eval.word_of(source, raised))
        });
        conditions.look_at_awake(|position, records| {
            let Some(formula) = formulas.get(position) else { return Looked::Settled };
            let term = formula.term_in(&self.program.vocabulary);
            let (value, reads) =
                self.standalone_noting(host, context, formula.stack_bytes, None, |eval, scope| {
                    if records {
                        eval.recorded(term, scope)
                    } else {
                        (eval.value(term, scope), None)
                    }
                });
            match is_settled(position, value.holds()) {
                true => Looked::Settled,
                false => reads.map_or(Looked::Awake, Looked::Recorded),
            }
        });
    }

    /// The value of a formula now, in words and with the values that it rests on.
    pub fn explain(&self, host: &H, formula: &Formula, context: Context<'_>) -> Why {
        self.explain_lent(host, formula, context)
    }

    /// The object and the behavior's name in each `active(...)` of a formula.
    pub fn activity_asked(
        &self,
        host: &H,
        formula: &Formula,
        context: Context<'_>,
    ) -> Vec<(ObjectId, Symbol)> {
        self.activity_asked_lent(host, formula, context)
    }

    /// A value as an expression would spell it, with numbers rounded to thousandths.
    pub fn describe(&self, host: &H, value: Value) -> String {
        self.describe_lent(host, value)
    }

    /// Carries out a `Set` or its like at once.
    pub fn assign(
        &mut self,
        host: &H,
        assignment: &Assignment,
        context: Context<'_>,
    ) -> Result<(), WriteFault> {
        self.assign_lent(host, assignment, context)
    }
}

impl<H: AnyHost> World<H> {
    /// As [`evaluate`](Self::evaluate), for any host.
    pub fn evaluate_lent(
        &self,
        host: &H::Lent<'_>,
        formula: &Formula,
        context: Context<'_>,
    ) -> Value {
        let term = formula.term_in(&self.program.vocabulary);
        self.standalone_noting(host, context, formula.stack_bytes, None, |eval, scope| {
            eval.value(term, scope)
        })
    }

    /// As [`explain`](Self::explain), for any host.
    pub fn explain_lent(&self, host: &H::Lent<'_>, formula: &Formula, context: Context<'_>) -> Why {
        let term = formula.term_in(&self.program.vocabulary);
        self.standalone(host, context, term, |eval, scope| eval.explain(term, scope))
    }

    /// As [`activity_asked`](Self::activity_asked), for any host.
    pub fn activity_asked_lent(
        &self,
        host: &H::Lent<'_>,
        formula: &Formula,
        context: Context<'_>,
    ) -> Vec<(ObjectId, Symbol)> {
        let term = formula.term_in(&self.program.vocabulary);
        self.standalone(host, context, term, |eval, scope| eval.activity_asked(term, scope))
    }

    /// As [`describe`](Self::describe), for any host.
    pub fn describe_lent(&self, host: &H::Lent<'_>, value: Value) -> String {
        self.standalone(host, Context::default(), &Term::NONE, |eval, _| eval.describe(value))
    }

    /// As [`assign`](Self::assign), for any host.
    pub fn assign_lent(
        &mut self,
        host: &H::Lent<'_>,
        assignment: &Assignment,
        context: Context<'_>,
    ) -> Result<(), WriteFault> {
        self.world_state.write_log.iter_mut().for_each(|log| log.assignments += 1);
        if assignment.stamp != self.program.vocabulary.stamp() {
            return Err(WriteFault::Stale);
        }
        let crate::expression::Target::Variable(owner, variable) = &assignment.target else {
            return Err(WriteFault::NoSuchVariable);
        };
        let owner = match owner {
            Owner::World => None,
            Owner::Object(owner) => {
                Some(self.value(host, owner, context).object().ok_or(WriteFault::NoOwner)?)
            }
        };
        let value = self.value(host, &assignment.value, context);
        self.write(owner, *variable, value, assignment.operation)?;
        self.log_write(owner, *variable, |log| WrittenBy::Assignment(log.assignments - 1));
        Ok(())
    }

    fn value(&self, host: &H::Lent<'_>, term: &Term, context: Context<'_>) -> Value {
        self.standalone(host, context, term, |eval, scope| eval.value(term, scope))
    }

    /// `ask` may evaluate or explain `term`.
    pub(crate) fn standalone<R>(
        &self,
        host: &H::Lent<'_>,
        context: Context<'_>,
        term: &Term,
        ask: impl FnOnce(&Eval<'_>, &Scope<'_>) -> R,
    ) -> R {
        self.standalone_noting(host, context, term.stack_bytes(), None, ask)
    }

    pub(crate) fn standalone_noting<R>(
        &self,
        host: &H::Lent<'_>,
        context: Context<'_>,
        term_stack_bytes: usize,
        margins: Option<&Cell<Option<Box<Margins>>>>,
        ask: impl FnOnce(&Eval<'_>, &Scope<'_>) -> R,
    ) -> R {
        let host_access = BoundHost::new(host, &self.bindings);
        let me = context.agent.and_then(|agent| self.world_state.object(agent));
        let need = BASE_BYTES + when_observed(term_stack_bytes);
        self.stack.run(need, || {
            standalone_eval(
                &self.program,
                &self.world_state,
                &host_access,
                me,
                context.objects,
                margins,
                ask,
            )
        })
    }
}
