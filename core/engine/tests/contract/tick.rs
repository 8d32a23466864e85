//! The order of a tick, the clock, and random values.

use crate::fixture::scene;

#[test]
fn timeline_steps_apply_at_once_in_order_and_before_the_think() {
    let run = scene(r#"Do([Set("self.m", "self.n")])"#)
        .cue(1, r#"Set("me.n", 2), Set("me.n", "me.n * 10")"#)
        .cue(1, r#"Add("me.n", 1)"#)
        .run(2);
    assert_eq!(run.history("me.m"), "0 21");
}

#[test]
fn cues_apply_by_tick_however_they_are_listed() {
    assert_eq!(
        scene("Idle").set(2, "me.n", "2").set(1, "me.n", "1").run(3).history("me.n"),
        "0 1 2"
    );
}

#[test]
fn an_agent_sees_its_own_writes_at_once_even_through_another_name() {
    let run = scene(r#"Do([Set("self.o.n", 4), Add("self.n", 1), Set("self.m", "self.o.n")])"#);
    assert_eq!(run.set(0, "me.o", "me").run(1).value("me.m"), "5");
}

#[test]
fn writes_to_others_and_to_world_are_not_seen_until_they_land() {
    let run = scene(
        r#"Do([Add("self.o.n", 1), Add("world.n", 1), Set("self.m", "self.o.n + world.n")])"#,
    );
    assert_eq!(run.set(0, "me.o", "near").run(3).history("me.m"), "0 2 4");
}

#[test]
fn a_later_agent_does_not_see_what_an_earlier_one_wrote_to_itself() {
    let run = scene(r#"Do([Add("self.n", 1)])"#)
        .agent("you", 2.0, r#"Do([Set("self.m", "self.o.n")])"#)
        .set(0, "you.o", "me");
    assert_eq!(run.run(3).history("you.m"), "0 1 2");
}

#[test]
fn writes_land_in_spawn_order_then_in_the_order_made() {
    let run = scene(r#"Do([Set("world.n", 100)])"#).agent(
        "you",
        2.0,
        r#"Do([Set("world.n", 5), Add("world.n", "world.n + 1")])"#,
    );
    assert_eq!(run.run(2).history("world.n"), "6 12");
}

#[test]
fn a_write_from_another_lands_on_top_of_the_agents_own() {
    let run = scene(r#"Do([Add("self.o.n", 1)])"#).agent("you", 2.0, r#"Do([Set("self.n", 10)])"#);
    assert_eq!(run.set(0, "me.o", "you").run(1).value("you.n"), "11");
}

#[test]
fn a_timer_runs_out_at_its_deadline_give_or_take_a_microsecond() {
    for (seconds, tick) in [("0.1 + 0.2", 3), ("0.3000005", 3), ("0.30001", 4), ("0.25", 3)] {
        let trace =
            scene(&format!(r#"Behavior(name: "w", run: Wait("{seconds}"))"#)).trace(tick + 1);
        assert_eq!(trace, format!("[0] +w [{tick}] w:ok +w"));
    }
}

#[test]
fn a_second_is_thirty_ticks_however_long_the_run() {
    let mut simulation = scene(r#"Behavior(name: "w", run: Wait(1))"#).settings("seed: 0").start();
    for tick in 0..30 * 2000 {
        simulation.step();
        let succeeded = simulation.trace().any(|line| line.event == "succeed");
        assert_eq!(succeeded, tick > 0 && tick % 30 == 0, "tick {tick}");
    }
}

#[test]
fn time_is_the_seconds_since_tick_zero() {
    assert_eq!(scene(r#"Do([Set("self.n", "time")])"#).run(4).history("me.n"), "0 0.1 0.2 0.3");
}

const DRAW: &str = r#"Do([Set("self.n", "random(0, 1)"), Set("self.m", "random(0, 1)")])"#;

#[test]
fn random_values_vary_with_seed_agent_tick_and_place() {
    let both = scene(DRAW).spawn(r#"Spawn(id: "twin", actor: "me", at: (0.0, 0.0))"#);
    let first = both.run(1).value("me.n");
    assert_eq!(both.run(1).value("me.n"), first);
    assert_ne!(both.run(1).value("me.m"), first);
    assert_ne!(both.run(1).value("twin.n"), first);
    assert_ne!(both.run(2).value("me.n"), first);
    assert_ne!(both.settings("tick_rate: 10, seed: 1").run(1).value("me.n"), first);
}

#[test]
fn random_values_do_not_depend_on_what_others_draw_or_on_their_removal() {
    let draws = |first: &str, steps: &str| {
        scene(first).agent("you", 2.0, DRAW).cue(1, steps).run(4).history("you.n")
    };
    assert_eq!(draws("Idle", ""), draws(DRAW, r#"Remove("me")"#));
}

#[test]
fn each_call_of_random_is_its_own_also_through_files_used_twice() {
    let twice = scene(
        r#"Sequential([Use(alias: "roll"), Do([Set("self.m", "self.n")]), Use(alias: "roll")])"#,
    )
    .file("roll.behavior", r#"Behavior(run: Do([Set("self.n", "random(0, 1)")]))"#)
    .run(1);
    assert_ne!(twice.value("me.n"), twice.value("me.m"));
    for differs in ["coin != coin", "chance(0.5) != chance(0.5)"] {
        let run = scene(&format!(r#"Do([Set("self.a", "{differs}")])"#))
            .file("coin.precondition", r#"Precondition(rules: ["chance(0.5)"])"#);
        assert!(run.run(30).history("me.a").contains("true"), "{differs}");
    }
}

#[test]
fn active_reports_the_state_before_the_think_for_self_too() {
    let run = scene(r#"Behavior(name: "x", on_update: [Set("self.a", "active(self, 'x')")])"#)
        .agent("you", 2.0, r#"Do([Set("self.a", "active(self.o, 'x')")])"#)
        .set(0, "you.o", "me")
        .run(2);
    assert_eq!([run.history("me.a"), run.history("you.a")], ["false true"; 2]);
}

#[test]
fn a_first_value_and_a_scenario_draw_apart() {
    let run = scene("Idle")
        .file("greenroom.ron", r#"Project(format: 1, vars: {"n": "random(0, 1)"})"#)
        .file("die.actor", r#"Actor(vars: {"n": "random(0, 1)", "m": 0})"#);
    let spawned =
        run.clone().spawn(r#"Spawn(id: "die", actor: "die", vars: {"m": "random(0, 1)"})"#).run(1);
    assert_ne!(spawned.value("die.n"), spawned.value("die.m"));
    let cued = run.set(0, "me.n", "random(0, 1)").run(1);
    assert_ne!(cued.value("me.n"), cued.value("world.n"));
}

#[test]
fn an_argument_and_the_file_that_takes_it_draw_apart() {
    let scene = scene(r#"Use(alias: "x", with: {"k": "random(0, 1)"})"#)
        .file("x.behavior", r#"Behavior(params: {"k": Number}, when: ["random(0, 1) != k"])"#);
    assert_eq!(scene.trace(1), "[0] +x");
}
