//! Calls the binary in a scratch folder that holds a small project, `game`.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use tempfile::TempDir;

const GAME: [(&str, &str); 9] = [
    ("greenroom.ron", "Project(format: 1)"),
    ("cat.actor", r#"Actor(vars: {"n": 0}, aliases: ["pets"], run: Use(alias: "day"))"#),
    ("pets.aliases", r#"Aliases(map: {"day": "moods"})"#),
    ("lucky.precondition", r#"Precondition(rules: ["chance(0.5)"])"#),
    ("game.catalog", "Catalog()"),
    ("trees/spare.behavior", "Behavior()"),
    ("trees/moods.layout", "Layout()"),
    (
        "trees/moods.behavior",
        r#"Behavior(run: Selector([Behavior(name: "purr", when: ["lucky"], run: Do([Play(Sound, "purr")])), Do([])]))"#,
    ),
    (
        "main.scenario",
        r#"Scenario(seed: 5, ticks: 20, spawns: [Spawn(id: "cat", actor: "cat", count: 300, spread: 30)])"#,
    ),
];

pub(crate) struct Desk(TempDir);

/// What a call printed.
pub(crate) struct Said {
    pub(crate) out: String,
    pub(crate) err: String,
}

impl Desk {
    pub(crate) fn new() -> Self {
        let desk = Self(TempDir::new().unwrap());
        GAME.iter().for_each(|(path, text)| desk.write(&format!("game/{path}"), text));
        desk
    }

    pub(crate) fn path(&self, path: &str) -> PathBuf {
        self.0.path().join(path)
    }

    pub(crate) fn write(&self, path: &str, text: impl AsRef<[u8]>) {
        let path = self.path(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }

    /// The text of every file below `folder`, by its path from there.
    pub(crate) fn files(&self, folder: &str) -> BTreeMap<String, String> {
        let mut files = BTreeMap::new();
        for entry in fs::read_dir(self.path(folder)).unwrap().map(Result::unwrap) {
            let name = entry.file_name().into_string().unwrap();
            if entry.path().is_dir() {
                let below = self.files(&format!("{folder}/{name}")).into_iter();
                files.extend(below.map(|(path, text)| (format!("{name}/{path}"), text)));
            } else {
                files.insert(name, fs::read_to_string(entry.path()).unwrap());
            }
        }
        files
    }

    /// `arguments` are split at spaces.
    pub(crate) fn command(&self, arguments: &str) -> Command {
        greenroom(self.0.path(), arguments)
    }

    #[track_caller]
    pub(crate) fn call(&self, arguments: &str, exit_code: i32) -> Said {
        call(self.command(arguments), exit_code)
    }
}

pub(crate) fn greenroom(folder: &Path, arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_greenroom"));
    command.current_dir(folder).args(arguments.split(' '));
    for variable in ["DISPLAY", "WAYLAND_DISPLAY", "CLICOLOR_FORCE"] {
        command.env_remove(variable);
    }
    command
}

#[track_caller]
pub(crate) fn call(mut command: Command, exit_code: i32) -> Said {
    let output = command.output().unwrap();
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    assert_eq!(output.status.code(), Some(exit_code), "{command:?} said:\n{err}");
    Said { out, err }
}

pub(crate) fn json_lines(text: &str) -> Vec<serde_json::Value> {
    text.lines().map(|line| serde_json::from_str(line).expect(line)).collect()
}

#[track_caller]
pub(crate) fn assert_mentions(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "`{part}` is not in:\n{text}");
    }
}
