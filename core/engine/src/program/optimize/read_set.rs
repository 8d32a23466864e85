//! Clauses in the form in which a think tests them: all alike, so that the loop has no branch.

use super::guard::Clause;

/// The words of an agent that some clauses read, and the values at which one of those holds.
#[derive(Clone, Debug, Default)]
pub(crate) struct ReadSet {
    spans: Box<[Span]>,
    reads_events: bool,
    reads_jobs: bool,
}

/// What shortcuts read of an agent.
pub(crate) trait Readings {
    /// One word of its variables.
    fn word(&self, offset: usize) -> u64;
    fn has_events(&self) -> bool;
    fn has_jobs(&self) -> bool;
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

impl ReadSet {
    pub(crate) fn new(clauses: &[Clause]) -> Self {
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
            reads_events: clauses.contains(&Clause::HasEvents),
            reads_jobs: clauses.contains(&Clause::HasJobs),
        }
    }

    #[inline]
    pub(crate) fn holds(&self, agent: &impl Readings) -> bool {
        self.holds_on_words(|offset| agent.word(offset))
            || (self.reads_events && agent.has_events())
            || (self.reads_jobs && agent.has_jobs())
    }

    #[inline]
    fn holds_on_words(&self, word: impl Fn(usize) -> u64) -> bool {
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
            let wires = ReadSet::new(&[Clause::Between { offset: 0, low, high }]);
            for number in numbers {
                let expected = low <= number && number <= high;
                assert_eq!(
                    wires.holds_on_words(|_| number.to_bits()),
                    expected,
                    "{low} {high} {number}"
                );
            }
        }
    }
}
