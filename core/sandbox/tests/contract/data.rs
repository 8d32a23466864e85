//! Outputs, and the queries that go with lists.

use crate::fixture::scene;

#[test]
fn create_hands_back_its_object_a_think_later() {
    let node = r#"Behavior(name: "x", limit: 1, run: Code(name: "create", with: {"actor": "'prop'"}, into: {"object": "self.o"}))"#;
    let run = scene(node).run(3);
    assert_eq!([run.trace_of("me"), run.value("me.o")], ["[0] +x [1] x:ok", "prop#1"]);
}

#[test]
fn a_stand_in_writes_its_outputs_as_locals() {
    let catalog = r#"Catalog(behaviors: [Code(name: "roll", outputs: [Input(name: "eyes", type: Number)], stand_in: Do([Set("eyes", 4)]))])"#;
    let scene =
        scene(r#"Code(name: "roll", into: {"eyes": "self.n"})"#).file("game.catalog", catalog);
    assert_eq!(scene.run(1).value("me.n"), "4");
}

#[test]
fn points_are_those_that_a_path_was_drawn_through() {
    let level = r#"paths: [Path(id: "road", points: [(1, 2), (5, 2), (5, 9)])], walls: [Wall(from: (4, -1), to: (5, 1))]"#;
    let condition = "points(road) == [point(1, 2), point(5, 2), point(5, 9)] and clear_between(me, near) and not clear_between(near, far)";
    assert_eq!(
        scene("Idle").settings(level).set(0, "me.a", condition).run(1).value("me.a"),
        "true"
    );
}
