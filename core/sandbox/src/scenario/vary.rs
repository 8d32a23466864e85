//! What a scenario lets a search vary, and what it measures; and the check of both.

use std::collections::BTreeMap;

use greenroom_engine::limits::grouped;
use greenroom_engine::project::Expr;
use greenroom_engine::{Address, Finding, Formula, Type, accents};
use serde::{Deserialize, Serialize};

use super::arrivals::{Arrival, Arrivals, Part};
use super::model::{CueStep, Scenario, Spawn};
use super::plan::{Checker, check_place};
use crate::space::Position;

const MOST_TIMES: u32 = 1_000;

/// One thing that differs from run to run, in `explore` and `sweep`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(not(feature = "tooling"), non_exhaustive)]
pub enum Vary {
    /// A variable starts as any number of a range.
    Between(Between),
    /// A variable starts as one of some values.
    OneOf(OneOf),
    /// A spawn stands anywhere in a rectangle.
    Somewhere(Area),
    /// A cue comes at any ticks, or never.
    Anytime(Anytime),
    /// An agent is steered about a rectangle, as by a player.
    Roam(Area),
}

/// The settings of `Between`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Between {
    /// The variable.
    pub set: Expr,
    /// One end of the range.
    pub from: f64,
    /// The other.
    pub to: f64,
}

/// The settings of `OneOf`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct OneOf {
    /// The variable.
    pub set: Expr,
    /// Each is as likely as the others.
    pub values: Vec<Expr>,
}

/// The settings of `Somewhere` and `Roam`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Area {
    /// Who.
    pub id: String,
    /// One corner.
    pub from: Position,
    /// The opposite corner.
    pub to: Position,
}

/// The settings of `Anytime`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Anytime {
    /// Applied at once and in order.
    pub steps: Vec<CueStep>,
    /// How often at most; once if absent.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub most: Option<u32>,
}

/// A number that `sweep` takes from each run.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(not(feature = "tooling"), non_exhaustive)]
pub enum Measure {
    /// The `time` of the first tick after which the condition holds.
    When(Expr),
    /// The number after the last tick.
    Last(Expr),
}

/// The position of the first spawn with each id, however its accents are stored.
#[derive(Debug)]
pub(crate) struct SpawnIds(BTreeMap<String, usize>);

impl SpawnIds {
    pub(crate) fn of(spawns: &[Spawn]) -> Self {
        let ids = spawns.iter().enumerate().rev();
        Self(ids.map(|(at, spawn)| (accents::composed(&spawn.id).into_owned(), at)).collect())
    }

    pub(crate) fn position(&self, id: &str) -> Option<usize> {
        self.0.get(&*accents::composed(id)).copied()
    }
}

impl Checker<'_> {
    pub(super) fn vary(&mut self, scenario: &Scenario) {
        if scenario.vary.is_empty() {
            return;
        }
        let ids = SpawnIds::of(&scenario.spawns);
        for (position, vary) in scenario.vary.iter().enumerate() {
            self.entry(vary, &Address::TOP.field("vary").index(position), scenario, &ids);
        }
    }

    fn entry(&mut self, vary: &Vary, at: &Address, scenario: &Scenario, ids: &SpawnIds) {
        match vary {
            Vary::Between(Between { set, from, to }) => {
                if !self.first_value(set, &"0.5".into(), at).is_empty() {
                    let message = format!("`Between` sets a Number, and `{set}` is not one");
                    self.findings
                        .push(Finding::error(&at.field("set"), message).help("use `OneOf`"));
                }
                if !(to - from).is_finite() {
                    self.findings.push(Finding::error(at, "the range is too wide"));
                }
            }
            Vary::OneOf(OneOf { set, values }) => {
                if values.is_empty() {
                    self.findings
                        .push(Finding::error(&at.field("values"), "`OneOf` needs a value"));
                }
                for (position, value) in values.iter().enumerate() {
                    let faults = self.first_value(set, value, at).into_iter();
                    self.findings
                        .extend(faults.map(|it| it.moved_to(at.field("values").index(position))));
                }
            }
            Vary::Somewhere(area) => {
                if ids.position(&area.id).is_none() {
                    self.seek_spawn(area, at, scenario.spawns.iter().map(|it| it.id.as_str()));
                }
                self.findings.extend(check_place("rectangle", [area.from, area.to], at));
            }
            Vary::Roam(area) => {
                let Arrivals { objects, by_name, .. } = self.arrivals;
                let is_spawn = |it: &&Arrival| matches!(it.part, Part::Spawn(..));
                if by_name.get(&area.id).map(|it| &objects[*it]).filter(is_spawn).is_none() {
                    self.seek_spawn(area, at, objects.iter().filter(is_spawn).map(|it| &*it.name));
                }
                self.findings.extend(check_place("rectangle", [area.from, area.to], at));
            }
            Vary::Anytime(Anytime { steps, most }) => {
                if *most > Some(MOST_TIMES) {
                    let message =
                        format!("`most` passes the limit of {}", grouped(MOST_TIMES as usize));
                    self.findings.push(Finding::error(&at.field("most"), message));
                }
                for (position, step) in steps.iter().enumerate() {
                    self.step(step, &at.field("steps").index(position));
                }
            }
        }
    }

    /// Checks the `Set` that an entry becomes. Reports the faults of `set`, and returns those of the value.
    fn first_value(&mut self, set: &Expr, value: &Expr, at: &Address) -> Vec<Finding> {
        let mut compiler = self.afresh().compiler;
        compiler.set(set, value, &Address::TOP);
        let mut findings = compiler.into_findings();
        let of_set = findings.extract_if(.., |it| *it.address() != Address::TOP.index(1));
        self.findings.extend(of_set.map(|it| it.moved_to(at.field("set"))));
        findings
    }

    /// Reports the area's id unless it is among `ids`.
    fn seek_spawn<'a>(
        &mut self,
        area: &Area,
        at: &Address,
        ids: impl Iterator<Item = &'a str> + Clone,
    ) {
        if !ids.clone().any(|id| accents::same(id, &area.id)) {
            let finding =
                Finding::error(&at.field("id"), format!("there is no spawn `{}`", area.id));
            self.findings.push(finding.suggest(&area.id, ids));
        }
    }

    pub(super) fn measure(&mut self, measure: &Measure, at: &Address) -> Formula {
        match measure {
            Measure::When(condition) => self.compiler.formula(condition, at, Some(Type::Bool)),
            Measure::Last(number) => self.compiler.formula(number, at, Some(Type::Number)),
        }
    }
}
