//! `greenroom test --mutate`.

use std::path::{Path, PathBuf};

use greenroom_engine::project::File;
use greenroom_engine::{Finding, Findings};

use super::target::with_workers;
use crate::cli::common::problems::say;
use crate::cli::common::progress::Progress;
use crate::cli::common::{Failure, Opened};

/// `only` has paths within the project, or from the current folder. Empty, it stands for all.
pub(crate) fn mutate(
    opened: &Opened,
    only: &[PathBuf],
    threads: Option<u16>,
) -> Result<(), Failure> {
    let is_in = |file: &File, wanted: &Path| {
        let is_same = |it: &Path| same_file::is_same_file(it, wanted).unwrap_or(false);
        Path::new(file.path()).starts_with(wanted)
            || opened.folder.join(file.path()).ancestors().any(is_same)
    };
    if let Some(unknown) =
        only.iter().find(|it| !opened.project.files().any(|file| is_in(file, it)))
    {
        return Err(Failure::WrongCall(format!(
            "{}: the project has no such file",
            unknown.display()
        )));
    }
    with_workers(threads, |workers| {
        let mut progress = Progress::counting("change", "mutating");
        let is_wanted = |file: &File| only.is_empty() || only.iter().any(|it| is_in(file, it));
        let mutation = opened.build.mutate(is_wanted, workers, move |so_far| {
            progress.show(so_far.tried as u64, so_far.changes as u64);
        });
        let mutation = mutation.map_err(Failure::failed)?;
        if let Some(name) = mutation.failing.first() {
            return Err(Failure::Failed(format!(
                "nothing was mutated, since `{name}` makes objects without end"
            )));
        }
        let mut findings = Findings::default();
        for mutant in &mutation.unnoticed {
            let finding =
                Finding::warning(&mutant.address, format!("unnoticed: {}", mutant.change));
            opened
                .project
                .file(&mutant.path)
                .into_iter()
                .for_each(|file| findings.add(file, finding.clone()));
        }
        findings.into_problems().iter().for_each(|problem| say(&opened.in_a_line(problem)));
        if workers.is_cancelled() {
            say(&format!("Stopped after {} of {} changes.", mutation.tried, mutation.changes));
        }
        say(&format!("caught {} of {}", mutation.caught, mutation.counted()));
        Ok(())
    })
}
