//! Scenarios that extend others.

use greenroom_engine::Project;
use greenroom_sandbox::{Build, check};

const YARD: &str = r#"Scenario(seed: 5, tick_rate: 10, ticks: 7, note: "A yard.",
    spawns: [Spawn(id: "a", actor: "cat"), Spawn(id: "b", actor: "cat")],
    timeline: [Cue(tick: 0, steps: [Add("a.n", 1)])], expect: [Always(false)])"#;

fn build(yard: &str, fields: &str) -> Build {
    let child = format!(r#"Scenario(extends: "yard", {fields})"#);
    check(&Project::from_iter([
        ("greenroom.ron", "Project(format: 1)"),
        ("cat.actor", r#"Actor(vars: {"n": 0})"#),
        ("yard.scenario", yard),
        ("night.scenario", &child),
    ]))
}

#[test]
fn lists_are_appended_ids_replace_in_place_and_given_fields_replace() {
    let own = r#"tick_rate: 30, spawns: [Spawn(id: "c", actor: "cat"), Spawn(id: "a", actor: "cat", vars: {"n": 10})],
        timeline: [Cue(tick: 0, steps: [Set("b.n", "a.n")])], expect: [At(0, "b.n == 11")]"#;
    let mut run = build(YARD, own).start("night", None).unwrap();
    run.step();
    let joined = run.scenario();
    assert_eq!((joined.seed, joined.tick_rate, joined.ticks, &*joined.note), (5, 30, 7, ""));
    assert_eq!(Vec::from_iter(run.bodies().map(|it| it.name())), ["a", "b", "c"]);
    assert_eq!((joined.expect.len(), run.failures()), (1, vec![]));
}

#[test]
fn a_fault_is_reported_once_in_the_file_that_has_it() {
    let problems = |build: Build| {
        Vec::from_iter(
            build.problems().iter().map(|it| format!("{}:{} {}", it.path, it.line, it.message)),
        )
    };
    assert_eq!(
        problems(build(&YARD.replace("a.n", "z.n"), "")),
        ["yard.scenario:3 unknown name `z`"]
    );
    assert_eq!(
        problems(build(YARD, "\nspawns: [Spawn(id: \"c\", actor: \"dog\")]")),
        ["night.scenario:2 there is no actor `dog`"]
    );
    assert_eq!(
        problems(build(r#"Scenario(extends: "night")"#, ""))[0],
        "night.scenario:1 `night` extends itself: night -> yard -> night"
    );
}
