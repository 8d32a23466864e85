//! `greenroom test`.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use greenroom::counted;
use greenroom_engine::project::{File, Kind};
use greenroom_engine::{Finding, Findings, Problem};
use greenroom_sandbox::StartError;
use greenroom_sandbox::audit::{Coverage, TestRun};

use super::common::problems::{excerpt, say, warn};
use super::common::progress::Progress;
use super::common::{Failure, Mods, Opened, coverage};
use super::junit::{Case, Report};
use super::{run, search};

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// The project's folder
    project: PathBuf,
    #[command(flatten)]
    mods: Mods,
    /// Run each scenario with so many seeds, counting up from its own
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..))]
    seeds: u32,
    /// Also write the results to this file, as JUnit XML
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
    /// List the nodes that never ran
    #[arg(long)]
    coverage: bool,
    /// Then change one small thing at a time in the behaviors and preconditions, and list each
    /// change that no scenario notices
    #[arg(long, conflicts_with = "seeds")]
    mutate: bool,
    /// Change only this file, or those in this folder; may be given more than once
    #[arg(long, value_name = "PATH", requires = "mutate")]
    only: Vec<PathBuf>,
    /// How many threads to mutate on; the result is the same for any number [default: one per core]
    #[arg(long, value_name = "N", requires = "mutate", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

pub(crate) fn test(arguments: &Arguments) -> Result<(), Failure> {
    let opened = Opened::with_mods(&arguments.project, &arguments.mods)?;
    let junit = arguments.junit.as_deref().map(|path| Report::create(&opened, path)).transpose()?;
    let mut cases = Vec::new();
    let outcome = run_all(&opened, arguments, &mut cases);
    junit.into_iter().try_for_each(|junit| junit.write(&cases)).and(outcome)?;
    if arguments.mutate {
        search::mutate(&opened, &arguments.only, arguments.threads)?;
    }
    Ok(())
}

/// Whatever stops the tests becomes a case too, or a build server would show no failure.
fn run_all(opened: &Opened, arguments: &Arguments, cases: &mut Vec<Case>) -> Result<(), Failure> {
    opened.report_problems().inspect_err(|_| {
        let errors = opened.build.problems().iter().filter(|problem| problem.is_error());
        let failures = errors.map(|problem| (problem.to_string(), excerpt(problem).0.to_owned()));
        cases.push(Case::not_run("check", failures.collect()));
    })?;
    let stop = |name: &str, cause: String, cases: &mut Vec<Case>| {
        cases.push(Case::not_run(name, vec![(cause.clone(), String::new())]));
        Failure::Failed(cause)
    };
    let hidden = describe_hidden_scenarios(opened);
    match (opened.build.scenarios().next(), hidden) {
        (None, Some(hidden)) => {
            return Err(stop("scenarios", format!("NO SCENARIO WAS RUN: {hidden}"), cases));
        }
        (None, None) => {
            warn(&format!("{} has no .scenario file", opened.folder.display()));
            say("NO SCENARIO WAS FOUND, so nothing was tested.");
            return Ok(());
        }
        (Some(_), hidden) => hidden.iter().for_each(|hidden| warn(hidden)),
    }

    let mut coverage = Coverage::default();
    let (mut passed, mut failed) = (0, 0);
    for file in opened.project.files_of(Kind::Scenario) {
        let (mut seed, first_case) = (None, cases.len());
        for _ in 0..arguments.seeds {
            let began = Instant::now();
            let run = run_once(opened, file, seed)
                .map_err(|error| stop(file.name(), error.to_string(), cases))?;
            let used = seed.unwrap_or(run.simulation.scenario().seed);
            let name = if arguments.seeds > 1 {
                format!("{}, seed {used}", file.name())
            } else {
                file.name().to_owned()
            };
            coverage.merge(&run.coverage);
            cases.push(report(opened, file, name, began.elapsed(), &run));
            seed = Some(used.wrapping_add(1));
        }
        *(if cases[first_case..].iter().all(|case| case.failures.is_empty()) {
            &mut passed
        } else {
            &mut failed
        }) += 1;
    }
    if arguments.coverage {
        coverage::report(opened, &coverage, false).iter().for_each(|line| say(line));
    }
    say(&format!("{} passed, {failed} failed.", counted(passed, "scenario")));
    match failed {
        0 => Ok(()),
        _ => Err(Failure::Summary(format!(
            "Expectations failed in {}.",
            counted(failed, "scenario")
        ))),
    }
}

fn describe_hidden_scenarios(opened: &Opened) -> Option<String> {
    let hidden = greenroom::hidden_scenarios(&opened.folder);
    Some(format!(
        "an export hides {} from the project, such as {}; move the scenarios out of the export's folder",
        counted(hidden.len(), "scenario"),
        hidden.first()?.display()
    ))
}

fn run_once(
    opened: &Opened,
    scenario: &Arc<File>,
    seed: Option<u64>,
) -> Result<TestRun, StartError> {
    let (mut progress, mut known) = (Progress::new(scenario.name()), 0);
    opened.build.test(scenario.name(), seed, |simulation| {
        run::warn_at_once(opened, scenario, simulation, known);
        known = simulation.warnings().len();
        progress.show(simulation.tick(), simulation.scenario().ticks);
        true
    })
}

fn report(
    opened: &Opened,
    scenario: &Arc<File>,
    name: String,
    time: Duration,
    run: &TestRun,
) -> Case {
    let expected = run.simulation.scenario().expect.len();
    let verdict = if run.failures.is_empty() { "ok  " } else { "FAIL" };
    say(&format!(
        "{verdict} {name}: {} of {} met",
        expected - run.failures.len(),
        counted(expected, "expectation")
    ));
    run.failures.iter().for_each(|failure| opened.print_failure(failure));
    let mut flags = Findings::default();
    for flag in &run.flags {
        flags.add(
            opened.project.file(&flag.path).unwrap_or(scenario),
            Finding::warning(&flag.address, &flag.message),
        );
    }
    let flags = flags.into_problems();
    run::warn_at_the_end(opened, scenario, &run.simulation);
    opened.print(&flags);
    let remarks = [run::warnings(opened, scenario, run.simulation.warnings()), flags].concat();
    let failures =
        run.failures.iter().map(|failure| (failure.problem.to_string(), failure.why.to_string()));
    Case {
        name,
        time,
        failures: failures.collect(),
        remarks: remarks.iter().map(Problem::to_string).collect(),
    }
}
