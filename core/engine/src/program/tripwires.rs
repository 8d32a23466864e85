//! Clauses in the form in which a think tests them: all alike, so that the loop has no branch.

use super::Clause;

/// It trips if one of its clauses holds.
#[derive(Clone, Debug, Default)]
pub(crate) struct Tripwires {
    spans: Box<[Span]>,
    pub(crate) trips_on_events: bool,
    pub(crate) trips_on_jobs: bool,
}

/// The rank of the word at `offset` is from `low` to `low + width`.
#[derive(Clone, Copy, Debug)]
struct Span {
    offset: usize,
    low: u64,
    width: u64,
}

/// Read as signed, ranks are in the order of the numbers whose bits they came from. Only 0 has 0.
#[inline]
fn rank(word: u64) -> u64 {
    word ^ ((word.cast_signed() >> 63).cast_unsigned() >> 1)
}

impl Tripwires {
    pub(super) fn new(clauses: &[Clause]) -> Self {
        let span = |clause: &Clause| {
            let (low, high) = match *clause {
                Clause::Between { low, high, .. } if low <= high => {
                    // Either zero stands for both.
                    let (low, high) = (if low == 0.0 { -0.0 } else { low }, high + 0.0);
                    (rank(low.to_bits()), rank(high.to_bits()))
                }
                Clause::Flag { is_set: true, .. } => (1, u64::MAX),
                Clause::Flag { is_set: false, .. } => (0, 0),
                _ => return None,
            };
            Some(Span { offset: clause.offset()? as usize, low, width: high.wrapping_sub(low) })
        };
        Self {
            spans: clauses.iter().filter_map(span).collect(),
            trips_on_events: clauses.contains(&Clause::HasEvents),
            trips_on_jobs: clauses.contains(&Clause::HasJobs),
        }
    }

    #[inline]
    pub(crate) fn trips_on_words(&self, word: impl Fn(usize) -> u64) -> bool {
        let holds = |span: &Span| rank(word(span.offset)).wrapping_sub(span.low) <= span.width;
        self.spans.iter().fold(false, |any, span| any | holds(span))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_span_holds_exactly_the_numbers_between_its_ends() {
        let tiny = 0.0_f64.next_up();
        let numbers = [f64::MIN, -2.5, -tiny, -0.0, 0.0, tiny, 0.9, 7.0, f64::MAX];
        for (low, high) in numbers.into_iter().flat_map(|low| numbers.map(|high| (low, high))) {
            let wires = Tripwires::new(&[Clause::Between { offset: 0, low, high }]);
            for number in numbers {
                let expected = low <= number && number <= high;
                assert_eq!(
                    wires.trips_on_words(|_| number.to_bits()),
                    expected,
                    "{low} {high} {number}"
                );
            }
        }
    }
}
