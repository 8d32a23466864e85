//! Locals, and `into`.

use crate::fixture::{Scene, assert_mentions, scene};
use crate::lists::once;

#[test]
fn a_local_is_computed_in_order_and_a_write_from_below_shows_at_once() {
    let run = once(r#"Behavior(name: "x", when: ["nearest('thing')"], locals: {"far": "distance(self, stimulus)", "left": "far + 1"},
        until: ["left <= 0"], on_deactivate: [Set("self.m", "left")],
        run: Repeat(run: Behavior(locals: {"step": 1}, run: Do([Add("left", "-step"), Add("self.n", "left")]))))"#).run(3);
    assert_eq!(
        [run.trace_of("me"), run.history("me.n"), run.value("me.m")],
        ["[0] +top +x [2] x:ok top:ok", "1 1 1", "0"]
    );
}

#[test]
fn a_first_value_of_none_blocks_unless_it_is_an_object() {
    assert_eq!(once(r#"Behavior(locals: {"x": "self.o.n"})"#).trace(1), "");
    assert_eq!(once(r#"Behavior(locals: {"x": "self.o"})"#).trace(1), "[0] +top");
}

#[test]
fn first_values_are_those_from_before_the_rival_ended() {
    let scene = scene(
        r#"Prioritized([Behavior(when: ["self.a"], locals: {"x": "self.n"}, on_activate: [Set("self.m", "x + 1")]),
        Behavior(on_deactivate: [Set("self.n", 7)])])"#,
    );
    assert_eq!(scene.set(1, "me.a", "true").run(2).value("me.m"), "1");
}

fn asking(fields: &str, into: &str) -> Scene {
    once(&format!(r#"Behavior(locals: {{"got": 0}}, on_deactivate: [Set("self.n", "got")], run: Sequential([Do([]), Use(alias: "ask", into: {{{into}}})]))"#))
.file("ask.behavior", &format!(r#"Behavior(locals: {{"answer": 1}}, on_deactivate: [Add("answer", 1)], {fields})"#))
}

#[test]
fn into_writes_after_on_deactivate_and_only_on_success_after_a_start() {
    for (fields, got) in [("run: Wait(0.1)", "2"), ("timeout: 0.1", "0"), ("until: [true]", "0")] {
        assert_eq!(asking(fields, r#""answer": "got""#).run(3).value("me.n"), got, "{fields}");
    }
    assert_mentions(
        &asking("", r#""anwser": "got""#).error(),
        &["has no local", "did you mean `answer`"],
    );
    assert_mentions(
        &asking("", r#""answer": "self.t""#).error(),
        &["is a Number, but this is Text"],
    );
}

#[test]
fn too_many_locals_are_refused() {
    let locals = Vec::from_iter((0..4097).map(|n| format!(r#""x{n}": 1"#))).join(", ");
    assert_mentions(
        &scene(&format!("Behavior(locals: {{{locals}}})")).error(),
        &["limit of 4,096 locals"],
    );
}

#[test]
fn faults_have_a_cause() {
    assert_mentions(
        &scene(r#"Behavior(locals: {"x": 1}, run: Behavior(locals: {"x": 2}))"#).error(),
        &["already the name"],
    );
    assert_mentions(
        &scene(r#"Behavior(when: ["x > 0"], locals: {"x": 1})"#).error(),
        &["unknown name `x`"],
    );
    assert_mentions(
        &scene(r#"ForEach(item: "x", in: "[1]", run: Do([Set("x", 2)]))"#).error(),
        &["an item stays as it is"],
    );
    assert_mentions(&scene(r#"ForEach(item: "x", in: "self.n")"#).error(), &["expected a list"]);
}
