//! A game gets the traces that the sandbox gets, alone or beside other worlds.

use std::{fs, thread};

use greenroom_engine::{Project, Settings, Value, World};

use crate::fixture::{conformance_folders, night_watch, play, start};

#[test]
fn the_game_gives_the_conformance_traces() {
    for folder in conformance_folders() {
        let expected = fs::read_to_string(folder.join("expected.jsonl")).unwrap();
        let trace = play(&mut start(&Project::open(&folder).unwrap()));
        assert_eq!(trace, expected, "{}", folder.display());
    }
}

#[test]
fn the_games_own_code_moves_agents_and_answers_them() {
    let mut game = start(&night_watch());
    let trace = play(&mut game);
    // The prowler walks the 9 m to the lamp's reach at 2 m/s.
    let whistle = trace.lines().find(|line| line.contains("whistle")).unwrap();
    assert!(["135", "136", "137"].contains(&&whistle[8..11]), "{whistle}");
    let scares = game.world.program().world_variable("scares").unwrap();
    assert!(game.world.get_world(scares).number() >= Some(2.0));
}

#[test]
fn worlds_on_several_threads_run_as_each_would_alone() {
    let folders = conformance_folders().into_iter();
    let projects: Vec<_> =
        folders.map(|folder| Project::open(folder).unwrap()).chain([night_watch()]).collect();
    let alone: Vec<_> = projects.iter().map(|project| play(&mut start(project))).collect();
    thread::scope(|scope| {
        for (project, expected) in projects.iter().zip(&alone).cycle().take(3 * projects.len()) {
            let mut game = start(project);
            scope.spawn(move || assert_eq!(play(&mut game), *expected));
        }
    });
}

#[test]
fn an_id_from_another_world_reads_as_removed() {
    let game = start(&night_watch());
    let program = game.world.program();
    let (watchman, rounds) =
        (program.actor("watchman").unwrap(), program.variable("rounds").unwrap());
    let mut world = World::new(program.clone(), &game.registry, Settings::new(1)).unwrap();
    let first = world.spawn(watchman);
    world.remove(&game.town, first);
    world.tick(&game.town);

    let second = world.clone().spawn(watchman);
    assert!(!world.contains(second));
    assert_eq!(world.get(second, rounds), Value::None);
}
