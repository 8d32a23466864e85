//! Can it start? Ready, Done and Blocked; critical and protected.

use crate::fixture::scene;

const READY: &str = "Idle";
const DONE: &str = "Check(true)";
const BLOCKED: &str = "Check(false)";

/// A `Selector` passes over only Blocked, and a `Sequential` over only Done. `self.o` is `near`.
fn verdict(node: &str) -> &'static str {
    let trace = |list: &str| {
        let node =
            format!(r#"{list}([Behavior(name: "it", run: {node}), Behavior(name: "next")])"#);
        scene(&node)
            .file("needs.behavior", r#"Behavior(params: {"k": Number}, until: [true])"#)
            .set(0, "me.o", "near")
            .trace(1)
    };
    match [trace("Selector"), trace("Sequential")].each_ref().map(String::as_str) {
        ["[0] +next", ""] => BLOCKED,
        ["", "[0] +next"] => DONE,
        [a, b] if a.starts_with("[0] +it") && b.starts_with("[0] +it") => READY,
        other => panic!("{node} has no single verdict: {other:?}"),
    }
}

#[test]
fn a_behavior_takes_the_first_rule_that_applies() {
    assert_eq!(verdict(r#"Use(alias: "needs", with: {"k": "1 / 0"})"#), BLOCKED);
    assert_eq!(verdict(r#"Use(alias: "needs", with: {"k": 0})"#), DONE);
    for (fields, expected) in [
        ("when: [false, false], until: [true]", BLOCKED),
        ("when: [false, true]", READY),
        ("when: []", READY),
        ("until: [false, true], while: [false]", DONE),
        (r#"while: [true, false], range: Beyond(target: "self.o", start: 5, stop: 5)"#, BLOCKED),
        (r#"range: Within(target: "self.o.o", start: 5, stop: 5)"#, BLOCKED),
        (r#"range: Beyond(target: "self.o.o", start: 5, stop: 5)"#, BLOCKED),
        (r#"range: Within(target: "self.o", start: 1, stop: 5)"#, READY),
        (r#"range: Within(target: "self.o", start: 0.9, stop: 5), run: Check(true)"#, BLOCKED),
        (r#"range: Beyond(target: "self.o", start: 1, stop: 0), run: Check(false)"#, DONE),
        (r#"range: Beyond(target: "point(0, 2)", start: 1.9, stop: 0)"#, READY),
        ("non_blocking: [Check(false)]", READY),
        ("run: Check(true), non_blocking: [Idle]", DONE),
    ] {
        assert_eq!(verdict(&format!("Behavior({fields})")), expected, "{fields}");
    }
}

#[test]
fn leaves_are_ready_and_a_check_never_is() {
    for (node, expected) in
        [("Do([])", READY), ("Wait(0)", READY), (READY, READY), (DONE, DONE), (BLOCKED, BLOCKED)]
    {
        assert_eq!(verdict(node), expected, "{node}");
    }
}

#[test]
fn each_list_combines_its_childrens_verdicts_in_its_own_way() {
    let (r, d, b) = (READY, DONE, BLOCKED);
    let lists = ["Sequential", "Selector", "Prioritized", "Random", "Acts"];
    for (children, expected) in [
        (&[][..], [d, b, b, b, b]),
        (&[r, b], [r, r, r, r, r]),
        (&[d, r], [r, d, r, r, d]),
        (&[d, d], [d, d, d, d, d]),
        (&[d, b], [b, d, d, d, d]),
        (&[b, r], [b, r, r, r, r]),
        (&[b, d], [b, d, d, d, b]),
        (&[b, d, r], [b, d, r, r, r]),
        (&[b, b], [b, b, b, b, b]),
    ] {
        let verdicts = lists.map(|list| verdict(&format!("{list}([{}])", children.join(","))));
        assert_eq!(verdicts, expected, "{children:?}");
    }
}

#[test]
fn repeat_and_states_take_the_verdict_of_their_first_child() {
    for child in [READY, DONE, BLOCKED] {
        assert_eq!(verdict(&format!("Repeat(run: {child})")), child);
        let states = format!(
            r#"States(states: [Behavior(name: "a", run: {child}), Behavior(name: "b")],
            transitions: [Transition(to: "b", on: Failure), Transition(to: "b", on: Success)])"#
        );
        assert_eq!(verdict(&states), child);
    }
}

#[test]
fn until_comes_before_cooldown_and_cooldown_before_run() {
    let trace = |fields: &str| {
        scene(&format!(r#"Sequential([Behavior(name: "x", cooldown: 9, on_activate: [Set("self.a", true)], {fields}),
            Behavior(name: "y", run: Do([]))])"#)).trace(2)
    };
    assert_eq!(trace(r#"until: ["self.a"]"#), "[0] +x x:ok +y y:ok [1] +y y:ok");
    assert_eq!(trace(r#"run: Selector([Check("self.a"), Do([])])"#), "[0] +x x:ok +y y:ok");
}

/// Whether `rival`, which can start from tick 1, takes over from `active`.
fn interrupts(rival: &str, active: &str) -> bool {
    let node = format!(
        r#"Prioritized([Behavior(name: "rival", when: ["time > 0"], run: {rival}), {active}])"#
    );
    scene(&node).trace(2).contains("+rival")
}

const CRITICAL: &str = "Behavior(critical: true)";
const PROTECTED: &str = "Behavior(can_interrupt: false)";

#[test]
fn a_node_is_critical_if_the_child_that_gave_its_verdict_is() {
    for (rival, expected) in [
        (CRITICAL.to_owned(), true),
        (READY.to_owned(), false),
        (format!("Sequential([{DONE}, {CRITICAL}])"), true),
        (format!("Sequential([Do([]), {CRITICAL}])"), false),
        (format!("Selector([{BLOCKED}, {CRITICAL}])"), true),
        (format!("Prioritized([{DONE}, {CRITICAL}])"), true),
        (format!("Prioritized([Idle, {CRITICAL}])"), false),
        (format!("Acts([{BLOCKED}, {CRITICAL}])"), true),
        (format!("Repeat(run: {CRITICAL})"), true),
        (r#"States(states: [Behavior(name: "a", critical: true)])"#.to_owned(), true),
        (format!("Random([{CRITICAL}])"), false),
        (format!("Behavior(non_blocking: [{CRITICAL}])"), false),
    ] {
        assert_eq!(interrupts(&rival, PROTECTED), expected, "{rival}");
    }
}

#[test]
fn a_node_is_protected_by_any_behavior_on_its_active_chain() {
    for (active, expected) in [
        (format!("Behavior(run: Repeat(run: Random([Selector([Acts([{PROTECTED}])])])))"), false),
        (r#"States(states: [Behavior(name: "a", can_interrupt: false)])"#.to_owned(), false),
        ("Behavior(can_interrupt: false, run: Behavior(can_interrupt: true))".to_owned(), false),
        (r#"Behavior(can_interrupt: "self.o")"#.to_owned(), false),
        (format!("Sequential([Idle, {PROTECTED}])"), true),
        (format!("Behavior(non_blocking: [{PROTECTED}])"), true),
    ] {
        assert_eq!(interrupts(READY, &active), expected, "{active}");
    }
}

#[test]
fn can_interrupt_reads_its_own_behaviors_elapsed_parameters_and_stimulus() {
    let scene = scene(
        r#"Prioritized([Behavior(name: "rival", when: ["time > 0.25"]),
            Sequential([Wait(0.2), Use(alias: "x", with: {"k": 0.15})])])"#,
    )
    .file(
        "x.behavior",
        r#"Behavior(params: {"k": Number}, when: ["self"],
            run: Behavior(can_interrupt: "elapsed > k and stimulus == self"))"#,
    );
    assert_eq!(scene.trace(5), "[2] +x [4] x:cut +rival");
}

#[test]
fn nothing_protects_against_an_ancestor_that_ends() {
    let node =
        r#"Behavior(name: "top", timeout: 0.1, run: Behavior(name: "low", can_interrupt: false))"#;
    assert_eq!(scene(node).trace(2), "[0] +top +low [1] low:cut top:fail");
}

#[test]
fn a_critical_node_does_not_interrupt_an_earlier_sibling() {
    let node =
        r#"Prioritized([Behavior(name: "first"), Behavior(name: "second", critical: true)])"#;
    assert_eq!(scene(node).trace(3), "[0] +first");
}
