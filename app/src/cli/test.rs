//! `greenroom test`.

use std::fs;
use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::Arc;

use greenroom::counted;
use greenroom_engine::project::{File, Kind};
use greenroom_engine::{Finding, Findings, Problem};
use greenroom_sandbox::audit::{Coverage, TestRun};

use super::junit::{self, Case};
use super::problems::printable;
use super::progress::Progress;
use super::{Failure, Mods, Opened, coverage, run};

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
}

pub(super) fn test(arguments: &Arguments) -> Result<(), Failure> {
    let opened = Opened::with_mods(&arguments.project, &arguments.mods)?;
    let (mut cases, mut coverage) = (Vec::new(), Coverage::default());
    let write_junit = |cases: &[Case]| {
        arguments.junit.iter().try_for_each(|path| {
            let document = junit::document(&opened.folder.to_string_lossy(), cases);
            fs::write(path, document).map_err(|error| Failure::unwritable(path, &error))
        })
    };
    if let Err(failure) = opened.report_problems() {
        // Or a build server would go on showing the results of the last good run.
        let errors = opened.build.problems().iter().filter(|problem| problem.is_error());
        let failures =
            errors.map(|problem| (problem.to_string(), problem.source_line.to_string())).collect();
        return write_junit(&[Case { name: "check".to_owned(), failures, remarks: Vec::new() }])
            .and(Err(failure));
    }

    let (mut passed, mut failed) = (0, 0);
    for file in opened.project.files_of(Kind::Scenario) {
        let (mut seed, first_case) = (None, cases.len());
        for _ in 0..arguments.seeds {
            let run = run_once(&opened, file, seed)?;
            let used = seed.unwrap_or(run.simulation.scenario().seed);
            let name = if arguments.seeds > 1 {
                format!("{}, seed {used}", file.name())
            } else {
                file.name().to_owned()
            };
            coverage.merge(&run.coverage);
            cases.push(report(&opened, file, name, &run));
            seed = Some(used.wrapping_add(1));
        }
        *(if cases[first_case..].iter().all(|case| case.failures.is_empty()) {
            &mut passed
        } else {
            &mut failed
        }) += 1;
    }
    if arguments.coverage {
        coverage::report(&opened, &coverage).iter().for_each(|line| say(line));
    }
    say(&format!("{} passed, {failed} failed.", counted(passed, "scenario")));
    write_junit(&cases)?;
    match failed {
        0 => Ok(()),
        _ => Err(Failure::Summary(format!(
            "Expectations failed in {}.",
            counted(failed, "scenario")
        ))),
    }
}

/// A reader that has gone must not turn a failing run into a passing one.
fn say(line: &str) {
    let _ = writeln!(io::stdout(), "{}", printable(line));
}

fn run_once(opened: &Opened, scenario: &File, seed: Option<u64>) -> Result<TestRun, Failure> {
    let mut progress = Progress::new(scenario.name());
    let run = opened.build.test(scenario.name(), seed, |simulation| {
        progress.show(simulation.tick(), simulation.scenario().ticks);
        true
    });
    run.map_err(Failure::failed)
}

fn report(opened: &Opened, scenario: &Arc<File>, name: String, run: &TestRun) -> Case {
    let expected = run.simulation.scenario().expect.len();
    let verdict = if run.failures.is_empty() { "ok  " } else { "FAIL" };
    say(&format!(
        "{verdict} {name}: {} of {} met",
        expected - run.failures.len(),
        counted(expected, "expectation")
    ));
    for failure in &run.failures {
        opened.print(std::slice::from_ref(&failure.problem));
        let _ = failure
            .why
            .to_string()
            .lines()
            .try_for_each(|line| writeln!(io::stderr(), "        {}", printable(line)));
    }
    let mut flags = Findings::default();
    for flag in &run.flags {
        flags.add(
            opened.project.file(&flag.path).unwrap_or(scenario),
            Finding::warning(&flag.address, &flag.message),
        );
    }
    let remarks =
        [run::warnings(opened, scenario, &run.simulation), flags.into_problems()].concat();
    opened.print(&remarks);
    let failures =
        run.failures.iter().map(|failure| (failure.problem.to_string(), failure.why.to_string()));
    Case {
        name,
        failures: failures.collect(),
        remarks: remarks.iter().map(Problem::to_string).collect(),
    }
}
