//! `Sequential`, `Selector`, `Random` and `Repeat`.

use crate::fixture::{Scene, scene};

/// A scene in which `me` runs `node` once, inside the behavior `top`.
pub(crate) fn once(node: &str) -> Scene {
    scene(&format!(r#"Behavior(name: "top", cooldown: 99, run: {node})"#))
}

#[test]
fn sequential_goes_on_at_once_and_succeeds_after_the_last_child() {
    let scene = once(
        r#"Sequential([Behavior(name: "a", run: Wait(0.1)), Behavior(name: "done", until: [true]), Behavior(name: "b", run: Do([]))])"#,
    );
    assert_eq!(scene.trace(2), "[0] +top +a [1] a:ok +b b:ok top:ok");
}

#[test]
fn sequential_fails_with_the_first_failure() {
    let scene = once(
        r#"Sequential([Wait(0.1), Behavior(name: "blocked", when: [false]), Behavior(name: "b")])"#,
    );
    assert_eq!(scene.trace(2), "[0] +top [1] top:fail");
}

#[test]
fn selector_moves_on_after_a_failure_and_succeeds_with_the_first_success() {
    let scene = once(
        r#"Selector([Behavior(name: "a", timeout: 0.1), Check(false), Check(true), Behavior(name: "b")])"#,
    );
    assert_eq!(scene.trace(2), "[0] +top +a [1] a:fail top:ok");
    assert_eq!(
        once("Selector([Behavior(timeout: 0), Check(false)])").trace(1),
        "[0] +top top:fail"
    );
}

#[test]
fn neither_looks_back_at_earlier_children() {
    assert_eq!(
        once(r#"Sequential([Check("time == 0"), Behavior(name: "b")])"#).trace(3),
        "[0] +top +b"
    );
    assert_eq!(
        once(r#"Selector([Behavior(name: "a", when: ["time > 0"]), Behavior(name: "b")])"#)
            .trace(3),
        "[0] +top +b"
    );
}

#[test]
fn an_interrupted_sequence_begins_again() {
    let node = r#"Prioritized([Behavior(while: ["time == 0.1"]), Sequential([Behavior(name: "a", run: Do([])), Behavior(name: "b")])])"#;
    assert_eq!(scene(node).trace(3), "[0] +a a:ok +b [1] b:cut [2] +a a:ok +b");
}

/// How often each of two children is drawn in 1000 ticks, beside a heavy one that is Blocked.
fn draws(weights: [&str; 2]) -> [usize; 2] {
    let [a, b] = weights;
    let trace = scene(&format!(
        r#"Random([Behavior(weight: 99, when: [false]), Use(alias: "a", with: {{"k": {a}}}),
            Behavior(name: "b", weight: {b}, run: Do([]))])"#
    ))
    .file("a.behavior", r#"Behavior(params: {"k": Number}, weight: "k", run: Do([]))"#)
    .trace(1000);
    ["+a", "+b"].map(|start| trace.matches(start).count())
}

#[test]
fn random_draws_a_ready_child_by_weight() {
    let [a, b] = draws(["3", "1"]);
    assert!((700..800).contains(&a) && a + b == 1000, "{a} and {b}");
}

#[test]
fn a_weight_of_none_or_below_zero_is_zero_and_all_zero_is_even() {
    assert_eq!(draws(["-5", "1"]), [0, 1000]);
    assert_eq!(draws(["1", r#""1 / 0""#]), [1000, 0]);
    for weights in [["0", "-1"], ["1e308", "1e308"]] {
        let [a, b] = draws(weights);
        assert!((440..560).contains(&a) && a + b == 1000, "{weights:?}: {a} and {b}");
    }
}

#[test]
fn random_ends_as_its_child_does() {
    assert_eq!(
        once("Random([Behavior(timeout: 0.1), Behavior(timeout: 0.1)])").trace(2),
        "[0] +top [1] top:fail"
    );
    assert_eq!(once("Random([Check(false), Wait(0.1)])").trace(2), "[0] +top [1] top:ok");
}

#[test]
fn random_with_none_ready_succeeds_if_one_is_done_else_fails() {
    let trace = |other: &str| {
        once(&format!(r#"Prioritized([Random([Behavior(when: ["time > 0 and not self.a"]), Check("self.a and {other}")]),
            Behavior(cooldown: 9, on_deactivate: [Set("self.a", true)])])"#)).trace(2)
    };
    assert_eq!(trace("true"), "[0] +top [1] top:ok");
    assert_eq!(trace("false"), "[0] +top [1] top:fail");
}

#[test]
fn repeat_counts_successes_and_starts_its_child_once_per_think() {
    let repeat = |run: &str| {
        once(&format!(r#"Repeat(times: 2, run: Behavior(name: "a", run: {run}))"#)).trace(4)
    };
    assert_eq!(repeat("Wait(0.1)"), "[0] +top +a [1] a:ok +a [2] a:ok top:ok");
    assert_eq!(repeat("Do([])"), "[0] +top +a a:ok [1] +a a:ok top:ok");
}

#[test]
fn repeat_counts_a_done_child_as_one_success_per_think() {
    let scene = once(r#"Repeat(times: 4, run: Behavior(name: "a", until: ["time > 0"]))"#);
    assert_eq!(scene.trace(5), "[0] +top +a [1] a:ok [3] top:ok");
}

#[test]
fn repeat_fails_when_its_child_does() {
    assert_eq!(once("Repeat(run: Behavior(timeout: 0.1))").trace(2), "[0] +top [1] top:fail");
    assert_eq!(
        once("Repeat(run: Behavior(cooldown: 1, run: Do([])))").trace(2),
        "[0] +top [1] top:fail"
    );
}

#[test]
fn a_new_activation_counts_afresh_and_may_run_the_same_child_in_the_same_think() {
    let run = scene(r#"Repeat(run: Repeat(times: 2, run: Do([Add("self.n", 1)])))"#).run(4);
    assert_eq!(run.history("me.n"), "1 3 5 7");
}
