//! The numbers of a sweep, one series for each thing that is plotted.

use greenroom_sandbox::scenario::{Measure, Scenario};
use greenroom_sandbox::search::{Estimate, Sample};

use crate::widgets::{figure, percent};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Unit {
    Number,
    Seconds,
    /// Each value is 1 or 0: what the words say is so, or not.
    Share(&'static str),
}

pub(super) struct Series {
    pub name: String,
    pub unit: Unit,
    /// Beside the samples.
    pub values: Vec<Option<f64>>,
}

impl Series {
    /// For each measure how often it was taken, and its numbers; then each expectation.
    pub(super) fn all(scenario: &Scenario, samples: &[Sample]) -> Vec<Self> {
        let series = |name: &str, unit, value: &dyn Fn(&Sample) -> Option<f64>| Self {
            name: name.to_owned(),
            unit,
            values: samples.iter().map(value).collect(),
        };
        let mut all = Vec::new();
        for (at, (name, measure)) in scenario.measure.iter().enumerate() {
            if let Measure::When(_) = measure {
                all.push(series(name, Unit::Share("happens"), &|it| {
                    Some(it.measures[at].is_some().into())
                }));
            }
            let unit = if let Measure::When(_) = measure { Unit::Seconds } else { Unit::Number };
            all.push(series(name, unit, &|it| it.measures[at]));
        }
        for (at, expectation) in scenario.expect.iter().enumerate() {
            all.push(series(&expectation.to_string(), Unit::Share("passes"), &|it| {
                Some(it.failures[at].is_none().into())
            }));
        }
        all
    }

    pub(super) fn numbers(&self) -> Vec<f64> {
        self.values.iter().flatten().copied().collect()
    }

    /// Of some of its numbers.
    pub(super) fn estimate(&self, numbers: &[f64]) -> Option<Estimate> {
        match self.unit {
            Unit::Share(_) => {
                Estimate::share(numbers.iter().filter(|it| **it > 0.0).count(), numbers.len())
            }
            _ => Estimate::mean(numbers),
        }
    }

    pub(super) fn spell(&self, number: f64) -> String {
        match self.unit {
            Unit::Number => figure(number),
            Unit::Seconds => format!("{} s", figure(number)),
            Unit::Share(_) => percent(number),
        }
    }

    /// The value of one run.
    pub(super) fn spell_one(&self, number: f64) -> String {
        match self.unit {
            Unit::Share(verb) if number > 0.0 => verb.to_owned(),
            Unit::Share(_) => "does not".to_owned(),
            _ => self.spell(number),
        }
    }

    pub(super) fn spell_estimate(&self, Estimate { value, interval, .. }: Estimate) -> String {
        format!("{} ({} to {})", self.spell(value), self.spell(interval.0), self.spell(interval.1))
    }

    /// How it differs from an earlier sweep, seed by seed.
    pub(super) fn change_since(&self, earlier: &Self) -> Option<(String, bool)> {
        let pairs = self.values.iter().zip(&earlier.values);
        let differences = Vec::from_iter(pairs.filter_map(|(now, then)| Some((*now)? - (*then)?)));
        let (change, before) =
            (Estimate::mean(&differences)?, self.spell(self.estimate(&earlier.numbers())?.value));
        let is_clear = change.is_clearly_not_zero();
        let words = match self.spell_estimate(change) {
            _ if differences.iter().all(|it| *it == 0.0) => {
                "No run that has it both times differs".to_owned()
            }
            change if is_clear => format!("On the same seeds it changed by {change}"),
            change => format!("On the same seeds it changed by {change}, which may be chance"),
        };
        Some((format!("Before the edit: {before}. {words}."), is_clear))
    }
}
