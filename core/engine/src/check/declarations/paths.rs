//! Warns of files and folders that would not survive a checkout on Windows or macOS.

use std::collections::{BTreeMap, BTreeSet};

use super::notes::Notes;
use crate::base::{Address, Finding};
use crate::project::files::{clash_key, why_not_portable};
use crate::project::{File, Kind, Project};

pub(crate) fn check(project: &Project, notes: &mut Notes) {
    let mut warn = |file: &File, message: String, help: &str| {
        notes.add(file, Finding::warning(&Address::TOP, message).help(help));
    };
    let (mut seen, mut folders, mut files) = (BTreeSet::new(), BTreeMap::new(), BTreeMap::new());
    for file in project.files() {
        let path = file.path();
        let (mut parent, mut start) = ("", 0);
        for folder in path.match_indices('/').map(|(end, _)| &path[..end]) {
            let name = &folder[start..];
            // A folder is reported once, at its first file.
            if seen.insert(folder) {
                if let Some(cause) = why_not_portable(name) {
                    let message =
                        format!("the folder `{folder}` cannot be stored everywhere: {cause}");
                    warn(file, message, "rename it");
                }
                if let Some(other) = folders.insert((parent, clash_key(name)), folder) {
                    let message = format!("the folders `{other}` and `{folder}` {CLASH}");
                    warn(file, message, "merge them, or rename one");
                }
            }
            (parent, start) = (folder, folder.len() + 1);
        }
        if let Some(cause) = why_not_portable(&path[start..]) {
            warn(file, format!("this file cannot be stored everywhere: {cause}"), "rename it");
        }
        // Where the index has found an error, that takes the place of this warning.
        let folder = if file.kind() == Kind::Layout { parent } else { "" };
        if let Some(other) = files.insert((file.kind(), folder, clash_key(file.name())), path) {
            warn(file, format!("the names of this file and {other} {CLASH}"), "rename one of them");
        }
    }
}

const CLASH: &str =
    "differ only in letter case or in how accents are stored, which Windows or macOS ignores";
