//! `check` warns of a trap where a run falls into it, and what it suggests gets out of it.

use crate::fixture::{Scene, assert_mentions, scene};

fn warnings(scene: &Scene) -> Vec<String> {
    let build = scene.check();
    assert!(!build.has_errors(), "{:?}", build.problems());
    build.problems().iter().map(ToString::to_string).collect()
}

#[track_caller]
fn assert_warns(scene: &Scene, parts: &[&str]) {
    let warnings = warnings(scene);
    assert_eq!(warnings.len(), 1, "{warnings:#?}");
    assert_mentions(&warnings[0], parts);
}

#[track_caller]
fn quiet_trace(scene: &Scene, ticks: usize) -> String {
    assert_eq!(warnings(scene), [""; 0]);
    scene.trace(ticks)
}

#[test]
fn a_check_under_prioritized_is_passed_over() {
    let fed = |node: &str| scene(node).set(0, "me.a", "true");
    let trap = fed(r#"Prioritized([Check("self.a"), Behavior(name: "cook")])"#);
    assert_warns(
        &trap,
        &["`Check` directly under `Prioritized`", "`ReactiveSelector`", "`ReactiveSequential`"],
    );
    assert_eq!(trap.trace(2), "[0] +cook");
    assert_eq!(quiet_trace(&fed(r#"Selector([Check("self.a"), Behavior(name: "cook")])"#), 2), "");
    for setting in [r#"until: ["self.a"]"#, r#"while: ["not self.a"]"#] {
        assert_eq!(
            quiet_trace(&fed(&format!(r#"Prioritized([Behavior(name: "cook", {setting})])"#)), 2),
            ""
        );
    }
    let guard = r#"Prioritized([Sequential([Check("self.a"), Behavior(name: "rest")]), Acts([Check("self.a")])])"#;
    assert_eq!(quiet_trace(&fed(guard), 1), "[0] +rest");
}

#[test]
fn a_state_needs_a_way_in_from_the_first() {
    let machine = |transitions: &str| {
        scene(&format!(
            r#"States(states: [Behavior(name: "a"), Behavior(name: "b"), Behavior(name: "c")], transitions: [{transitions}])"#
        ))
    };
    let from_b = r#"Transition(from: "b", to: "c")"#;
    assert_warns(
        &machine(r#"Transition(from: "a", to: "b")"#),
        &["no way into the state `c`", r#"Transition(to: "c""#],
    );
    assert_eq!(
        warnings(&machine(&format!(r#"{from_b}, Transition(from: "c", to: "b")"#))).len(),
        2
    );
    let mended = machine(&format!(r#"{from_b}, Transition(to: "b", when: ["true"])"#));
    assert_eq!(quiet_trace(&mended, 3), "[0] +a [1] a:cut +b [2] b:cut +c");
    assert_eq!(machine(&format!(r#"{from_b}, Transition(to: "bb")"#)).check().problems().len(), 1);
}

/// `first` is a state called `first`, which leads to `next` on that outcome.
fn machine(first: &str, on: &str, with_start: bool) -> Scene {
    let start = r#"Behavior(name: "start", run: Do([])),"#.repeat(with_start.into());
    let begin = r#"Transition(from: "start", to: "first", on: Success),"#.repeat(with_start.into());
    scene(&format!(
        r#"States(states: [{start} {first}, Behavior(name: "next")],
            transitions: [{begin} Transition(from: "first", to: "next", on: {on})])"#
    ))
    .file("first.behavior", r#"Behavior(params: {"who": Object}, until: ["who.n == 0"])"#)
}

#[test]
fn an_ending_of_a_first_state_that_never_starts_is_never_tried() {
    let inline = |fields: &str| format!(r#"Behavior(name: "first", {fields})"#);
    for (first, on, verdict) in [
        (inline(r#"run: Check("not self.a")"#), "Success", "Done"),
        (inline(r#"run: Check("self.a")"#), "Failure", "Blocked"),
        (inline(r#"until: ["not self.a"]"#), "Success", "Done"),
        (inline(r#"when: ["self.a"]"#), "Failure", "Blocked"),
        (
            inline(r#"run: Sequential([Check(true), Behavior(while: ["self.a"])])"#),
            "Failure",
            "Blocked",
        ),
        (
            inline(r#"run: Code(name: "approach", with: {"target": "self.o"})"#),
            "Failure",
            "Blocked",
        ),
        (inline(r#"run: Transfer([Spend(item: "'gold'")])"#), "Failure", "Blocked"),
        (r#"Use(alias: "first", with: {"who": "self"})"#.into(), "Success", "Done"),
        (r#"Use(alias: "first", with: {"who": "self.o"})"#.into(), "Failure", "Blocked"),
    ] {
        let trap = machine(&first, on, false);
        assert_warns(&trap, &[&format!("never tried if `first` is {verdict}"), "`stay: true`"]);
        assert_eq!(trap.trace(2), "");
        assert_eq!(quiet_trace(&machine(&first, on, true), 2), "[0] +start start:ok +next");
    }
    for (fields, on) in [
        ("run: Wait(0.1)", "Success"),
        (r#"when: ["not self.a"], run: Wait(0.1)"#, "Success"),
        (r#"until: ["self.a"], timeout: 0.1"#, "Failure"),
        (r#"run: Sequential([Wait(0.1), Check("self.a")])"#, "Failure"),
        (r#"run: Selector([Check("self.a"), Behavior(timeout: 0.1)])"#, "Failure"),
    ] {
        assert!(
            quiet_trace(&machine(&inline(fields), on, false), 2).ends_with("+next"),
            "{fields}"
        );
    }
}

/// `me` gets one order. `ORDER` is the condition, and `FIRE` a node that counts in `me.n`.
fn ordered(node: &str) -> Scene {
    let spell = |text: &str| {
        text.replace("ORDER", "event('order', 0.3)").replace("FIRE", r#"Do([Add("self.n", 1)])"#)
    };
    scene(&spell(node))
        .file("ordered.precondition", &spell(r#"Precondition(stimulus: "ORDER")"#))
        .file("obey.behavior", &spell(r#"Behavior(when: ["ordered"], run: FIRE)"#))
        .file("fire.behavior", &spell(r#"Behavior(params: {"at": Object}, run: FIRE)"#))
        .cue(1, r#"Send(event: "order", to: "me")"#)
}

#[test]
fn an_instant_behavior_runs_again_while_an_event_is_remembered() {
    for node in [
        r#"Behavior(when: ["ORDER"], run: FIRE)"#,
        r#"Behavior(while: ["ORDER != none"], run: FIRE)"#,
        r#"Behavior(when: ["ORDER and self.n < 9"], cooldown: 0.3, run: FIRE)"#,
        r#"Prioritized([Use(alias: "obey"), Idle])"#,
        r#"Behavior(when: ["ordered"], run: Use(alias: "fire", with: {"at": "stimulus"}))"#,
        r#"Use(alias: "fire", with: {"at": "ORDER"})"#,
        r#"Sequential([Check("ORDER"), FIRE])"#,
        r#"Behavior(cooldown: 9, non_blocking: [Use(alias: "obey")])"#,
        r#"Selector([Use(alias: "obey"), Wait(0.1)])"#,
        r#"States(states: [Behavior(name: "a"), Behavior(name: "b", run: FIRE)], transitions: [
            Transition(to: "b", when: ["ORDER"]), Transition(from: "b", to: "a", on: Success)])"#,
    ] {
        assert_warns(
            &ordered(node),
            &["`event('order', 0.3)`", "`cooldown` of more than 0.3", "`event('order')`"],
        );
        assert_ne!(ordered(node).run(9).value("me.n"), "1", "{node}");
    }
    assert_warns(
        &ordered(r#"Prioritized([Use(alias: "obey"), Use(alias: "obey")])"#),
        &["obey.behavior:1:17", "`obey`"],
    );
}

#[test]
fn what_runs_once_for_an_event_earns_no_warning() {
    for node in [
        r#"Behavior(when: ["event('order')"], run: FIRE)"#,
        r#"Behavior(when: ["ORDER"], cooldown: 0.31, run: FIRE)"#,
        r#"Behavior(when: ["ORDER"], run: Behavior(cooldown: 1, run: FIRE))"#,
        r#"Behavior(cooldown: 1, run: Use(alias: "obey"))"#,
        r#"Behavior(when: ["ORDER"], run: Sequential([FIRE, Wait(1)]))"#,
        r#"Sequential([Use(alias: "obey"), Wait(1)])"#,
        r#"Behavior(when: ["ORDER and not self.a"], on_activate: [Set("self.a", true)], run: FIRE)"#,
        r#"Prioritized([Behavior(when: ["self.a"]), Behavior(when: ["ORDER"], on_activate: [Set("self.a", true)], run: FIRE)])"#,
        r#"Behavior(when: ["time == 0 and not ORDER and ORDER == none"], run: FIRE)"#,
        r#"States(states: [Behavior(name: "a"), Behavior(name: "b", cooldown: 1, run: FIRE)], transitions: [
            Transition(to: "b", when: ["ORDER"]), Transition(from: "b", to: "a", on: Success)])"#,
        r#"States(states: [Behavior(name: "a"), Behavior(name: "b", run: FIRE), Behavior(name: "c")], transitions: [
            Transition(from: "a", to: "b", when: ["ORDER"]), Transition(from: "b", to: "c", on: Success)])"#,
    ] {
        assert_eq!(warnings(&ordered(node)), [""; 0], "{node}");
        assert_eq!(ordered(node).run(9).value("me.n"), "1", "{node}");
    }
}
