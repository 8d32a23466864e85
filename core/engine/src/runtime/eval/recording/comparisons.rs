//! Records a comparison so that one side may change without a waking, as long as the outcome stays.

use crate::base::{Type, Value, Variable};
use crate::expression::{Builtin, Comparison, Term};
use crate::runtime::eval::{Eval, Scope};
use crate::runtime::sleep::{Span, Trend};

impl Eval<'_> {
    /// Compares, and lets one side change for as long as the outcome stays.
    #[inline(never)]
    pub(crate) fn compare_recording(
        &self,
        comparison: Comparison,
        [left, right]: &[Term; 2],
        scope: &Scope<'_>,
    ) -> bool {
        let (free, bound, comparison) = match self.restlessness(right) > self.restlessness(left) {
            true => (right, left, comparison.mirrored()),
            false => (left, right, comparison),
        };
        let bound = self.number(bound, scope);
        if self.restlessness(free).is_none() {
            return comparison.holds(self.number(free, scope), bound);
        }
        let span = |number| Span::keeping(comparison, bound, comparison.holds(number, bound));
        comparison.holds(self.free_number(free, bound, scope, span), bound)
    }

    /// The same for `==`, which stays false while a number keeps to one side. `None` unless a side
    /// has such a span.
    #[inline(never)]
    pub(crate) fn equal_recording(
        &self,
        [left, right]: &[Term; 2],
        scope: &Scope<'_>,
    ) -> Option<bool> {
        let is_right_free = self.restlessness(right) > self.restlessness(left);
        let (free, bound) = if is_right_free { (right, left) } else { (left, right) };
        self.restlessness(free)?;
        let bound = match self.value(bound, scope) {
            Value::Number(bound) => bound,
            other => return Some(self.value(free, scope) == other),
        };
        let number = self.free_number(free, bound, scope, |number| match number == bound {
            true => Span::only(number.to_bits()),
            false if number < bound => Span::keeping(Comparison::Less, bound, true),
            false => Span::keeping(Comparison::Greater, bound, true),
        });
        Some(number == bound)
    }

    /// Reads the side that may change, within the span that `span_of` gives for its number.
    #[inline(always)]
    fn free_number(
        &self,
        free: &Term,
        bound: f64,
        scope: &Scope<'_>,
        span_of: impl Fn(f64) -> Span,
    ) -> f64 {
        match free {
            Term::Builtin { arguments, .. } => {
                return self.free_distance(arguments, scope, &span_of);
            }
            Term::Own(_) | Term::World(_) | Term::Of(..) => {}
            _ => return self.free_time(free, bound, scope),
        }
        let owner = if let Term::Of(owner, _) = free { self.object(owner, scope) } else { None };
        let number = self.unrecorded(|| match (free, owner) {
            (Term::Of(_, variable), Some(owner)) => self.variable(owner, *variable).number(),
            (Term::Of(..), None) => None,
            _ => Some(self.number(free, scope)),
        });
        let Some(number) = number else { return f64::NAN };
        let span = |_| span_of(number);
        match (free, owner) {
            (Term::Own(variable) | Term::World(variable), _) => {
                self.record_variable(*variable, span)
            }
            (Term::Of(_, variable), Some(owner)) => self.record_variable_of(owner, *variable, span),
            _ => {}
        }
        number
    }

    #[inline(never)]
    fn free_distance(
        &self,
        places: &[Term],
        scope: &Scope<'_>,
        span_of: &dyn Fn(f64) -> Span,
    ) -> f64 {
        self.distance_of(places, scope, span_of).unwrap_or(f64::NAN)
    }

    /// For a side that reads the clock, the outcome can change only as it passes the bound.
    #[inline(never)]
    fn free_time(&self, free: &Term, bound: f64, scope: &Scope<'_>) -> f64 {
        let (trend, clock) = (self.trend(free, scope), self.world_state.clock);
        if let Some(seconds) = trend.seconds_before(bound) {
            self.record_read(|reads| {
                reads.until = reads.until.min(clock.just_before(clock.now, seconds))
            });
        }
        trend.number
    }

    fn trend(&self, term: &Term, scope: &Scope<'_>) -> Trend {
        match term {
            Term::Elapsed | Term::Time => {
                Trend::of_clock(self.unrecorded(|| self.number(term, scope)))
            }
            Term::Negate(inner) => self.trend(inner, scope).negated(),
            Term::Arithmetic(arithmetic, sides) => {
                let (left, right) = (self.trend(&sides[0], scope), self.trend(&sides[1], scope));
                Trend::calculate(*arithmetic, left, right)
                    .unwrap_or_else(|number| self.uneven(term, number))
            }
            _ => Trend::fixed(self.number(term, scope)),
        }
    }

    #[inline(never)]
    fn uneven(&self, term: &Term, number: f64) -> Trend {
        self.stay_awake(|| format!("`{}` keeps changing with the clock", self.spell(term)));
        Trend::fixed(number)
    }

    /// How likely a side of a comparison is to change. `None` if no span of its values can be kept.
    fn restlessness(&self, side: &Term) -> Option<u32> {
        match side {
            _ if is_of_the_clock(side) => Some(u32::MAX),
            Term::Builtin { function: Builtin::Distance, .. } if self.me.is_none() => {
                Some(u32::MAX)
            }
            Term::Own(variable) | Term::World(variable) if variable.ty == Type::Number => {
                Some(self.restlessness_of(*variable))
            }
            // Nothing counts how often another's variable wakes anyone, so it wins a tie.
            Term::Of(_, variable) if variable.ty == Type::Number => {
                Some(self.restlessness_of(*variable).max(1))
            }
            _ => None,
        }
    }

    #[inline(always)]
    pub(crate) fn restlessness_of(&self, variable: Variable) -> u32 {
        match self.program.updates.write(variable) {
            true => u32::MAX - 1,
            false => self.world_state.wakers.wakings_by(variable).into(),
        }
    }
}

/// Whether it is `elapsed` or `time`, or arithmetic on them.
fn is_of_the_clock(term: &Term) -> bool {
    match term {
        Term::Elapsed | Term::Time => true,
        Term::Negate(inner) => is_of_the_clock(inner),
        Term::Arithmetic(_, sides) => is_of_the_clock(&sides[0]) || is_of_the_clock(&sides[1]),
        _ => false,
    }
}
