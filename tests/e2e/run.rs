//! `greenroom run` and its trace.

use serde_json::json;

use crate::harness::{Desk, assert_mentions, json_lines};

fn trace(desk: &Desk, options: &str) -> String {
    desk.call(format!("run game main --trace - {options}").trim(), 0).out
}

#[test]
fn standard_output_holds_the_trace_and_nothing_else_even_with_warnings() {
    let desk = Desk::new();
    desk.write(
        "game/main.scenario",
        r#"Scenario(ticks: 2, spawns: [Spawn(id: "c\"é", actor: "cat")])"#,
    );
    desk.write(
        "game/trees/moods.behavior",
        r#"Behavior(on_activate: [Set("self.n", "1 / 0"), Play(Sound, "purr")])"#,
    );
    let said = desk.call("run game main --trace -", 0);
    assert_eq!(
        json_lines(&said.out),
        [
            json!({"tick": 0, "agent": "c\"é", "event": "activate", "path": "moods"}),
            json!({"tick": 0, "agent": "c\"é", "event": "play", "path": "moods", "asset": "purr"}),
        ]
    );
    assert_mentions(&said.err, &["moods.behavior:1:", "warning", "`n`"]);
}

#[test]
fn a_trace_file_holds_the_same_lines_and_replaces_an_earlier_one() {
    let desk = Desk::new();
    desk.write("traces/t.jsonl", "old\n".repeat(9999));
    desk.call("run game main --ticks 1 --trace traces/t.jsonl", 0);
    assert_eq!(desk.files("traces")["t.jsonl"], trace(&desk, "--ticks 1"));
    assert_mentions(&desk.call("run game main --trace nowhere/t.jsonl", 1).err, &["t.jsonl"]);
}

#[test]
fn ticks_shortens_or_lengthens_the_run() {
    let desk = Desk::new();
    let last_tick =
        |options| json_lines(&trace(&desk, options)).last().map(|line| line["tick"].clone());
    assert_eq!(
        ["", "--ticks 3", "--ticks 22"].map(last_tick),
        [19, 2, 21].map(|tick| Some(json!(tick)))
    );
    assert_eq!(last_tick("--ticks 0"), None);
}

#[test]
fn the_seed_decides_the_trace_and_threads_do_not() {
    let desk = Desk::new();
    let plain = trace(&desk, "");
    assert!(trace(&desk, "--seed 5") == plain && trace(&desk, "--threads 3") == plain);
    assert!(trace(&desk, "--seed 6") != plain);
}

#[test]
fn a_large_scenario_gives_the_trace_of_one_thread_on_those_it_gets_unasked() {
    let desk = Desk::new();
    let crowd = r#"Spawn(id: "c", actor: "cat", count: 2000, spread: 99)"#;
    desk.write("game/main.scenario", format!("Scenario(ticks: 5, spawns: [{crowd}])"));
    let alone = trace(&desk, "--threads 1");
    assert!(alone.lines().count() >= 2000 && trace(&desk, "") == alone);
}

#[test]
fn a_scenario_may_be_a_path_outside_the_project_and_is_checked_too() {
    let desk = Desk::new();
    desk.write(
        "main.scenario",
        r#"Scenario(ticks: 1, spawns: [Spawn(id: "stray", actor: "cat")])"#,
    );
    assert_mentions(&desk.call("run game main.scenario --trace -", 0).out, &["stray"]);
    desk.write("main.scenario", r#"Scenario(spawns: [Spawn(id: "stray", actor: "cta")])"#);
    assert_mentions(&desk.call("run game main.scenario", 1).err, &["main.scenario:1:45", "`cat`"]);
}
