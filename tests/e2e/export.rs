//! `greenroom export`: what it writes, and what it leaves alone.

use std::fs;

use crate::harness::{Desk, assert_mentions};

const EXPORT: &str = "export game --out out";

#[test]
fn an_export_holds_all_but_scenarios_and_layouts() {
    let desk = Desk::new();
    desk.call(EXPORT, 0);
    let visible: Vec<_> =
        desk.files("out").into_keys().filter(|path| !path.starts_with('.')).collect();
    assert_eq!(
        visible,
        [
            "cat.actor",
            "game.catalog",
            "greenroom.ron",
            "lucky.precondition",
            "pets.aliases",
            "trees/moods.behavior",
            "trees/spare.behavior",
        ]
    );
}

#[test]
fn an_export_runs_to_the_same_trace() {
    let desk = Desk::new();
    desk.call(EXPORT, 0);
    let exported = desk.call("run out game/main.scenario --trace -", 0).out;
    assert!(exported.contains("purr") && exported == desk.call("run game main --trace -", 0).out);
}

#[test]
fn a_project_with_errors_exports_nothing_and_leaves_an_earlier_export_intact() {
    for broken in ["game/new.behavior", "game/new.scenario"] {
        let desk = Desk::new();
        desk.call(EXPORT, 0);
        let before = desk.files("out");
        desk.write("game/trees/spare.behavior", "Behavior(timeout: 1)");
        desk.write(broken, "(((");
        desk.call(EXPORT, 1);
        assert_eq!(desk.files("out"), before);
        desk.call("export game --out fresh", 1);
        assert!(!desk.path("fresh").exists());
    }
}

#[test]
fn stale_files_go_and_foreign_ones_stay() {
    let desk = Desk::new();
    desk.call(EXPORT, 0);
    desk.write("out/trees/readme.txt", "mine");
    desk.write("out/level.scenario", "Scenario()");
    fs::rename(desk.path("game/trees/spare.behavior"), desk.path("game/spare.behavior")).unwrap();
    desk.call(EXPORT, 0);
    let files = desk.files("out");
    assert!(files.contains_key("spare.behavior") && !files.contains_key("trees/spare.behavior"));
    assert_eq!([&files["trees/readme.txt"], &files["level.scenario"]], ["mine", "Scenario()"]);
}

#[test]
fn a_source_project_is_never_overwritten() {
    let desk = Desk::new();
    desk.write("other/cat.actor", "Actor()");
    for folder in ["other", "game", "game/trees"] {
        let before = desk.files(folder);
        assert_mentions(
            &desk.call(&format!("export game --out {folder}"), 1).err,
            &["nothing was exported"],
        );
        assert_eq!(desk.files(folder), before);
    }
}

#[test]
fn an_export_inside_the_project_does_not_become_part_of_it() {
    let desk = Desk::new();
    let before = desk.call("check game", 0).out;
    desk.call("export game --out game/build", 0);
    desk.call("export game --out game/build", 0);
    assert_eq!(desk.call("check game", 0).out, before);
}

#[test]
fn a_destination_that_is_a_file_is_refused() {
    let desk = Desk::new();
    desk.write("there/out", "mine");
    desk.call("export game --out there/out", 1);
    assert_eq!(desk.files("there")["out"], "mine");
}
