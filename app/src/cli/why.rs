//! `greenroom why`.

use std::io::{self, Write};
use std::path::PathBuf;

use greenroom_sandbox::audit::QuestionError;

use super::common::problems::printable;
use super::common::{Failure, Mods, Opened};

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// The folder of a project or of an export
    project: PathBuf,
    #[command(flatten)]
    mods: Mods,
    /// The name of one of the project's scenarios, or the path of a .scenario file
    scenario: String,
    /// The agent's spawn id
    #[arg(long, value_name = "ID")]
    agent: String,
    /// The tick whose think is explained
    #[arg(long, value_name = "N")]
    tick: u64,
    /// The name or alias of a behavior
    #[arg(long, value_name = "NAME")]
    behavior: String,
    /// The seed, instead of the scenario's own
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

pub(crate) fn why(arguments: &Arguments) -> Result<(), Failure> {
    let Arguments { project, mods, scenario, agent, tick, behavior, seed } = arguments;
    let mut opened = Opened::with_mods(project, mods)?;
    let scenario = opened.find_scenario(scenario)?;
    opened.report_problems()?;
    let why =
        opened.build.why(scenario.name(), *seed, agent, *tick, behavior).map_err(|error| {
            match error {
                QuestionError::Unknown(message) => Failure::WrongCall(message),
                error => Failure::failed(error),
            }
        })?;
    Ok(why
        .to_string()
        .lines()
        .try_for_each(|line| writeln!(io::stdout(), "{}", printable(line)))?)
}
