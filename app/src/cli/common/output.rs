//! Keeps a flag such as `--trace` from writing over source files.

use std::fs;
use std::path::{Path, PathBuf};

use greenroom_engine::project::{Kind, MANIFEST};

use super::{Failure, Opened};

impl Opened {
    /// Creates or empties a file that the caller has named.
    pub(crate) fn create_output(&self, path: &Path) -> Result<fs::File, Failure> {
        self.check_output(path)?;
        fs::File::create(path).map_err(|error| Failure::unwritable(path, &error))
    }

    pub(crate) fn check_output(&self, path: &Path) -> Result<(), Failure> {
        let spellings = [std::path::absolute(path), path.canonicalize(), link_target(path)];
        let mut source_names: Vec<_> = spellings.into_iter().flatten().collect();
        source_names.retain(|path| {
            path.file_name().is_some_and(|name| Kind::of(&name.to_string_lossy()).is_some())
        });
        // A hard link, or the target of a link in the project, can have any name.
        let is_read = |source: &PathBuf| same_file::is_same_file(source, path).unwrap_or(false);
        let cause =
            if path.is_file() && (!source_names.is_empty() || self.sources.iter().any(is_read)) {
                "this is a source file, and would be overwritten"
            } else if source_names.iter().any(|path| self.is_in_a_project(path)) {
                "a file of this name would be read as a part of the project"
            } else {
                return Ok(());
            };
        Err(Failure::WrongCall(format!("{}: {cause}; choose another name", path.display())))
    }

    fn is_in_a_project(&self, path: &Path) -> bool {
        let is_a_mod = |folder: &Path| {
            self.homes.values().any(|it| same_file::is_same_file(it, folder).unwrap_or(false))
        };
        let real_folder = path.parent().and_then(|folder| folder.canonicalize().ok());
        let folder = real_folder.as_deref().or(path.parent()).unwrap_or(path);
        folder.ancestors().any(|folder| folder.join(MANIFEST).exists() || is_a_mod(folder))
    }
}

/// Where a link leads, even if nothing is there yet.
fn link_target(path: &Path) -> std::io::Result<PathBuf> {
    std::path::absolute(path.parent().unwrap_or(path).join(fs::read_link(path)?))
}
