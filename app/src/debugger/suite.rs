//! Runs every scenario as a test, in the background.

use std::collections::HashMap;
use std::sync::Arc;

use greenroom_engine::analysis::tokens;
use greenroom_engine::{Address, Why};
use greenroom_sandbox::audit::{Coverage, Failure, TestRun};
use greenroom_sandbox::{Build, Simulation};

use crate::debugger::common::{Reporter, Task};

/// A failed expectation, or a symptom that does not fail the test.
pub(crate) struct Complaint {
    pub is_failure: bool,
    pub tick: u64,
    pub agent: Option<String>,
    pub why: Why,
}

impl Complaint {
    /// It is about the first object of `run` that the expectation names.
    pub(crate) fn of(failure: Failure, run: &Simulation) -> Self {
        let message = failure.problem.message.trim_start_matches("expectation failed: ");
        let mut words = tokens(message).into_iter().map(|token| token.text);
        let agent = words.find(|word| run.find(word).is_some()).map(str::to_owned);
        Self {
            is_failure: true,
            tick: failure.tick,
            agent,
            why: Why::with_parts(message, [failure.why]),
        }
    }
}

pub(crate) enum Progress {
    /// The share of its ticks that are done.
    Running(f32),
    Finished {
        expectations: usize,
        complaints: Vec<Complaint>,
    },
    CannotRun(String),
}

/// How often each written node started and each transition was taken, by file and address.
pub(crate) type Heat = HashMap<String, HashMap<Address, u64>>;

enum News {
    Scenario(usize, Progress),
    Heat(Heat),
}

pub(crate) struct Suite {
    build: Arc<Build>,
    pub scenarios: Vec<(String, Progress)>,
    pub heat: Heat,
    task: Task<News>,
}

impl Suite {
    pub(crate) fn start(build: &Arc<Build>) -> Self {
        let scenarios =
            build.scenarios().map(|name| (name.to_owned(), Progress::Running(0.0))).collect();
        let (build, for_the_task) = (Arc::clone(build), Arc::clone(build));
        let task = Task::start(move |reporter| run_all(&for_the_task, reporter));
        Self { build, scenarios, heat: Heat::new(), task }
    }

    pub(crate) fn poll(&mut self) {
        while let Some(news) = self.task.next_news() {
            match news {
                News::Scenario(index, progress) => self.scenarios[index].1 = progress,
                News::Heat(heat) => self.heat = heat,
            }
        }
    }

    pub(crate) fn is_running(&self) -> bool {
        !self.task.is_done()
    }

    pub(crate) fn is_about(&self, build: &Arc<Build>) -> bool {
        Arc::ptr_eq(&self.build, build)
    }
}

fn run_all(build: &Build, reporter: &Reporter<News>) {
    let mut coverage = Coverage::default();
    for (index, name) in build.scenarios().enumerate() {
        let run = build.test_unless(name, None, reporter.cancel_flag(), |run| {
            if run.tick().is_multiple_of(32) {
                reporter.report(News::Scenario(
                    index,
                    Progress::Running(run.tick() as f32 / run.scenario().ticks as f32),
                ));
            }
            true
        });
        let Some(run) = run.transpose() else { return };
        run.iter().for_each(|run| coverage.merge(&run.coverage));
        let progress = run.map_or_else(|error| Progress::CannotRun(error.to_string()), summary);
        reporter.report(News::Scenario(index, progress));
    }
    let mut heat = Heat::new();
    for (path, address, starts) in
        build.program().into_iter().flat_map(|program| coverage.by_address(program))
    {
        heat.entry(path.to_owned()).or_default().insert(address.clone(), starts);
    }
    for (path, address, times) in
        build.program().into_iter().flat_map(|it| coverage.transitions(it))
    {
        heat.entry(path.to_owned()).or_default().insert(address, times);
    }
    reporter.report(News::Heat(heat));
}

fn summary(run: TestRun) -> Progress {
    let failures = run.failures.into_iter().map(|failure| Complaint::of(failure, &run.simulation));
    let flags = run.flags.into_iter().map(|flag| Complaint {
        is_failure: false,
        tick: flag.tick,
        agent: Some(flag.agent),
        why: flag.message.into(),
    });
    Progress::Finished {
        expectations: run.simulation.outcomes().len(),
        complaints: failures.chain(flags).collect(),
    }
}
