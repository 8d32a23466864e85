//! Every change that can be made to a project.

use std::collections::BTreeMap;

use greenroom_engine::project::{Encoding, File, Kind, Project, clash_key};
use greenroom_sandbox::scenario::Scenario;

use super::convert::{check_is_converted, convert};
use super::names::{self, Symbol};
use super::sheet::{self, ItemId, TreeEdit};
use super::{Model, Refusal, fresh_name, stem};

/// One change, and one step to undo.
#[derive(Clone, Debug)]
pub(crate) enum Edit {
    /// Gives a file new content.
    Replace {
        path: String,
        model: Box<Model>,
    },
    Create {
        kind: Kind,
        name: String,
    },
    /// Creates a scenario with that content.
    Keep {
        name: String,
        scenario: Box<Scenario>,
    },
    /// Copies a file under a free name.
    Duplicate {
        path: String,
    },
    Delete {
        path: String,
    },
    /// Puts a file into another folder of the project; an empty one is the top.
    MoveToFolder {
        path: String,
        folder: String,
    },
    /// Changes a name, and every reference to it.
    Rename {
        symbol: Symbol,
        to: String,
    },
    /// Reads files that are not UTF-8 in the encoding that they were saved in.
    Convert {
        paths: Vec<String>,
        encoding: Encoding,
    },
    /// Changes the tree of a behavior or actor.
    Tree {
        path: String,
        edit: TreeEdit,
    },
}

/// What an edit leaves for the designer to look at.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Outcome {
    Nothing,
    Created(String),
    Moved { from: String, to: String },
    Items { path: String, items: Vec<ItemId> },
}

impl Edit {
    pub(crate) fn replace(path: &str, model: Model) -> Self {
        Self::Replace { path: path.to_owned(), model: Box::new(model) }
    }

    pub(crate) fn tree(path: &str, edit: TreeEdit) -> Self {
        Self::Tree { path: path.to_owned(), edit }
    }

    /// Its name in the Undo menu.
    pub(super) fn title(&self) -> String {
        match self {
            Self::Replace { path, .. } => format!("Edit {}", stem(path)),
            Self::Create { name, .. } | Self::Keep { name, .. } => format!("Create {name}"),
            Self::Duplicate { path } => format!("Duplicate {}", stem(path)),
            Self::Delete { path } => format!("Delete {}", stem(path)),
            Self::MoveToFolder { path, .. } => format!("Move {}", stem(path)),
            Self::Rename { symbol, .. } => format!("Rename {}", symbol.name),
            Self::Convert { .. } => "Convert to UTF-8".to_owned(),
            Self::Tree { edit, .. } => edit.title().to_owned(),
        }
    }

    pub(super) fn apply(self, project: &mut Project) -> Result<Outcome, Refusal> {
        match self {
            Self::Replace { path, model } => model.store(project, &path).map(|()| Outcome::Nothing),
            Self::Create { kind, name } => {
                let path = free_path(project, kind, &name)?;
                Model::blank(kind).store(project, &path)?;
                Ok(Outcome::Created(path))
            }
            Self::Keep { name, scenario } => {
                let path = free_path(project, Kind::Scenario, &name)?;
                Model::Scenario(*scenario).store(project, &path).map(|()| Outcome::Created(path))
            }
            Self::Duplicate { path } => {
                let kind = kind_of(project, &path)?;
                check_is_loaded(project, &path)?;
                let name =
                    fresh_name(stem(&path), |name| file_named(project, kind, name).is_some());
                let copy = with_stem(&path, &name);
                copy_with_layout(project, &path, &copy);
                Ok(Outcome::Created(copy))
            }
            Self::Delete { path } => {
                kind_of(project, &path)?;
                check_is_loaded(project, &path)?;
                remove_with_layout(project, &path);
                Ok(Outcome::Nothing)
            }
            Self::MoveToFolder { path, folder } => move_to_folder(project, &path, &folder),
            Self::Rename { symbol, to } => names::rename(project, &symbol, &to),
            Self::Convert { paths, encoding } => {
                convert(project, &paths, encoding).map(|()| Outcome::Nothing)
            }
            Self::Tree { path, edit } => edit.apply(project, &path),
        }
    }
}

fn kind_of(project: &Project, path: &str) -> Result<Kind, Refusal> {
    match project.file(path).map(|file| file.kind()) {
        Some(Kind::Manifest) => Refusal::because("A project has exactly one settings file."),
        Some(Kind::Layout) => Refusal::because("A layout goes wherever its behavior goes."),
        Some(kind) => Ok(kind),
        None => Refusal::because(format!("There is no file {path}.")),
    }
}

/// The path for a new file: in the folder that holds most others of its kind, the library aside.
pub(super) fn free_path(project: &Project, kind: Kind, name: &str) -> Result<String, Refusal> {
    names::check_spelling(name)?;
    check_file_name_is_free(project, kind, name)?;
    let mut counts = BTreeMap::<&str, usize>::new();
    for file in project.files_of(kind).filter(|file| !file.path().starts_with("library/")) {
        *counts.entry(folder_prefix(file.path())).or_default() += 1;
    }
    let folder = counts.into_iter().max_by_key(|(_, count)| *count).map_or("", |(path, _)| path);
    Ok(format!("{folder}{name}.{}", kind.ending()))
}

/// Names that differ only in case are one file on Windows and macOS.
pub(crate) fn file_named<'a>(project: &'a Project, kind: Kind, name: &str) -> Option<&'a File> {
    let key = clash_key(name);
    project.files_of(kind).find(|file| clash_key(file.name()) == key).map(|file| &**file)
}

pub(super) fn check_file_name_is_free(
    project: &Project,
    kind: Kind,
    name: &str,
) -> Result<(), Refusal> {
    match file_named(project, kind, name) {
        Some(file) => Refusal::because(format!("{} has that name already.", file.path())),
        None => Ok(()),
    }
}

fn move_to_folder(project: &mut Project, path: &str, folder: &str) -> Result<Outcome, Refusal> {
    kind_of(project, path)?;
    let file_name = &path[folder_prefix(path).len()..];
    let to = format!("{}/{file_name}", folder.trim_matches('/')).trim_start_matches('/').to_owned();
    if to == path {
        return Ok(Outcome::Nothing);
    }
    if Kind::of(&to).is_none() || project.file(&to).is_some() {
        return Refusal::because(format!("The file cannot be moved to {to}."));
    }
    move_file(project, path, to)
}

pub(super) fn move_file(project: &mut Project, from: &str, to: String) -> Result<Outcome, Refusal> {
    check_is_loaded(project, from)?;
    let layout = sheet::layout_path(project, from).and_then(|path| project.remove(&path));
    if let Some(file) = project.remove(from) {
        project.insert(&to, file.text());
    }
    if let (Some(layout), Some(path)) = (layout, sheet::layout_path(project, &to)) {
        project.insert(&path, layout.text());
    }
    Ok(Outcome::Moved { from: from.to_owned(), to })
}

/// A copy of a file that is too large, or may not be read, would be empty, and so would Undo's.
fn check_is_loaded(project: &Project, path: &str) -> Result<(), Refusal> {
    let paths = [path.to_owned()].into_iter().chain(sheet::layout_path(project, path));
    paths.filter_map(|path| project.file(&path)).try_for_each(|file| check_is_whole(file))
}

pub(super) fn check_is_whole(file: &File) -> Result<(), Refusal> {
    check_is_converted(file)?;
    if file.is_loaded() { Ok(()) } else { Err(Refusal::unreadable(file.path())) }
}

fn copy_with_layout(project: &mut Project, from: &str, to: &str) {
    let layouts = sheet::layout_path(project, from).zip(sheet::layout_path(project, to));
    for (from, to) in layouts.into_iter().chain([(from.to_owned(), to.to_owned())]) {
        if let Some(file) = project.file(&from).cloned() {
            project.insert(&to, file.text());
        }
    }
}

fn remove_with_layout(project: &mut Project, path: &str) {
    if let Some(layout) = sheet::layout_path(project, path) {
        project.remove(&layout);
    }
    project.remove(path);
}

/// The path up to and with its last `/`.
pub(super) fn folder_prefix(path: &str) -> &str {
    &path[..path.rfind('/').map_or(0, |slash| slash + 1)]
}

pub(super) fn with_stem(path: &str, name: &str) -> String {
    let ending = path.rsplit('.').next().unwrap_or_default();
    format!("{}{name}.{ending}", folder_prefix(path))
}
