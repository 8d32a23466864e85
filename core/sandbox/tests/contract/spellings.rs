//! How files are named and spelt.

use crate::fixture::{assert_mentions, scene};

fn behavior(text: &str) -> crate::fixture::Scene {
    scene(r#"Use(alias: "x")"#).file("x.behavior", text)
}

#[test]
fn ron_is_read_with_or_without_its_optional_parts() {
    for text in [
        "#![enable(implicit_some, unwrap_variant_newtypes)]\nBehavior(timeout: 0.2)",
        "#![enable(implicit_some)]\n#![enable(unwrap_variant_newtypes)]\n(timeout: Some(0.2),)",
        "\u{feff}// one\r\nBehavior( /* two /* three */ */ timeout: \"0.2\", // four\r\n)\r\n",
        r##"Behavior(note: r#"a "b""#, timeout: 2e-1, r#while: ["true"])"##,
        r#"Behavior(note: "\u{e9}\n\"", timeout: .2, cooldown: 1_000, weight: +1., critical: false)"#,
        r#"Behavior(timeout: 0.2, range: None, params: {}, overrides: {"y": Some("x"), "z": None}, run: Repeat(times: Some(0x2), run: Idle))"#,
    ] {
        assert_eq!(behavior(text).trace(3), "[0] +x [2] x:fail", "{text}");
    }
}

#[test]
fn every_file_inline_behavior_and_spawn_may_have_a_note() {
    let scene = behavior(r#"Behavior(note: "n", run: Behavior(note: "n"))"#)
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
fn hidden_folders_other_endings_and_layouts_do_not_affect_a_run() {
    let scene = behavior("Behavior()")
        .file(".old/x.behavior", "?")
        .file("x.txt", "?")
        .file("x.layout", "?");
    assert_eq!(scene.trace(1), "[0] +x");
}

#[test]
fn a_stem_is_unique_within_its_kind() {
    assert_mentions(
        &behavior("Behavior()").file("sub/x.behavior", "Behavior()").error(),
        &["x.behavior"],
    );
    assert_mentions(
        &scene("Idle").file("sub/main.scenario", "Scenario()").error(),
        &["main.scenario"],
    );
}

#[test]
fn a_slip_in_ron_gets_one_error_that_names_the_fix() {
    for (text, fix) in [
        ("Behavior(timout: 1)", "did you mean `timeout`"),
        ("Behaviour()", "Behavior"),
        ("Behavior(run: Sequence([]))", "did you mean `Sequential`"),
        ("Behavior(run: idle)", "did you mean `Idle`"),
        (r#"Behavior(run: Use(alais: "x"))"#, "did you mean `alias`"),
        (r#"Behavior(on_update: [Play(Sond, "x")])"#, "did you mean `Sound`"),
        (r#"Behavior(params: {"k": Numbr}, run: Idle)"#, "did you mean `Number`"),
        (r#"Behavior(when: "true")"#, "["),
        ("Behavior(timeout: 1 cooldown: 1)", ","),
        ("Behavior(timeout = 1)", ":"),
        ("Behavior(when: [true)", "]"),
        ("Behavior(note: 'hello')", "double quotes"),
    ] {
        assert_mentions(
            scene("Idle").file("x.behavior", text).error().split_once("error:").unwrap().1,
            &[fix],
        );
    }
}

#[test]
fn what_the_format_rules_out_is_an_error() {
    for text in [
        "",
        "Behavior() Behavior()",
        "Actor()",
        "Behavior(timeout: inf)",
        "Behavior(timeout: -inf)",
        "Behavior(timeout: NaN)",
        "Behavior(timeout: 1e999)",
        "Behavior(timeout: 1, timeout: 2)",
        r#"Behavior(overrides: {"a": None, "a": None})"#,
        r#"Behavior(critical: "self.a")"#,
        r#"Behavior(run: Behavior(params: {"k": Number}))"#,
        "Behavior(run: Repeat(times: 0, run: Idle))",
        "Behavior(run: Repeat(times: 1.5, run: Idle))",
        r#"Behavior(run: Repeat(times: "2", run: Idle))"#,
        "Behavior(run: Repeat(times: -1, run: Idle))",
        "Behavior(run: Wait(1, 2))",
        "Behavior(run: Use())",
        r#"Behavior(run: Code(name: "melee"))"#,
        r#"Behavior(run: Code(name: "unheard_of"))"#,
    ] {
        assert_eq!(scene("Idle").file("x.behavior", text).errors().len(), 1, "{text}");
    }
}

#[test]
fn a_newer_format_is_refused() {
    assert_mentions(
        &scene("Idle").file("greenroom.ron", "Project(format: 2)").error(),
        &["greenroom.ron:1:", "format"],
    );
}

#[test]
fn one_name_has_one_type_across_actors_but_world_has_its_own() {
    let clash = scene("Idle").file("z.actor", r#"Actor(vars: {"t": 1})"#);
    assert_mentions(&clash.error(), &["`t`", "Text", "Number"]);
    let apart = scene(r#"Do([Set("self.n", 1), Set("world.n", true)])"#)
        .file("greenroom.ron", r#"Project(format: 1, vars: {"n": false})"#);
    assert_eq!(apart.run(1).value("world.n"), "true");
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

#[test]
fn a_catalog_declares_code_and_queries_that_only_a_game_has() {
    let build = scene(r#"Behavior(when: ["tide() > 1"], run: Code(name: "swim"))"#)
        .file("game.catalog", r#"Catalog(behaviors: [Code(name: "swim")], queries: [Query(name: "tide", returns: Number)])"#)
        .check();
    assert_eq!(build.problems(), []);
    assert_mentions(&build.start("main", None).err().unwrap().to_string(), &["swim", "tide"]);
}
