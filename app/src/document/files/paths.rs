//! What files may be called, and where they go.

use std::collections::BTreeMap;

use greenroom_engine::lexemes::{self, is_name_part};
use greenroom_engine::project::{File, Kind, clash_key};
use greenroom_engine::{Project, analysis};

use super::layout::layout_path;
use super::outcome::Outcome;
use super::refusal::Refusal;

/// The stem of the file at `path`.
pub(crate) fn stem(path: &str) -> &str {
    let last = path.rsplit('/').next().unwrap_or(path);
    last.rsplit_once('.').map_or(last, |(stem, _)| stem)
}

/// `base`, or else the first of `base_2`, `base_3` and so on that is free.
pub(crate) fn fresh_name(base: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let numbered = (2..).map(|number: usize| format!("{base}_{number}"));
    std::iter::once(base.to_owned())
        .chain(numbered)
        .find(|name| !is_taken(name))
        .unwrap_or_default()
}

/// The path for a new file: in the folder that holds most others of its kind, the library aside.
pub(crate) fn free_path(project: &Project, kind: Kind, name: &str) -> Result<String, Refusal> {
    check_spelling(name)?;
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

pub(crate) fn check_file_name_is_free(
    project: &Project,
    kind: Kind,
    name: &str,
) -> Result<(), Refusal> {
    match file_named(project, kind, name) {
        Some(file) => Refusal::because(format!("{} has that name already.", file.path())),
        None => Ok(()),
    }
}

pub(crate) fn move_file(project: &mut Project, from: &str, to: String) -> Result<Outcome, Refusal> {
    check_is_loaded(project, from)?;
    let layout = layout_path(project, from).and_then(|path| project.remove(&path));
    if let Some(file) = project.remove(from) {
        project.insert(&to, file.text());
    }
    if let (Some(layout), Some(path)) = (layout, layout_path(project, &to)) {
        project.insert(&path, layout.text());
    }
    Ok(Outcome::Moved { from: from.to_owned(), to })
}

/// A copy of a file that is too large, or may not be read, would be empty, and so would Undo's.
pub(crate) fn check_is_loaded(project: &Project, path: &str) -> Result<(), Refusal> {
    let paths = [path.to_owned()].into_iter().chain(layout_path(project, path));
    paths.filter_map(|path| project.file(&path)).try_for_each(|file| check_is_whole(file))
}

pub(crate) fn check_is_whole(file: &File) -> Result<(), Refusal> {
    check_is_converted(file)?;
    if file.is_loaded() { Ok(()) } else { Err(Refusal::unreadable(file.path())) }
}

/// The path up to and with its last `/`.
pub(crate) fn folder_prefix(path: &str) -> &str {
    &path[..path.rfind('/').map_or(0, |slash| slash + 1)]
}

pub(crate) fn with_stem(path: &str, name: &str) -> String {
    let ending = path.rsplit('.').next().unwrap_or_default();
    format!("{}{name}.{ending}", folder_prefix(path))
}

/// Any other change to such a file would write its bad bytes as question marks.
pub(crate) fn check_is_converted(file: &File) -> Result<(), Refusal> {
    if file.has_bad_bytes() {
        let path = file.path();
        return Refusal::because(format!(
            "{path} is not UTF-8. Use File › Convert to UTF-8 first."
        ));
    }
    Ok(())
}

/// A name must work as a file's stem and inside an expression.
pub(crate) fn check_spelling(name: &str) -> Result<(), Refusal> {
    let starts_well = name.starts_with(lexemes::is_name_start);
    if !starts_well
        || !name.chars().all(is_name_part)
        || name.chars().count() > 100
        || name.len() > 200
    {
        return Refusal::because(
            "A name is made of letters, digits and _, and starts with a letter.",
        );
    }
    if analysis::is_reserved(name) {
        return Refusal::because(format!("{name} already means something in expressions."));
    }
    Ok(())
}
