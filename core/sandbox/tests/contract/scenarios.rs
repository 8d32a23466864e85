//! What a scenario adds to the engine: bodies, expectations and its own checks.

use crate::fixture::{Scene, assert_mentions, scene};

fn slow(node: &str) -> Scene {
    scene("Idle").actor("me", &format!("think_every: 4, run: {node}"))
}

#[test]
fn a_walker_moves_in_every_tick() {
    let mut simulation =
        slow(r#"Code(name: "path_follow", with: {"target": "point(0, 30)"})"#).start();
    for tick in 1..=10 {
        simulation.step();
        let (_, y) = simulation.find("me").unwrap().position();
        assert!((y - 0.3 * f64::from(tick)).abs() < 1e-9, "{y} after {tick} ticks");
    }
}

#[test]
fn a_spawn_replaces_first_values_and_may_name_later_spawns() {
    let run = scene("Idle")
        .spawn(r#"Spawn(id: "x", actor: "me", at: (0.0, 0.0), vars: {"o": "crowd_2", "n": -2.5, "a": "x"})"#)
        .spawn(r#"Spawn(id: "crowd", actor: "prop", at: (40.0, 0.0), count: 3, spread: 2.0, vars: {"n": 7})"#)
        .run(1);
    assert_eq!(
        ["x.o", "x.n", "x.a", "crowd_3.n"].map(|name| run.value(name)),
        ["crowd_2", "-2.5", "true", "7"]
    );
    let crowd: Vec<_> = run.end().bodies().skip(4).collect();
    assert_eq!(
        crowd.iter().map(|body| body.name()).collect::<Vec<_>>(),
        ["crowd_1", "crowd_2", "crowd_3"]
    );
    assert!(crowd.iter().map(|body| body.position()).all(|(x, y)| libm::hypot(x - 40.0, y) <= 2.0));
}

#[test]
fn a_catalog_declares_code_and_queries_that_only_a_game_has() {
    let build = scene(r#"Behavior(when: ["tide() > 1"], run: Code(name: "swim"))"#)
        .file("game.catalog", r#"Catalog(behaviors: [Code(name: "swim")], queries: [Query(name: "tide", returns: Number)])"#)
        .check();
    assert_eq!(build.problems(), []);
    assert_mentions(&build.start("main", None).err().unwrap().to_string(), &["swim", "tide"]);
}

#[test]
fn agents_that_stand_still_may_overlap() {
    let run = scene("Idle").agent("you", 0.0, "Idle").cue(1, r#"Move("near", (0.0, 0.0))"#).run(9);
    for name in ["me", "you", "near"] {
        assert_eq!(run.end().find(name).unwrap().position(), (0.0, 0.0));
    }
}

#[test]
fn an_expectation_that_has_long_waited_is_decided_in_the_very_tick() {
    use greenroom_sandbox::scenario::Outcome::{Broken, Met, Open};
    let expect = r#"tick_rate: 10, expect: [By(50, "me.n > 1"), By(39, "me.n > 1"), By(40, "me.n > 1"),
        Never("me.n > 2"), Always("far"), Always("me.n < 9"), By(50, "distance(me, near) > 3")]"#;
    let scene = scene("Idle").settings(expect).set(20, "me.n", "1").set(40, "me.n", "2");
    let scene = scene.set(42, "me.n", "3").cue(44, r#"Remove("far"), Move("near", (4.0, 0.0))"#);
    let outcomes = [Met(40), Broken(39), Met(40), Broken(42), Broken(44), Open, Met(44)];
    assert_eq!(scene.run(55).end().outcomes(), outcomes);
}

#[test]
fn expectations_are_checked_after_writes_have_landed() {
    let failures = |expect: &str| {
        let scene = scene(r#"Do([Add("world.n", 1)])"#).settings(&format!("expect: [{expect}]"));
        scene.run(3).end().failures().len()
    };
    let met = r#"At(0, "world.n == 1"), By(2, "world.n == 3"), By(2, "world.n == 1"),
        Always("world.n > 0"), Never("world.n > 3")"#;
    assert_eq!(failures(met), 0);
    let broken = r#"At(1, "world.n == 1"), By(1, "world.n == 3"), Always("world.n != 2"),
        Never("world.n == 3"), At(3, "true")"#;
    assert_eq!(failures(broken), 5);
}

#[test]
fn every_file_inline_behavior_and_spawn_may_have_a_note() {
    let scene = scene(r#"Use(alias: "x")"#)
        .file("x.behavior", r#"Behavior(note: "n", run: Behavior(note: "n"))"#)
        .file("greenroom.ron", r#"Project(format: 1, name: "N", note: "n")"#)
        .file("x.precondition", r#"Precondition(note: "n")"#)
        .file("x.aliases", r#"Aliases(note: "n")"#)
        .file("x.actor", r#"Actor(note: "n")"#)
        .file("x.catalog", r#"Catalog(note: "n")"#)
        .settings(r#"note: "n""#)
        .spawn(r#"Spawn(id: "x", actor: "x", at: (0, 0), note: "n")"#);
    assert_eq!(scene.trace(1), "[0] +x");
}

#[test]
fn slips_in_a_scenario_are_errors() {
    let base = || scene("Idle");
    assert_mentions(
        &base().spawn(r#"Spawn(id: "x", actor: "porp")"#).error(),
        &["did you mean `prop`"],
    );
    assert_mentions(&base().spawn(r#"Spawn(id: "near", actor: "prop")"#).error(), &["`near`"]);
    assert_mentions(&base().set(0, "naer.n", "1").error(), &["did you mean `near`"]);
    assert_mentions(&base().settings("tick_rate: 0").error(), &["main.scenario:1:"]);
    assert_mentions(&base().settings(r#"expect: [Always("self.a")]"#).error(), &["self"]);
}
