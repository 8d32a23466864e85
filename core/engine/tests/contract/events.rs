//! Who hears an event, and when.

use crate::fixture::scene;

const LISTEN: &str = r#"Do([Set("self.o", "event('x')")])"#;

#[test]
fn an_event_is_heard_in_the_next_tick_only_whoever_thinks_first() {
    let send = r#"Sequential([Do([Send(event: "x", to: "self.o")]), Idle])"#;
    let later = scene(send).agent("you", 2.0, LISTEN).set(0, "me.o", "you");
    assert_eq!(later.run(3).history("you.o"), "none me none");
    let earlier = scene(LISTEN).agent("you", 2.0, send).set(0, "you.o", "me");
    assert_eq!(earlier.run(3).history("me.o"), "none you none");
}

#[test]
fn an_event_to_self_waits_for_the_next_tick_too() {
    let node = r#"Behavior(on_activate: [Send(event: "x", to: "self")], on_update: [Set("self.o", "event('x', 5)")])"#;
    assert_eq!(scene(node).run(2).history("me.o"), "none me");
}

#[test]
fn a_timeline_event_is_heard_at_once_and_comes_from_its_receiver() {
    let run = scene(LISTEN).cue(1, r#"Send(event: "x", to: "me")"#).run(3);
    assert_eq!(run.history("me.o"), "none me none");
}

#[test]
fn the_nearest_sender_wins_and_the_latest_among_equals() {
    let from = |ids: [&str; 2]| {
        ids.map(|id| format!(r#"Send(event: "x", to: "me", from: "{id}")"#)).join(",")
    };
    let run = scene(LISTEN)
        .agent("twin", -1.0, "Idle")
        .cue(0, &from(["near", "far"]))
        .cue(1, &from(["near", "twin"]))
        .cue(2, &from(["twin", "near"]));
    assert_eq!(run.run(3).history("me.o"), "near twin near");
}

#[test]
fn a_sender_that_repeats_itself_is_the_latest_again() {
    let steps =
        ["near", "twin", "near"].map(|id| format!(r#"Send(event: "x", to: "me", from: "{id}")"#));
    let run = scene(LISTEN).agent("twin", -1.0, "Idle").cue(0, &steps.join(","));
    assert_eq!(run.run(1).value("me.o"), "near");
}

#[test]
fn an_event_is_not_kept_for_a_behavior_that_could_not_start() {
    let node = |when: &str| {
        format!(
            r#"Prioritized([Behavior(name: "react", when: ["{when}"]),
            Behavior(name: "busy", can_interrupt: "elapsed > 0.25")])"#
        )
    };
    let trace = |when| scene(&node(when)).cue(1, r#"Send(event: "x", to: "me")"#).trace(6);
    assert_eq!(trace("event('x')"), "[0] +busy");
    assert_eq!(trace("event('x', 0.5)"), "[0] +busy [3] busy:cut +react");
}

#[test]
fn a_window_counts_events_up_to_that_old_even_if_it_is_computed() {
    for window in ["0.2", "self.n"] {
        let run = scene(&format!(r#"Do([Set("self.o", "event('x', {window})")])"#))
            .set(0, "me.n", "0.2")
            .cue(1, r#"Send(event: "x", to: "me", from: "near")"#)
            .cue(2, r#"Send(event: "x", to: "me", from: "far")"#);
        assert_eq!(run.run(6).history("me.o"), "none near near near far none");
    }
}

#[test]
fn a_window_shorter_than_a_tick_still_hears_what_has_just_arrived() {
    let node = r#"Behavior(on_activate: [Send(event: "x", to: "self")], on_update: [Set("self.o", "event('x', 0)")])"#;
    assert_eq!(scene(node).run(3).history("me.o"), "none me none");
}

#[test]
fn an_event_can_be_named_by_a_variable() {
    let run =
        scene(r#"Do([Set("self.o", "event(self.t)")])"#).cue(0, r#"Send(event: "x", to: "me")"#);
    assert_eq!(run.run(1).value("me.o"), "me");
}

#[test]
fn a_broadcast_reaches_every_other_agent_no_farther_than_the_radius() {
    let run = scene(r#"Do([Broadcast(event: "x", radius: 5), Set("self.o", "event('x')")])"#)
        .agent("edge", 5.0, LISTEN)
        .agent("past", -5.01, LISTEN)
        .run(2);
    assert_eq!(["me.o", "edge.o", "past.o"].map(|heard| run.value(heard)), ["none", "me", "none"]);
}

#[test]
fn a_broadcast_reaches_those_in_range_when_it_is_performed() {
    let run = scene(r#"Behavior(on_activate: [Broadcast(event: "x", radius: 5)])"#)
        .agent("leaves", 2.0, LISTEN)
        .agent("comes", 20.0, LISTEN)
        .cue(1, r#"Move("leaves", (20.0, 0.0)), Move("comes", (2.0, 0.0))"#)
        .run(2);
    assert_eq!([run.value("leaves.o"), run.value("comes.o")], ["me", "none"]);
}

#[test]
fn a_broadcast_finds_an_agent_that_the_timeline_has_just_moved() {
    let run =
        scene(r#"Behavior(when: ["time > 0"], on_activate: [Broadcast(event: "x", radius: 5)])"#)
            .agent("comes", 200.0, LISTEN)
            .cue(1, r#"Move("comes", (2.0, 0.0))"#);
    assert_eq!(run.run(3).history("comes.o"), "none none me");
}

#[test]
fn a_broadcast_of_any_radius_reaches_any_place() {
    for (radius, x, heard) in [
        ("0", 0.0, "me"),
        ("-1", 0.0, "none"),
        ("1 / 0", 0.0, "none"),
        ("1e300", 1e15, "me"),
        ("3e10", -3e10, "me"),
    ] {
        let run = scene(&format!(r#"Do([Broadcast(event: "x", radius: "{radius}")])"#))
            .agent("you", x, LISTEN);
        assert_eq!(run.run(2).value("you.o"), heard, "{radius}");
    }
}

#[test]
fn an_agent_without_health_left_still_thinks_hears_and_is_heard() {
    let run = scene(r#"Do([Broadcast(event: "x", radius: 5), Set("self.o", "event('x')")])"#)
        .file("dead.actor", r#"Actor(vars: {"health": 0}, run: Behavior(when: ["event('x')"], run: Do([Broadcast(event: "x", radius: 5)])))"#)
        .spawn(r#"Spawn(id: "dead", actor: "dead", at: (1.0, 1.0))"#);
    assert_eq!(run.run(3).history("me.o"), "none none dead");
}

#[test]
fn a_flood_of_events_stops_at_the_limit_but_a_steady_stream_never_reaches_it() {
    let sends = |count| {
        format!(
            "Behavior(while: [\"not event('x', self.n + 999) or true\"], on_update: [{}])",
            r#"Send(event: "x", to: "self"),"#.repeat(count)
        )
    };
    assert!(
        scene(&sends(5000)).run(1).end().warnings()[0].message.contains("limit of 4,096 events")
    );
    assert_eq!(scene(&sends(100)).run(100).end().warnings(), []);
}
