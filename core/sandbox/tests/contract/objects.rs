//! `create`, `remove` and `equip`.

use crate::fixture::{Scene, scene};

/// `me` has 5 coins and each prop one apple.
fn trader(node: &str) -> Scene {
    scene("Idle").actor("me", &format!(r#"items: {{"coin": 5}}, run: {node}"#)).file(
        "prop.actor",
        r#"Actor(tags: ["thing"], vars: {"owner": "none"}, items: {"apple": 1})"#,
    )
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
