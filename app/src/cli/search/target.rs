//! What `explore` and `sweep` are both given, and the threads of all three searches.

use std::path::PathBuf;
use std::sync::Arc;

use greenroom_engine::project::File;
use greenroom_sandbox::search::Workers;

use crate::cli::common::{Failure, Mods, Opened, interrupt};

#[derive(clap::Args)]
pub(super) struct Target {
    /// The project's folder
    project: PathBuf,
    #[command(flatten)]
    mods: Mods,
    /// The name of one of the project's scenarios, or the path of a .scenario file
    scenario: String,
    /// The first seed, instead of the scenario's own
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// How many threads to run on; the result is the same for any number [default: one per core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    pub threads: Option<u16>,
}

impl Target {
    pub(super) fn open(&self) -> Result<(Opened, Arc<File>), Failure> {
        let mut opened = Opened::with_mods(&self.project, &self.mods)?;
        let scenario = opened.find_scenario(&self.scenario)?;
        opened.report_problems()?;
        Ok((opened, scenario))
    }
}

/// Ctrl+C cancels the workers, and ends the process once `work` has reported what it has.
pub(super) fn with_workers<T>(threads: Option<u16>, work: impl FnOnce(&Workers) -> T) -> T {
    interrupt::cancellable(|cancel| work(&Workers { threads: threads.map(usize::from), cancel }))
}
