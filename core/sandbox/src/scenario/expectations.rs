//! Follows a scenario's expectations through a run.

use greenroom_engine::project::Expr;
use greenroom_engine::{Address, Finding, Findings, Formula, Problem};

use super::model::Expectation;
use super::plan::Plan;

/// How an expectation has fared so far.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Outcome {
    /// Not decided yet. `Always` and `Never` stay open until they are broken.
    Open,
    /// It was met after this tick.
    Met(u64),
    /// It was broken after this tick.
    Broken(u64),
}

impl Expectation {
    /// The condition and, given the expectation's own address, the condition's.
    pub(crate) fn condition(&self, address: &Address) -> (&Expr, Address) {
        match self {
            Self::At(_, expr) | Self::By(_, expr) => (expr, address.index(1)),
            Self::Always(expr) | Self::Never(expr) => (expr, address.clone()),
        }
    }
}

/// A tick costs only as much as the expectations that are looked at in it.
#[derive(Clone, Debug)]
pub(crate) struct Verdicts {
    /// Beside the scenario's `expect`. The rest are positions there.
    pub(crate) outcomes: Vec<Outcome>,
    /// Those that are open and looked at in every tick.
    pub(crate) watched: Vec<usize>,
    /// Each open `At` after its tick, the next one last.
    pub(crate) due: Vec<(u64, usize)>,
    /// In the order in which they were broken.
    pub(crate) broken: Vec<usize>,
}

impl Verdicts {
    /// `outcome_of` says how each has fared so far.
    pub(crate) fn new(plan: &Plan, outcome_of: impl Fn(&Expectation) -> Outcome) -> Self {
        let (outcomes, watched, due, broken) = Default::default();
        let mut verdicts = Self { outcomes, watched, due, broken };
        for (position, expectation) in plan.scenario.expect.iter().enumerate() {
            let outcome = outcome_of(expectation);
            verdicts.outcomes.push(outcome);
            match (outcome, expectation) {
                (Outcome::Open, Expectation::At(tick, _)) => verdicts.due.push((*tick, position)),
                (Outcome::Open, _) => verdicts.watched.push(position),
                (Outcome::Broken(_), _) => verdicts.broken.push(position),
                (Outcome::Met(_), _) => {}
            }
        }
        verdicts.due.sort_unstable_by(|a, b| b.cmp(a));
        verdicts
    }

    pub(crate) fn has_open(&self) -> bool {
        !self.watched.is_empty() || !self.due.is_empty()
    }

    pub(crate) fn judge(&mut self, plan: &Plan, tick: u64, holds: impl Fn(&Formula) -> bool) {
        let first_new = self.broken.len();
        let mut stays_open = |position: usize| {
            let condition = &plan.conditions[position];
            let outcome = match plan.scenario.expect[position] {
                Expectation::At(due, _) if tick == due && holds(condition) => Outcome::Met(tick),
                Expectation::By(due, _) if tick <= due && holds(condition) => Outcome::Met(tick),
                Expectation::At(due, _) | Expectation::By(due, _) if tick == due => {
                    Outcome::Broken(tick)
                }
                Expectation::Always(_) if !holds(condition) => Outcome::Broken(tick),
                Expectation::Never(_) if holds(condition) => Outcome::Broken(tick),
                _ => return true,
            };
            self.outcomes[position] = outcome;
            self.broken.extend((outcome == Outcome::Broken(tick)).then_some(position));
            false
        };
        self.watched.retain(|position| stays_open(*position));
        while let Some((_, position)) = self.due.pop_if(|(due, _)| *due <= tick) {
            stays_open(position);
        }
        self.broken[first_new..].sort_unstable();
    }

    /// What has failed, if the run ends after `ticks`.
    pub(crate) fn failures(&self, plan: &Plan, ticks: u64) -> Vec<(usize, Problem)> {
        let (mut positions, mut findings) = (Vec::new(), Findings::default());
        for (position, (expectation, outcome)) in
            plan.scenario.expect.iter().zip(&self.outcomes).enumerate()
        {
            let address = Address::TOP.field("expect").index(position);
            let (expr, _) = expectation.condition(&address);
            let message = match (expectation, outcome) {
                (Expectation::At(..), Outcome::Broken(tick)) => {
                    format!("`{expr}` did not hold after tick {tick}")
                }
                (Expectation::By(..), Outcome::Broken(tick)) => {
                    format!("`{expr}` had not held by tick {tick}")
                }
                (Expectation::Always(_), Outcome::Broken(tick)) => {
                    format!("`{expr}` should always hold, but did not after tick {tick}")
                }
                (Expectation::Never(_), Outcome::Broken(tick)) => {
                    format!("`{expr}` should never hold, but did after tick {tick}")
                }
                (Expectation::At(due, _) | Expectation::By(due, _), Outcome::Open) => {
                    format!(
                        "`{expr}` was still awaited for tick {due} when the run ended after {ticks} ticks"
                    )
                }
                _ => continue,
            };
            positions.push(position);
            findings.add(
                &plan.file,
                Finding::error(&address, format!("expectation failed: {message}")),
            );
        }
        // Problems come in the order of the file, which is that of the list.
        positions.into_iter().zip(findings.into_problems()).collect()
    }
}
