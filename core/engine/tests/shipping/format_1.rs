//! What the first release wrote still opens and runs.

use std::fs;

use greenroom_engine::Project;

use crate::fixture::{every_feature, in_repository, play, play_until, start};

fn frozen(name: &str) -> Vec<u8> {
    fs::read(in_repository("tests/format-1").join(name)).unwrap()
}

#[test]
fn the_project_and_its_export_give_the_frozen_trace() {
    let mut export = Project::open(in_repository("tests/format-1/export")).unwrap();
    export.insert_bytes("main.scenario", &frozen("project/main.scenario"));
    for project in [every_feature(), export] {
        assert_eq!(play(&mut start(&project)), String::from_utf8(frozen("trace.jsonl")).unwrap());
    }
}

#[test]
fn the_save_game_goes_on_with_the_frozen_trace_patched_or_not() {
    let mut patched = every_feature();
    patched.insert("a_patch.actor", r#"Actor(vars: {"age": 1}, run: Wait(1))"#);
    for project in [every_feature(), patched] {
        let mut game = start(&project);
        assert_eq!(game.restore(&frozen("tick-25.save")).unwrap(), "");
        let trace = play_until(&mut start(&project), 25) + &play(&mut game);
        assert_eq!(trace, String::from_utf8(frozen("trace.jsonl")).unwrap());
    }
}
