//! A behavior's start, updates and endings.

use crate::fixture::scene;

#[test]
fn a_behavior_starts_updates_and_ends_in_a_fixed_order() {
    let node = r#"Behavior(name: "x", until: ["time > 0"],
        on_activate: [Play(Sound, "in")], on_update: [Play(Sound, "on")], on_deactivate: [Stop(Sound, "out")],
        non_blocking: [Behavior(name: "n1"), Behavior(name: "n2")], run: Behavior(name: "r"))"#;
    assert_eq!(
        scene(node).trace(2),
        "[0] +x play:in play:on +r +n1 +n2 [1] r:cut n1:cut n2:cut stop:out x:ok"
    );
}

#[test]
fn the_first_update_can_end_it_before_on_update() {
    let node = r#"Behavior(name: "x", until: ["self.a"], on_activate: [Set("self.a", true)], on_update: [Play(Sound, "on")])"#;
    assert_eq!(scene(node).trace(2), "[0] +x x:ok");
}

#[test]
fn it_ends_on_the_first_reason_that_applies() {
    let beyond = r#"range: Beyond(target: "point(5, 0)", start: 1, stop: "time * 50")"#;
    for (fields, removes, ending) in [
        (r#"until: ["time > 0"], while: ["time == 0"], timeout: 0.1"#.to_owned(), true, "ok"),
        (beyond.to_owned(), true, "fail"),
        (format!(r#"while: ["time == 0"], {beyond}"#), false, "fail"),
        (format!("timeout: 0.1, {beyond}"), false, "ok"),
        ("timeout: 0.1, run: Wait(0.1)".to_owned(), false, "fail"),
    ] {
        let scene = scene(r#"Use(alias: "x", with: {"who": "self.o"})"#)
            .file(
                "x.behavior",
                &format!(r#"Behavior(params: {{"who": Object}}, cooldown: 9, {fields})"#),
            )
            .set(0, "me.o", "near")
            .cue(1, if removes { r#"Remove("near")"# } else { "" });
        assert_eq!(scene.trace(2), format!("[0] +x [1] x:{ending}"), "{fields}");
    }
}

#[test]
fn a_range_starts_at_one_distance_and_stops_at_another() {
    let trace = |range: &str, distances: [f64; 4]| {
        let start =
            scene(&format!(r#"Behavior(name: "x", range: {range})"#)).set(0, "me.o", "near");
        let moves =
            (0..).zip(distances).map(|(tick, x)| (tick, format!(r#"Move("near", ({x:?}, 0.0))"#)));
        moves.fold(start, |scene, (tick, step)| scene.cue(tick, &step)).trace(4)
    };
    assert_eq!(
        trace(r#"Within(target: "self.o", start: 2, stop: 4)"#, [3.0, 2.0, 4.0, 4.1]),
        "[1] +x [3] x:fail"
    );
    assert_eq!(
        trace(r#"Beyond(target: "self.o", start: 4, stop: 2)"#, [4.0, 4.1, 2.1, 2.0]),
        "[1] +x [3] x:ok"
    );
}

#[test]
fn a_range_whose_target_becomes_none_fails() {
    for range in [
        r#"Within(target: "self.o", start: 2, stop: 2)"#,
        r#"Beyond(target: "self.o", start: 0, stop: 0)"#,
    ] {
        let scene =
            scene(&format!(r#"Behavior(name: "x", range: {range})"#)).set(0, "me.o", "near");
        assert_eq!(scene.set(1, "me.o", "none").trace(2), "[0] +x [1] x:fail");
    }
}

#[test]
fn when_is_not_tested_again() {
    assert_eq!(scene(r#"Behavior(name: "x", when: ["time == 0"])"#).trace(3), "[0] +x");
}

#[test]
fn a_timeout_is_read_in_each_update() {
    let scene = scene(r#"Behavior(name: "x", timeout: "5 - self.n")"#).set(2, "me.n", "4.7");
    assert_eq!(scene.trace(4), "[0] +x [3] x:fail");
}

#[test]
fn its_run_is_tested_again_after_on_activate() {
    let trace = |run: &str| {
        scene(&format!(r#"Behavior(name: "x", on_activate: [Set("self.a", true)], run: {run})"#))
            .trace(1)
    };
    assert_eq!(trace(r#"Behavior(name: "y", while: ["not self.a"])"#), "[0] +x x:fail");
    assert_eq!(trace(r#"Behavior(name: "y", until: ["self.a"])"#), "[0] +x x:ok");
}

#[test]
fn non_blocking_children_do_not_start_once_the_run_has_ended() {
    let node = r#"Behavior(name: "x", run: Do([]), non_blocking: [Behavior(name: "n")])"#;
    assert_eq!(scene(node).trace(1), "[0] +x x:ok");
}

#[test]
fn a_non_blocking_child_starts_when_it_can_and_again_after_it_succeeds() {
    let node = r#"Behavior(name: "x", non_blocking: [Behavior(name: "n", when: ["time > 0"], run: Wait(0.2))])"#;
    assert_eq!(scene(node).trace(5), "[0] +x [1] +n [3] n:ok +n");
}

#[test]
fn a_non_blocking_child_rests_after_failing_until_its_parent_ends() {
    let node = |until| {
        format!(
            r#"Behavior(name: "x", until: ["elapsed > {until}"], non_blocking: [Behavior(name: "n", timeout: 0)])"#
        )
    };
    assert_eq!(scene(&node(9.0)).trace(6), "[0] +x +n n:fail [5] +n n:fail");
    assert_eq!(scene(&node(0.05)).trace(2), "[0] +x +n n:fail [1] x:ok +x +n n:fail");
}

#[test]
fn an_actors_run_starts_again_at_once_or_after_a_rest() {
    assert_eq!(scene(r#"Behavior(name: "x", run: Wait(0.1))"#).trace(2), "[0] +x [1] x:ok +x");
    assert_eq!(scene(r#"Behavior(name: "x", timeout: 0.1)"#).trace(7), "[0] +x [1] x:fail [6] +x");
}

#[test]
fn a_cooldown_is_evaluated_after_on_deactivate_and_outlives_the_parent() {
    let node = r#"Behavior(run: Behavior(name: "x", cooldown: "self.n + elapsed", on_deactivate: [Set("self.n", 0.2)], run: Wait(0.1)))"#;
    assert_eq!(scene(node).set(2, "me.n", "9").trace(5), "[0] +x [1] x:ok [4] +x");
}

#[test]
fn an_interruption_starts_the_cooldown_too() {
    let node = r#"Prioritized([Behavior(name: "hi", while: ["time == 0.1"]), Behavior(name: "x", cooldown: 0.3), Idle])"#;
    assert_eq!(scene(node).trace(5), "[0] +x [1] x:cut +hi [2] hi:fail [4] +x");
}

#[test]
fn a_cooldown_belongs_to_one_agent_and_one_place() {
    let run = scene(r#"Prioritized([Use(alias: "x"), Use(alias: "x")])"#)
        .file("x.behavior", "Behavior(cooldown: 9, run: Do([]))")
        .spawn(r#"Spawn(id: "twin", actor: "me", at: (0.0, 0.0))"#)
        .run(3);
    assert_eq!([run.trace_of("me"), run.trace_of("twin")], ["[0] +x x:ok +x x:ok"; 2]);
}

#[test]
fn a_wait_is_evaluated_at_its_start() {
    let scene = scene(r#"Behavior(name: "x", run: Wait("0.2 + self.n"))"#).set(1, "me.n", "9");
    assert_eq!(scene.trace(3), "[0] +x [2] x:ok +x");
}

#[test]
fn a_path_joins_the_named_behaviors_and_assets_bear_the_path_above() {
    let run = scene("Idle")
        .actor("me", r#"overrides: {"alias": "stem"}, run: Behavior(on_activate: [Play(Effect, "e")], run: Use(alias: "alias"))"#)
        .file("deep/stem.behavior", r#"Behavior(run: Behavior(run: Behavior(name: "in", run: Sequential([Do([Stop(Animation, "s")]), Idle]))))"#)
        .run(1);
    let lines: Vec<_> =
        run.lines().iter().map(|line| format!("{} {}", line.event, line.path)).collect();
    assert_eq!(lines, ["play ", "activate stem", "activate stem/in", "stop stem/in"]);
}
