//! Numbers that change evenly with the clock, such as `time - self.seen`. A comparison of one is a deadline.

use crate::expression::Arithmetic;

/// More than the rounding of the deepest expression can come to, as a share of its size.
const ROUNDING: f64 = 1e-9;

/// A number now, and how it goes on. NaN stands for `none`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Trend {
    pub(crate) number: f64,
    per_second: f64,
    /// The number if nothing in it cancelled out, which is what rounding goes by.
    size: f64,
}

impl Trend {
    pub(crate) fn fixed(number: f64) -> Self {
        Self { number, per_second: 0.0, size: number.abs() }
    }

    pub(crate) fn of_clock(seconds: f64) -> Self {
        Self { per_second: 1.0, ..Self::fixed(seconds) }
    }

    pub(crate) fn negated(self) -> Self {
        Self { number: -self.number, per_second: -self.per_second, ..self }
    }

    fn is_fixed(self) -> bool {
        self.per_second == 0.0
    }

    /// `Err` with the number alone, if it may not change evenly. That includes any two readings of
    /// the clock, since `elapsed` stands still in a behavior that has not started.
    #[inline(never)]
    pub(crate) fn calculate(arithmetic: Arithmetic, left: Self, right: Self) -> Result<Self, f64> {
        let number = arithmetic.apply(left.number, right.number);
        let number = if number.is_finite() { number } else { f64::NAN };
        let (moving, fixed) = match (left.is_fixed(), right.is_fixed(), arithmetic) {
            (true, true, _) => return Ok(Self::fixed(number)),
            (false, false, _) | (true, false, Arithmetic::Divide) => return Err(number),
            (false, true, _) => (left, right.number),
            (true, false, _) => (right, left.number),
        };
        let (per_second, size) = match arithmetic {
            _ if fixed.is_nan() => return Ok(Self::fixed(number)),
            Arithmetic::Add | Arithmetic::Subtract => {
                (arithmetic.apply(left.per_second, right.per_second), left.size + right.size)
            }
            _ if fixed == 0.0 => return Ok(Self::fixed(number)),
            Arithmetic::Multiply | Arithmetic::Divide => (
                arithmetic.apply(moving.per_second, fixed),
                arithmetic.apply(moving.size, fixed.abs()),
            ),
        };
        // Near the ends of what a float holds, rounding is no share of the size.
        let is_ordinary = (1e-100..1e100).contains(&per_second.abs()) && size < 1e100;
        if is_ordinary { Ok(Self { number, per_second, size }) } else { Err(number) }
    }

    /// So long it surely stays on its side of `bound`. `None` is for ever.
    pub(crate) fn seconds_before(self, bound: f64) -> Option<f64> {
        let gap = bound - self.number;
        let may_pass = !self.is_fixed() && (gap == 0.0 || gap.signum() == self.per_second.signum());
        let sure_gap = (gap.abs() * (1.0 - ROUNDING) - self.size * ROUNDING).max(0.0);
        may_pass.then(|| sure_gap / self.per_second.abs())
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    /// Each step is an operator, whether the result so far is on its left, and a number or the clock.
    type Steps = [(Arithmetic, bool, Option<f64>)];

    fn at(seconds: f64, steps: &Steps) -> Result<Trend, f64> {
        let clock = Trend::of_clock(seconds);
        steps.iter().try_fold(clock, |so_far, &(arithmetic, is_left, number)| {
            let other = number.map_or(clock, Trend::fixed);
            let (left, right) = if is_left { (so_far, other) } else { (other, so_far) };
            Trend::calculate(arithmetic, left, right)
        })
    }

    fn plainly(seconds: f64, steps: &Steps) -> f64 {
        steps.iter().fold(seconds, |so_far, &(arithmetic, is_left, number)| {
            let other = number.unwrap_or(seconds);
            let (left, right) = if is_left { (so_far, other) } else { (other, so_far) };
            Some(arithmetic.apply(left, right)).filter(|it| it.is_finite()).unwrap_or(f64::NAN)
        })
    }

    fn number() -> impl Strategy<Value = f64> {
        prop::sample::select(vec![
            0.0,
            0.1,
            0.3,
            -0.7,
            1.0,
            2.0,
            -3.0,
            9.0,
            1e16,
            1e-320,
            1e308,
            f64::NAN,
        ])
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 20_000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn it_keeps_to_its_side_for_as_long_as_it_says(
            steps in prop::collection::vec((
                prop::sample::select(vec![Arithmetic::Add, Arithmetic::Subtract, Arithmetic::Multiply, Arithmetic::Divide]),
                any::<bool>(),
                prop::option::weighted(0.8, number()),
            ), 0..4),
            bound in number(),
            first in 0..40,
        ) {
            let now = f64::from(first) / 10.0;
            let Ok(trend) = at(now, &steps) else { return Ok(()) };
            prop_assert_eq!(trend.number.to_bits(), plainly(now, &steps).to_bits());
            let side = |seconds| plainly(seconds, &steps).partial_cmp(&bound);
            let later = (first..120).map(|tick| f64::from(tick) / 10.0);
            let limit = trend.seconds_before(bound).unwrap_or(f64::INFINITY);
            for seconds in later.take_while(|seconds| seconds - now < limit) {
                prop_assert_eq!(side(seconds), side(now), "at {}", seconds);
            }
        }
    }
}
