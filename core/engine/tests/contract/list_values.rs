//! Lists as values, the functions on them, and `ForEach`.

use greenroom_engine::{Value, WriteFault};

use crate::fixture::{Scene, assert_hold, assert_mentions, scene};
use crate::lists::once;

fn with_lists(node: &str) -> Scene {
    scene("Idle").file("me.actor", &format!(r#"Actor(vars: {{"a": false, "n": 0, "xs": "[Number]", "ys": "[1, 2, 1]", "os": "[]"}}, run: {node})"#))
.file("prop.actor", r#"Actor(tags: ["thing"], vars: {"n": 0, "xs": "[5]"})"#)
}

#[test]
fn the_functions_give_what_the_manual_says() {
    assert_hold(
        &scene("Idle"),
        &[
            "[4, 5, 6][1.9] == 5 and [4][1] == none and [4][-0.5] == none",
            "len([near, none, far]) == 2 and len(none) == 0 and len([Point]) == 0",
            "contains([1, 2], 2) and not contains([near], far) and not contains([near], none)",
            "every('thing', true) == [near, far] and every('thing', true, 5) == [near] and every('thing', it != near) == [far]",
            "filter([1, 2, 3], it != 2) == [1, 3] and filter([1], false) == []",
            "best([1, 3, -3], abs(it)) == 3 and best([Number], it) == none",
            "filter([1, 2], len(filter([1, 2, 3], it > 1)) == it) == [2]",
            "len(ring(self, 2, 4)) == 4 and ring(near, 2, 4)[0] == point(3, 0) and ring(self, 1, 0) == []",
            "len(grid(self, 1, 1)) == 5 and len(grid(self, 0.3, 0.1)) == 29 and grid(self, 1, 0) == none and grid(self, -1, 1) == []",
            "towards(near, far, 2) == point(3, 0) and towards(near, far, -2) == point(-1, 0) and towards(near, near, 1) == point(1, 0)",
            "(1 if false or true else 2) == 1 and (1 if false else 2 if false else 3) == 3 and (near if far else point(0, 0)) == near",
            "clamp(5, 0, 3) == 3 and floor(-1.5) == -2 and sqrt(9) == 3 and sqrt(-1) == none and clamp(1 / 0, 0, 1) == none",
        ],
    );
}

#[test]
fn a_new_name_is_hidden_by_a_precondition() {
    let scene = scene("Idle")
        .file("len.precondition", "Precondition()")
        .file("if.precondition", "Precondition()")
        .file("message.precondition", r#"Precondition(stimulus: "self")"#);
    assert_hold(&scene, &["len and if", "message.n == 0"]);
}

#[test]
fn assigning_copies_and_pull_takes_the_first_equal_item() {
    let run = with_lists(r#"Behavior(limit: 1, run: Do([Set("self.xs", "self.ys"), Pull("self.xs", 1), Push("self.xs", 9), Push("self.xs", "1 / 0"),
        Push("nearest('thing').xs", 6), Push("nearest('thing').xs", 7), Pull("nearest('thing').xs", 5)]))"#).run(2);
    assert_eq!(
        ["me.xs", "me.ys", "near.xs"].map(|it| run.value(it)),
        ["[2, 1, 9]", "[1, 2, 1]", "[6, 7]"]
    );
    assert_eq!(run.end().warnings(), []);
}

#[test]
fn a_removed_object_drops_out() {
    let scene = with_lists("Idle").set(0, "me.os", "[near, far]").cue(1, r#"Remove("near")"#);
    let run = scene.run(2);
    assert!(run.end().holds("me.os == [far] and me.os[0] == far and len(me.os) == 1"));
}

#[test]
fn passing_the_limit_is_a_warning_and_held_lists_outlive_collections() {
    let mut run = with_lists(r#"Behavior(on_update: [Push("self.xs", "len(self.xs)")])"#).start();
    (0..1025).for_each(|_| run.step());
    assert!(run.holds(
        "len(me.xs) == 1024 and me.xs[1023] == 1023 and me.ys == [1, 2, 1] and far.xs == [5]"
    ));
    assert_eq!(
        Vec::from_iter(run.warnings().iter().map(|it| &*it.message)),
        ["`xs` was not written: the list would pass the limit of 1,024 items"]
    );
    let run = with_lists(r#"Do([Set("self.n", "len(grid(self, 1e300, 1))")])"#).run(1);
    assert_eq!(run.value("me.n"), "1024");
    assert_mentions(&run.end().warnings()[0].message, &["cut at the limit"]);
}

#[test]
fn a_game_makes_and_reads_lists() {
    let run = with_lists("Idle").start();
    let world = run.world();
    assert!(world.list_items(world.list([1.0, 2.0]).unwrap()).eq([1.0, 2.0].map(Value::Number)));
    assert_eq!(world.list([Value::Number(1.0), Value::Bool(true)]), Err(WriteFault::WrongType));
    assert_eq!(world.list((0..1025).map(f64::from)), Err(WriteFault::ListFull));
}

#[test]
fn for_each_is_a_sequential_of_its_items_with_draws_of_their_own() {
    let each = r#"ForEach(item: "x", in: "[1, 2, 3, 4]", run: Behavior(name: "e", until: ["x == 1"], when: ["x < 4"], run: Do([Set("self.n", "self.n * 10 + x")])))"#;
    let run = once(each).run(1);
    assert_eq!(
        [run.trace_of("me"), run.value("me.n")],
        ["[0] +top +e e:ok +e e:ok top:fail", "23"]
    );
    assert_eq!(once(r#"ForEach(item: "x", in: "[]")"#).trace(1), "");
    let draws = with_lists(
        r#"ForEach(item: "x", in: "[1, 1]", run: Do([Push("self.xs", "random(0, 1)")]))"#,
    );
    assert!(draws.run(1).end().holds("me.xs[0] != me.xs[1] and len(me.xs) == 2"));
}

#[test]
fn resume_finds_its_item_at_its_number_or_else_by_its_value() {
    for (edited, visited) in [
        ("[1, 2, 1, 3]", "[1, 2, 1, 1, 3]"),
        ("[7, 1, 8]", "[1, 2, 1, 1, 8]"),
        ("[7, 8]", "[1, 2, 1, 7, 8]"),
    ] {
        let scene = with_lists(
            r#"Prioritized([Behavior(when: ["self.a"], while: ["self.a"]),
            Resume(ForEach(item: "x", in: "self.ys", run: Behavior(on_activate: [Push("self.xs", "x")], run: Wait(0.1))))])"#,
        );
        let scene = scene.set(3, "me.a", "true").set(4, "me.ys", edited).set(4, "me.a", "false");
        assert_eq!(scene.run(6).value("me.xs"), visited);
    }
}

#[test]
fn faults_have_a_cause() {
    assert_mentions(&scene(r#"Check("len([1, self]) > 0")"#).error(), &["cannot hold an Object"]);
    assert_mentions(&scene(r#"Check("[1]")"#).error(), &["len(...) > 0"]);
    assert_mentions(&scene(r#"Do([Push("self.n", 1)])"#).error(), &["needs a list"]);
    assert_mentions(&scene(r#"Wait("1 if true")"#).error(), &["expected `else`"]);
    assert_mentions(&scene(r#"Wait("1 if true else self")"#).error(), &["must give one type"]);
    let cooling = scene(r#"ForEach(item: "x", in: "[1]", run: Behavior(cooldown: 1))"#).check();
    assert_mentions(&cooling.problems()[0].message, &["share one `cooldown`"]);
}
