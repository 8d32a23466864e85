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
fn a_transfer_under_way_is_protected() {
    let node = r#"Prioritized([Behavior(name: "alarm", when: ["time > 0"]), Behavior(name: "deal", run: Transfer([Spend(item: "'coin'")]))])"#;
    assert_eq!(trader(node).trace(3), "[0] +deal [1] deal:ok +alarm");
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
        .run(80);
    assert!(run.each().all(|after| after.holds("total('coin') == 100")));
    let endings = |event| run.lines().iter().filter(|line| line.event == event).count();
    assert!(endings("succeed") > 100 && endings("fail") > 10, "too few clashes to prove anything");
}
