//! Large and deep projects run or are refused, and never overflow a small stack.

use greenroom_engine::limits::{EXPRESSION_DEPTH, NODES, TREE_DEPTH};

use crate::fixture::{Scene, assert_mentions, scene};

fn on_a_small_stack(test: impl FnOnce() + Send + 'static) {
    std::thread::Builder::new().stack_size(1 << 20).spawn(test).unwrap().join().unwrap();
}

fn nested(open: &str, inner: &str, close: &str, levels: usize) -> String {
    format!("{}{inner}{}", open.repeat(levels), close.repeat(levels))
}

/// Files `f0` to `f{levels}` of one kind, each made from the name of the next.
fn chain(
    scene: Scene,
    ending: &str,
    levels: usize,
    link: impl Fn(&str) -> String,
    last: &str,
) -> Scene {
    let add = |scene: Scene, level| {
        scene.file(&format!("f{level}.{ending}"), &link(&format!("f{}", level + 1)))
    };
    (0..levels).fold(scene, add).file(&format!("f{levels}.{ending}"), last)
}

#[test]
fn the_deepest_tree_runs_and_is_interrupted() {
    on_a_small_stack(|| {
        for (open, close, nodes) in [
            ("Behavior(run: ", ")", 1),
            ("Behavior(non_blocking: [", "])", 1),
            ("Sequential([", "])", 1),
            ("Prioritized([", "])", 1),
            ("Acts([", "])", 1),
            ("Random([", "])", 1),
            ("Repeat(run: ", ")", 1),
            (r#"States(states: [Behavior(name: "s", run: "#, ")])", 2),
        ] {
            let tree = nested(open, r#"Behavior(name: "x")"#, close, (TREE_DEPTH - 2) / nodes);
            let trace = scene(&tree).cue(2, r#"Remove("me")"#).trace(3);
            assert_mentions(&trace, &["+x [2] x:cut"]);
        }
    });
}

#[test]
fn the_deepest_expression_runs_at_the_bottom_of_the_deepest_tree() {
    on_a_small_stack(|| {
        let levels = EXPRESSION_DEPTH - 4;
        for sum in [
            nested("abs(", "1", ")", levels),
            nested("(", "1", ")", levels),
            nested("", "1", " * 1", levels),
            nested("--", "1", "", levels / 2),
        ] {
            let leaf = format!(r#"Do([Set("self.n", "{sum}")])"#);
            assert_eq!(
                scene(&nested("Behavior(run: ", &leaf, ")", TREE_DEPTH - 2)).run(1).value("me.n"),
                "1"
            );
        }
    });
}

#[test]
fn long_chains_of_files_run() {
    on_a_small_stack(|| {
        let uses = |next: &str| format!(r#"Behavior(run: Use(alias: "{next}"))"#);
        let calls = |next: &str| format!(r#"Precondition(rules: ["{next}"])"#);
        let scene =
            chain(scene(r#"Use(alias: "f0")"#), "behavior", 900, uses, r#"Behavior(when: ["f0"])"#);
        assert!(
            chain(scene, "precondition", 400, calls, "Precondition()").trace(1).ends_with("+f900")
        );
    });
}

#[test]
fn what_is_too_deep_gets_one_error() {
    on_a_small_stack(|| {
        let check = |condition: String| scene(&format!(r#"Check("{condition}")"#));
        let uses = |next: &str| format!(r#"Behavior(run: Use(alias: "{next}"))"#);
        let calls = |next: &str| format!(r#"Precondition(rules: ["{next}"])"#);
        for scene in [
            scene(&nested("Behavior(run: ", "Idle", ")", 2 * TREE_DEPTH)),
            scene(&nested("Sequential([", "Idle", "])", 100_000)),
            check(nested("(", "true", ")", 100_000)),
            check(nested("not ", "true", "", 100_000)),
            check(nested("", "true", " or true", 100_000)),
            check(nested("", "self", ".o", 100_000)),
            chain(scene(r#"Use(alias: "f0")"#), "behavior", 3000, uses, "Behavior()"),
            chain(check("f0".into()), "precondition", 1500, calls, "Precondition()"),
        ] {
            assert_mentions(&scene.error(), &["error"]);
        }
    });
}

#[test]
fn a_tree_may_have_a_hundred_thousand_nodes_and_no_more() {
    let wide = |nodes: usize| scene(&format!("Sequential([{}])", "Idle,".repeat(nodes - 1)));
    assert_eq!(wide(NODES).errors(), []);
    assert_mentions(&wide(NODES + 1).error(), &["100,000"]);
}

#[test]
fn a_tree_or_an_expression_that_doubles_at_each_file_is_refused() {
    let uses = |next: &str| {
        format!(r#"Behavior(run: Sequential([Use(alias: "{next}"), Use(alias: "{next}")]))"#)
    };
    assert_mentions(
        &chain(scene(r#"Use(alias: "f0")"#), "behavior", 80, uses, "Behavior()").error(),
        &["100,000"],
    );
    let calls = |next: &str| format!(r#"Precondition(rules: ["{next} and {next}"])"#);
    assert_mentions(
        &chain(scene(r#"Check("f0")"#), "precondition", 24, calls, "Precondition()").error(),
        &["100,000"],
    );
}

#[test]
fn oversized_files_are_refused_by_the_name_of_their_limit() {
    let first_error = |node: String| scene(&node).errors()[0].message.clone();
    assert!(
        first_error(format!("Sequential([{}])", "Idle,".repeat(1_000_000)))
            .contains("limit of 1,000,000 values")
    );
    assert!(
        first_error(format!(r#"Wait("min({}1)")"#, "1,".repeat(300_000)))
            .contains("limit of 100,000 nodes")
    );
    let flood = scene(&format!("Sequential([{}])", r#"Check("nope"),"#.repeat(9000))).errors();
    assert!(flood[0].message.contains("limit of 5,000 problems"));
    assert_eq!(flood.len(), 5001);
}

#[test]
fn many_searches_without_a_radius_get_one_warning() {
    let warnings = |search: &str, count: usize| {
        let node = format!(r#"Behavior(name: "look", while: ["{search}", "chance(1)"])"#);
        let run = (scene("Idle").actor("owl", &format!(r#"tags: ["owl"], run: {node}"#)))
            .spawn(&format!(r#"Spawn(id: "owl", actor: "owl", count: {count}, spread: 900.0)"#))
            .run(2);
        let at = |it: &greenroom_engine::Warning| run.end().world().program().node(it.node).path();
        Vec::from_iter(run.end().warnings().iter().map(|it| format!("{}: {}", at(it), it.message)))
    };
    for search in
        ["not find('owl', it.a)", "how_many('owl', it.a) == 0", "len(every('owl', it.a)) == 0"]
    {
        let [only] = &warnings(search, 320)[..] else { panic!("{search}") };
        assert_mentions(only, &["look: searches without a radius", "`owl`", "100,000 objects"]);
    }
    assert_eq!(warnings("not find('owl', it.a)", 200), [""; 0]);
    assert_eq!(warnings("not find('owl', it.a, 5)", 320), [""; 0]);
}

#[test]
fn actors_that_inherit_too_much_together_are_refused() {
    let vars = Vec::from_iter((0..4000).map(|n| format!(r#""v{n}": 1"#))).join(", ");
    let base = scene("Idle").file("base.actor", &format!("Actor(vars: {{{vars}}})"));
    let heir = |scene: Scene, n| scene.file(&format!("h{n:03}.actor"), r#"Actor(extends: "base")"#);
    let error = (0..600).fold(base, heir).error();
    assert_mentions(&error, &["h500.actor", "limit of 2,000,000 inherited entries"]);
}
