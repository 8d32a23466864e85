//! Numbers that change evenly with one of their parts, as `time - self.seen` does with the clock.

use crate::expression::Arithmetic;

/// More than the rounding of the deepest expression can come to, as a share of its size.
const ROUNDING: f64 = 1e-9;
/// While slopes, sizes and changes keep within this and its inverse, nothing overflows.
const HUGE: f64 = 1e100;

/// A number now, and how it goes on as its part rises. NaN stands for `none`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Trend {
    pub(crate) number: f64,
    slope: f64,
    /// The number if nothing in it cancelled out, which is what rounding goes by.
    size: f64,
    /// No step has passed [`HUGE`].
    is_ordinary: bool,
}

impl Trend {
    /// The part itself.
    pub(crate) fn of(number: f64) -> Self {
        Self { number, slope: 1.0, size: number.abs(), is_ordinary: true }
    }

    pub(crate) fn negated(self) -> Self {
        Self { number: -self.number, slope: -self.slope, ..self }
    }

    /// It must be on the left of a division.
    #[inline(never)]
    pub(crate) fn with(self, arithmetic: Arithmetic, is_left: bool, fixed: f64) -> Self {
        let apply = |own, other| match is_left {
            true => arithmetic.apply(own, other),
            false => arithmetic.apply(other, own),
        };
        let number =
            Some(apply(self.number, fixed)).filter(|it| it.is_finite()).unwrap_or(f64::NAN);
        let constant = Self { number, slope: 0.0, ..self };
        let (slope, size) = match arithmetic {
            _ if fixed.is_nan() || self.slope == 0.0 => return constant,
            Arithmetic::Add | Arithmetic::Subtract => {
                (apply(self.slope, 0.0), self.size + fixed.abs())
            }
            _ if fixed == 0.0 => return constant,
            Arithmetic::Multiply | Arithmetic::Divide => {
                (apply(self.slope, fixed), apply(self.size, fixed.abs()))
            }
        };
        let is_ordinary =
            self.is_ordinary && (1.0 / HUGE..HUGE).contains(&slope.abs()) && size < HUGE;
        Self { number, slope, size, is_ordinary }
    }

    /// How far its part can surely fall, and rise, before it comes to `bound` or leaves it.
    pub(crate) fn room(self, bound: f64) -> [f64; 2] {
        let gap = bound - self.number;
        let sure_gap = gap.abs() * (1.0 - ROUNDING) - self.size * ROUNDING - 1.0 / HUGE;
        let towards = (sure_gap / self.slope.abs()).clamp(0.0, HUGE);
        match self.is_ordinary {
            false => [0.0; 2],
            _ if self.slope == 0.0 || bound.is_nan() => [HUGE; 2],
            _ if gap == 0.0 => [0.0; 2],
            _ if (gap > 0.0) == (self.slope > 0.0) => [HUGE, towards],
            _ => [towards, HUGE],
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    /// An operator, whether the result so far is on its left, and the other number.
    type Step = (Arithmetic, bool, f64);

    fn step() -> impl Strategy<Value = Step> {
        use Arithmetic::{Add, Divide, Multiply, Subtract};
        let operator = prop::sample::select(vec![Add, Subtract, Multiply, Divide]);
        (operator, any::<bool>(), number()).prop_map(|(operator, is_left, number)| {
            (operator, is_left || matches!(operator, Divide), number)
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

    fn plainly(part: f64, steps: &[Step]) -> f64 {
        steps.iter().fold(part, |so_far, &(arithmetic, is_left, other)| {
            let (left, right) = if is_left { (so_far, other) } else { (other, so_far) };
            Some(arithmetic.apply(left, right)).filter(|it| it.is_finite()).unwrap_or(f64::NAN)
        })
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 20_000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn within_its_room_it_keeps_to_its_side_of_the_bound(
            steps in prop::collection::vec(step(), 1..5),
            part in number().prop_filter("a number", |it| it.is_finite()),
            bound in number(),
        ) {
            let trend = steps.iter().fold(Trend::of(part), |trend, it| trend.with(it.0, it.1, it.2));
            prop_assert_eq!(trend.number.to_bits(), plainly(part, &steps).to_bits());
            let side = |part| plainly(part, &steps).partial_cmp(&bound);
            let [fall, rise] = trend.room(bound);
            prop_assert_eq!([part - fall, part + rise].map(side), [side(part); 2]);
        }
    }
}
