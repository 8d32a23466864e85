//! Writes the files that a game needs.

use std::collections::BTreeSet;
use std::io::Write as _;
use std::path::{Path, PathBuf};
use std::{fs, io};

use super::{Catalog, File, Kind, OpenError, Project};
use crate::Problem;

/// Lists what an export wrote, so that the next one removes those files and no others.
const RECEIPT: &str = ".greenroom-export";

/// Why nothing was exported.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ExportError {
    /// The project has errors.
    #[error("the project has errors, so nothing was exported")]
    Problems(Vec<Problem>),
    /// The folder holds project files that no export wrote.
    #[error(
        "{}: no export wrote this file, so it is left alone and nothing was exported; \
         choose another folder",
        .0.display()
    )]
    Foreign(PathBuf),
    /// The disk refused.
    #[error("{}: cannot be written: {}", .0.display(), .1)]
    Unwritable(PathBuf, io::Error),
}

pub(super) fn is_export(folder: &Path) -> bool {
    folder.join(RECEIPT).is_file()
}

impl Project {
    /// Checks the project against `host`'s vocabulary and writes what a game needs into `out`: all
    /// but scenarios and layouts. Returns the number of files.
    ///
    /// Every file is written in full before any of an earlier export is replaced.
    pub fn export(&self, host: &Catalog, out: impl AsRef<Path>) -> Result<usize, ExportError> {
        let out = out.as_ref();
        crate::check(self, host).into_program().map_err(ExportError::Problems)?;
        let files: Vec<&File> =
            self.files().map(|file| &**file).filter(|file| file.kind().ships()).collect();
        let earlier = written_earlier(out);
        refuse_foreign_files(out, &earlier)?;

        let unwritable = |path: &Path| {
            let path = path.to_owned();
            move |error| ExportError::Unwritable(path, error)
        };
        let stage = |path: &str, text: &str| {
            let target = out.join(path);
            staged(&target, text).map_err(unwritable(&target)).map(|file| (file, target))
        };
        let receipt = |paths: &BTreeSet<&str>| {
            stage(RECEIPT, &paths.iter().map(|path| format!("{path}\n")).collect::<String>())
        };
        let commit = |(file, target): (tempfile::TempPath, PathBuf)| {
            file.persist(&target).map_err(|error| unwritable(&target)(error.error))
        };

        let current: BTreeSet<&str> = files.iter().map(|file| file.path()).collect();
        let both = earlier.iter().map(String::as_str).chain(current.iter().copied()).collect();
        // Until the stale files are gone the receipt lists them too, in case this is cut short.
        let mut pending = vec![receipt(&both)?];
        for file in &files {
            pending.push(stage(file.path(), file.text())?);
        }
        let last = receipt(&current)?;
        for stale in both.difference(&current).map(|path| out.join(path)) {
            match fs::remove_file(&stale) {
                Err(error) if error.kind() != io::ErrorKind::NotFound => {
                    return Err(unwritable(&stale)(error));
                }
                _ => {}
            }
        }
        pending.into_iter().chain([last]).try_for_each(commit)?;
        Ok(files.len())
    }
}

impl Kind {
    /// Whether a game needs such a file.
    pub(crate) fn ships(self) -> bool {
        !matches!(self, Self::Scenario | Self::Layout)
    }
}

/// `Kind::of` refuses `..` and absolute paths, so a doctored receipt reaches nothing outside.
fn written_earlier(out: &Path) -> BTreeSet<String> {
    let receipt = fs::read_to_string(out.join(RECEIPT)).unwrap_or_default();
    let inside =
        |path: &&str| Kind::of(path).is_some() && !(cfg!(windows) && path.contains(['\\', ':']));
    receipt.lines().filter(inside).map(str::to_owned).collect()
}

/// A game would load such files along with ours, and they may be somebody's source project.
fn refuse_foreign_files(out: &Path, earlier: &BTreeSet<String>) -> Result<(), ExportError> {
    let on_disk = match super::folder::list(out) {
        Ok(files) => files,
        Err(OpenError::Unreadable(path, cause)) if out.is_dir() => {
            return Err(ExportError::Unwritable(path, cause));
        }
        Err(_) => Vec::new(),
    };
    let mut foreign =
        on_disk.into_iter().filter(|found| found.kind.ships() && !earlier.contains(&found.path));
    foreign.next().map_or(Ok(()), |found| Err(ExportError::Foreign(found.on_disk)))
}

/// A whole copy of `text` on the disk beside `target`, ready to take its place in one step.
#[doc(hidden)]
pub fn staged(target: &Path, text: &str) -> io::Result<tempfile::TempPath> {
    let folder = target.parent().unwrap_or(Path::new("."));
    fs::create_dir_all(folder)?;
    // Opened by hand, since the default would make the file private to this user.
    let create = |path: &Path| fs::File::create_new(path);
    let mut file = tempfile::Builder::new().make_in(folder, create)?;
    file.write_all(text.as_bytes())?;
    file.as_file().sync_all()?;
    Ok(file.into_temp_path())
}
