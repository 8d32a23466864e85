//! The values of one word of a variable for which a think comes out the same.

use crate::expression::Comparison;

/// From `low` to `high`, in the order of [`rank`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Span {
    pub(super) low: u64,
    pub(super) high: u64,
}

/// A [`Span`] in half the room. It has lost what lies within a millionth of its ends, and those too.
#[derive(Clone, Copy, Debug)]
pub(super) struct ShortSpan {
    low: u32,
    high: u32,
}

/// Puts the words of numbers in the order of those, and keeps any two words apart.
#[inline]
pub(super) fn rank(word: u64) -> u64 {
    word ^ ((word as i64 >> 63) as u64 | 1 << 63)
}

impl Span {
    pub(crate) const ALL: Self = Self { low: 0, high: u64::MAX };

    #[inline]
    pub(crate) fn only(word: u64) -> Self {
        Self { low: rank(word), high: rank(word) }
    }

    /// Numbers that give the same outcome on the left of a comparison with `bound`. A zero of the other
    /// sign than a zero `bound` may be missing.
    #[inline]
    pub(crate) fn keeping(comparison: Comparison, bound: f64, holds: bool) -> Self {
        let at = rank(bound.to_bits());
        // The two zeros lie side by side.
        let [below, above] = match bound == 0.0 {
            true => {
                std::hint::cold_path();
                [rank((-0.0_f64).to_bits()) - 1, rank(0) + 1]
            }
            false => [at.wrapping_sub(1), at.wrapping_add(1)],
        };
        match (comparison, holds) {
            _ if bound.is_nan() => Self::ALL,
            (Comparison::Less, true) | (Comparison::AtLeast, false) => {
                Self { high: below, ..Self::ALL }
            }
            (Comparison::AtMost, true) | (Comparison::Greater, false) => {
                Self { high: at, ..Self::ALL }
            }
            (Comparison::AtLeast, true) | (Comparison::Less, false) => {
                Self { low: at, ..Self::ALL }
            }
            (Comparison::Greater, true) | (Comparison::AtMost, false) => {
                Self { low: above, ..Self::ALL }
            }
        }
    }

    #[inline]
    pub(crate) fn contains(self, word: u64) -> bool {
        (self.low..=self.high).contains(&rank(word))
    }

    pub(crate) fn has_room(self) -> bool {
        self.low < self.high
    }

    #[inline]
    pub(crate) fn narrow_to(&mut self, other: Self) {
        *self = Self { low: self.low.max(other.low), high: self.high.min(other.high) };
    }
}

impl ShortSpan {
    pub(super) const ALL: Self = Self { low: 0, high: u32::MAX };

    #[inline]
    pub(super) fn contains(self, word: u64) -> bool {
        let rank = (rank(word) >> 32) as u32;
        self.low < rank && rank < self.high
    }
}

impl From<Span> for ShortSpan {
    #[inline]
    fn from(Span { low, high }: Span) -> Self {
        Self { low: (low >> 32) as u32, high: (high >> 32) as u32 }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_span_has_only_numbers_with_the_same_outcome_and_all_but_those_at_its_end() {
        let tiny = 0.0_f64.next_up();
        let numbers =
            [f64::MIN, -2.5, -tiny, -0.0, 0.0, tiny, 0.9, 0.9_f64.next_up(), 7.0, f64::MAX];
        for comparison in
            [Comparison::Less, Comparison::AtMost, Comparison::Greater, Comparison::AtLeast]
        {
            for (bound, number) in
                numbers.into_iter().flat_map(|bound| numbers.map(|it| (bound, it)))
            {
                let (holds, word) = (comparison.holds(number, bound), number.to_bits());
                let [(same, short), (other, short_other)] = [holds, !holds].map(|holds| {
                    let span = Span::keeping(comparison, bound, holds);
                    (span.contains(word), ShortSpan::from(span).contains(word))
                });
                assert!(!other && !short_other, "{number} {comparison:?} {bound}");
                assert!(
                    (same || number == 0.0 && bound == 0.0)
                        && (short || (number - bound).abs() < 0.01)
                );
            }
        }
    }
}
