//! The projects that the tests play, and shorthands for playing them.

use std::fs;
use std::path::{Path, PathBuf};

use greenroom_engine::Project;
#[cfg(feature = "attach")]
use greenroom_engine::attach::client::Recording;
use greenroom_engine::project::Kind;

use crate::game::Game;
use crate::level::Level;

pub(crate) fn in_repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(path)
}

pub(crate) fn conformance_folders() -> Vec<PathBuf> {
    let entries = fs::read_dir(in_repository("tests/conformance")).unwrap();
    let mut folders: Vec<_> = entries.map(|entry| entry.unwrap().path()).collect();
    folders.retain(|folder| folder.is_dir());
    folders.sort();
    assert!(!folders.is_empty());
    folders
}

pub(crate) fn night_watch() -> Project {
    Project::open(in_repository("core/engine/examples/game/data")).unwrap()
}

pub(crate) fn every_feature() -> Project {
    Frozen("format-1").project()
}

/// A project with a manifest and these files.
pub(crate) fn project(files: &[(&str, &str)]) -> Project {
    [("greenroom.ron", "Project(format: 1)")].iter().chain(files).copied().collect()
}

pub(crate) fn start(project: &Project) -> Game {
    let level = Level::read(project.find(Kind::Scenario, "main").unwrap()).unwrap();
    Game::new(project, level).unwrap()
}

pub(crate) fn play_until(game: &mut Game, tick: u64) -> String {
    let mut trace = String::new();
    while game.world.ticks() < tick && !game.is_over() {
        trace += &game.frame().unwrap();
    }
    trace
}

pub(crate) fn play(game: &mut Game) -> String {
    play_until(game, u64::MAX)
}

/// A folder of frozen files, by its name under `tests/`.
#[derive(Clone, Copy)]
pub(crate) struct Frozen(pub(crate) &'static str);

impl Frozen {
    fn path(self, name: &str) -> PathBuf {
        in_repository("tests").join(self.0).join(name)
    }

    pub(crate) fn read(self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    fn project(self) -> Project {
        Project::open(self.path("project")).unwrap()
    }

    fn trace(self) -> String {
        fs::read_to_string(self.path("trace.jsonl")).unwrap()
    }

    pub(crate) fn assert_project_and_export_play(self) {
        let mut export = Project::open(self.path("export")).unwrap();
        export.insert_bytes("main.scenario", &self.read("project/main.scenario"));
        for project in [self.project(), export] {
            assert_eq!(play(&mut start(&project)), self.trace());
        }
    }

    /// From a save game of before that tick, with the project as it is and patched.
    pub(crate) fn assert_goes_on(self, tick: u64, save: &[u8]) {
        let mut patched = self.project();
        patched.insert("a_patch.actor", r#"Actor(vars: {"age": 1}, run: Wait(1))"#);
        for project in [self.project(), patched] {
            let mut game = start(&project);
            assert_eq!(game.restore(save).unwrap(), "");
            assert_eq!(play_until(&mut start(&project), tick) + &play(&mut game), self.trace());
        }
    }

    /// Checks that it has those ticks and still fits the project.
    #[cfg(feature = "attach")]
    pub(crate) fn recording(self, name: &str, ticks: std::ops::RangeInclusive<u64>) -> Recording {
        let mut recording = Recording::open(self.path(name)).unwrap();
        let views: Vec<_> = (0..recording.frames()).map(|at| recording.view(at).unwrap()).collect();
        assert!(views.iter().map(|view| view.frame().tick).eq(ticks));
        assert!(views.last().unwrap().differences(&self.project()).is_empty());
        recording
    }
}
