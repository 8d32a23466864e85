//! Inventories, transfers, equipping, and objects that agents create.

use crate::fixture::{Run, Scene, scene};

/// `me` has 5 coins and each prop one apple.
fn trader(node: &str) -> Scene {
    scene("Idle").actor("me", &format!(r#"items: {{"coin": 5}}, run: {node}"#)).file(
        "prop.actor",
        r#"Actor(tags: ["thing"], vars: {"owner": "none"}, items: {"apple": 1})"#,
    )
}

fn deal(legs: &str) -> Scene {
    trader(&format!(r#"Behavior(name: "deal", cooldown: 99, run: Transfer([{legs}]))"#))
}

fn items(run: &Run, who: &str) -> String {
    let world = run.end().world();
    let items = world.items(run.end().find(who).unwrap().id());
    items
        .map(|(item, count)| format!("{count} {}", world.text(item).unwrap()))
        .collect::<Vec<_>>()
        .join(", ")
}

#[test]
fn a_transfer_is_blocked_unless_every_leg_can_be_met_in_order() {
    for legs in [
        r#"Spend(item: "'coin'", amount: 6)"#,
        r#"Spend(item: "'coin'", amount: 3), Spend(item: "'coin'", amount: 3)"#,
        r#"Make(item: "'coin'", amount: -1)"#,
        r#"Give(item: "'coin'", to: "self.o")"#,
    ] {
        let run = deal(legs).run(3);
        assert_eq!(
            (run.trace_of("me"), items(&run, "me")),
            (String::new(), "5 coin".into()),
            "{legs}"
        );
    }
}

#[test]
fn items_are_made_and_spent_in_whole_numbers_and_the_result_comes_a_think_later() {
    let run = deal(r#"Make(item: "'coin'", amount: 2.9), Spend(item: "'coin'", amount: 6), Make(item: "'pie'")"#).run(2);
    assert_eq!(
        (run.trace_of("me"), items(&run, "me")),
        ("[0] +deal [1] deal:ok".into(), "1 coin, 1 pie".into())
    );
}

#[test]
fn a_crowd_that_robs_one_another_keeps_the_total() {
    let rob = r#"Transfer([Give(item: "'coin'", amount: "random(0, 4)", from: "find('thief', chance(0.3))")])"#;
    let run = scene("Idle")
        .actor(
            "me",
            &format!(
                r#"tags: ["thief"], items: {{"coin": 5}}, run: Behavior(name: "rob", run: {rob})"#
            ),
        )
        .spawn(r#"Spawn(id: "thief", actor: "me", at: (0, 0), count: 19, spread: 5)"#)
        .settings(r#"tick_rate: 10, expect: [Always("total('coin') == 100")]"#)
        .run(80);
    assert_eq!(run.end().failures(), []);
    let endings = |event| run.lines().iter().filter(|line| line.event == event).count();
    assert!(endings("succeed") > 100 && endings("fail") > 10, "too few clashes to prove anything");
}

#[test]
fn a_transfer_under_way_is_protected() {
    let node = r#"Prioritized([Behavior(name: "alarm", when: ["time > 0"]), Behavior(name: "deal", run: Transfer([Spend(item: "'coin'")]))])"#;
    assert_eq!(trader(node).trace(3), "[0] +deal [1] deal:ok +alarm");
}

#[test]
fn an_item_is_held_once_equipped_and_only_while_it_is_had() {
    let node = r#"Behavior(on_update: [Set("self.a", "holding('coin')")], run: Sequential([
        Code(name: "equip", with: {"item": "'coin'", "seconds": 0.1}), Idle]))"#;
    assert_eq!(
        trader(node).cue(4, r#"Stock("me", "coin", 0)"#).run(5).history("me.a"),
        "false false true true false"
    );
    assert_eq!(
        trader(r#"Behavior(name: "x", run: Code(name: "equip", with: {"item": "'axe'"}))"#)
            .trace(3),
        ""
    );
}

#[test]
fn a_created_object_belongs_to_its_creator_until_it_is_removed() {
    let node = r#"Sequential([
        Code(name: "create", with: {"actor": "'prop'", "at": "point(0, 3)"}),
        Wait(0.1),
        Do([Set("self.o", "event('created')"), Set("self.a", "owns(self.o) and not owns(nearest('thing'))")]),
        Code(name: "remove", with: {"target": "self.o"}),
        Idle,
    ])"#;
    let run = trader(node).run(3);
    assert_eq!(
        (run.history("me.o"), run.value("me.a")),
        ("none prop#1 none".into(), "true".into())
    );
}

#[test]
fn a_scenario_reaches_a_created_object_by_its_name() {
    let run = scene(r#"Sequential([Code(name: "create", with: {"actor": "'prop'"}), Idle])"#)
        .set(2, "named('prop#1').n", "7")
        .run(3);
    assert_eq!(run.value("prop#1.n"), "7");
}
