//! Runs a scenario as a test, and looks into what went wrong.

mod coverage;
mod flapping;
mod question;
mod symptoms;
mod writes;

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use greenroom_engine::{Context, Problem, Why};

use crate::run::{Build, Simulation, StartError};

pub use coverage::Coverage;
pub use question::QuestionError;
pub use symptoms::{Flag, Symptom, Symptoms};

/// So many `active(...)` of failed expectations get a why-not, each of which replays the run.
const MOST_REPLAYS: usize = 50;

/// An expectation that failed.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Failure {
    /// Its position in the scenario's `expect`.
    pub position: usize,
    /// The tick after which it failed, or the last of the run.
    pub tick: u64,
    /// What was expected, and where that is written.
    pub problem: Problem,
    /// The values seen then, and why each behavior that it asks about was or was not active.
    pub why: Why,
}

/// A finished run of one scenario.
#[non_exhaustive]
pub struct TestRun {
    /// As it stood at the end, with the run's warnings.
    pub simulation: Simulation,
    /// Empty if it passed.
    pub failures: Vec<Failure>,
    /// Behaviors that flapped and agents that were stuck. They do not fail it.
    pub flags: Vec<Flag>,
    /// Which nodes ran.
    pub coverage: Coverage,
}

impl Build {
    /// Runs a scenario to its end. `go_on` is called after each tick, and ends the run early by
    /// returning false.
    pub fn test(
        &self,
        scenario: &str,
        seed: Option<u64>,
        go_on: impl FnMut(&Simulation) -> bool,
    ) -> Result<TestRun, StartError> {
        let run = self.test_unless(scenario, seed, &Arc::default(), go_on)?;
        Ok(run.expect("nobody else has the flag"))
    }

    /// As [`test`](Self::test), but gives `None` soon after another thread sets `cancel`.
    pub fn test_unless(
        &self,
        scenario: &str,
        seed: Option<u64>,
        cancel: &Arc<AtomicBool>,
        mut go_on: impl FnMut(&Simulation) -> bool,
    ) -> Result<Option<TestRun>, StartError> {
        let mut simulation = self.start(scenario, seed)?;
        simulation.report_everything(true);
        let (mut symptoms, mut coverage) = (Symptoms::default(), Coverage::default());
        let (mut evidence, mut known) = (vec![None; simulation.outcomes().len()], 0);
        while simulation.tick() < simulation.scenario().ticks {
            if !simulation.step_unless(cancel) {
                return Ok(None);
            }
            symptoms.observe(&simulation);
            coverage.observe(&simulation);
            let broken = &simulation.verdicts.broken;
            for position in &broken[std::mem::replace(&mut known, broken.len())..] {
                evidence[*position] = Some(Evidence::of(&simulation, *position));
            }
            if !go_on(&simulation) {
                break;
            }
        }
        let mut replays = 0..MOST_REPLAYS;
        let failures = simulation.failed().into_iter().map(|(position, problem)| {
            let Evidence { tick, values, questions } =
                evidence[position].take().unwrap_or_else(|| Evidence::of(&simulation, position));
            let answers = questions.iter().zip(&mut replays).filter_map(|((agent, name), _)| {
                let answer = self.why(scenario, seed, agent, tick, name).ok()?;
                Some(answer.after(format_args!("{agent}, {name}: ")))
            });
            let why = Why::with_parts(values.text, values.parts.iter().cloned().chain(answers));
            Failure { position, tick, problem, why }
        });
        Ok(Some(TestRun {
            failures: failures.collect(),
            flags: symptoms.into_flags(),
            coverage,
            simulation,
        }))
    }
}

#[derive(Clone)]
struct Evidence {
    tick: u64,
    values: Why,
    /// The agent and the behavior of each `active(...)` in the condition.
    questions: Vec<(String, String)>,
}

impl Evidence {
    fn of(simulation: &Simulation, position: usize) -> Self {
        let Simulation { world, host, plan, arrivals, .. } = simulation;
        let (condition, context) = (&plan.conditions[position], Context::new(None, arrivals));
        let asked = world.activity_asked(host, condition, context).into_iter();
        let questions = asked.filter_map(|(agent, name)| {
            Some((simulation.name_of(agent)?.to_owned(), world.text(name)?.to_owned()))
        });
        Self {
            tick: simulation.tick().saturating_sub(1),
            values: world.explain(host, condition, context),
            questions: questions.collect(),
        }
    }
}
