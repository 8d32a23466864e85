//! A copy of unsaved work outside the project, to offer back after a crash.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::{fs, io};

use greenroom_engine::Project;
use serde::{Deserialize, Serialize};

use super::{Document, Home, bundled, text_of};
use crate::document::files::check_is_whole;
use crate::platform::write_atomically;

/// The unsaved files of one project.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Draft {
    pub home: Home,
    files: BTreeMap<String, Versions>,
}

impl Draft {
    pub(crate) fn paths(&self) -> impl Iterator<Item = &String> {
        self.files.keys()
    }
}

/// Two texts of one file; `None` where it does not exist.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Versions {
    /// What the edits were made to. The disk may have moved on since.
    saved: Option<String>,
    edited: Option<String>,
}

/// The folder in which drafts are kept. Each window holds a lock on its own, so one without a lock
/// is left from a crash.
pub(crate) struct Drafts {
    folder: PathBuf,
    own: Option<Held>,
}

/// A draft's path, and the lock beside it. The draft itself is replaced at each write.
struct Held {
    path: PathBuf,
    _lock: fs::File,
}

impl Held {
    /// `None` if another window has it.
    fn take(path: PathBuf) -> io::Result<Option<Self>> {
        let lock =
            fs::File::options().create(true).append(true).open(path.with_extension("lock"))?;
        // Where files cannot be locked, sharing a draft is better than having none.
        let is_taken = matches!(lock.try_lock(), Err(fs::TryLockError::WouldBlock));
        Ok((!is_taken).then_some(Self { path, _lock: lock }))
    }
}

impl Drafts {
    pub(crate) fn new(folder: PathBuf) -> Self {
        Self { folder, own: None }
    }

    /// The projects for which a crash has left a draft.
    pub(crate) fn interrupted(&self) -> Vec<Home> {
        let mut homes = Vec::new();
        for (_, Draft { home, .. }) in self.abandoned() {
            homes.extend((!homes.contains(&home)).then_some(home));
        }
        homes
    }

    /// Takes over a draft that a crash has left of that project.
    pub(crate) fn claim(&mut self, home: &Home) -> Option<Draft> {
        let (held, draft) = self.abandoned().find(|(_, draft)| draft.home == *home)?;
        self.own = Some(held);
        Some(draft)
    }

    /// Brings this window's draft up to date. With nothing unsaved there is none.
    pub(crate) fn keep(&mut self, document: &Document) -> io::Result<()> {
        let draft = document.draft();
        if draft.files.is_empty() {
            self.discard();
            return Ok(());
        }
        let held = self.own.take().map_or_else(|| self.take_a_free_place(), Ok)?;
        write_atomically(&self.own.insert(held).path, &serde_json::to_string(&draft)?)
    }

    pub(crate) fn discard(&mut self) {
        if let Some(held) = self.own.take() {
            // At worst it is offered once more.
            let _ = fs::remove_file(&held.path);
        }
    }

    fn take_a_free_place(&self) -> io::Result<Held> {
        fs::create_dir_all(&self.folder)?;
        let paths = (1_u32..).map(|number| self.folder.join(format!("{number}.json")));
        let mut free = paths.filter(|path| !path.exists()).map(Held::take);
        free.find_map(Result::transpose).unwrap_or_else(|| Err(io::ErrorKind::StorageFull.into()))
    }

    fn abandoned(&self) -> impl Iterator<Item = (Held, Draft)> + use<> {
        let read = |path: &Path| serde_json::from_slice(&fs::read(path).ok()?).ok();
        let paths = fs::read_dir(&self.folder).into_iter().flatten().flatten().map(|it| it.path());
        paths.filter_map(move |path| {
            let draft = read(&path)?;
            Some((Held::take(path).ok()??, draft))
        })
    }
}

impl Document {
    /// An empty project in the place of one whose folder is gone, for its draft to be restored into.
    pub(crate) fn without_folder(home: Home) -> Self {
        let project = bundled::project(bundled::EMPTY).unwrap_or_default();
        Self { is_folder_gone: true, ..Self::new(home, project) }
    }

    /// Changes whenever the draft does.
    pub(crate) fn draft_revision(&self) -> (u64, usize, bool) {
        (self.revision, self.conflicts.len(), self.is_folder_gone)
    }

    fn draft(&self) -> Draft {
        let versions = |path: &str| Versions {
            saved: self.conflicts.get(path).cloned().unwrap_or_else(|| text_of(&self.saved, path)),
            edited: text_of(&self.project, path),
        };
        let only_copies = self.project.files().filter(|_| self.is_folder_gone);
        let paths =
            self.unsaved().iter().map(String::as_str).chain(only_copies.map(|it| it.path()));
        // The text of such a file does not stand for it, and it has not been edited.
        let is_whole =
            |path: &&str| self.project.file(path).is_none_or(|file| check_is_whole(file).is_ok());
        let files = paths.filter(is_whole).map(|path| (path.to_owned(), versions(path))).collect();
        Draft { home: self.home.clone(), files }
    }

    /// Brings a draft's files back as unsaved edits. One changed on disk since is a conflict.
    pub(crate) fn restore(&mut self, draft: &Draft) {
        let mut project = self.project.clone();
        for (path, Versions { saved, edited }) in &draft.files {
            if self.is_folder_gone {
                // Should the folder come back, this is what its files are compared with.
                put(&mut self.saved, path, saved);
            } else if saved == edited {
                continue;
            } else if ![saved, edited].contains(&&text_of(&self.saved, path)) {
                self.conflicts.insert(path.clone(), saved.clone());
            }
            put(&mut project, path, edited);
        }
        self.derived.unsaved.take();
        self.commit("Restore unsaved work".to_owned(), project, None);
    }
}

fn put(project: &mut Project, path: &str, text: &Option<String>) {
    project.remove(path);
    text.iter().for_each(|text| _ = project.insert(path, text));
}
