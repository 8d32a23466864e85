//! A flapping behavior is flagged with its cause.

use greenroom_engine::Address;
use greenroom_sandbox::audit::{Flag, Symptoms};

use crate::fixture::{Scene, assert_mentions, scene};

fn flags(scene: &Scene, reports_everything: bool) -> Vec<Flag> {
    let (mut simulation, mut symptoms) = (scene.start(), Symptoms::default());
    simulation.report_everything(reports_everything);
    for _ in 0..40 {
        simulation.step();
        symptoms.observe(&simulation);
    }
    symptoms.flags().to_vec()
}

/// The first flag, which does not depend on how much is reported.
#[track_caller]
fn flag(node: &str) -> Flag {
    let scene = scene(node).file("greenroom.ron", r#"Project(format: 1, retry_after: 0)"#);
    let all = flags(&scene, true);
    assert_eq!(all, flags(&scene, false));
    all.first().expect("a flag").clone()
}

/// `calm` always leads to `wary`, which has these fields.
fn machine(wary: &str, transitions: &str) -> String {
    format!(
        r#"States(
            states: [Behavior(name: "calm"), Behavior(name: "wary", {wary}), Behavior(name: "shut", when: ["self.a"])],
            transitions: [Transition(from: "calm", to: "wary"), {transitions}],
        )"#
    )
}

fn state(position: usize) -> Address {
    Address::TOP.field("run").field("states").index(position)
}

#[test]
fn a_state_that_ends_its_machine_is_the_cause() {
    let by_success = flag(&machine("run: Wait(0.1)", ""));
    assert_eq!(by_success.address, state(1));
    assert_mentions(
        &by_success.message,
        &[
            "me flaps: `wary` succeeds and so ends its machine",
            r#"from: "wary", to: ..., on: Success"#,
        ],
    );
    let unheeded = r#"Transition(from: "wary", to: "shut", on: Failure, when: ["self.a"])"#;
    let by_failure = flag(&machine("timeout: 0.1", unheeded));
    assert_eq!(by_failure.address, state(1));
    assert_mentions(&by_failure.message, &["`wary` fails and so ends its machine", "on: Failure"]);
}

#[test]
fn so_is_one_that_cannot_start() {
    let flag =
        flag(&machine("run: Wait(0.1)", r#"Transition(from: "wary", to: "shut", on: Success)"#));
    assert_eq!(flag.address, state(2));
    assert_mentions(&flag.message, &["`shut` does not start after `wary`"]);
}

#[test]
fn nested_and_wrapped_machines_are_followed() {
    let inner = r#"run: States(states: [Behavior(name: "peek", run: Wait(0.1))])"#;
    assert_mentions(&flag(&machine(inner, "")).message, &["`wary` succeeds, as `peek` ends"]);
    let outer = format!(
        r#"States(states: [Behavior(name: "day", run: {})])"#,
        machine("run: Wait(0.1)", "")
    );
    assert_mentions(&flag(&outer).message, &["flaps: `wary` succeeds and so ends"]);
    let failing =
        r#"Behavior(name: "job", run: States(states: [Behavior(name: "try", timeout: 0.1)]))"#;
    assert_mentions(&flag(failing).message, &["flaps: `try` fails and so ends", "`job` was"]);
}

#[test]
fn transitions_that_lead_back_are_not_taken_for_an_ending() {
    for (wary, back) in [("", ""), ("run: Wait(0.1)", "on: Success")] {
        let flag =
            flag(&machine(wary, &format!(r#"Transition(from: "wary", to: "calm", {back})"#)));
        assert_mentions(
            &flag.message,
            &["`calm` was", "a transition leads to `wary`", "`held: 1`"],
        );
    }
}

#[test]
fn a_rival_is_named() {
    for (name, label) in [(r#"name: "look","#, "`look`"), ("", "`Behavior`")] {
        let tree = format!(
            r#"Prioritized([Behavior({name} cooldown: 0.1, run: Wait(0.1)), Behavior(name: "walk")])"#
        );
        assert_mentions(&flag(&tree).message, &["flaps: `walk`", &format!("{label} takes over")]);
    }
}

#[test]
fn a_failure_is_traced_to_where_it_begins() {
    let flag = flag(r#"Behavior(name: "job", run: Behavior(name: "try", timeout: 0.1))"#);
    assert_eq!(flag.address, Address::TOP.field("run").field("run"));
    assert_mentions(&flag.message, &["`job` was", "`try`, below it, fails"]);
}

#[test]
fn an_unnamed_ancestor_is_found_if_everything_is_reported() {
    let scene = scene(r#"Behavior(until: ["elapsed > 0"], run: Behavior(name: "walk"))"#);
    assert_eq!(flags(&scene, true)[0].address, Address::TOP.field("run"));
    assert_mentions(&flags(&scene, false)[0].message, &["an unnamed node above it ends"]);
}

#[test]
fn symptoms_outlast_a_step_back_and_a_reload() {
    let first = scene(&machine("run: Wait(0.1)", "")).start();
    let mut symptoms = Symptoms::default();
    for ticks in [13, 40, 40] {
        let mut simulation = first.clone();
        for _ in 0..ticks {
            simulation.step();
            symptoms.observe(&simulation);
        }
        simulation.reload(&scene("Idle").check()).unwrap();
        simulation.step();
        symptoms.observe(&simulation);
        assert_eq!(symptoms.flags().len(), usize::from(ticks == 40));
    }
}
