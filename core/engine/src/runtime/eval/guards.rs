//! Tests the program's guards. While recording, one that fails is all that is read of its branch.

use std::cell::RefCell;

use super::evaluator::Eval;
use crate::base::{Value, Variable};
use crate::expression::Comparison;
use crate::program::{Clause, Operand};
use crate::runtime::sleep::{Reads, Signals, Span};

impl Eval<'_> {
    #[inline(never)]
    pub(crate) fn passes(&self, guard: &[Clause], args: &[Value]) -> bool {
        let passes = guard.iter().any(|clause| match clause {
            Clause::Compare { sides: [left, right], outcome } => {
                (self.operand(left, args) > self.operand(right, args)) == *outcome
            }
            Clause::Flag { offset, is_set } => (self.own_variables.word(*offset) != 0) == *is_set,
            Clause::HasEvents => self.me.is_some_and(|me| !me.inbox.is_empty()),
            Clause::HasJobs => !self.own_jobs().jobs.is_empty(),
        });
        if !passes && self.is_recording() {
            self.record_failures(guard, args);
        }
        passes
    }

    #[inline(never)]
    fn record_failures(&self, guard: &[Clause], args: &[Value]) {
        if let Some(mut reads) = self.reads.map(RefCell::borrow_mut) {
            guard.iter().for_each(|clause| self.record_failure(clause, args, &mut reads));
        }
    }

    #[inline(always)]
    fn operand(&self, operand: &Operand, args: &[Value]) -> f64 {
        // A comparison or two tell the usual ones sooner than a jump would.
        match *operand {
            Operand::Own(_, offset) => f64::from_bits(self.own_variables.word(offset)),
            Operand::Constant(number) => number,
            _ => self.any_operand(operand, args),
        }
    }

    #[inline(never)]
    fn any_operand(&self, operand: &Operand, args: &[Value]) -> f64 {
        match *operand {
            Operand::Own(_, offset) => f64::from_bits(self.own_variables.word(offset)),
            Operand::Constant(number) => number,
            Operand::World(_, offset) => f64::from_bits(self.world_state.world_words[offset]),
            Operand::Argument(position) => args[position].number().unwrap_or(f64::NAN),
        }
    }

    /// `None` for one that cannot change.
    #[inline(always)]
    fn restlessness_of_operand(&self, operand: &Operand) -> Option<u32> {
        match *operand {
            Operand::Own(variable, _) => {
                Some(self.restlessness_of(Variable { of_world: false, ..variable }))
            }
            Operand::World(variable, _) => Some(self.restlessness_of(variable)),
            Operand::Constant(_) | Operand::Argument(_) => None,
        }
    }

    #[inline(always)]
    fn record_failure(&self, clause: &Clause, args: &[Value], reads: &mut Reads) {
        match clause {
            Clause::Compare { sides: [left, right], outcome } => {
                if self.restlessness_of_operand(right) > self.restlessness_of_operand(left) {
                    self.record_comparison(right, Comparison::Less, left, !outcome, args, reads)
                } else {
                    self.record_comparison(left, Comparison::Greater, right, !outcome, args, reads)
                }
            }
            Clause::Flag { offset, .. } => {
                reads.own[*offset].narrow_to(Span::only(self.own_variables.word(*offset)))
            }
            // Any event or job wakes it.
            Clause::HasEvents | Clause::HasJobs => {}
        }
    }

    /// Lets the `free` side change for as long as the outcome stays.
    #[inline(always)]
    fn record_comparison(
        &self,
        free: &Operand,
        comparison: Comparison,
        bound: &Operand,
        holds: bool,
        args: &[Value],
        reads: &mut Reads,
    ) {
        let number = self.operand(bound, args);
        record_operand(bound, Span::only(number.to_bits()), reads);
        record_operand(free, Span::keeping(comparison, number, holds), reads);
    }
}

#[inline(always)]
fn record_operand(operand: &Operand, span: Span, reads: &mut Reads) {
    match *operand {
        Operand::Own(_, offset) => reads.own[offset].narrow_to(span),
        Operand::World(variable, offset) => {
            reads.world.push((offset, span));
            reads.signals |= Signals::of(variable);
        }
        Operand::Constant(_) | Operand::Argument(_) => {}
    }
}
