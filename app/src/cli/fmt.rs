//! `greenroom fmt`: rewrites files in the form in which the editor writes them.

use std::io::{self, Write};
use std::path::Path;

use greenroom::{counted, standard_form, write_atomically};
use greenroom_engine::Project;
use greenroom_engine::project::{Encoding, File, remove_staged};

use super::common::problems::printable;
use super::common::{Failure, Opened};

/// What is to become of one file.
enum Outcome {
    Unchanged,
    Rewritten(String),
    /// It runs, but its text does not stand for all its bytes.
    Unconverted,
    /// The cause has been printed.
    Unreadable,
}

pub(super) fn fmt(path: &Path, only_check: bool, from: Option<Encoding>) -> Result<(), Failure> {
    let opened = match (Opened::new(path), from) {
        (Err(failure), Some(_)) => loose_files(path).ok_or(failure),
        (opened, _) => opened,
    }?;
    if !only_check {
        remove_staged(&opened.folder);
    }
    let (mut changed, mut unconverted, mut unreadable) = (0, 0, 0);
    for file in opened.project.files() {
        let on_disk = super::common::file_in(&opened.folder, file.path());
        let shown = printable(&on_disk.to_string_lossy());
        let outcome = match from {
            Some(encoding) => convert(&opened, file, &shown, encoding),
            None => reformat(&opened, file),
        };
        match outcome {
            Outcome::Unchanged => {}
            Outcome::Rewritten(text) => {
                if !only_check {
                    write_atomically(&on_disk, &text).map_err(|error| {
                        Failure::Failed(format!("{shown}: cannot be written: {error}"))
                    })?;
                }
                // A reader that has gone must not stop the work, or make a failing check pass.
                let _ = writeln!(io::stdout(), "{shown}");
                changed += 1;
            }
            Outcome::Unconverted => unconverted += 1,
            Outcome::Unreadable => unreadable += 1,
        }
    }
    let (verb, done) = match from {
        Some(_) => ("convert", "Converted"),
        None => ("reformat", "Reformatted"),
    };
    let mut summary = match (changed, only_check) {
        (0, _) if from.is_some() && unreadable > 0 => "Converted nothing.".to_owned(),
        (0, _) => format!("Nothing to {verb}."),
        (_, true) => format!("{} would be {}.", counted(changed, "file"), done.to_lowercase()),
        (_, false) => format!("{done} {}.", counted(changed, "file")),
    };
    if unconverted > 0 {
        summary +=
            &format!(" Left {} with bad bytes in a comment alone.", counted(unconverted, "file"));
    }
    if unreadable > 0 {
        summary += &format!(" Left {} alone.", counted(unreadable, "unreadable file"));
    }
    if unreadable > 0 || only_check && changed > 0 {
        return Err(Failure::Summary(summary));
    }
    Ok(writeln!(io::stdout(), "{summary}")?)
}

/// A mod, or a scenario that is kept elsewhere, has no manifest but needs converting all the same.
fn loose_files(folder: &Path) -> Option<Opened> {
    let project = Project::open_mod(folder).ok()?;
    project.files().next()?;
    let build = greenroom_sandbox::check(&Project::default());
    Some(Opened {
        folder: folder.to_owned(),
        project,
        build,
        homes: Default::default(),
        sources: Vec::new(),
    })
}

fn reformat(opened: &Opened, file: &File) -> Outcome {
    match standard_form(file) {
        Ok(_) if file.has_bad_bytes() => {
            opened.print(file.warnings());
            Outcome::Unconverted
        }
        Ok(text) if text == file.text() => Outcome::Unchanged,
        Ok(text) => Outcome::Rewritten(text),
        Err(problems) => {
            opened.print(&problems);
            Outcome::Unreadable
        }
    }
}

/// Text that does not parse may come of a wrong label, so it never replaces the bytes.
fn convert(opened: &Opened, file: &File, shown: &str, encoding: Encoding) -> Outcome {
    let Some(bytes) = file.unconverted_bytes() else { return Outcome::Unchanged };
    let cause = match encoding.convert(bytes) {
        Ok(text) => match standard_form(&File::new(file.path(), file.kind(), &text)) {
            Ok(text) => return Outcome::Rewritten(text),
            Err(problems) => {
                opened.print(&problems);
                "read in that encoding, it has the errors above; mend them or name another".into()
            }
        },
        Err(error) => error.to_string(),
    };
    let _ = writeln!(io::stderr(), "{shown}: not converted: {cause}");
    Outcome::Unreadable
}
