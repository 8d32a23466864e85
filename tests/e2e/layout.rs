//! The layout of the source code is as `docs/architecture.md` says.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

const MOST_FILES: usize = 15;

/// Each folder that has subfolders, and their order. One may import only from those before it.
const ORDERS: &[(&str, &[&str])] = &[
    (
        "core/engine/src",
        &[
            "base",
            "notation",
            "project",
            "expression",
            "program",
            "runtime",
            "check",
            "analysis",
            "world",
            "save",
            "debug",
            "attach",
        ],
    ),
    ("core/engine/src/notation", &["syntax", "decode"]),
    ("core/engine/src/project", &["model", "files", "io"]),
    ("core/engine/src/program", &["tree", "optimize"]),
    ("core/engine/src/runtime", &["host", "sleep", "state", "eval", "think", "nodes", "tick"]),
    ("core/engine/src/check", &["declarations", "nodes", "trees", "traps"]),
    ("core/capi/src", &["base"]),
    (
        "core/sandbox/src",
        &["space", "host", "motion", "behaviors", "scenario", "run", "audit", "search"],
    ),
    (
        "app/src",
        &["platform", "document", "debugger", "widgets", "commands", "panels", "editor", "cli"],
    ),
    ("app/src/document", &["files", "names", "graph"]),
    ("app/src/cli", &["common", "search"]),
    ("app/src/debugger", &["common", "sources"]),
    (
        "app/src/panels",
        &[
            "common",
            "inspector",
            "graph",
            "sandbox",
            "agent",
            "game",
            "why",
            "timeline",
            "search",
            "explore",
        ],
    ),
    ("app/src/panels/graph", &["geometry", "diagram", "canvas", "paint", "gestures"]),
    ("app/src/panels/inspector", &["form", "nodes"]),
];

fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

/// Each source file with the root of its crate, both relative to the repository.
fn sources() -> impl Iterator<Item = (PathBuf, &'static Path)> {
    ["core/engine/src", "core/sandbox/src", "core/capi/src", "app/src"].into_iter().flat_map(
        |root| {
            let files = WalkDir::new(repository().join(root))
                .into_iter()
                .flatten()
                .filter(|it| it.file_type().is_file());
            files.map(move |file| {
                (file.path().strip_prefix(repository()).unwrap().to_owned(), Path::new(root))
            })
        },
    )
}

/// The folders that the file's paths through `crate::` and `super::` lead into, tests aside.
fn imported_folders(file: &Path, root: &Path) -> Vec<PathBuf> {
    let text = fs::read_to_string(repository().join(file)).unwrap();
    let code = text
        .split("#[cfg(test)]\nmod tests {")
        .next()
        .unwrap()
        .lines()
        .filter(|line| !line.trim_start().starts_with("//"));
    let words =
        code.flat_map(|line| line.split(|c: char| !(c.is_alphanumeric() || "_:".contains(c))));
    let module = if file.ends_with("mod.rs") { file.parent().unwrap() } else { file };
    let folder_of = |path: &str| {
        let mut parts = path.split("::");
        let mut folder = match parts.next()? {
            "crate" if path != "crate" => root.to_owned(),
            "super" if path != "super" => module.parent()?.to_owned(),
            _ => return None,
        };
        for part in parts {
            match part {
                "super" => drop(folder.pop()),
                _ if !part.is_empty() && repository().join(&folder).join(part).is_dir() => {
                    folder.push(part)
                }
                _ => break,
            }
        }
        Some(folder)
    };
    words.filter_map(folder_of).collect()
}

fn may_import(from: &Path, to: &Path) -> bool {
    let shared = from.ancestors().find(|it| to.starts_with(it)).unwrap();
    let below =
        |folder: &Path| Some(folder.strip_prefix(shared).ok()?.iter().next()?.to_str()?.to_owned());
    let Some(own) = below(from) else { return true };
    let order =
        ORDERS.iter().find(|(folder, _)| shared == Path::new(folder)).map_or(&[][..], |it| it.1);
    let rank = |name: String| order.iter().position(|it| *it == name);
    below(to).and_then(rank).zip(rank(own)).is_some_and(|(other, own)| other < own)
}

#[test]
fn a_folder_imports_only_from_its_own_subfolders_and_from_earlier_ones() {
    let is_test =
        |file: &Path| file.to_str().unwrap().contains("tests") || file.ends_with("properties.rs");
    let (mut imports, mut wrong) = (0, Vec::new());
    for (file, root) in sources().filter(|(file, _)| !is_test(file)) {
        for folder in imported_folders(&file, root) {
            imports += 1;
            if !may_import(file.parent().unwrap(), &folder) {
                wrong.push(format!("{} imports from {}", file.display(), folder.display()));
            }
        }
    }
    assert!(wrong.is_empty() && imports > 500, "{wrong:#?} among {imports}");
}

#[test]
fn no_folder_is_a_heap() {
    let mut counts = BTreeMap::<_, usize>::new();
    sources()
        .for_each(|(file, _)| *counts.entry(file.parent().unwrap().to_owned()).or_default() += 1);
    counts.retain(|_, count| *count > MOST_FILES);
    assert_eq!(counts, BTreeMap::new());
}
