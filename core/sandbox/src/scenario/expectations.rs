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

/// Beside the scenario's `expect`.
#[derive(Clone, Debug)]
pub(crate) struct Verdicts(pub(crate) Vec<Outcome>);

impl Verdicts {
    pub(crate) fn new(plan: &Plan) -> Self {
        Self(vec![Outcome::Open; plan.conditions.len()])
    }

    pub(crate) fn judge(&mut self, plan: &Plan, tick: u64, holds: impl Fn(&Formula) -> bool) {
        let expectations = plan.scenario.expect.iter().zip(&plan.conditions).zip(&mut self.0);
        for ((expectation, condition), outcome) in
            expectations.filter(|(_, outcome)| **outcome == Outcome::Open)
        {
            *outcome = match *expectation {
                Expectation::At(due, _) if tick == due && holds(condition) => Outcome::Met(tick),
                Expectation::By(due, _) if tick <= due && holds(condition) => Outcome::Met(tick),
                Expectation::At(due, _) | Expectation::By(due, _) if tick == due => {
                    Outcome::Broken(tick)
                }
                Expectation::Always(_) if !holds(condition) => Outcome::Broken(tick),
                Expectation::Never(_) if holds(condition) => Outcome::Broken(tick),
                _ => Outcome::Open,
            };
        }
    }

    /// What has failed, if the run ends after `ticks`.
    pub(crate) fn failures(&self, plan: &Plan, ticks: u64) -> Vec<(usize, Problem)> {
        let (mut positions, mut findings) = (Vec::new(), Findings::default());
        for (position, (expectation, outcome)) in
            plan.scenario.expect.iter().zip(&self.0).enumerate()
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
