//! Clauses in the form in which a think tests them: all alike, so that the loop has no branch.

use super::Clause;

/// It trips if one of its clauses holds.
#[derive(Clone, Debug, Default)]
pub(crate) struct Tripwires {
    spans: Box<[Span]>,
    trips_on_events: bool,
    trips_on_jobs: bool,
}

/// The bits of the word at `offset` are from `low` to `low + width`, which may wrap round.
#[derive(Clone, Copy, Debug)]
struct Span {
    offset: usize,
    low: u64,
    width: u64,
}

/// The ranges of bits that the numbers from `low` to `high` have. Bits count up from 0.0 to the
/// largest number, and then from -0.0 to the least. A range may take in infinity and NaN, which no
/// variable holds.
fn bits_between(low: f64, high: f64) -> Vec<(u64, u64)> {
    let (zero, minus_zero) = (0, (-0.0_f64).to_bits());
    let (top, bottom) = (high.abs().to_bits(), (-low.abs()).to_bits());
    match (low, high) {
        _ if low > high => vec![],
        _ if low > 0.0 => vec![(low.to_bits(), top)],
        _ if high < 0.0 => vec![(high.to_bits(), bottom)],
        (f64::MIN, _) => vec![(minus_zero, top)],
        (_, f64::MAX) => vec![(zero, bottom)],
        _ => vec![(zero, top), (minus_zero, bottom)],
    }
}

impl Tripwires {
    pub(super) fn new(clauses: &[Clause]) -> Self {
        let spans = |clause: &Clause| {
            let (offset, ranges) = match *clause {
                Clause::Between { offset, low, high } => (offset, bits_between(low, high)),
                Clause::Flag { offset, is_set: true } => (offset, vec![(1, u64::MAX)]),
                Clause::Flag { offset, is_set: false } => (offset, vec![(0, 0)]),
                Clause::HasEvents | Clause::HasJobs => (0, vec![]),
            };
            let offset = offset as usize;
            ranges.into_iter().map(move |(low, high)| Span {
                offset,
                low,
                width: high.wrapping_sub(low),
            })
        };
        Self {
            spans: clauses.iter().flat_map(spans).collect(),
            trips_on_events: clauses.contains(&Clause::HasEvents),
            trips_on_jobs: clauses.contains(&Clause::HasJobs),
        }
    }

    #[inline]
    pub(crate) fn trips(
        &self,
        word: impl Fn(usize) -> u64,
        has_events: impl FnOnce() -> bool,
        has_jobs: impl FnOnce() -> bool,
    ) -> bool {
        self.trips_on_words(word)
            || (self.trips_on_events && has_events())
            || (self.trips_on_jobs && has_jobs())
    }

    #[inline]
    fn trips_on_words(&self, word: impl Fn(usize) -> u64) -> bool {
        let holds = |span: &Span| word(span.offset).wrapping_sub(span.low) <= span.width;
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
