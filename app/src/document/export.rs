//! Exports, and what they would hide of a project on disk.

use std::path::{Path, PathBuf};

use greenroom_engine::project::{ExportError, Kind, is_export};
use greenroom_sandbox::Build;
use walkdir::{DirEntry, WalkDir};

use crate::platform::is_hidden;

/// As [`Build::export`], which cannot know that a link in the project's `folder` leads to `out`.
pub fn export(build: &Build, folder: Option<&Path>, out: &Path) -> Result<usize, ExportError> {
    let is_out = |it: &Path| same_file::is_same_file(it, out).unwrap_or(false);
    let is_linked_out = |entry: &DirEntry| entry.file_type().is_dir() && is_out(entry.path());
    if !is_export(out) && folder.into_iter().flat_map(walk).any(|entry| is_linked_out(&entry)) {
        let is_source = |entry: &DirEntry| kind_of(entry).is_some();
        if let Some(file) = walk(out).find(is_source) {
            return Err(ExportError::WouldHide(file.into_path()));
        }
    }
    build.export(out)
}

/// The scenarios below a project's folder that it passes by, since an export has been written there.
pub fn hidden_scenarios(folder: &Path) -> Vec<PathBuf> {
    let is_in_an_export =
        |entry: &DirEntry| entry.path().ancestors().take(entry.depth()).skip(1).any(is_export);
    let scenarios = walk(folder).filter(|entry| kind_of(entry) == Some(Kind::Scenario));
    scenarios.filter(is_in_an_export).map(DirEntry::into_path).collect()
}

fn walk(folder: &Path) -> impl Iterator<Item = DirEntry> + use<> {
    let walk = WalkDir::new(folder).follow_links(true).min_depth(1).sort_by_file_name();
    walk.into_iter().filter_entry(|entry| !is_hidden(entry.file_name())).flatten()
}

fn kind_of(entry: &DirEntry) -> Option<Kind> {
    Kind::of(&entry.file_name().to_string_lossy()).filter(|_| entry.file_type().is_file())
}
