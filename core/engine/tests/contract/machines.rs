//! Machines that `stay`, and transitions that are `held`, have `actions` or reach into a state.

use crate::fixture::{assert_mentions, scene};
use crate::lists::once;

#[test]
fn a_machine_that_stays_is_always_ready_and_tries_its_on_transitions_again() {
    assert_eq!(once(r#"States(stay: true, states: [Behavior(name: "x", when: [false]), Behavior(name: "y")], transitions: [Transition(from: "x", to: "y", on: Failure, when: ["self.a"])])"#).set(2, "me.a", "true").trace(4), "[0] +top [2] +y");
    assert_eq!(
        once(r#"States(stay: true, states: [Behavior(name: "x", run: Wait(0))])"#).trace(4),
        "[0] +top +x x:ok"
    );
}

#[test]
fn held_counts_from_the_second_update_and_afresh_after_any_transition() {
    assert_eq!(once(r#"States(states: [Behavior(name: "x"), Behavior(name: "y")], transitions: [Transition(to: "y", held: 0.2)])"#).trace(5), "[0] +top +x [3] x:cut +y");
    assert_eq!(once(r#"States(states: [Behavior(name: "x"), Behavior(name: "y"), Behavior(name: "z")], transitions: [Transition(to: "z", held: 0.3), Transition(from: "x", to: "y", when: ["self.a"])])"#).set(2, "me.a", "true").trace(8), "[0] +top +x [2] x:cut +y [6] y:cut +z");
}

#[test]
fn actions_come_between_the_states_with_the_new_stimulus_and_no_time_elapsed() {
    let scene = once(
        r#"States(states: [Behavior(name: "x"), Behavior(name: "y", run: Wait(0)), Behavior(name: "z")], transitions: [
        Transition(from: "x", to: "y", when: ["nearest('thing')"], actions: [Play(Sound, "one"), Set("self.o", "stimulus"), Set("self.n", "elapsed + 5")]),
        Transition(from: "y", to: "z", on: Success, actions: [Play(Sound, "two")])])"#,
    );
    let run = scene.run(3);
    assert_eq!(run.trace_of("me"), "[0] +top +x [1] x:cut play:one +y y:ok play:two +z");
    assert_eq!([run.value("me.o"), run.value("me.n")], ["near", "5"]);
}

#[test]
fn a_path_keeps_its_entry_over_a_wait() {
    assert_eq!(once(r#"States(states: [Behavior(name: "air", run: States(states: [Behavior(name: "rise", run: Wait(0)), Behavior(name: "fall")]))], transitions: [Transition(from: "air", to: "air/fall", on: Success)])"#).trace(3), "[0] +top +air +rise rise:ok air:ok [1] +air +fall");
}

#[test]
fn a_path_wins_over_a_resume_and_is_tested_with_its_entry() {
    assert_eq!(once(r#"States(states: [Behavior(name: "air", run: Resume(States(states: [Behavior(name: "rise"), Behavior(name: "fall")]))), Behavior(name: "g")], transitions: [Transition(from: "air/rise", to: "g"), Transition(from: "g", to: "air/fall")])"#).trace(4), "[0] +top +air +rise [1] rise:cut air:cut +g [2] g:cut +air +fall");
    assert_eq!(once(r#"States(states: [Behavior(name: "g"), Behavior(name: "air", run: States(states: [Behavior(name: "rise"), Behavior(name: "fall", when: [false])]))], transitions: [Transition(to: "air/fall")])"#).trace(3), "[0] +top +g");
}

#[test]
fn a_path_follows_aliases_and_is_removed_with_its_state() {
    let run = r#"run: States(states: [Behavior(name: "g"), Use(alias: "air")], transitions: [Transition(to: "air/fall")])"#;
    let base = scene("Idle").file("fall.behavior", "Behavior()").file(
        "air.behavior",
        r#"Behavior(run: States(states: [Behavior(name: "rise"), Use(alias: "fall")]))"#,
    );
    assert_eq!(base.clone().actor("me", run).trace(3), "[0] +g [1] g:cut +air +fall");
    assert_eq!(
        base.actor("me", &format!(r#"overrides: {{"fall": None}}, {run}"#)).trace(3),
        "[0] +g"
    );
}

#[test]
fn a_state_whose_name_is_the_whole_text_wins_over_a_path() {
    assert_eq!(once(r#"States(states: [Behavior(name: "g"), Behavior(name: "air", run: States(states: [Behavior(name: "rise"), Behavior(name: "fall")])), Behavior(name: "air/fall", run: Wait(0))], transitions: [Transition(to: "air/fall")])"#).trace(2), "[0] +top +g [1] g:cut +fall fall:ok top:ok");
}

#[test]
fn faults_in_transitions_have_a_fix() {
    assert_mentions(&scene(r#"States(states: [Behavior(name: "g"), Behavior(name: "air", run: States(states: [Behavior(name: "rise"), Behavior(name: "fall")]))], transitions: [Transition(to: "air/fal")])"#).error(), &["no state `fal`", "did you mean `fall`"]);
    assert_mentions(&scene(r#"States(states: [Behavior(name: "g"), Behavior(name: "air", run: States(states: [Behavior(name: "rise"), Behavior(name: "fall")]))], transitions: [Transition(to: "g/x")])"#).error(), &["has no inner machine"]);
    assert_mentions(&scene(r#"States(states: [Behavior(name: "g"), Behavior(name: "air", run: States(states: [Behavior(name: "rise"), Behavior(name: "fall")]))], transitions: [Transition(from: "air/fall", to: "g", on: Success)])"#).error(), &["cannot have `on`"]);
    assert_mentions(&scene(r#"States(states: [Behavior(name: "g"), Behavior(name: "air", run: States(states: [Behavior(name: "rise"), Behavior(name: "fall")]))], transitions: [Transition(to: "air", on: Success, held: 1)])"#).error(), &["cannot be `held`"]);
}
