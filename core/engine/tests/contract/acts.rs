//! `Acts`: a goal, and the acts that make it possible.

use crate::fixture::{Scene, scene};

fn acts(children: &str) -> Scene {
    scene(&format!(r#"Behavior(name: "top", cooldown: 9, run: Acts([{children}]))"#))
}

#[test]
fn each_act_makes_the_one_above_possible_and_the_goal_ends_it() {
    let scene = acts(
        r#"Behavior(name: "goal", while: ["self.b"], run: Wait(0.1)),
        Behavior(name: "go", while: ["self.a"]),
        Behavior(name: "equip", until: ["self.a"], run: Do([Set("self.a", true)]))"#,
    );
    assert_eq!(
        scene.set(2, "me.b", "true").trace(4),
        "[0] +top +equip equip:ok +go [2] go:cut +goal [3] goal:ok top:ok"
    );
}

#[test]
fn it_succeeds_when_the_goal_is_found_done() {
    let scene = acts(
        r#"Behavior(name: "goal", while: [false], until: ["time > 0"]), Behavior(name: "act")"#,
    );
    assert_eq!(scene.trace(2), "[0] +top +act [1] act:cut top:ok");
}

#[test]
fn a_protected_act_puts_off_that_success() {
    let scene = acts(
        r#"Behavior(while: [false], until: ["time > 0"], critical: true), Behavior(name: "act", can_interrupt: "elapsed > 0.25")"#,
    );
    assert_eq!(scene.trace(4), "[0] +top +act [3] act:cut top:ok");
}

#[test]
fn the_goal_is_found_done_as_soon_as_a_protected_act_ends() {
    let scene = acts(
        r#"Behavior(while: [false], until: ["time > 0"]), Behavior(name: "act", can_interrupt: false, timeout: 0.2)"#,
    );
    assert_eq!(scene.trace(3), "[0] +top +act [2] act:fail top:ok");
}

#[test]
fn a_critical_act_interrupts_a_protected_one_while_the_goal_is_done() {
    let scene = acts(
        r#"Behavior(while: [false], until: ["time > 0"]), Behavior(name: "duck", when: ["time > 0"], critical: true),
        Behavior(name: "act", can_interrupt: false)"#,
    );
    assert_eq!(scene.trace(3), "[0] +top +act [1] act:cut +duck [2] duck:cut top:ok");
}

#[test]
fn a_barred_goal_is_still_found_done() {
    let scene = acts(
        r#"Behavior(name: "goal", timeout: 0, until: ["time > 0.15"]), Behavior(name: "act")"#,
    );
    assert_eq!(scene.trace(3), "[0] +top +goal goal:fail +act [2] act:cut top:ok");
}

#[test]
fn an_act_is_barred_until_another_succeeds_however_long_that_takes() {
    let scene =
        acts(r#"Behavior(name: "goal", timeout: 0.1), Behavior(name: "act", run: Wait(1))"#);
    assert_eq!(scene.trace(12), "[0] +top +goal [1] goal:fail +act [11] act:ok +goal");
}

#[test]
fn an_interruption_lifts_the_bars() {
    let scene = acts(
        r#"Behavior(name: "goal", timeout: 0.1), Behavior(name: "mid", when: ["time > 0.15"]), Behavior(name: "low")"#,
    );
    assert_eq!(
        scene.trace(4),
        "[0] +top +goal [1] goal:fail +low [2] low:cut +mid [3] mid:cut +goal"
    );
}

#[test]
fn a_failure_lifts_no_bar_and_with_no_act_to_start_it_fails() {
    let scene =
        acts(r#"Behavior(name: "goal", timeout: 0.1), Behavior(name: "act", timeout: 0.1)"#);
    assert_eq!(scene.trace(3), "[0] +top +goal [1] goal:fail +act [2] act:fail top:fail");
}

#[test]
fn it_fails_even_if_the_latest_act_succeeded() {
    let scene =
        acts(r#"Behavior(while: [false]), Behavior(name: "act", cooldown: 9, run: Do([]))"#);
    assert_eq!(scene.trace(1), "[0] +top +act act:ok top:fail");
}

#[test]
fn it_waits_rather_than_retry_the_goal_in_the_same_think() {
    let scene = acts(r#"Behavior(name: "goal", timeout: 0), Behavior(name: "act", run: Do([]))"#);
    assert_eq!(
        scene.trace(2),
        "[0] +top +goal goal:fail +act act:ok [1] +goal goal:fail +act act:ok"
    );
}

#[test]
fn bars_end_with_the_acts() {
    let node = r#"Behavior(until: ["elapsed > 0"], run: Acts([Behavior(name: "goal", timeout: 0), Idle]))"#;
    assert_eq!(scene(node).trace(2), "[0] +goal goal:fail [1] +goal goal:fail");
}

#[test]
fn a_goal_that_fails_and_is_then_done_makes_it_succeed() {
    let scene = acts(
        r#"Behavior(name: "goal", timeout: 0, until: ["self.a"], on_deactivate: [Set("self.a", true)])"#,
    );
    assert_eq!(scene.trace(1), "[0] +top +goal goal:fail top:ok");
}
