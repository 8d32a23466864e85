//! Follows a scenario's expectations through a run.

use std::collections::BTreeSet;

use greenroom_engine::project::Expr;
use greenroom_engine::{
    Address, Conditions, Context, Finding, Findings, Host, ObjectId, Problem, World,
};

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

/// A tick costs only as much as the expectations that fall due in it, or whose conditions are awake.
#[derive(Clone, Debug, Default)]
pub(crate) struct Verdicts {
    /// Beside the scenario's `expect`. The rest are positions there.
    pub(crate) outcomes: Vec<Outcome>,
    /// Each open `By`, `Always` and `Never`.
    pub(crate) watched: BTreeSet<usize>,
    conditions: Conditions,
    /// Each `By` that was open at first, after its tick, the next one last.
    deadlines: Vec<(u64, usize)>,
    /// Each open `At` after its tick, the next one last.
    pub(crate) due: Vec<(u64, usize)>,
    /// In the order in which they were broken.
    pub(crate) broken: Vec<usize>,
}

impl Verdicts {
    /// `outcome_of` says how each has fared so far.
    pub(crate) fn new(plan: &Plan, outcome_of: impl Fn(&Expectation) -> Outcome) -> Self {
        let mut verdicts = Self::default();
        for (position, expectation) in plan.scenario.expect.iter().enumerate() {
            let outcome = outcome_of(expectation);
            verdicts.outcomes.push(outcome);
            match (outcome, expectation) {
                (Outcome::Open, Expectation::At(tick, _)) => verdicts.due.push((*tick, position)),
                (Outcome::Open, Expectation::By(tick, _)) => {
                    verdicts.watched.insert(position);
                    verdicts.deadlines.push((*tick, position));
                }
                (Outcome::Open, _) => _ = verdicts.watched.insert(position),
                (Outcome::Broken(_), _) => verdicts.broken.push(position),
                (Outcome::Met(_), _) => {}
            }
        }
        verdicts.due.sort_unstable_by(|a, b| b.cmp(a));
        verdicts.deadlines.sort_unstable_by(|a, b| b.cmp(a));
        verdicts.conditions = Conditions::new(verdicts.watched.iter().copied());
        verdicts
    }

    pub(crate) fn has_open(&self) -> bool {
        !self.watched.is_empty() || !self.due.is_empty()
    }

    /// `objects` are those that the scenario names.
    pub(crate) fn judge<H: Host>(
        &mut self,
        plan: &Plan,
        tick: u64,
        (world, host): (&World<H>, &H),
        objects: &[Option<ObjectId>],
    ) {
        let first_new = self.broken.len();
        let mut conditions = std::mem::take(&mut self.conditions);
        world.follow(host, &mut conditions, &plan.conditions, objects, |position, holds| {
            match (&plan.scenario.expect[position], holds) {
                (Expectation::By(due, _), _) if tick > *due => {}
                (Expectation::By(..), true) => self.decide(position, Outcome::Met(tick)),
                (Expectation::Always(_), false) | (Expectation::Never(_), true) => {
                    self.decide(position, Outcome::Broken(tick))
                }
                _ => return false,
            }
            true
        });
        self.conditions = conditions;
        // One that a reload has added for an earlier tick stays open.
        while let Some((due, position)) = self.deadlines.pop_if(|(due, _)| *due <= tick) {
            if due == tick && self.outcomes[position] == Outcome::Open {
                self.decide(position, Outcome::Broken(tick));
            }
        }
        while let Some((due, position)) = self.due.pop_if(|(due, _)| *due <= tick) {
            if due == tick {
                let value =
                    world.evaluate(host, &plan.conditions[position], Context::new(None, objects));
                self.decide(
                    position,
                    if value.holds() { Outcome::Met(tick) } else { Outcome::Broken(tick) },
                );
            }
        }
        self.broken[first_new..].sort_unstable();
    }

    fn decide(&mut self, position: usize, outcome: Outcome) {
        self.outcomes[position] = outcome;
        self.watched.remove(&position);
        self.broken.extend(matches!(outcome, Outcome::Broken(_)).then_some(position));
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
