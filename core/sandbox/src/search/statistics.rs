//! Sums up the samples of a sweep, with their uncertainty.

/// Of the normal distribution, for an interval of 95%.
const Z: f64 = 1.96;
/// Fewer numbers give no interval worth showing.
const FEWEST: usize = 5;

/// A figure, and the interval that holds the true one with a confidence of 95%.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Estimate {
    /// As seen.
    pub value: f64,
    /// The interval's ends.
    pub interval: (f64, f64),
}

impl Estimate {
    /// The share of so many hits among so many runs, with Wilson's interval.
    pub fn share(hits: usize, runs: usize) -> Option<Self> {
        let (value, runs) = (hits as f64 / runs as f64, (runs > 0).then_some(runs as f64)?);
        let pull = Z * Z / runs;
        let centre = (value + pull / 2.0) / (1.0 + pull);
        let margin = (pull * (value * (1.0 - value) + pull / 4.0)).sqrt() / (1.0 + pull);
        Some(Self { value, interval: ((centre - margin).max(0.0), (centre + margin).min(1.0)) })
    }

    /// The mean, with Student's interval. For a comparison, give it each seed's difference.
    pub fn mean(numbers: &[f64]) -> Option<Self> {
        let count = (numbers.len() >= FEWEST).then_some(numbers.len() as f64)?;
        let (value, freedom) = (numbers.iter().sum::<f64>() / count, count - 1.0);
        let variance = numbers.iter().map(|it| (it - value) * (it - value)).sum::<f64>() / freedom;
        // Within 1.1% of Student's quantile, from 4 degrees of freedom on.
        let quantile = Z + 2.4 / freedom + 3.0 / (freedom * freedom);
        let margin = quantile * (variance / count).sqrt();
        Some(Self { value, interval: (value - margin, value + margin) })
    }

    /// Whether the interval lies wholly on one side of 0.
    pub fn is_clearly_not_zero(&self) -> bool {
        self.interval.0 > 0.0 || self.interval.1 < 0.0
    }
}

/// How some numbers are spread.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Spread {
    /// The least, the three quartiles, and the greatest.
    pub quartiles: [f64; 5],
    /// Their mean.
    pub mean: f64,
}

impl Spread {
    /// `None` if there are no numbers.
    pub fn of(numbers: &[f64]) -> Option<Self> {
        let (mut sorted, last) = (numbers.to_vec(), numbers.len().checked_sub(1)?);
        sorted.sort_by(f64::total_cmp);
        let quartiles = [0.0, 0.25, 0.5, 0.75, 1.0].map(|share| {
            let position = share * last as f64;
            let (below, above) = (sorted[position as usize], sorted[position.ceil() as usize]);
            below + (above - below) * position.fract()
        });
        Some(Self { quartiles, mean: sorted.iter().sum::<f64>() / sorted.len() as f64 })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn near((low, high): (f64, f64), expected: (f64, f64), within: f64) -> bool {
        (low - expected.0).abs() < within && (high - expected.1).abs() < within
    }

    #[test]
    fn intervals_are_those_of_the_tables() {
        assert!(near(Estimate::share(0, 10).unwrap().interval, (0.0, 0.2775), 1e-4));
        assert!(near(Estimate::share(50, 100).unwrap().interval, (0.4038, 0.5962), 1e-4));
        let mean = Estimate::mean(&[1.0, 2.0, 3.0, 4.0, 5.0]).unwrap();
        assert!(near(mean.interval, (1.037, 4.963), 0.03) && mean.is_clearly_not_zero());
        assert_eq!((Estimate::share(0, 0), Estimate::mean(&[1.0])), (None, None));
    }

    #[test]
    fn quartiles_lie_between_neighbours() {
        let spread = Spread::of(&[8.0, 0.0, 4.0]).unwrap();
        assert_eq!((spread.quartiles, spread.mean), ([0.0, 2.0, 4.0, 6.0, 8.0], 4.0));
    }
}
