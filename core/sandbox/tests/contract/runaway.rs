//! A `create` that runs away is named early, and ordinary ones are left alone.

use greenroom_engine::Address;
use greenroom_sandbox::{RunWarning, Simulation};

use crate::fixture::{Scene, assert_mentions, scene};

fn create(actor: &str) -> String {
    format!(r#"Code(name: "create", with: {{"actor": "'{actor}'"}})"#)
}

fn crowd(count: u32, node: &str) -> Scene {
    scene("Idle")
        .actor("one", &format!("run: {node}"))
        .spawn(&format!(r#"Spawn(id: "c", actor: "one", at: (0, 0), count: {count})"#))
}

fn until_warned(scene: &Scene, ticks: u64) -> Simulation {
    let mut simulation = scene.start();
    while simulation.warnings().is_empty() && simulation.tick() < ticks {
        simulation.step();
    }
    simulation
}

/// The one warning, which must come before there are so many objects and not be followed by more.
#[track_caller]
fn warning(scene: &Scene, most_objects: usize) -> RunWarning {
    let mut simulation = until_warned(scene, 400);
    assert!(simulation.bodies().count() < most_objects);
    (0..2).for_each(|_| simulation.step());
    let [warning] = simulation.warnings() else { panic!("{:?}", simulation.warnings()) };
    assert!(warning.should_pause());
    warning.clone()
}

#[test]
fn an_actor_that_creates_itself_is_named_at_the_node() {
    let warning = warning(&crowd(1, &create("one")), 5_000);
    assert_eq!((warning.tick, &*warning.path), (11, "one.actor"));
    assert_eq!(warning.address, Address::TOP.field("run"));
    assert_mentions(&warning.message, &["each `one` that it makes", "`when`"]);
}

#[test]
fn slower_and_roundabout_breeding_is_named_too() {
    let slowly = format!("Sequential([Wait(1), {}])", create("one"));
    assert_eq!(warning(&crowd(1, &slowly), 9_000).path, "one.actor");
    let by_turns = crowd(1, &create("two")).actor("two", &format!("run: {}", create("one")));
    assert_mentions(&warning(&by_turns, 9_000).message, &["leads to more"]);
}

#[test]
fn a_crowd_that_creates_in_every_tick_is_blamed_and_not_a_spawner_beside_it() {
    let warning = warning(&crowd(500, &create("prop")).agent("well", 3.0, &create("prop")), 12_000);
    assert_eq!(warning.path, "one.actor");
    assert_mentions(&warning.message, &["one `prop` after another", "`cooldown`"]);
}

#[test]
fn spawners_builders_and_steady_turnover_get_no_warning() {
    let vanish = r#"Code(name: "remove", with: {"target": "self"})"#;
    let builds = format!("Sequential([Repeat(times: 3, run: {}), Idle])", create("prop"));
    let has_an_heir = format!("Sequential([{}, {vanish}])", create("one"));
    let sparks = crowd(300, &create("spark")).actor("spark", &format!("run: {vanish}"));
    for (scene, ticks) in [
        (crowd(1, &create("prop")), 3000),
        (crowd(5000, &builds), 5),
        (crowd(4100, &has_an_heir), 4),
        (sparks, 50),
    ] {
        assert_eq!(until_warned(&scene, ticks).warnings(), []);
    }
}

#[test]
fn other_warnings_do_not_ask_for_a_pause() {
    let simulation = until_warned(&scene(r#"Do([Set("self.o.n", 1)])"#), 1);
    assert!(!simulation.warnings()[0].should_pause());
}
