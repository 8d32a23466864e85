//! `Parallel`, the wrappers, `Retry`, `limit`, the reactive lists, `Shuffled` and `Resume`.

use crate::fixture::{assert_mentions, scene};
use crate::lists::once;

#[test]
fn parallel_ends_at_once_when_won_or_lost_and_interrupts_the_rest_in_order() {
    assert_eq!(once(r#"Parallel(branches: [Behavior(name: "a"), Behavior(name: "b", timeout: 0.1), Behavior(name: "c")])"#).trace(3), "[0] +top +a +b +c [1] b:fail a:cut c:cut top:fail");
    assert_eq!(once(r#"Parallel(successes: 1, branches: [Behavior(name: "a", run: Wait(0)), Behavior(name: "b")])"#).trace(2), "[0] +top +a a:ok top:ok");
    assert_eq!(once(r#"Parallel(successes: 9, branches: [Behavior(name: "a", run: Wait(0)), Behavior(name: "b", run: Wait(0.2))])"#).trace(4), "[0] +top +a a:ok +b [2] b:ok top:ok");
    assert_eq!(once(r#"Parallel(successes: 2, failures: 3, branches: [Behavior(name: "a", timeout: 0), Behavior(name: "b", timeout: 0.1), Behavior(name: "c")])"#).trace(3), "[0] +top +a a:fail +b +c [1] b:fail c:cut top:fail");
}

#[test]
fn the_verdict_of_a_parallel_counts_done_and_blocked_branches() {
    assert_eq!(once(r#"Parallel(branches: [Behavior(name: "a"), Check(false)])"#).trace(1), "");
    assert_eq!(scene(r#"Sequential([Parallel(successes: 1, branches: [Behavior(name: "a"), Check(true)]), Parallel(branches: []), Behavior(name: "next")])"#).trace(1), "[0] +next");
}

#[test]
fn a_parallel_is_protected_while_any_branch_is() {
    assert_eq!(scene(r#"Prioritized([Behavior(name: "alarm", when: ["self.a"], until: ["not self.a"]), Parallel(branches: [Behavior(name: "x"), Behavior(name: "y", can_interrupt: false, run: Wait(0.3))])])"#).set(1, "me.a", "true").trace(5), "[0] +x +y [3] y:ok [4] x:cut +alarm");
}

#[test]
fn wrappers_change_endings_and_verdicts() {
    assert_eq!(
        once(r#"Invert(Behavior(name: "a", run: Wait(0.1)))"#).trace(2),
        "[0] +top +a [1] a:ok top:fail"
    );
    assert_eq!(
        once(r#"Invert(Behavior(name: "a", timeout: 0.1))"#).trace(2),
        "[0] +top +a [1] a:fail top:ok"
    );
    assert_eq!(
        once(r#"AlwaysSucceed(Behavior(name: "a", timeout: 0.1))"#).trace(2),
        "[0] +top +a [1] a:fail top:ok"
    );
    assert_eq!(
        once(r#"AlwaysFail(Behavior(name: "a", run: Wait(0.1)))"#).trace(2),
        "[0] +top +a [1] a:ok top:fail"
    );
    assert_eq!(scene(r#"Sequential([Invert(Check(false)), AlwaysSucceed(Check(false)), Selector([Invert(Check(true)), AlwaysFail(Check(true)), Behavior(name: "a")])])"#).trace(1), "[0] +a");
}

#[test]
fn a_node_with_one_child_is_removed_with_it() {
    for open in ["Invert(", "AlwaysFail(", "Retry(run: "] {
        let run = format!(
            r#"overrides: {{"x": None}}, run: Sequential([{open}Use(alias: "x")), Behavior(name: "a")])"#
        );
        assert_eq!(scene("Idle").actor("me", &run).trace(1), "[0] +a");
    }
}

#[test]
fn retry_runs_a_pending_child_once_in_a_think() {
    assert_eq!(
        once(r#"Retry(times: 3, run: Behavior(name: "a", timeout: 0))"#).trace(4),
        "[0] +top +a a:fail [1] +a a:fail [2] +a a:fail top:fail"
    );
    assert_eq!(
        once(r#"Retry(times: 2, run: Behavior(name: "a", timeout: 0.1))"#).trace(4),
        "[0] +top +a [1] a:fail +a [2] a:fail top:fail"
    );
    assert_eq!(
        once(r#"Retry(run: Check("self.a"))"#).set(2, "me.a", "true").trace(4),
        "[0] +top [2] top:ok"
    );
}

#[test]
fn a_limit_belongs_to_its_place_and_outlives_its_parent() {
    assert_eq!(scene(r#"Sequential([Behavior(name: "a", limit: 2, run: Wait(0)), Behavior(name: "a", limit: 1, run: Wait(0))])"#).trace(4), "[0] +a a:ok +a a:ok [1] +a a:ok");
}

#[test]
fn a_watched_child_that_is_blocked_ends_a_reactive_sequential_whatever_is_protected() {
    assert_eq!(once(r#"ReactiveSequential([Check("not self.a"), Behavior(name: "x", can_interrupt: false)])"#).set(2, "me.a", "true").trace(3), "[0] +top +x [2] x:cut top:fail");
}

#[test]
fn a_watched_child_restarts_only_when_it_may_interrupt() {
    assert_eq!(once(r#"ReactiveSequential([Behavior(name: "fix", until: ["not self.a"]), Behavior(name: "x", can_interrupt: "elapsed > 0.25")])"#).set(1, "me.a", "true").set(5, "me.a", "false").trace(6), "[0] +top +x [3] x:cut +fix [5] fix:ok +x");
}

#[test]
fn a_child_is_watched_from_any_test_that_finds_it_done() {
    assert_eq!(once(r#"ReactiveSequential([Behavior(name: "w", until: ["self.a"], run: Wait(0)), Behavior(name: "x")])"#).set(2, "me.a", "true").set(3, "me.a", "false").trace(5), "[0] +top +w w:ok +x [3] x:cut +w w:ok +x");
}

#[test]
fn a_reactive_selector_goes_back_and_ends_at_the_first_success() {
    assert_eq!(once(r#"ReactiveSelector([Behavior(name: "a", when: ["self.a"], run: Wait(0.1)), Behavior(name: "b")])"#).set(2, "me.a", "true").trace(5), "[0] +top +b [2] b:cut +a [3] a:ok top:ok");
}

#[test]
fn shuffled_runs_each_child_once_in_an_order_drawn_by_weight() {
    let scene = scene(
        r#"Shuffled(Sequential([Behavior(name: "z", weight: 0, run: Do([])), Behavior(name: "a", weight: 3, run: Do([])), Behavior(name: "b", run: Do([]))]))"#,
    );
    let trace = scene.trace(400);
    let [a_first, b_first] = ["] +a a:ok +b b:ok +z z:ok", "] +b b:ok +a a:ok +z z:ok"]
        .map(|it| trace.matches(it).count());
    assert_eq!(a_first + b_first, 400);
    assert!((270..330).contains(&a_first), "{a_first}");
    assert_eq!(once(r#"Shuffled(Selector([Behavior(name: "z", weight: 0), Behavior(name: "a", timeout: 0.1)]))"#).trace(3), "[0] +top +a [1] a:fail +z");
}

#[test]
fn resume_goes_on_where_it_was_if_it_is_ready_from_there() {
    assert_eq!(scene(r#"Prioritized([Behavior(name: "alarm", when: ["self.a"], until: ["not self.a"]), Resume(Sequential([Behavior(name: "x", run: Wait(0.1)), Behavior(name: "y", run: Wait(0.2))]))])"#).set(2, "me.a", "true").set(3, "me.a", "false").trace(6), "[0] +x [1] x:ok +y [2] y:cut +alarm [3] alarm:ok +y [5] y:ok +x");
    assert_eq!(scene(r#"Prioritized([Behavior(name: "alarm", when: ["self.a"], until: ["not self.a"]), Resume(Sequential([Behavior(name: "x", run: Wait(0.1)), Behavior(name: "y", when: ["not self.b"])]))])"#).set(2, "me.a", "true").set(3, "me.a", "false").set(2, "me.b", "true").trace(4), "[0] +x [1] x:ok +y [2] y:cut +alarm [3] alarm:ok +x");
    assert_eq!(scene(r#"Prioritized([Behavior(name: "alarm", when: ["self.a"], until: ["not self.a"]), Resume(States(states: [Behavior(name: "x", run: Wait(0.1)), Behavior(name: "y")], transitions: [Transition(to: "y", on: Success)]))])"#).set(2, "me.a", "true").set(3, "me.a", "false").trace(4), "[0] +x [1] x:ok +y [2] y:cut +alarm [3] alarm:ok +y");
}

#[test]
fn faults_have_a_place_and_a_fix() {
    assert_mentions(&scene(r#"Resume(Selector([]))"#).error(), &["`Resume` takes", "me.actor:2:6"]);
    assert_mentions(&scene(r#"Shuffled(Idle)"#).error(), &["`Shuffled` takes"]);
    assert_mentions(&scene(r#"Retry(times: 0)"#).error(), &["`times` is at least 1"]);
    assert_mentions(&scene(r#"Parallel(failures: 0)"#).error(), &["`failures` is at least 1"]);
    assert_mentions(&scene(r#"Behavior(limit: 0)"#).error(), &["`limit` is at least 1"]);
    assert_mentions(&scene(r#"Invert(Invert(Check("nope")))"#).error(), &["me.actor:2:27"]);
}
