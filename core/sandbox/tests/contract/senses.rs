//! The sandbox's sight, factions and weapons.

use crate::fixture::{Scene, assert_hold, scene};

/// `me`, of the town, faces a raider with 30 health at `at`.
fn duel(node: &str, at: (f64, f64), level: &str) -> Scene {
    scene("Idle")
        .settings(&format!("tick_rate: 10, {level}"))
        .file("me.actor", &format!(r#"Actor(vars: {{"faction": "'town'", "health": 9, "o": "none"}}, run: {node})"#))
        .file("raider.actor", r#"Actor(vars: {"faction": "'raiders'", "health": 30}, run: Behavior(name: "ouch", when: ["event('hit')"], run: Wait(0)))"#)
        .spawn(&format!(r#"Spawn(id: "raider", actor: "raider", at: {at:?})"#))
}

const LOOK: &str = r#"Do([Set("self.o", "nearest_enemy()")])"#;
const WALL: &str = "walls: [Wall(from: (3, -2), to: (3, 2))]";

#[test]
fn an_enemy_is_noticed_in_the_cone_or_at_the_elbow_unless_a_wall_or_death_hides_it() {
    let noticed = |scene: Scene| scene.run(1).value("me.o") == "raider";
    assert!(noticed(duel(LOOK, (6.0, 6.0), "")));
    assert!(noticed(duel(LOOK, (-1.5, 0.0), "")));
    assert!(!noticed(duel(LOOK, (-6.0, 0.0), "")));
    assert!(!noticed(duel(LOOK, (16.0, 0.0), "")));
    assert!(!noticed(duel(LOOK, (6.0, 0.0), WALL)));
    assert!(!noticed(duel(LOOK, (6.0, 0.0), "").set(0, "raider.health", "0")));
    assert!(!noticed(duel(LOOK, (6.0, 0.0), "").set(0, "raider.faction", "'town'")));
}

#[test]
fn walls_block_lines_but_not_ways() {
    let base = scene("Idle").settings(WALL);
    assert_hold(
        &base,
        &[
            "sees(near)",
            "not sees(far)",
            "not clear_line(far)",
            "can_reach(far)",
            "not seen_by(near)",
            "position(far) == point(10, 0)",
        ],
    );
}

#[test]
fn a_burst_has_its_size_and_delay_and_its_shots_take_time_to_arrive() {
    let fire = r#"Behavior(name: "fire", cooldown: 99, run: Code(name: "fire_weapon", with: {"target": "point(6, 0)", "burst": 3, "delay": 0.2, "damage": 4}))"#;
    let run = duel(fire, (6.0, 0.0), "").run(9);
    assert_eq!(run.trace_of("me"), "[0] +fire [6] fire:ok");
    assert_eq!(run.history("raider.health"), "30 30 26 26 22 22 18 18 18");
    assert_eq!(run.each().next().unwrap().projectiles().len(), 1);
    assert!(run.trace_of("raider").starts_with("[3] +ouch"));
    assert_eq!(duel(fire, (6.0, 0.0), WALL).trace(3), "");
    assert_eq!(
        duel(fire, (6.0, 0.0), "").set(0, "raider.faction", "'town'").run(9).value("raider.health"),
        "30"
    );
}

#[test]
fn a_swing_lands_after_its_windup_unless_the_target_has_left_or_the_agent_has_died() {
    let swing = r#"Behavior(name: "swing", cooldown: 99, run: Code(name: "melee", with: {"target": "nearest_enemy()", "windup": 0.2}))"#;
    let scene = duel(swing, (1.5, 0.0), "");
    assert_eq!(scene.run(3).history("raider.health"), "30 30 15");
    assert_eq!(
        scene.clone().cue(1, r#"Move("raider", (5, 0))"#).trace(4),
        "[0] +swing [2] swing:fail"
    );
    assert_eq!(scene.set(1, "me.health", "0").trace(4), "[0] +swing [1] swing:fail");
}
