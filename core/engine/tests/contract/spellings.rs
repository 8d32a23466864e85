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
fn a_comment_that_goes_on_past_a_lone_cr_is_warned_of() {
    let problems = |end: &str| {
        let actor = format!("Actor(\n // idle{end} run: Idle,\n)");
        let build = crate::fixture::scene("Idle").file("me.actor", &actor).check();
        String::from_iter(build.problems().iter().map(ToString::to_string))
    };
    crate::fixture::assert_mentions(&problems("\r"), &["me.actor:2:9", "a CR alone"]);
    assert_eq!(problems("\r\n") + &problems("\r\r\n"), "");
}
