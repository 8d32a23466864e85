//! A node that starts goes by the tests that made it Ready, unless something has changed since.

use std::sync::atomic::{AtomicUsize, Ordering};

use greenroom_engine::project::QuerySpec;
use greenroom_engine::{Ask, Host, Place, Project, Registry, Settings, Type, Value, World};

use crate::fixture::{Scene, scene};

#[derive(Default)]
struct Questions(AtomicUsize);

impl Host for Questions {
    type Command = ();

    fn distance(&self, _: Place, _: Place) -> Option<f64> {
        None
    }
}

#[test]
fn a_deep_tree_that_starts_asks_at_its_bottom_once() {
    for level in [
        "Sequential([Check(\"true\"), ...])",
        "Selector([Check(\"false\"), ...])",
        "ReactiveSequential([...])",
        "Prioritized([Behavior(when: [\"false\"]), ...])",
        "Acts([...])",
        "Random([...])",
        "Shuffled(Sequential([...]))",
        "Repeat(run: Retry(run: Invert(...)))",
        "Resume(Sequential([...]))",
        "Parallel(branches: [Idle, Wait(1), ...])",
        "Behavior(when: [\"self\"], limit: 1, locals: {\"_@\": 1}, run: ...)",
        "Behavior(on_activate: [Play(Sound, \"s\"), Send(event: \"e\", to: \"self\")], run: ...)",
        "States(states: [Behavior(name: \"s\", run: ...)])",
        "ForEach(item: \"_@\", in: \"[1, 2]\", run: ...)",
        "Utility(choices: [Choice(item: \"_@\", in: \"[1]\", run: ...)])",
    ] {
        let bottom = r#"Behavior(name: "bottom", when: ["asked()"])"#.to_owned();
        let tree = (0..8)
            .fold(bottom, |below, n| level.replace('@', &n.to_string()).replace("...", &below));
        let project = Project::from_iter([
            ("greenroom.ron", "Project(format: 1)"),
            ("a.actor", &format!("Actor(run: {tree})")),
        ]);
        let mut registry = Registry::new();
        registry.query(QuerySpec::new("asked", "", [], Type::Bool), |ask: &Ask<'_, Questions>| {
            ask.host().0.fetch_add(1, Ordering::Relaxed);
            Value::Bool(true)
        });
        let (mut world, questions) =
            (World::load(&project, &registry, Settings::new(1)).unwrap(), Questions::default());
        world.spawn(world.program().actor("a").unwrap());
        let last = world.tick(&questions).happenings().last().unwrap().node;
        assert_eq!(world.program().node(last).label(), "bottom", "{level}");
        assert_eq!(questions.0.into_inner(), 1, "{level}");
    }
}

/// The behavior `late` is Ready when the test comes down to it, and no longer when its turn comes.
fn assert_late_does_not_start(scene: Scene, tick: usize) {
    let trace = scene.trace(tick + 1);
    let last = trace.rsplit_once(&format!("[{tick}]")).expect(&trace).1;
    assert!(last.contains("+outer") && !last.contains("+late"), "{trace}");
}

#[test]
fn a_write_on_the_way_down_counts() {
    let late = r#"Behavior(name: "late", when: ["self.n + k + jobs(self) == 0 and not self.a"])"#;
    for change in [
        r#"on_activate: [Add("self.n", 1)]"#,
        r#"on_update: [Set("self.n", "1 if self.a else 2")]"#,
        r#"on_activate: [Add("k", 1)]"#,
        r#"on_activate: [Set("self.a", true)]"#,
        r#"on_activate: [AppendJob(alias: "rest")]"#,
    ] {
        let node = format!(r#"Behavior(name: "outer", locals: {{"k": 0}}, {change}, run: {late})"#);
        assert_late_does_not_start(scene(&node).file("rest.behavior", "Behavior()"), 0);
    }
}

#[test]
fn what_the_interrupted_sibling_does_as_it_ends_counts() {
    let with = |late: &str, sibling: &str| {
        let outer = format!(r#"Behavior(name: "outer", when: ["self.a"], run: {late})"#);
        scene(&format!("Prioritized([{outer}, {sibling}])")).set(3, "me.a", "true")
    };
    let late = r#"Behavior(name: "late", when: ["self.n == 0"])"#;
    assert_late_does_not_start(with(late, r#"Behavior(on_deactivate: [Add("self.n", 1)])"#), 3);

    let is_full = r#"Invert(Claim(name: "turn", run: Check("true")))"#;
    let late = format!(r#"Behavior(name: "late", run: Sequential([{is_full}, Idle]))"#);
    assert_late_does_not_start(with(&late, r#"Claim(name: "turn", run: Idle)"#), 3);
}

#[test]
fn a_message_that_is_taken_on_the_way_down_is_gone() {
    let node = r#"Behavior(name: "outer", takes: Take(event: "e"), run: Behavior(name: "late", takes: Take(event: "e")))"#;
    assert_late_does_not_start(scene(node).cue(0, r#"Send(event: "e", to: "me")"#), 0);
}

#[test]
fn a_job_that_an_earlier_branch_finishes_is_gone() {
    let node = r#"Behavior(name: "outer", run: Parallel(branches: [Jobs(accepts: ["rest"]), Behavior(name: "late", when: ["jobs(self) > 0"])]))"#;
    let scene = scene(node).file("rest.behavior", "Behavior(run: Wait(0))");
    assert_late_does_not_start(scene.cue(0, r#"AppendJob(alias: "rest", to: "me")"#), 0);
}

#[test]
fn a_node_that_starts_anew_heeds_the_cooldowns_that_its_ending_began() {
    let outer =
        r#"Behavior(name: "outer", run: Sequential([Behavior(name: "late", cooldown: 9)]))"#;
    for node in [
        format!(
            r#"States(states: [{outer}], transitions: [Transition(from: "outer", to: "outer", when: ["self.a"])])"#
        ),
        format!(
            r#"Utility(every: 0, choices: [Choice(item: "i", in: "[1, 2]", weight: "i * i if self.a else 3 - i", run: {outer})])"#
        ),
    ] {
        assert_late_does_not_start(scene(&node).set(3, "me.a", "true"), 3);
    }
}
