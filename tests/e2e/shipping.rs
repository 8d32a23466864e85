//! Mods, stand-ins, what an export needs, and the files of format 1.

use std::path::Path;

use crate::harness::{Desk, assert_mentions, call, greenroom};

fn moods(sound: &str) -> String {
    format!(r#"Behavior(on_activate: [Play(Sound, "{sound}")])"#)
}

#[test]
fn the_last_mod_wins_in_run_and_test() {
    let desk = Desk::new();
    desk.write("a/moods.behavior", moods("hiss"));
    desk.write("b/deep/moods.behavior", moods("mew"));
    desk.call("export game --out shipped", 0);
    let trace = desk.call("run shipped game/main.scenario --mod a --mod b --trace -", 0).out;
    assert!(trace.contains("mew") && !trace.contains("hiss") && !trace.contains("purr"));

    let scenario =
        r#"Scenario(spawns: [Spawn(id: "tom", actor: "cat")], expect: [At(0, "tom.n == 9")])"#;
    desk.write("a/main.scenario", scenario);
    desk.write("b/cat.actor", r#"Actor(vars: {"n": 9})"#);
    desk.call("test game --mod a", 1);
    desk.call("test game --mod a --mod b", 0);
}

#[test]
fn why_explains_the_behavior_of_a_mod() {
    let desk = Desk::new();
    desk.write("a/moods.behavior", r#"Behavior(when: ["world_peace"])"#);
    desk.write("a/world_peace.precondition", r#"Precondition(rules: ["time > 99"])"#);
    let said = desk.call("why game main --mod a --agent cat_1 --tick 0 --behavior moods", 0).out;
    assert_mentions(&said, &["world_peace", "time > 99"]);
}

#[test]
fn a_problem_in_a_mod_names_the_mods_file() {
    let desk = Desk::new();
    desk.write("bad/moods.behavior", r#"Behavior(when: ["lukcy"])"#);
    let place = Path::new("bad").join("moods.behavior:1:");
    assert_mentions(
        &desk.call("check game --mod bad", 1).err,
        &[place.to_str().unwrap(), "`lucky`"],
    );
    assert_mentions(&desk.call("check game --mod gone", 2).err, &["gone: there is no such folder"]);
}

#[test]
fn the_sandbox_runs_stand_ins_and_export_lists_the_real_needs() {
    let desk = Desk::new();
    let catalog = |stand_in: &str| {
        format!(
            r#"Catalog(behaviors: [Code(name: "unused"), Code(name: "pounce", inputs: [Input(name: "at", type: Place)], {stand_in})])"#
        )
    };
    desk.write(
        "game/trees/moods.behavior",
        r#"Behavior(until: ["nearest_enemy()"], run: Code(name: "pounce", with: {"at": "self"}))"#,
    );
    desk.write("game/game.catalog", catalog(""));
    assert_mentions(&desk.call("run game main", 1).err, &["`pounce(at: Place)`", "`stand_in`"]);

    let stand_in = r#"stand_in: Behavior(on_activate: [Play(Sound, "thud")], run: Code(name: "face", with: {"target": "at"}))"#;
    desk.write("game/game.catalog", catalog(stand_in));
    assert_mentions(
        &desk.call("run game main --trace -", 0).out,
        &[r#""path":"moods","asset":"thud""#],
    );
    let said = desk.call("export game --out shipped", 0).out;
    let [_, heading, code, query] = said.lines().collect::<Vec<_>>()[..] else { panic!("{said}") };
    assert_eq!([heading, code], ["The game must provide:", "  code  pounce(at: Place)"]);
    assert_mentions(query, &["query nearest_enemy(", "-> Object  (built into the sandbox)"]);
}

#[test]
fn the_files_of_format_1_and_of_the_example_game_run_in_the_sandbox() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    let said = |arguments| call(greenroom(&root, arguments), 0).out;
    assert_mentions(&said("test tests/format-1/project"), &["2 scenarios passed"]);
    assert_mentions(&said("test core/engine/examples/game/data"), &["1 scenario passed"]);
    let exported = said("run tests/format-1/export tests/format-1/project/main.scenario --trace -");
    assert_eq!(exported, said("run tests/format-1/project main --trace -"));
    assert_mentions(&exported, &["live/eat/dine/chew"]);
}

#[test]
fn the_files_of_format_2_run_in_the_sandbox() {
    let frozen = Path::new(env!("CARGO_MANIFEST_DIR")).join("../tests/format-2");
    let said = |arguments| call(greenroom(&frozen, arguments), 0).out;
    assert_mentions(&said("check project --mod mod"), &["no errors"]);
    assert_mentions(&said("test project --mod mod"), &["2 scenarios passed"]);
    let swept = said("sweep project level --mod mod --runs 3");
    assert_mentions(&swept, &["obeyed: measured in every run", "health: measured in every run"]);
    let exported = said("run export project/main.scenario --trace -");
    assert_eq!(exported, said("run project main --trace -"));
    assert_mentions(&exported, &["scout/obey"]);
}
