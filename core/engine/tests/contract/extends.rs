//! Actors that extend others, and the `choices` of a text variable.

use greenroom_engine::project::{self, Content, File, Kind};

use crate::fixture::{Scene, assert_mentions, scene};

fn child(parent: &str, fields: &str) -> Scene {
    scene("Idle")
        .file("base.actor", &format!("Actor({parent})"))
        .file("me.actor", &format!(r#"Actor(extends: "base", {fields})"#))
}

#[test]
fn maps_are_merged_and_a_first_value_reads_what_replaced_its_source() {
    let parent = r#"tags: ["old"], vars: {"most": 10, "life": "self.most", "rank": 1}, items: {"a": 1, "b": 2},
        drift: {"life": Drift(rate: 1)}, run: Behavior(name: "x", when: ["has_tag(self, 'old') and has_tag(self, 'new') and count(self, 'a') + count(self, 'b') == 6"])"#;
    let own =
        r#"tags: ["new"], vars: {"most": 20, "bonus": 3, "rank": "self.bonus"}, items: {"b": 5}"#;
    let run = child(parent, own).run(11);
    assert_eq!(
        [run.trace_of("me"), run.value("me.life"), run.value("me.rank")],
        ["[0] +x", "21", "3"]
    );
}

#[test]
fn a_field_that_is_given_replaces_the_parents_even_at_its_default() {
    let parent = r#"think_every: 2, run: Behavior(name: "x", run: Do([]))"#;
    assert_eq!(child(parent, "").trace(3), "[0] +x x:ok [2] +x x:ok");
    assert_eq!(child(parent, "think_every: 1").trace(2), "[0] +x x:ok [1] +x x:ok");
    assert_eq!(child(parent, "run: None").trace(2), "");
}

#[test]
fn a_default_is_kept_only_in_a_file_with_extends() {
    let rewritten = |text| {
        let file = File::new("a.actor", Kind::Actor, text);
        let Some(Content::Actor(actor)) = file.content() else { panic!("{:?}", file.problems()) };
        project::write(actor, None).unwrap()
    };
    assert_eq!(rewritten("Actor(look: Look(), run: None)"), "Actor()\n");
    assert_mentions(
        &rewritten(r#"Actor(extends: "b", look: Look(), run: None)"#),
        &["look: Look()", "run: None"],
    );
}

#[test]
fn a_missing_parent_and_a_circle_are_errors() {
    assert_mentions(
        &child(r#"extends: "prap""#, "").error(),
        &["base.actor:1:16", "did you mean `prop`"],
    );
    let errors = child(r#"extends: "me""#, "").errors();
    assert_mentions(&errors[0].message, &["base -> me -> base"]);
    assert_mentions(&child(r#"run: Check("nope")"#, "").error(), &["base.actor", "unknown name"]);
}

#[test]
fn a_literal_that_is_not_among_the_choices_is_an_error() {
    let with = |choices: &str, node| {
        scene(node)
            .file("greenroom.ron", &format!(r#"Project(format: 1, choices: {{"t": [{choices}]}})"#))
    };
    for node in [r#"Do([Set("self.t", "'alart'")])"#, r#"Check("'alart' != self.o.t")"#] {
        assert_mentions(
            &with(r#""x", "alert""#, node).error(),
            &["not one of the choices", "did you mean `alert`"],
        );
    }
    assert_mentions(&with(r#""y""#, "Idle").error(), &["`'x'` is not one"]);
    assert_eq!(with(r#""x", "y""#, r#"Do([Set("self.t", "'y'")])"#).run(1).value("me.t"), "'y'");
}
