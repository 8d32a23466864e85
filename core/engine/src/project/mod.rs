//! The files of a project as plain data: reading, writing and exporting. Nothing here runs.

mod action;
mod behavior;
mod catalog;
mod deep;
mod definitions;
mod encoding;
mod export;
mod expr;
mod file;
mod folder;
mod map;
mod mods;
mod node;
mod portable;
mod staging;
mod work;

use std::collections::BTreeMap;
use std::sync::Arc;

pub use action::{Action, AssetKind, Broadcast, SendEvent};
pub use behavior::{AliasMap, Behavior, Distances, Range};
pub use catalog::{Catalog, CodeSpec, Input, QuerySpec};
pub use definitions::{Actor, Aliases, FORMAT, Look, Manifest, Precondition};
pub use encoding::{ConvertError, Encoding};
pub use export::{ExportError, is_export};
pub use expr::Expr;
pub use file::{Content, File, Kind, MANIFEST, name_of};
pub use folder::OpenError;
pub use map::Map;
pub use node::{Code, Node, Outcome, Repeat, States, Transition, Use};
pub use portable::{clash_key, why_not_portable};
pub use staging::{remove_staged, staged};

pub use work::{DeleteJobs, Drift, Goods, Jobs, Leg, NewJob, Offer, Satisfy};

pub use crate::notation::{WriteError, amend, write};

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
        let name = crate::accents::composed(name);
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

/// For `skip_serializing_if`: fields at their default are left out when writing.
#[doc(hidden)]
pub fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
