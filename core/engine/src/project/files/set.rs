//! A project as a set of files, with mods laid over it.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::file::{File, Kind};

/// The files of a project. Cloning is cheap, since files are shared.
#[derive(Clone, Debug, Default)]
pub struct Project {
    files: BTreeMap<String, Arc<File>>,
}

impl Project {
    /// Adds or replaces a file. Returns false, and changes nothing, if a file at `path` would not
    /// belong to a project.
    pub fn insert(&mut self, path: &str, text: &str) -> bool {
        Kind::of(path).map(|kind| self.add(File::new(path, kind, text))).is_some()
    }

    /// As [`insert`](Self::insert), for packed assets: as on disk, the bytes are UTF-8 or
    /// what a byte-order mark says.
    pub fn insert_bytes(&mut self, path: &str, bytes: &[u8]) -> bool {
        Kind::of(path).map(|kind| self.add(File::from_bytes(path, kind, bytes))).is_some()
    }

    /// Adds or replaces a file that has been read already.
    pub fn add(&mut self, file: impl Into<Arc<File>>) {
        let file = file.into();
        self.files.insert(file.path().to_owned(), file);
    }

    /// Adds the files of `layer`. Each replaces the file of its kind and name, in whatever
    /// subfolder that is.
    ///
    /// ```
    /// use greenroom_engine::Project;
    ///
    /// let mut project = Project::from_iter([("ai/nap.behavior", "Behavior(run: Wait(60))")]);
    /// project.lay_over(&Project::from_iter([("nap.behavior", "Behavior(run: Wait(5))")]));
    /// let paths: Vec<_> = project.files().map(|file| file.path()).collect();
    /// assert_eq!(paths, ["nap.behavior"]);
    /// ```
    pub fn lay_over(&mut self, layer: &Self) {
        let identity = |file: &File| (file.kind(), file.name().to_lowercase());
        // All go before any comes, so that `check` still finds two namesakes within the layer.
        let replaced: BTreeSet<_> = layer.files().map(|file| identity(file)).collect();
        self.files.retain(|_, file| !replaced.contains(&identity(file)));
        layer.files().for_each(|file| self.add(file.clone()));
    }

    /// Takes a file out.
    pub fn remove(&mut self, path: &str) -> Option<Arc<File>> {
        self.files.remove(path)
    }

    /// The file at `path`.
    pub fn file(&self, path: &str) -> Option<&Arc<File>> {
        self.files.get(path)
    }

    /// Every file, by path.
    pub fn files(&self) -> impl Iterator<Item = &Arc<File>> {
        self.files.values()
    }

    /// Every file of one kind, by path.
    pub fn files_of(&self, kind: Kind) -> impl Iterator<Item = &Arc<File>> {
        self.files().filter(move |file| file.kind() == kind)
    }

    /// The file of that kind whose stem is `name`.
    pub fn find(&self, kind: Kind, name: &str) -> Option<&Arc<File>> {
        let name = crate::base::composed(name);
        self.files_of(kind).find(|file| file.name() == name)
    }
}

impl<'a> FromIterator<(&'a str, &'a str)> for Project {
    /// Builds a project from paths and texts, passing over files that do not belong to one.
    fn from_iter<I: IntoIterator<Item = (&'a str, &'a str)>>(files: I) -> Self {
        let mut project = Self::default();
        for (path, text) in files {
            project.insert(path, text);
        }
        project
    }
}
