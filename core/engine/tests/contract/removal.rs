//! What `Remove` does, and how a removed object reads.

use crate::fixture::scene;

#[test]
fn removal_interrupts_the_tree_from_the_bottom_up_whatever_protects_it() {
    let node = r#"Behavior(name: "top", run: Behavior(name: "low", can_interrupt: false))"#;
    assert_eq!(scene(node).cue(2, r#"Remove("me")"#).trace(4), "[0] +top +low [2] low:cut top:cut");
}

#[test]
fn self_can_be_read_on_removal_and_its_writes_land_after_the_think() {
    let run = scene(r#"Behavior(on_deactivate: [Add("self.n", 1), Set("world.n", "self.n")])"#)
        .agent("you", 2.0, r#"Do([Set("self.m", "world.n")])"#)
        .cue(1, r#"Set("me.n", 6), Remove("me")"#)
        .run(3);
    assert_eq!([run.history("world.n"), run.history("you.m")], ["0 7 7", "0 0 7"]);
}

#[test]
fn a_removed_agents_writes_and_lines_keep_their_place_in_spawn_order() {
    let node = |value| {
        format!(
            r#"Behavior(name: "x", until: ["time > 0"], on_deactivate: [Set("world.n", {value})])"#
        )
    };
    let run = scene(&node(1)).agent("you", 2.0, &node(2)).cue(1, r#"Remove("you")"#).run(2);
    assert_eq!(run.value("world.n"), "2");
    let agents: Vec<_> = run.lines().into_iter().map(|line| line.agent).collect();
    assert_eq!(agents, ["me", "you", "me", "you"]);
}

#[test]
fn removal_sees_the_timeline_as_far_as_it_has_come() {
    let run = scene(r#"Behavior(on_deactivate: [Set("world.n", "self.o.n")])"#)
        .set(0, "me.o", "near")
        .cue(1, r#"Set("near.n", 1), Remove("me"), Set("near.n", 2)"#);
    assert_eq!(run.run(2).value("world.n"), "1");
}

#[test]
fn event_skips_removed_senders() {
    let run = scene(r#"Do([Set("self.o", "event('x')")])"#).cue(
        0,
        r#"Send(event: "x", to: "me", from: "far"), Send(event: "x", to: "me", from: "near"), Remove("near")"#,
    );
    assert_eq!(run.run(1).value("me.o"), "far");
}

#[test]
fn a_removed_object_reads_as_none_and_is_no_longer_active() {
    let run =
        scene(r#"Do([Set("self.a", "self.o == none"), Set("self.b", "active(self.o, 'x')")])"#)
            .agent("you", 2.0, r#"Behavior(name: "x")"#)
            .set(0, "me.o", "you")
            .cue(2, r#"Remove("you")"#)
            .run(3);
    assert_eq!(run.history("me.a"), "false false true");
    assert_eq!(run.history("me.b"), "false true false");
}

#[test]
fn a_removed_stimulus_reads_as_none_but_ends_nothing() {
    let run = scene(
        r#"Behavior(name: "x", when: ["self.o"], on_update: [Set("self.a", "stimulus == none")])"#,
    )
    .set(0, "me.o", "near")
    .cue(1, r#"Remove("near")"#)
    .run(2);
    assert_eq!([run.trace_of("me"), run.history("me.a")], ["[0] +x", "false true"]);
}

#[test]
fn steps_on_what_is_already_removed_change_nothing() {
    let steps = r#"Remove("me"), Remove("me"), Move("me", (1.0, 1.0)), Set("me.n", 1), Send(event: "x", to: "me")"#;
    assert_eq!(scene(r#"Behavior(name: "x")"#).cue(1, steps).trace(3), "[0] +x [1] x:cut");
}

#[test]
fn an_agent_removed_before_its_first_think_leaves_no_trace() {
    assert_eq!(scene(r#"Behavior(name: "x")"#).cue(0, r#"Remove("me")"#).trace(2), "");
}

#[test]
fn elapsed_and_dt_can_be_read_on_removal() {
    let run = scene(r#"Behavior(on_deactivate: [Set("world.n", "elapsed * 100 + dt")])"#);
    assert_eq!(run.cue(3, r#"Remove("me")"#).run(4).value("world.n"), "30.1");
}

#[test]
fn a_removed_agent_still_stops_its_assets_and_its_endings_can_measure_distances() {
    let run = scene(r#"Behavior(on_deactivate: [Stop(Effect, "glow"), Set("world.n", "distance(self, self.o)")])"#)
        .set(0, "me.o", "far")
        .cue(1, r#"Remove("me")"#)
        .run(2);
    assert_eq!([run.trace_of("me"), run.value("world.n")], ["[1] stop:glow", "10"]);
}

#[test]
fn removing_a_prop_or_an_agent_leaves_the_others_their_own_state() {
    let count = r#"Behavior(name: "x", on_update: [Add("self.n", 1)])"#;
    let run = scene(count)
        .agent("you", 2.0, count)
        .set(0, "you.n", "10")
        .cue(1, r#"Remove("near"), Remove("me")"#)
        .run(3);
    assert_eq!([run.trace_of("you"), run.history("you.n")], ["[0] +x", "11 12 13"]);
}
