//! `greenroom run`.

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;
use std::sync::Arc;

use greenroom::counted;
use greenroom_engine::project::File;
use greenroom_engine::{Finding, Findings, Problem};
use greenroom_sandbox::{RunWarning, Simulation};

use super::common::problems::printable;
use super::common::progress::Progress;
use super::common::{Failure, Mods, Opened};
use super::trace::Trace;

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// The folder of a project or of an export
    project: PathBuf,
    #[command(flatten)]
    mods: Mods,
    /// The name of one of the project's scenarios, or the path of a .scenario file
    scenario: String,
    /// How many ticks to run, instead of the scenario's own number
    #[arg(long, value_name = "N")]
    ticks: Option<u64>,
    /// The seed, instead of the scenario's own
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// How many threads to run on; the result is the same for any number
    /// [default: 1; with 2,000 objects or more, one per core, up to 8]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// Where to write the trace, as JSON Lines; `-` is standard output
    #[arg(long, value_name = "FILE")]
    trace: Option<PathBuf>,
}

pub(crate) fn run(arguments: &Arguments) -> Result<(), Failure> {
    let mut opened = Opened::with_mods(&arguments.project, &arguments.mods)?;
    let scenario = opened.find_scenario(&arguments.scenario)?;
    opened.report_problems()?;
    let name = scenario.name();
    let mut simulation = opened.build.start(name, arguments.seed).map_err(Failure::failed)?;
    match arguments.threads {
        Some(count) if !simulation.set_threads(count.into()) => {
            return Err(Failure::Failed(format!("the system refused {count} threads")));
        }
        Some(_) => {}
        // Nobody asked for them, so a refusal only makes it slower.
        None => _ = simulation.set_threads(usual_threads(simulation.bodies().count())),
    }

    let mut trace =
        arguments.trace.as_deref().map(|path| Trace::create(&opened, path)).transpose()?;
    let to_stdout = trace.as_ref().is_some_and(Trace::is_stdout);
    let ticks = arguments.ticks.unwrap_or(simulation.scenario().ticks);
    let mut progress = (!(to_stdout && io::stdout().is_terminal())).then(|| Progress::new(name));
    while simulation.tick() < ticks {
        let known = simulation.warnings().len();
        simulation.step();
        warn_at_once(&opened, &scenario, &simulation, known);
        trace.iter_mut().try_for_each(|trace| trace.add_tick(&simulation))?;
        progress.iter_mut().for_each(|progress| progress.show(simulation.tick(), ticks));
    }
    drop(progress);
    trace.iter_mut().try_for_each(Trace::flush)?;

    warn_at_the_end(&opened, &scenario, &simulation);
    if !to_stdout {
        let (ticks, seconds) = (counted(ticks as usize, "tick"), simulation.seconds());
        let objects = counted(simulation.bodies().count(), "object");
        writeln!(io::stdout(), "Ran {}: {ticks} ({seconds:.1} s), {objects}.", printable(name))?;
    }
    Ok(())
}

fn usual_threads(objects: usize) -> usize {
    /// In a smaller world, waking threads for each tick takes much of what they save.
    const LARGE_WORLD: usize = 2000;
    const MOST_THREADS: usize = 8;
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    if objects < LARGE_WORLD { 1 } else { cores.min(MOST_THREADS) }
}

/// Tells of a run that is getting out of hand, which may never reach its end. `known` warnings came
/// before this tick.
pub(super) fn warn_at_once(
    opened: &Opened,
    scenario: &Arc<File>,
    simulation: &Simulation,
    known: usize,
) {
    let urgent = simulation.warnings()[known..].iter().filter(|it| it.should_pause());
    if urgent.clone().next().is_some() {
        opened.print(&warnings(opened, scenario, urgent));
    }
}

/// Those that [`warn_at_once`] has not told.
pub(super) fn warn_at_the_end(opened: &Opened, scenario: &Arc<File>, simulation: &Simulation) {
    let rest = simulation.warnings().iter().filter(|it| !it.should_pause());
    opened.print(&warnings(opened, scenario, rest));
}

pub(crate) fn warnings<'a>(
    opened: &Opened,
    scenario: &Arc<File>,
    warnings: impl IntoIterator<Item = &'a RunWarning>,
) -> Vec<Problem> {
    let mut findings = Findings::default();
    for warning in warnings {
        let who = warning.agent.as_deref().unwrap_or("the scenario");
        let times = counted(warning.count as usize, "time");
        let message =
            format!("{} ({times}, first by {who} in tick {})", warning.message, warning.tick);
        let file = opened.project.file(&warning.path).unwrap_or(scenario);
        findings.add(file, Finding::warning(&warning.address, message));
    }
    findings.into_problems()
}
