//! `greenroom fmt`: rewrites files in the form in which the editor writes them.

use std::io::{self, Write};
use std::path::Path;

use greenroom::{counted, standard_form, write_atomically};

use super::problems::printable;
use super::{Failure, Opened};

pub(super) fn fmt(path: &Path, only_check: bool) -> Result<(), Failure> {
    let opened = Opened::new(path)?;
    let (mut changed, mut skipped) = (0, 0);
    for file in opened.project.files() {
        let on_disk = opened.folder.join(file.path());
        let shown = printable(&on_disk.to_string_lossy());
        match standard_form(file) {
            Ok(text) if text == file.text() => {}
            Ok(text) => {
                if !only_check {
                    write_atomically(&on_disk, &text).map_err(|error| {
                        Failure::Failed(format!("{shown}: cannot be written: {error}"))
                    })?;
                }
                // A reader that has gone must not stop the work, or make a failing check pass.
                let _ = writeln!(io::stdout(), "{shown}");
                changed += 1;
            }
            Err(problems) => {
                opened.print(&problems);
                skipped += 1;
            }
        }
    }
    let summary = match (changed, only_check) {
        (0, _) => "Nothing to reformat.".to_owned(),
        (_, true) => format!("{} would be reformatted.", counted(changed, "file")),
        (_, false) => format!("Reformatted {}.", counted(changed, "file")),
    };
    if skipped > 0 {
        return Err(Failure::Summary(format!(
            "{summary} Left {} alone.",
            counted(skipped, "unreadable file")
        )));
    }
    if only_check && changed > 0 {
        return Err(Failure::Summary(summary));
    }
    Ok(writeln!(io::stdout(), "{summary}")?)
}
