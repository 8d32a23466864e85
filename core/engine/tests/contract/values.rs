//! `none`, preconditions, `stimulus`, `elapsed`, `dt` and arguments.

use crate::fixture::{assert_hold, assert_mentions, scene};

#[test]
fn an_object_holds_and_none_does_not() {
    assert_hold(
        &scene("Idle"),
        &["near", "not none", "not self.o", "not not near", "not self.o.a"],
    );
}

#[test]
fn written_or_passed_to_a_bool_an_object_is_true_and_none_is_false() {
    let run = scene(r#"Use(alias: "x", with: {"yes": "self", "no": "self.o"})"#)
        .file("x.behavior", r#"Behavior(params: {"yes": Bool, "no": Bool}, on_activate: [
            Set("self.a", "self"), Set("self.b", "self.o"), Set("self.c", "yes == true and no == false")])"#)
        .set(0, "me.b", "true")
        .run(1);
    assert_eq!(["me.a", "me.b", "me.c"].map(|name| run.value(name)), ["true", "false", "true"]);
    assert_eq!(run.end().warnings(), []);
}

#[test]
fn what_has_no_value_reads_as_none() {
    assert_hold(
        &scene("Idle"),
        &[
            "self.o.n == none",
            "self.o.o.o == none",
            "near.m == none",
            "near.a == none",
            "near.a != false",
            "1 / 0 == none",
            "0 / 0 == none",
            "near.m + 1 == none",
            "0 * near.m == none",
            "-near.m == none",
            "abs(near.m) == none",
            "min(near.m, 1) == none",
            "distance(self, self.o) == none",
            "point(near.m, 0) == none",
            "none + 1 == none",
        ],
    );
}

#[test]
fn ordering_with_none_is_false_and_none_equals_none() {
    assert_hold(
        &scene("Idle"),
        &[
            "not near.m < 1",
            "not near.m <= near.m",
            "not 1 > near.m",
            "not near.m >= 0",
            "not none < 1",
            "none == none",
            "not none != none",
            "near.m == far.m",
            "near.m != 0",
        ],
    );
}

#[test]
fn or_and_and_pass_objects_on() {
    assert_hold(
        &scene("Idle"),
        &[
            "(near or far) == near",
            "(self.o or far) == far",
            "(self.o or self.o) == none",
            "(none or far) == far",
            "(near and far) == near",
            "(true and far) == far",
            "(near and true) == near",
            "(near and false) == none",
            "(false and near) == none",
            "(near and self.o) == none",
            "(true and true and far) == far",
            "(false or near) == true",
            "(self.o or near).n == 0",
            "(true and false) == false",
        ],
    );
}

#[test]
fn none_can_be_written_to_an_object_variable() {
    let run = scene(r#"Do([Set("self.o", "none")])"#).set(0, "me.o", "near").run(1);
    assert_eq!((run.value("me.o"), run.end().warnings().len()), ("none".into(), 0));
}

#[test]
fn a_wait_timeout_or_cooldown_of_none_or_below_zero_is_zero() {
    for zero in ["-1", r#""1 / 0""#, r#""none""#] {
        let trace = |fields: String| scene(&format!(r#"Behavior(name: "x", {fields})"#)).trace(2);
        assert_eq!(trace(format!("run: Wait({zero})")), "[0] +x x:ok [1] +x x:ok");
        assert_eq!(trace(format!("timeout: {zero}")), "[0] +x x:fail");
        assert_eq!(trace(format!("cooldown: {zero}, run: Do([])")), "[0] +x x:ok [1] +x x:ok");
    }
}

#[test]
fn parameters_hide_preconditions_which_hide_functions_and_queries() {
    let hiding = scene("Idle")
        .file("near.precondition", r#"Precondition(rules: ["false"])"#)
        .file("abs.precondition", r#"Precondition(params: {"x": Number}, rules: ["x == 7"])"#)
        .file("nearest_enemy.precondition", r#"Precondition(stimulus: "self")"#);
    assert_hold(&hiding, &["near.n == 0", "abs(7)", "not abs(-7)", "nearest_enemy() == self"]);
}

#[test]
fn spawn_ids_hide_preconditions() {
    let run = scene("Idle").file("near.precondition", r#"Precondition(rules: ["false"])"#);
    assert_eq!(run.set(0, "me.o", "near").run(1).value("me.o"), "near");
}

#[test]
fn a_precondition_is_its_stimulus_or_true_if_all_its_rules_hold() {
    let library = scene("Idle")
        .file("empty.precondition", "Precondition()")
        .file(
            "both.precondition",
            r#"Precondition(params: {"x": Bool, "y": Bool}, rules: ["x", "y"])"#,
        )
        .file(
            "close.precondition",
            r#"Precondition(params: {"who": Object}, stimulus: "who",
            rules: ["distance(self, stimulus) < 5"])"#,
        )
        .file("nobody.precondition", r#"Precondition(stimulus: "self.o")"#);
    assert_hold(
        &library,
        &[
            "empty",
            "empty() == true",
            "both(true, near)",
            "both(true, self.o) == false",
            "close(near) == near",
            "close(far) == none",
            "close(self.o) == none",
            "nobody == none",
            "close(close(near)).n == 0",
            "both(both(true, true), close(near))",
        ],
    );
}

#[test]
fn a_precondition_still_tests_its_rules_when_an_argument_is_none() {
    let absent = r#"Precondition(params: {"who": Object}, rules: ["who == none"])"#;
    assert_hold(
        &scene("Idle").file("absent.precondition", absent),
        &["absent(self.o)", "absent(none)"],
    );
}

#[test]
fn a_precondition_that_calls_itself_is_an_error() {
    let calling = |name: &str| format!(r#"Precondition(rules: ["{name}"])"#);
    assert_mentions(&scene("Idle").file("ping.precondition", &calling("ping")).error(), &["ping"]);
    let indirect = scene(r#"Check("ping")"#)
        .file("ping.precondition", &calling("pong"))
        .file("pong.precondition", &calling("ping"));
    assert_mentions(&indirect.error(), &["ping", "pong"]);
}

fn stimulus_of(when: &str) -> String {
    let node = format!(
        r#"Behavior(when: ["self.o"], run: Behavior(when: [{when}], on_update: [Set("self.o", "stimulus")]))"#
    );
    scene(&node).set(0, "me.o", "near").run(1).value("me.o")
}

#[test]
fn stimulus_is_the_first_when_that_held_if_an_object_else_the_enclosing_one() {
    assert_eq!(stimulus_of(r#""false", "self", "self.o""#), "me");
    assert_eq!(stimulus_of(r#""true", "self""#), "near");
    assert_eq!(stimulus_of(""), "near");
}

#[test]
fn inside_when_stimulus_is_the_enclosing_one() {
    assert_eq!(stimulus_of(r#""stimulus == self.o and self""#), "me");
}

#[test]
fn stimulus_does_not_cross_into_another_file_or_a_precondition() {
    let run = scene(r#"Behavior(when: ["self"], run: Use(alias: "x"))"#)
        .file("bare.precondition", r#"Precondition(rules: ["stimulus == none"])"#)
        .file(
            "x.behavior",
            r#"Behavior(when: ["stimulus == none"], while: ["stimulus == none"],
            run: Behavior(name: "y", when: ["self"], while: ["bare"]))"#,
        );
    assert_eq!(run.trace(1), "[0] +x +y");
}

#[test]
fn a_pending_behavior_tests_everything_with_the_stimulus_it_would_have() {
    let node = r#"Behavior(name: "x", when: ["self.o"], while: ["stimulus == self.o"], until: ["stimulus == none"],
        range: Within(target: "stimulus", start: 2, stop: 2), run: Sequential([Check("stimulus"), Idle]))"#;
    assert_eq!(scene(node).set(0, "me.o", "near").trace(2), "[0] +x");
}

#[test]
fn arguments_and_stimulus_are_fixed_by_the_test_that_lets_it_start() {
    let run = scene(r#"Use(alias: "x", with: {"k": "time"})"#)
        .file(
            "x.behavior",
            r#"Behavior(params: {"k": Number}, when: ["k > 0.15 and self.o"],
            on_update: [Set("self.n", "k"), Set("self.m", "distance(self, stimulus)")])"#,
        )
        .set(0, "me.o", "near")
        .set(3, "me.o", "far")
        .run(5);
    assert_eq!([run.history("me.n"), run.history("me.m")], ["0 0 0.2 0.2 0.2", "0 0 1 1 1"]);
}

#[test]
fn elapsed_belongs_to_the_nearest_behavior_and_inside_when_to_the_enclosing_one() {
    let node = r#"Behavior(run: Prioritized([
        Behavior(when: ["elapsed > 0.15"], while: ["elapsed < 0.15"], on_update: [Set("self.n", "elapsed + 1")]),
        Idle]))"#;
    assert_eq!(scene(node).run(4).history("me.n"), "0 0 1 1.1");
}

#[test]
fn elapsed_is_zero_while_pending_even_after_an_earlier_activation() {
    let node = r#"Behavior(name: "x", until: ["elapsed > 0.15"], run: Sequential([Check("elapsed == 0"), Idle]))"#;
    assert_eq!(scene(node).trace(4), "[0] +x [2] x:ok +x");
}

#[test]
fn an_argument_reads_the_elapsed_and_stimulus_of_its_caller() {
    let run = scene(r#"Behavior(when: ["self"], run: Sequential([Wait(0.2), Use(alias: "x", with: {"k": "elapsed", "who": "stimulus"})]))"#)
        .file("x.behavior", r#"Behavior(params: {"k": Number, "who": Object}, on_update: [Set("who.n", "k")])"#);
    assert_eq!(run.run(4).history("me.n"), "0 0 0.2 0.2");
}

#[test]
fn dt_is_at_most_elapsed_so_a_rate_is_the_same_at_any_tick_rate() {
    let node = r#"Behavior(when: ["time >= 1"], on_update: [Add("self.n", "3 * dt")])"#;
    for rate in [1, 10, 60] {
        let run = scene(node).settings(&format!("tick_rate: {rate}")).run(2 * rate + 1);
        assert_eq!(run.value("me.n"), "3");
    }
}

#[test]
fn elapsed_and_dt_are_zero_in_a_precondition_a_top_when_and_outside_any_behavior() {
    let inside =
        scene(r#"Behavior(run: Sequential([Wait(0.2), Check("still"), Use(alias: "x")]))"#)
            .file("still.precondition", r#"Precondition(rules: ["elapsed + dt == 0"])"#)
            .file("x.behavior", r#"Behavior(when: ["elapsed + dt == 0"])"#);
    assert_eq!(inside.trace(3), "[2] +x");
    let outside = scene(r#"Sequential([Wait(0.2), Do([Set("self.n", "1 + elapsed + dt")])])"#);
    assert_eq!(outside.run(3).value("me.n"), "1");
}

#[test]
fn undeclared_arguments_are_ignored_even_if_none_and_missing_ones_are_errors() {
    let calling = |with: &str| {
        scene(&format!(r#"Use(alias: "x", with: {{{with}}})"#))
            .file("x.behavior", r#"Behavior(params: {"k": Number})"#)
    };
    assert_eq!(calling(r#""extra": "self.o", "k": 1"#).trace(2), "[0] +x");
    assert_mentions(&calling("").error(), &["`k`"]);
}

#[test]
fn a_write_that_cannot_be_made_changes_nothing_and_warns() {
    for write in [
        r#"Set("self.n", "1 / 0")"#,
        r#"Add("self.n", "self.o.m")"#,
        r#"Set("self.t", "self.o.t")"#,
        r#"Set("self.p", "self.o.p")"#,
        r#"Set("self.o.m", 1)"#,
        r#"Set("self.o.o.n", 1)"#,
        r#"Set("self.n", "none")"#,
        r#"Set("world.n", "1 / 0")"#,
    ] {
        let run =
            scene(&format!("Do([{write}])")).set(0, "me.n", "3").set(0, "me.o", "near").run(2);
        assert_eq!(run.value("me.n"), "3", "{write}");
        assert_eq!(run.end().warnings().len(), 2, "{write}");
    }
}
