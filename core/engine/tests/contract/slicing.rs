//! Agents that think less often, and variables that drift.

use crate::fixture::{Scene, scene};

fn slow(node: &str) -> Scene {
    scene("Idle").actor("me", &format!("think_every: 4, run: {node}"))
}

#[test]
fn agents_take_turns_evenly() {
    let crowd = slow(r#"Behavior(on_update: [Add("world.n", 1)])"#)
        .spawn(r#"Spawn(id: "crowd", actor: "me", at: (0, 0), count: 11)"#);
    assert_eq!(crowd.run(6).history("world.n"), "3 6 9 12 15 18");
}

#[test]
fn no_event_is_lost_between_thinks_or_heard_twice() {
    let scene = slow(r#"Behavior(name: "hear", when: ["event('x')"], run: Wait(0))"#)
        .cue(1, r#"Send(event: "x", to: "me")"#);
    assert_eq!(scene.trace(13), "[4] +hear hear:ok");
}

#[test]
fn dt_covers_the_whole_gap() {
    assert_eq!(slow(r#"Behavior(on_update: [Add("self.n", "dt")])"#).run(9).value("me.n"), "0.8");
}

#[test]
fn a_spawn_can_set_its_own_rate() {
    let scene = scene(r#"Behavior(on_update: [Add("self.n", 1)])"#)
        .spawn(r#"Spawn(id: "slow", actor: "me", at: (0, 0), think_every: 3)"#);
    assert_eq!(scene.run(7).history("slow.n"), "1 1 1 2 2 2 3");
}

#[test]
fn a_variable_drifts_in_every_tick_and_stays_within_its_bounds() {
    let scene = scene("Idle").actor(
        "me",
        r#"drift: {"n": Drift(rate: 10, min: 0, max: 2.5)}, think_every: 4, run: Idle"#,
    );
    assert_eq!(scene.set(5, "me.n", "-9").run(7).history("me.n"), "0 1 2 2.5 2.5 0 1");
}
