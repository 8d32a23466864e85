//! `States`: explicit transitions, and the machine's own `stimulus` and `elapsed`.

use crate::fixture::{Scene, assert_mentions, scene};

fn machine(states: &str, transitions: &str) -> Scene {
    scene(&format!(
        r#"Behavior(name: "top", cooldown: 99, when: ["self"],
        run: States(states: [{states}], transitions: [{transitions}]))"#
    ))
}

const ABC: &str = r#"Behavior(name: "a"), Behavior(name: "b"), Behavior(name: "c")"#;

#[test]
fn one_transition_is_taken_per_update_and_none_in_the_first() {
    let scene = machine(
        ABC,
        r#"Transition(from: "a", to: "b"), Transition(from: "a", to: "c"), Transition(from: "b", to: "c")"#,
    );
    assert_eq!(scene.trace(4), "[0] +top +a [1] a:cut +b [2] b:cut +c");
}

#[test]
fn a_transition_without_from_applies_in_every_other_state() {
    assert_eq!(
        machine(ABC, r#"Transition(to: "b", when: [false, "time > 0.15"])"#).trace(5),
        "[0] +top +a [2] a:cut +b"
    );
}

#[test]
fn a_transition_to_its_own_from_restarts_the_state() {
    let scene = machine(ABC, r#"Transition(from: "a", to: "a", when: ["elapsed > 0.15"])"#);
    assert_eq!(scene.trace(5), "[0] +top +a [2] a:cut +a [4] a:cut +a");
}

#[test]
fn a_state_that_restarts_itself_ends_with_its_old_arguments_and_starts_with_the_new() {
    let run = machine(
        r#"Use(alias: "x", with: {"k": "time"})"#,
        r#"Transition(from: "x", to: "x", when: ["elapsed > 0.15"])"#,
    )
    .file(
        "x.behavior",
        r#"Behavior(params: {"k": Number}, on_activate: [Set("self.n", "k + elapsed")],
            on_deactivate: [Set("self.m", "k + 10 * elapsed")])"#,
    )
    .run(5);
    assert_eq!([run.history("me.n"), run.history("me.m")], ["0 0 0.2 0.2 0.4", "0 0 2 2 2.2"]);
}

#[test]
fn testing_an_active_state_as_a_target_changes_nothing() {
    let run = machine(r#"Use(alias: "x", with: {"k": "time"})"#, r#"Transition(from: "x", to: "x")"#)
        .file("x.behavior", r#"Behavior(params: {"k": Number}, can_interrupt: false, on_update: [Set("self.n", "k + elapsed")])"#);
    assert_eq!(run.run(3).history("me.n"), "0 0.1 0.2");
}

#[test]
fn a_transition_whose_target_is_not_ready_is_passed_over() {
    let states = r#"Behavior(name: "a"), Behavior(name: "done", until: [true]), Behavior(name: "blocked", when: [false]), Behavior(name: "c")"#;
    let scene = machine(
        states,
        r#"Transition(to: "done"), Transition(to: "blocked"), Transition(to: "c")"#,
    );
    assert_eq!(scene.trace(3), "[0] +top +a [1] a:cut +c");
}

#[test]
fn only_a_critical_target_leaves_a_protected_state() {
    let states = r#"Behavior(name: "a", can_interrupt: false), Behavior(name: "b"), Behavior(name: "c", critical: true)"#;
    let scene = machine(
        states,
        r#"Transition(from: "a", to: "b"), Transition(to: "c", when: ["time > 0.15"])"#,
    );
    assert_eq!(scene.trace(3), "[0] +top +a [2] a:cut +c");
}

#[test]
fn an_ending_takes_its_transition_at_once_and_without_one_ends_the_machine() {
    let states = r#"Behavior(name: "a", run: Wait(0.1)), Behavior(name: "b", when: [false]), Behavior(name: "c", timeout: 0.1)"#;
    let scene = machine(
        states,
        r#"Transition(from: "a", to: "c", on: Failure), Transition(from: "a", to: "c", on: Success, when: [false]),
        Transition(from: "a", to: "b", on: Success), Transition(to: "c", on: Failure)"#,
    );
    assert_eq!(scene.trace(3), "[0] +top +a [1] a:ok +c [2] c:fail top:fail");
}

#[test]
fn a_transition_without_on_is_not_taken_on_an_ending() {
    let scene = machine(
        r#"Behavior(name: "a", run: Do([])), Behavior(name: "b")"#,
        r#"Transition(to: "b")"#,
    );
    assert_eq!(scene.trace(1), "[0] +top +a a:ok top:ok");
}

const INSTANT: &str =
    r#"Behavior(name: "a", run: Do([])), Behavior(name: "b", run: Do([])), Behavior(name: "c")"#;
const ROUND: &str =
    r#"Transition(from: "a", to: "b", on: Success), Transition(from: "b", to: "a", on: Success)"#;

#[test]
fn a_loop_of_instant_states_goes_round_once_per_think() {
    assert_eq!(machine(INSTANT, ROUND).trace(2), "[0] +top +a a:ok +b b:ok [1] +a a:ok +b b:ok");
}

#[test]
fn a_waiting_machine_is_already_in_its_next_state() {
    let scene = machine(
        INSTANT,
        &format!(r#"{ROUND}, Transition(from: "a", to: "c", when: ["elapsed > 0.05"])"#),
    );
    assert_eq!(scene.trace(2), "[0] +top +a a:ok +b b:ok [1] +c");
}

#[test]
fn a_state_started_by_a_transition_is_not_run_twice_in_that_think() {
    let scene = machine(
        r#"Behavior(name: "a"), Behavior(name: "b", run: Do([]))"#,
        r#"Transition(from: "a", to: "b"), Transition(from: "b", to: "b", on: Success)"#,
    );
    assert_eq!(scene.trace(3), "[0] +top +a [1] a:cut +b b:ok [2] +b b:ok");
}

#[test]
fn the_machine_keeps_the_latest_object_that_a_taken_transition_gave() {
    let state = |name| {
        format!(
            r#"Behavior(name: "{name}", while: ["stimulus"], on_update: [Set("self.o", "stimulus")])"#
        )
    };
    let run = machine(
        &["a", "b", "c"].map(state).join(","),
        r#"Transition(from: "a", to: "b", when: ["event('x')"]),
            Transition(from: "b", to: "c", when: ["stimulus != self"])"#,
    )
    .cue(1, r#"Send(event: "x", to: "me", from: "far")"#)
    .run(3);
    assert_eq!(run.history("me.o"), "me far far");
    assert_eq!(run.trace_of("me"), "[0] +top +a [1] a:cut +b [2] b:cut +c");
}

#[test]
fn a_transition_that_is_not_taken_leaves_the_stimulus_alone() {
    let states = r#"Behavior(name: "a", on_update: [Set("self.a", "stimulus == self")]), Behavior(name: "b", while: ["stimulus == self"])"#;
    let run =
        machine(states, r#"Transition(to: "b", when: ["self.o"])"#).set(0, "me.o", "near").run(3);
    assert_eq!([run.trace_of("me"), run.value("me.a")], ["[0] +top +a", "true"]);
}

#[test]
fn the_state_that_is_left_ends_with_the_stimulus_it_started_with() {
    let states =
        r#"Behavior(name: "a", on_deactivate: [Set("self.o", "stimulus")]), Behavior(name: "b")"#;
    let run =
        machine(states, r#"Transition(to: "b", when: ["self.o"])"#).set(0, "me.o", "near").run(2);
    assert_eq!(run.history("me.o"), "near me");
}

#[test]
fn a_transition_on_an_ending_gives_its_object_to_the_next_states_arguments() {
    let run = machine(
        r#"Behavior(name: "a", run: Do([])), Use(alias: "x", with: {"who": "stimulus"})"#,
        r#"Transition(to: "x", on: Success, when: ["self.o"])"#,
    )
    .file("x.behavior", r#"Behavior(params: {"who": Object}, on_activate: [Set("who.n", 1)])"#);
    assert_eq!(run.set(0, "me.o", "near").run(1).value("near.n"), "1");
}

#[test]
fn in_a_transition_elapsed_is_the_states_and_in_a_states_when_the_enclosing_behaviors() {
    let states = r#"Behavior(name: "a"), Behavior(name: "b"), Behavior(name: "c", when: ["elapsed > 0.35"])"#;
    let scene = machine(
        states,
        r#"Transition(from: "a", to: "b", when: ["elapsed > 0.15"]), Transition(from: "b", to: "c", when: ["elapsed < 0.25"])"#,
    );
    assert_eq!(scene.trace(6), "[0] +top +a [2] a:cut +b [4] b:cut +c");
}

#[test]
fn a_use_state_is_known_by_its_alias() {
    let scene = scene("Idle").file("stem.behavior", "Behavior()").actor("me", r#"overrides: {"x": "stem"},
        run: States(states: [Behavior(name: "a"), Use(alias: "x")], transitions: [Transition(to: "x")])"#);
    assert_eq!(scene.trace(2), "[0] +a [1] a:cut +stem");
}

#[test]
fn a_repeated_or_unknown_state_name_is_an_error() {
    assert_mentions(
        &machine(r#"Behavior(name: "idle"), Behavior(name: "idle")"#, "").error(),
        &["`idle`"],
    );
    for transition in [r#"Transition(to: "idel")"#, r#"Transition(from: "idel", to: "idle")"#] {
        assert_mentions(
            &machine(r#"Behavior(name: "idle")"#, transition).error(),
            &["did you mean `idle`"],
        );
    }
}
