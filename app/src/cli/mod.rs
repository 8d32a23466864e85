//! The command line.

mod common;
mod export;
mod fmt;
mod junit;
mod run;
mod search;
mod test;
mod trace;
mod why;

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::{Parser, Subcommand};
use greenroom::counted;

use self::common::{Failure, Mods, Opened};

/// Build, watch and export character AI as node graphs.
///
/// Without a command, this opens the editor.
#[derive(Parser)]
#[command(
    version,
    args_conflicts_with_subcommands = true,
    after_help = "Exit status: 0 when all is well, 1 when the project has errors or an expectation \
                  fails, 2 for a wrong call."
)]
struct Arguments {
    /// The project to open; without one, the editor shows its start screen
    project: Option<PathBuf>,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Report every problem of a project
    Check {
        /// The project's folder
        project: PathBuf,
        /// Write the problems to standard output as a JSON list, and nothing else
        #[arg(long)]
        json: bool,
        #[command(flatten)]
        mods: Mods,
    },
    /// Simulate a scenario, ignoring its expectations
    Run(run::Arguments),
    /// Run every scenario and check its expectations
    Test(test::Arguments),
    /// Search a scenario's seeds and variations for a run that fails an expectation
    Explore(search::Explore),
    /// Run random variations of a scenario, and sum up its measures and expectations
    Sweep(search::Sweep),
    /// Explain why an agent was, or was not, running a behavior in some tick
    Why(why::Arguments),
    /// Rewrite files in the form in which the editor writes them, keeping their comments
    Fmt {
        /// The project's folder
        project: PathBuf,
        /// Change nothing, but list the files that would change and exit with 1 if there are any
        #[arg(long)]
        check: bool,
        /// Convert the files that are not UTF-8 from this encoding, such as windows-1252 or
        /// utf-16le, and touch no others
        #[arg(long, value_name = "LABEL")]
        from_encoding: Option<greenroom_engine::project::Encoding>,
    },
    /// Write the checked files that a game needs
    Export {
        /// The project's folder
        project: PathBuf,
        /// Where to write; an earlier export there is replaced
        #[arg(long, value_name = "DIR")]
        out: PathBuf,
    },
}

pub(crate) fn main() -> ExitCode {
    let arguments = Arguments::parse();
    let result = match arguments.command {
        None => edit(arguments.project.as_deref()),
        Some(Command::Check { project, json, mods }) => check(&project, &mods, json),
        Some(Command::Run(arguments)) => run::run(&arguments),
        Some(Command::Test(arguments)) => test::test(&arguments),
        Some(Command::Explore(arguments)) => search::explore(&arguments),
        Some(Command::Sweep(arguments)) => search::sweep(&arguments),
        Some(Command::Why(arguments)) => why::why(&arguments),
        Some(Command::Fmt { project, check, from_encoding }) => {
            fmt::fmt(&project, check, from_encoding)
        }
        Some(Command::Export { project, out }) => export::export(&project, &out),
    };
    result.map_or_else(Failure::report, |()| ExitCode::SUCCESS)
}

fn edit(project: Option<&Path>) -> Result<(), Failure> {
    let folder = project.map(|path| Opened::new(path).map(|opened| opened.folder)).transpose()?;
    greenroom::editor::launch(folder).map_err(Failure::failed)
}

fn check(path: &Path, mods: &Mods, json: bool) -> Result<(), Failure> {
    let opened = Opened::with_mods(path, mods)?;
    if json {
        opened.print_json();
        return opened.fail_on_errors();
    }
    opened.report_problems()?;
    let files = counted(opened.project.files().count(), "file");
    let warnings = counted(opened.build.problems().len(), "warning");
    Ok(writeln!(io::stdout(), "Checked {files}: no errors, {warnings}.")?)
}
