//! `greenroom explore`.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use greenroom::{counted, figure};
use greenroom_engine::project::{self, File, Kind};
use greenroom_engine::{Finding, Findings};
use greenroom_sandbox::scenario::Scenario;
use greenroom_sandbox::search::{Exploration, Found};

use super::target::{Target, with_workers};
use crate::cli::common::problems::say;
use crate::cli::common::progress::Progress;
use crate::cli::common::{Failure, Opened, coverage};

#[derive(clap::Args)]
pub(crate) struct Explore {
    #[command(flatten)]
    target: Target,
    /// Play at most as many ticks as so many whole runs have
    #[arg(long, value_name = "N", default_value_t = Exploration::USUAL_RUNS, value_parser = clap::value_parser!(u64).range(1..))]
    runs: u64,
    /// Where to write a run that fails, as a scenario [default: standard output]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
}

pub(crate) fn explore(Explore { target, runs, out }: &Explore) -> Result<(), Failure> {
    let (opened, file) = target.open()?;
    out.iter().try_for_each(|out| check_output(&opened, &file, out))?;
    with_workers(target.threads, |workers| {
        let mut progress = Progress::new(file.name());
        let show = move |so_far: &Exploration| progress.show(so_far.ticks, so_far.budget);
        let exploration = opened.build.explore(file.name(), *runs, target.seed, workers, show);
        let Exploration { ticks, budget, attempts, found, remarks, coverage, .. } =
            exploration.map_err(Failure::failed)?;
        let mut findings = Findings::default();
        for remark in remarks {
            let place = opened.project.file(&remark.path).unwrap_or(&file);
            findings.add(place, Finding::warning(&remark.address, remark.message));
        }
        opened.print(&findings.into_problems());
        let worth = figure(ticks as f64 / budget.max(1) as f64 * *runs as f64);
        let effort = format!(
            "{} ({ticks} ticks, or {worth} runs' worth)",
            counted(attempts as usize, "attempt")
        );
        let Some(found) = found else {
            coverage::report(&opened, &coverage, true).iter().for_each(|line| say(line));
            let ending = if workers.is_cancelled() { ", when it was stopped" } else { "" };
            say(&format!("No expectation failed in {effort}{ending}."));
            return Ok(());
        };
        opened.print_failure(&found.failure);
        write(&found, out.as_deref())?;
        let cues = found.variation.first_steps().count() + found.variation.later_cues().count();
        let place =
            out.as_ref().map_or(String::new(), |out| format!(" It is in {}.", out.display()));
        Err(Failure::Summary(format!(
            "Found a failing run in {effort}, and shrank it from {} to {cues}.{place}",
            counted(found.cues_before, "added cue")
        )))
    })
}

/// Unlike other outputs, it may be a new scenario of the project, or replace an earlier find.
fn check_output(opened: &Opened, explored: &File, path: &Path) -> Result<(), Failure> {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let earlier = File::open(path, &name, Kind::Scenario);
    let is_a_find = earlier.read::<Scenario>().0.is_some_and(|it| it.note.starts_with(Found::NOTE));
    let is_free = !path.exists() || is_a_find && earlier.text() != explored.text();
    if Kind::of(&name) != Some(Kind::Scenario) || !is_free {
        opened.check_output(path)?;
    }
    let folder = path.parent().filter(|it| *it != "").unwrap_or(Path::new("."));
    fs::metadata(folder).map(drop).map_err(|error| Failure::unwritable(path, &error))
}

fn write(found: &Found, out: Option<&Path>) -> Result<(), Failure> {
    let text = project::write(&found.scenario, None).map_err(Failure::failed)?;
    match out {
        Some(path) => fs::write(path, text).map_err(|error| Failure::unwritable(path, &error)),
        // The exit code still tells of the failure, if nobody reads this.
        None => io::stdout().write_all(text.as_bytes()).or(Ok(())),
    }
}
