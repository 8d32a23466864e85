//! What an edit does to bodies, walls and expectations.

use crate::fixture::{Run, Scene, scene};

/// Runs `before` for three ticks, then `after` for so many.
fn edited(before: &Scene, after: &Scene, ticks: usize) -> Run {
    let mut simulation = before.run(3).end().clone();
    simulation.reload(&after.check()).unwrap();
    Run::of(simulation, ticks)
}

#[test]
fn a_place_stays_held_and_a_walker_walks_on() {
    let bench = |offers: &str| {
        format!(
            r#"Actor(offers: [{offers} Offer(need: "rest", rules: ["distance(self, provider) > 5"], alias: "go")])"#
        )
    };
    let before = scene(r#"Satisfy(need: "rest")"#)
        .file("prop.actor", &bench(""))
        .file("go.behavior", r#"Behavior(params: {"provider": Object}, run: Code(name: "path_follow", with: {"target": "provider"}))"#);
    let after = before.clone().file("prop.actor", &bench(r#"Offer(need: "other", alias: "go"),"#));
    let run = edited(&before, &after, 5);
    assert_eq!(run.trace_of("me"), "");
    let (end, unedited) = (run.end(), before.run(8));
    let (me, far) = (end.find("me").unwrap(), end.find("far").unwrap());
    assert_eq!(me.position(), unedited.end().find("me").unwrap().position());
    assert_eq!(end.world().offers(far.id())[1].holders, [me.id()]);
}

#[test]
fn a_gate_that_a_cue_has_opened_stays_open_when_another_wall_is_edited() {
    let with = |x| {
        scene("Idle")
            .settings(&format!(
                "walls: [Wall(from: (3, 0), to: (3, 2)), Wall(from: ({x}, 0), to: ({x}, 2))]"
            ))
            .cue(1, "RemoveWalls(from: (2, -1), to: (4, 3))")
    };
    let run = edited(&with(7), &with(8), 1);
    assert!(run.end().walls().iter().map(|wall| wall.from.0).eq([8.0]));
}

#[test]
fn a_deadline_that_an_edit_has_moved_into_the_past_is_not_met() {
    let by = |due| {
        scene("Idle").settings(&format!(r#"tick_rate: 10, expect: [By({due}, "time > 0.35")]"#))
    };
    assert_eq!(edited(&by(9), &by(1), 3).end().failures().len(), 1);
}

#[test]
fn an_edit_with_errors_leaves_the_last_good_version_running() {
    let mut simulation = scene(r#"Behavior(name: "a", run: Wait(0.4))"#).run(3).end().clone();
    assert!(simulation.reload(&scene(r#"Use(alias: "nothing")"#).check()).is_err());
    assert_eq!(Run::of(simulation, 2).trace_of("me"), "[4] a:ok +a");
}
