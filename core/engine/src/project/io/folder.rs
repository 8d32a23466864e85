//! Reads a project from disk.

use std::path::{Path, PathBuf};
use std::{fs, io};

use walkdir::WalkDir;

use super::export::is_export;
use crate::project::files::{File, Kind, MANIFEST, Project, within_limit};

/// Why a folder could not be opened as a project.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum OpenError {
    /// The folder has no manifest.
    #[error("{}: not a Greenroom project, since it has no {MANIFEST}", .0.display())]
    NoManifest(PathBuf),
    /// The folder, or one below it, cannot be listed.
    #[error("{}: cannot be read: {}", .0.display(), .1)]
    Unreadable(PathBuf, io::Error),
}

impl Project {
    /// Reads every file of the project in `folder`. A file that cannot be read is kept, with its
    /// problems, so that it hides nothing else.
    pub fn open(folder: impl AsRef<Path>) -> Result<Self, OpenError> {
        let folder = folder.as_ref();
        let top =
            fs::read_dir(folder).map_err(|error| OpenError::Unreadable(folder.into(), error))?;
        if !top.flatten().any(|entry| entry.file_name().eq_ignore_ascii_case(MANIFEST)) {
            return Err(OpenError::NoManifest(folder.to_owned()));
        }
        Self::open_mod(folder)
    }

    /// Reads the project files in `folder`, which needs no manifest, for
    /// [`lay_over`](Self::lay_over).
    pub fn open_mod(folder: impl AsRef<Path>) -> Result<Self, OpenError> {
        let folder = folder.as_ref();
        fs::read_dir(folder).map_err(|error| OpenError::Unreadable(folder.into(), error))?;
        let mut project = Self::default();
        // One stack for all files, each of which would otherwise get its own.
        crate::base::on_own_stack(|| {
            for found in list(folder)? {
                project.add(File::open(&found.on_disk, &found.path, found.kind));
            }
            Ok(project)
        })
    }
}

pub(super) struct Found {
    pub(super) on_disk: PathBuf,
    pub(crate) path: String,
    pub(crate) kind: Kind,
}

/// The files below `folder` that a project there would own.
pub(crate) fn list(folder: &Path) -> Result<Vec<Found>, OpenError> {
    let mut files = Vec::new();
    let walk = WalkDir::new(folder).follow_links(true).min_depth(1).sort_by_file_name();
    for entry in walk.into_iter().filter_entry(may_belong) {
        let on_disk = match entry {
            Ok(entry) if entry.file_type().is_file() => entry.into_path(),
            Ok(_) => continue,
            // A link that loops or leads nowhere.
            Err(error) if error.path().is_some_and(Path::is_symlink) => continue,
            Err(error) => {
                let path = error.path().unwrap_or(folder).to_owned();
                return Err(OpenError::Unreadable(path, error.into()));
            }
        };
        let parts = on_disk.strip_prefix(folder).unwrap_or(&on_disk).iter();
        let path = parts.map(|part| part.to_string_lossy()).collect::<Vec<_>>().join("/");
        if let Some(kind) = Kind::of(&path) {
            files.push(Found { on_disk, path, kind });
        }
    }
    Ok(files)
}

/// An export inside the project would otherwise double every name.
fn may_belong(entry: &walkdir::DirEntry) -> bool {
    let hidden = entry.file_name().as_encoded_bytes().starts_with(b".");
    !(hidden || entry.file_type().is_dir() && is_export(entry.path()))
}

impl File {
    /// Reads the file at `on_disk`, to be known as `path`. Failure shows in its problems.
    pub fn open(on_disk: &Path, path: &str, kind: Kind) -> Self {
        let size = fs::metadata(on_disk).and_then(|metadata| within_limit(metadata.len()));
        match size.and_then(|()| fs::read(on_disk)) {
            Ok(bytes) => Self::from_bytes(path, kind, &bytes),
            Err(error) => Self::refused(path, kind, &error),
        }
    }
}
