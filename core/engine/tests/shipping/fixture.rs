//! The projects that the tests play, and shorthands for playing them.

use std::fs;
use std::path::{Path, PathBuf};

use greenroom_engine::Project;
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
    Project::open(in_repository("tests/format-1/project")).unwrap()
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
