//! `Prioritized`: rivals, rests, waiting and its ending.

use crate::fixture::{Scene, scene};

fn list(children: &str) -> Scene {
    scene(&format!(r#"Behavior(name: "top", run: Prioritized([{children}]))"#))
}

#[test]
fn the_first_ready_child_starts_and_only_earlier_ones_replace_it() {
    let scene = list(
        r#"Check(true), Behavior(name: "a", when: ["self.a"]), Behavior(name: "b"), Behavior(name: "c")"#,
    );
    assert_eq!(scene.set(2, "me.a", "true").trace(4), "[0] +top +b [2] b:cut +a");
}

#[test]
fn a_rival_is_tested_before_the_active_child_is_updated() {
    let scene = list(
        r#"Behavior(name: "a", when: ["time > 0"]), Behavior(name: "b", until: ["time > 0"])"#,
    );
    assert_eq!(scene.trace(2), "[0] +top +b [1] b:cut +a");
}

#[test]
fn a_critical_rival_passes_an_earlier_one_that_may_not_interrupt() {
    let scene = list(
        r#"Behavior(name: "a", when: ["time > 0"]), Behavior(name: "b", when: ["time > 0"], critical: true),
        Behavior(name: "c", can_interrupt: false)"#,
    );
    assert_eq!(scene.trace(3), "[0] +top +c [1] c:cut +b [2] b:cut +a");
}

#[test]
fn a_rival_starts_on_its_verdict_whatever_on_deactivate_changes() {
    let run = list(r#"Use(alias: "a", with: {"k": "self.n"}), Behavior(name: "b", on_deactivate: [Set("self.n", 0), Set("self.o", "none")])"#)
        .file("a.behavior", r#"Behavior(params: {"k": Number}, when: ["self.o"], on_activate: [Set("stimulus.n", "k")])"#)
        .cue(1, r#"Set("me.n", 7), Set("me.o", "near")"#)
        .run(2);
    assert_eq!([run.trace_of("me"), run.value("near.n")], ["[0] +top +b [1] b:cut +a", "7"]);
}

#[test]
fn the_nodes_below_a_rival_are_tested_again() {
    let scene = list(
        r#"Behavior(name: "a", run: Behavior(name: "low", when: ["self.a"])),
        Behavior(name: "b", on_deactivate: [Set("self.a", false)])"#,
    );
    assert_eq!(scene.set(1, "me.a", "true").trace(2), "[0] +top +b [1] b:cut +a a:fail +b");
}

#[test]
fn it_waits_rather_than_start_a_child_twice_in_one_think() {
    let scene = list(r#"Behavior(name: "a", run: Do([])), Behavior(name: "b")"#);
    assert_eq!(scene.trace(2), "[0] +top +a a:ok [1] +a a:ok");
}

#[test]
fn a_child_that_started_in_an_earlier_think_restarts_at_once() {
    assert_eq!(list(r#"Behavior(name: "a", run: Wait(0.1))"#).trace(2), "[0] +top +a [1] a:ok +a");
}

#[test]
fn a_child_that_failed_yet_is_ready_rests_for_retry_after() {
    let scene = list(r#"Behavior(name: "a", timeout: 0.1), Behavior(name: "b")"#);
    assert_eq!(scene.trace(7), "[0] +top +a [1] a:fail +b [6] b:cut +a");
    let retry = |seconds| {
        scene.clone().file("greenroom.ron", &format!("Project(format: 1, retry_after: {seconds})"))
    };
    assert_eq!(retry("0.2").trace(4), "[0] +top +a [1] a:fail +b [3] b:cut +a");
    assert_eq!(retry("0").trace(3), "[0] +top +a [1] a:fail +b [2] b:cut +a");
}

#[test]
fn a_child_that_failed_and_is_not_ready_does_not_rest() {
    let scene = list(r#"Behavior(name: "a", while: ["time != 0.1"]), Behavior(name: "b")"#);
    assert_eq!(scene.trace(3), "[0] +top +a [1] a:fail +b [2] b:cut +a");
}

#[test]
fn a_critical_child_rests_like_any_other() {
    let scene = list(r#"Behavior(name: "a", critical: true, timeout: 0), Behavior(name: "b")"#);
    assert_eq!(scene.trace(5), "[0] +top +a a:fail +b");
}

#[test]
fn rests_are_forgotten_when_it_ends() {
    let node = r#"Behavior(until: ["elapsed > 0"], run: Prioritized([Behavior(name: "a", timeout: 0), Idle]))"#;
    assert_eq!(scene(node).trace(2), "[0] +a a:fail [1] +a a:fail");
}

#[test]
fn with_no_child_to_start_it_ends_as_the_latest_child_did() {
    let (ok, fail) =
        (r#"Behavior(name: "a", cooldown: 9, run: Do([]))"#, r#"Behavior(name: "b", timeout: 0)"#);
    assert_eq!(list(&format!("{ok}, {fail}")).trace(1), "[0] +top +a a:ok +b b:fail top:fail");
    assert_eq!(list(&format!("{fail}, {ok}")).trace(1), "[0] +top +b b:fail +a a:ok top:ok");
    assert_eq!(list(&format!("{fail}, {ok}, Idle")).trace(1), "[0] +top +b b:fail +a a:ok");
}

#[test]
fn it_remembers_the_latest_ending_across_a_wait() {
    let scene = list(r#"Behavior(name: "a", when: ["time == 0"], run: Do([]))"#);
    assert_eq!(scene.trace(2), "[0] +top +a a:ok [1] top:ok");
}

#[test]
fn it_fails_if_no_child_has_ended_even_if_one_is_done() {
    let node = r#"Behavior(name: "top", run: Prioritized([
        Prioritized([Behavior(when: ["time > 0"], until: ["self.a"])]),
        Behavior(name: "b", cooldown: 9, on_deactivate: [Set("self.a", true)])]))"#;
    assert_eq!(scene(node).trace(2), "[0] +top +b [1] b:cut top:fail");
}
