//! What `check` reports: everything at once, each in its place, and nothing twice.

use greenroom_engine::Project;

use crate::fixture::{assert_mentions, scene};

#[test]
fn every_problem_is_found_in_one_pass_with_its_place_line_and_fix() {
    let text = "Behavior(\n    timout: 1,\n    when: [\"'é' == self.t or self.helth < 1\"],\n    run: Sequential([Use(alias: \"dodeg\"), Code(name: \"aproach\")]),\n)";
    let errors = scene(r#"Use(alias: "x")"#)
        .file("sub/x.behavior", text)
        .file("dodge.behavior", "Behavior()")
        .file("broken.precondition", "\r\nPrecondition(rules: [\"tiem > 1\"])\r\n")
        .file("common.aliases", "Aliases()")
        .file("z.actor", r#"Actor(vars: {"health": 1}, aliases: ["comon"])"#)
        .errors();
    let found: Vec<_> = (errors.iter())
        .map(|error| {
            let (at_fault, help) =
                (&error.source_line[error.highlight.clone()], error.help.as_deref().unwrap_or(""));
            format!("{}:{}:{} {at_fault} {help}", error.path, error.line, error.column)
        })
        .collect();
    assert_eq!(
        found,
        [
            "broken.precondition:2:23 tiem did you mean `time`?",
            "sub/x.behavior:2:5 timout did you mean `timeout`?",
            "sub/x.behavior:3:35 helth did you mean `health`?",
            "sub/x.behavior:4:33 \"dodeg\" did you mean `dodge`?",
            "sub/x.behavior:4:54 \"aproach\" did you mean `approach`?",
            "z.actor:1:38 \"comon\" did you mean `common`?",
        ]
    );
    assert_eq!(&*errors[1].source_line, "    timout: 1,");
}

#[test]
fn a_column_counts_the_escapes_in_an_expression_as_written() {
    let scene = scene("Idle").file("x.behavior", r#"Behavior(when: ["\t\'\u{e9}\' == tiem"])"#);
    assert_mentions(&scene.error(), &["x.behavior:1:34:"]);
}

#[test]
fn a_file_that_cannot_be_read_brings_no_errors_to_those_that_use_it() {
    let user = scene("Idle")
        .actor("me", r#"aliases: ["map"], run: Behavior(when: ["rule(self.mood, world.alarm)"], run: Use(alias: "y", with: {"k": 1}))"#)
        .file("greenroom.ron", r#"Project(format: 1, vars: {"alarm": 0})"#)
        .file("map.aliases", r#"Aliases(map: {"y": "x"})"#)
        .file("x.behavior", r#"Behavior(params: {"k": Number}, run: Code(name: "swim"))"#)
        .file("game.catalog", r#"Catalog(behaviors: [Code(name: "swim")])"#)
        .file("rule.precondition", r#"Precondition(params: {"k": Number, "j": Number})"#)
        .file("prop.actor", r#"Actor(vars: {"mood": 0})"#)
        .set(0, "near.mood", "1");
    assert_eq!(user.errors(), []);
    for path in [
        "greenroom.ron",
        "map.aliases",
        "x.behavior",
        "game.catalog",
        "rule.precondition",
        "prop.actor",
    ] {
        assert!(user.clone().file(path, "(((").error().starts_with(path));
    }
}

#[test]
fn a_fault_in_a_shared_file_is_reported_once() {
    for fault in [r#"when: ["tiem > 1"]"#, r#"run: Use(alias: "unheard_of")"#] {
        let twice = r#"Sequential([Use(alias: "x"), Use(alias: "x")])"#;
        let scene =
            scene(twice).agent("you", 1.0, twice).file("x.behavior", &format!("Behavior({fault})"));
        assert!(scene.error().starts_with("x.behavior:1:"));
    }
}

#[test]
fn an_alias_that_only_one_actor_cannot_resolve_names_that_actor() {
    let scene = scene("Idle")
        .file("x.behavior", r#"Behavior(run: Use(alias: "melee"))"#)
        .actor("ninja", r#"overrides: {"melee": None}, run: Use(alias: "x")"#)
        .actor("thug", r#"run: Use(alias: "x")"#);
    assert_mentions(&scene.error(), &["melee", "thug"]);
    assert!(!scene.error().contains("ninja"));
}

#[test]
fn an_argument_of_the_wrong_type_is_an_error() {
    let scene = scene(r#"Use(alias: "x", with: {"k": "self"})"#)
        .file("x.behavior", r#"Behavior(params: {"k": Number})"#);
    assert_mentions(&scene.error(), &["me.actor", "Number"]);
}

#[test]
fn a_project_with_a_meaning_has_no_errors() {
    for node in [
        "Prioritized([Idle, Wait(1)])",
        "Sequential([Idle, Wait(1)])",
        "Sequential([])",
        "Acts([])",
        r#"Behavior(while: ["stimulus.n > 0"])"#,
        r#"Check("self.wood > 0")"#,
        r#"Do([Set("self.wood", 1)])"#,
        r#"Check("event('never_sent') or active(self, 'nothing') or has_tag(self, 'nothing')")"#,
        r#"Behavior(weight: 2, timeout: -1, range: Within(target: "self", start: 4, stop: 2))"#,
        r#"Behavior(overrides: {"unused": "unheard_of"})"#,
        r#"Do([Send(event: "x", to: "none")])"#,
        r#"States(states: [Behavior(name: "a"), Behavior(name: "unreachable")])"#,
        r#"Sequential([Behavior(name: "twin"), Behavior(name: "twin")])"#,
        r#"Behavior(range: Beyond(target: "none", start: "none", stop: "none"))"#,
    ] {
        let scene = scene(node)
            .file("tree.actor", r#"Actor(vars: {"wood": 1})"#)
            .file("unused.behavior", r#"Behavior(run: Use(alias: "open"))"#);
        assert_eq!(scene.errors(), [], "{node}");
        assert_eq!(scene.run(2).end().tick(), 2);
    }
}

#[test]
fn a_folder_without_a_manifest_is_not_a_project() {
    let build = crate::host::check(&Project::from_iter([("x.behavior", "Behavior()")]));
    assert!(build.has_errors());
    assert_mentions(&build.problems()[0].to_string(), &["greenroom.ron"]);
}
