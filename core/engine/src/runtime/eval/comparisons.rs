//! Records a comparison so that one part of it may change without a waking, as long as the outcome stays.

use super::evaluator::{Eval, Scope};
use crate::base::{ObjectId, Type, Value, Variable};
use crate::expression::{Arithmetic, Builtin, Comparison, Term};
use crate::runtime::sleep::{Span, Trend};

/// The side of a comparison that may change, and the variable, clock or distance in it that does.
#[derive(Clone, Copy)]
struct Free<'t> {
    side: &'t Term,
    part: &'t Term,
    /// How likely it is to change.
    restlessness: u32,
}

impl Free<'_> {
    fn is_whole(self) -> bool {
        std::ptr::eq(self.side, self.part)
    }
}

impl Eval<'_> {
    /// Compares, and lets one side change for as long as the outcome stays.
    #[inline(never)]
    pub(super) fn compare_recording(
        &self,
        comparison: Comparison,
        sides @ [left, right]: &[Term; 2],
        scope: &Scope<'_>,
    ) -> bool {
        let Some((free, is_left)) = self.free_side(sides) else {
            return comparison.holds(self.number(left, scope), self.number(right, scope));
        };
        let (bound, comparison) =
            if is_left { (right, comparison) } else { (left, comparison.mirrored()) };
        let bound = self.number(bound, scope);
        let span = |number| Span::keeping(comparison, bound, comparison.holds(number, bound));
        comparison.holds(self.free_number(free, bound, scope, span), bound)
    }

    /// The same for `==`, which stays false while a number keeps to one side. `None` unless a side
    /// has such a span.
    #[inline(never)]
    pub(super) fn equal_recording(&self, sides: &[Term; 2], scope: &Scope<'_>) -> Option<bool> {
        let (free, is_left) = self.free_side(sides)?;
        let bound = match self.value(&sides[usize::from(is_left)], scope) {
            Value::Number(bound) => bound,
            other => return Some(self.value(free.side, scope) == other),
        };
        let number = self.free_number(free, bound, scope, |number| match number == bound {
            true => Span::only(number.to_bits()),
            false if number < bound => Span::keeping(Comparison::Less, bound, true),
            false => Span::keeping(Comparison::Greater, bound, true),
        });
        Some(number == bound)
    }

    /// Reads the side that may change. If that is all one part, `span_of` gives its span.
    #[inline(always)]
    fn free_number(
        &self,
        free: Free<'_>,
        bound: f64,
        scope: &Scope<'_>,
        span_of: impl Fn(f64) -> Span,
    ) -> f64 {
        match free.part {
            Term::Builtin { arguments, .. } => self.free_distance(arguments, scope, &span_of),
            Term::Elapsed | Term::Time => self.free_time(free, bound, scope),
            _ if !free.is_whole() => self.free_arithmetic(free, bound, scope),
            variable => {
                self.read_unrecorded(variable, scope).map_or(f64::NAN, |(owner, number)| {
                    self.record_within(variable, owner, span_of(number));
                    number
                })
            }
        }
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

    /// The clock only rises, so its span is a deadline.
    #[inline(never)]
    fn free_time(&self, free: Free<'_>, bound: f64, scope: &Scope<'_>) -> f64 {
        let seconds = self.unrecorded(|| self.number(free.part, scope));
        let (trend, clock) = (self.trend(free, seconds, scope), self.world_state.clock);
        let [_, rise] = trend.room(bound);
        self.record_read(|reads| reads.until = reads.until.min(clock.just_before(clock.now, rise)));
        trend.number
    }

    #[inline(never)]
    fn free_arithmetic(&self, free: Free<'_>, bound: f64, scope: &Scope<'_>) -> f64 {
        let Some((owner, number)) = self.read_unrecorded(free.part, scope) else { return f64::NAN };
        let trend = self.trend(free, number, scope);
        let [fall, rise] = trend.room(bound);
        let mut span = Span::keeping(Comparison::AtLeast, number - fall, true);
        span.narrow_to(Span::keeping(Comparison::AtMost, number + rise, true));
        self.record_within(free.part, owner, span);
        trend.number
    }

    /// The number of a variable, with its owner if the term has one to work out, which is recorded.
    #[inline(always)]
    fn read_unrecorded(
        &self,
        variable: &Term,
        scope: &Scope<'_>,
    ) -> Option<(Option<ObjectId>, f64)> {
        let Term::Of(owner, variable) = variable else {
            return Some((None, self.unrecorded(|| self.number(variable, scope))));
        };
        let owner = self.object(owner, scope)?;
        Some((Some(owner), self.unrecorded(|| self.variable(owner, *variable).number())?))
    }

    #[inline(always)]
    fn record_within(&self, variable: &Term, owner: Option<ObjectId>, span: Span) {
        match (variable, owner) {
            (Term::Own(variable) | Term::World(variable), _) => {
                self.record_variable(*variable, |_| span)
            }
            (Term::Of(_, variable), Some(owner)) => {
                self.record_variable_of(owner, *variable, |_| span)
            }
            _ => {}
        }
    }

    /// Works out the side, given the number of its part. All the rest of it is recorded as it is.
    fn trend(&self, free: Free<'_>, of_part: f64, scope: &Scope<'_>) -> Trend {
        self.trend_in(free.side, free.part, of_part, scope).unwrap_or(Trend::of(f64::NAN))
    }

    /// `None`, and nothing is read, unless `part` is in the term.
    fn trend_in(&self, term: &Term, part: &Term, of_part: f64, scope: &Scope<'_>) -> Option<Trend> {
        match term {
            Term::Negate(inner) => Some(self.trend_in(inner, part, of_part, scope)?.negated()),
            Term::Arithmetic(arithmetic, sides) => {
                let left = self.trend_in(&sides[0], part, of_part, scope);
                let trend = left.or_else(|| self.trend_in(&sides[1], part, of_part, scope))?;
                let fixed = self.number(&sides[usize::from(left.is_some())], scope);
                Some(trend.with(*arithmetic, left.is_some(), fixed))
            }
            _ => std::ptr::eq(term, part).then(|| Trend::of(of_part)),
        }
    }

    /// With whether it is the left one. Of two that are as restless, one without arithmetic wins.
    #[inline(always)]
    fn free_side<'t>(&self, sides: &'t [Term; 2]) -> Option<(Free<'t>, bool)> {
        let [left, right] = sides.each_ref().map(|side| {
            let (restlessness, part) = match side {
                Term::Builtin { function: Builtin::Distance, .. } if self.me.is_none() => {
                    (u32::MAX, side)
                }
                _ => self.most_restless(side)?,
            };
            Some(Free { side, part, restlessness })
        });
        let rank = |free: Option<Free<'_>>| free.map(|it| (it.restlessness, it.is_whole()));
        if rank(right) > rank(left) { Some((right?, false)) } else { Some((left?, true)) }
    }

    /// Among the parts with which the term changes evenly.
    fn most_restless<'t>(&self, term: &'t Term) -> Option<(u32, &'t Term)> {
        match term {
            Term::Elapsed | Term::Time => Some((u32::MAX, term)),
            Term::Own(variable) | Term::World(variable) if variable.ty == Type::Number => {
                Some((self.restlessness_of(*variable), term))
            }
            // Nothing counts how often another's variable wakes anyone, so it wins a tie.
            Term::Of(_, variable) if variable.ty == Type::Number => {
                Some((self.restlessness_of(*variable).max(1), term))
            }
            Term::Negate(inner) => self.most_restless(inner),
            Term::Arithmetic(Arithmetic::Divide, sides) => self.most_restless(&sides[0]),
            Term::Arithmetic(_, sides) => {
                let (left, right) = (self.most_restless(&sides[0]), self.most_restless(&sides[1]));
                if right.map(|it| it.0) > left.map(|it| it.0) { right } else { left }
            }
            _ => None,
        }
    }

    #[inline(always)]
    pub(super) fn restlessness_of(&self, variable: Variable) -> u32 {
        match self.program.updates.write(variable) {
            true => u32::MAX - 1,
            false => self.world_state.wakers.wakings_by(variable).into(),
        }
    }
}
