//! `greenroom run`.

use std::fs;
use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use greenroom::counted;
use greenroom_engine::project::{File, Kind};
use greenroom_engine::{Finding, Findings, Problem};
use greenroom_sandbox::{Simulation, StartError};

use super::problems::printable;
use super::progress::Progress;
use super::{Failure, Mods, Opened};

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

pub(super) fn run(arguments: &Arguments) -> Result<(), Failure> {
    let mut opened = Opened::with_mods(&arguments.project, &arguments.mods)?;
    let scenario = find_scenario(&mut opened, &arguments.scenario)?;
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

    let to_stdout = arguments.trace.as_deref() == Some(Path::new("-"));
    let mut trace =
        arguments.trace.as_deref().map(|path| open_trace(path, to_stdout)).transpose()?;
    let ticks = arguments.ticks.unwrap_or(simulation.scenario().ticks);
    let mut progress = (!(to_stdout && io::stdout().is_terminal())).then(|| Progress::new(name));
    while simulation.tick() < ticks {
        simulation.step();
        trace.iter_mut().try_for_each(|out| write_trace(out, &simulation))?;
        progress.iter_mut().for_each(|progress| progress.show(simulation.tick(), ticks));
    }
    drop(progress);
    trace.iter_mut().try_for_each(Write::flush)?;

    opened.print(&warnings(&opened, &scenario, &simulation));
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

pub(super) fn find_scenario(opened: &mut Opened, wanted: &str) -> Result<Arc<File>, Failure> {
    if let Some(file) = opened.project.find(Kind::Scenario, wanted) {
        return Ok(file.clone());
    }
    if Path::new(wanted).is_file() {
        let file = Arc::new(File::open(Path::new(wanted), wanted, Kind::Scenario));
        opened.build.add_scenario(&file);
        return Ok(file);
    }
    if let Some(file) = opened.project.file(wanted).filter(|file| file.kind() == Kind::Scenario) {
        return Ok(file.clone());
    }
    let known: Vec<_> = opened.build.scenarios().collect();
    let hint = match known.is_empty() {
        true => "the project has none, so give the path of a .scenario file".to_owned(),
        false => format!("the project has: {}", known.join(", ")),
    };
    Err(Failure::WrongCall(format!("{}; {hint}", StartError::NoSuchScenario(wanted.to_owned()))))
}

fn open_trace(path: &Path, to_stdout: bool) -> Result<BufWriter<Box<dyn Write>>, Failure> {
    let refused = |error| Failure::unwritable(path, &error);
    Ok(BufWriter::new(match to_stdout {
        true => Box::new(io::stdout().lock()),
        false => Box::new(fs::File::create(path).map_err(refused)?),
    }))
}

fn write_trace(out: &mut impl Write, simulation: &Simulation) -> io::Result<()> {
    simulation.trace().try_for_each(|line| {
        serde_json::to_writer(&mut *out, &line)?;
        writeln!(out)
    })
}

pub(super) fn warnings(
    opened: &Opened,
    scenario: &Arc<File>,
    simulation: &Simulation,
) -> Vec<Problem> {
    let mut findings = Findings::default();
    for warning in simulation.warnings() {
        let who = warning.agent.as_deref().unwrap_or("the scenario");
        let times = counted(warning.count as usize, "time");
        let message =
            format!("{} ({times}, first by {who} in tick {})", warning.message, warning.tick);
        let file = opened.project.file(&warning.path).unwrap_or(scenario);
        findings.add(file, Finding::warning(&warning.address, message));
    }
    findings.into_problems()
}
