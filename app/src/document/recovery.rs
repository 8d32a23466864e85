//! A copy of unsaved work outside the project, to offer back after a crash.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::{fs, io};

use greenroom_engine::Project;
use serde::{Deserialize, Serialize};

use super::{Document, Home, fresh_name, write_atomically};

/// The unsaved files of one project.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Draft {
    pub home: Home,
    pub files: BTreeMap<String, Versions>,
}

/// Two texts of one file; `None` where it does not exist.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Versions {
    saved: Option<String>,
    edited: Option<String>,
}

/// The folder in which drafts are kept, at most one for each project.
pub(crate) struct Drafts {
    folder: PathBuf,
}

impl Drafts {
    pub(crate) fn new(folder: PathBuf) -> Self {
        Self { folder }
    }

    pub(crate) fn all(&self) -> Vec<Draft> {
        self.entries().map(|(_, draft)| draft).collect()
    }

    /// Brings the project's draft up to date. With nothing unsaved there is none.
    pub(crate) fn keep(&self, document: &Document) -> io::Result<()> {
        let draft = document.draft();
        if draft.files.is_empty() {
            self.discard(&draft.home);
            return Ok(());
        }
        let path_for = |name: &str| self.folder.join(format!("{name}.json"));
        let path = self.path_of(&draft.home).unwrap_or_else(|| {
            path_for(&fresh_name(&draft.home.name(), |name| path_for(name).exists()))
        });
        write_atomically(&path, &serde_json::to_string(&draft)?)
    }

    pub(crate) fn discard(&self, home: &Home) {
        if let Some(path) = self.path_of(home) {
            // At worst it is offered once more.
            let _ = fs::remove_file(path);
        }
    }

    fn path_of(&self, home: &Home) -> Option<PathBuf> {
        self.entries().find(|(_, draft)| draft.home == *home).map(|(path, _)| path)
    }

    fn entries(&self) -> impl Iterator<Item = (PathBuf, Draft)> {
        let read = |path: &Path| serde_json::from_slice(&fs::read(path).ok()?).ok();
        let paths = fs::read_dir(&self.folder).into_iter().flatten().flatten().map(|it| it.path());
        paths.filter_map(move |path| read(&path).map(|draft| (path, draft)))
    }
}

impl Document {
    fn draft(&self) -> Draft {
        let versions = |path: &str| Versions {
            saved: text(&self.saved, path),
            edited: text(&self.project, path),
        };
        let files = self.unsaved().iter().map(|path| (path.clone(), versions(path))).collect();
        Draft { home: self.home.clone(), files }
    }

    /// Brings a draft's files back as unsaved edits. One changed on disk since is a conflict.
    pub(crate) fn restore(&mut self, draft: &Draft) {
        let mut project = self.project.clone();
        for (path, Versions { saved, edited }) in &draft.files {
            project.remove(path);
            if let Some(text) = edited {
                project.insert(path, text);
            }
            if ![saved, edited].contains(&&text(&self.saved, path)) {
                self.conflicts.insert(path.clone());
            }
        }
        self.commit("Restore unsaved work".to_owned(), project, None);
    }
}

fn text(project: &Project, path: &str) -> Option<String> {
    project.file(path).map(|file| file.text().to_owned())
}
