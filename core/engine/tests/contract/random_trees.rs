//! What holds for every tree, tried on seeded random ones.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};

use crate::host::{Simulation, TraceLine};
use greenroom_engine::{MomentKind, Verdict};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use crate::fixture::{Scene, VARIABLES, runner, scene};

pub(crate) const TICKS: u64 = 60;
const FIRST_REMOVAL: u64 = 40;
/// Stands for a name, so that no two behaviors get the same one.
pub(crate) const NAME: &str = "@";

const CONDITIONS: &[&str] = &[
    "chance(0.3)",
    "chance(0.7)",
    "self.a",
    "not self.a",
    "event('x')",
    "event('x', 0.3)",
    "elapsed > 0.15",
    "stimulus",
    "self.o.n < self.n",
    "world.n > 20",
    "called",
    "active(self.o, 'n1')",
    "lower",
    "playing(self.o, 's')",
    "claims(self.o, 'turn') < 1",
];
const ACTIONS: &[&str] = &[
    r#"Set("self.a", "not self.a")"#,
    r#"Add("self.n", "dt")"#,
    r#"Add("self.o.n", 1)"#,
    r#"Add("world.n", 1)"#,
    r#"Set("world.n", "self.n")"#,
    r#"Set("self.o", "event('x')")"#,
    r#"Send(event: "x", to: "self.o")"#,
    r#"Broadcast(event: "x", radius: 3)"#,
    r#"Play(Sound, "s")"#,
    r#"Stop(Sound, "s")"#,
    r#"Send(event: "x", to: "self.o or self", with: {"who": "[self, self.o]"})"#,
];
const LEAVES: &[&str] = &[
    "Idle",
    "Wait(0.1)",
    r#"Wait("random(0, 0.5)")"#,
    r#"Check("chance(0.6)")"#,
    r#"Code(name: "approach", with: {"target": "point(9, 9)"})"#,
    r#"Use(alias: "optional")"#,
    r#"Sequential([Do([InsertJob(alias: "optional", duration: 0.3), AppendJob(alias: "follow", with: {"who": "self"}, to: "self.o or self")]), Jobs(accepts: ["optional", "follow"])])"#,
    r#"Satisfy(need: "company", retry_after: 0.2)"#,
    r#"Transfer([Give(item: "'coin'", from: "self.o")])"#,
    r#"Use(alias: "follow", with: {"who": "stimulus or self.o"})"#,
];

fn behavior(run: BoxedStrategy<String>, beside: BoxedStrategy<String>) -> BoxedStrategy<String> {
    let field = |odds, name: &'static str, value: BoxedStrategy<String>| {
        prop::option::weighted(odds, value)
            .prop_map(move |value| value.map_or(String::new(), |value| format!("{name}: {value},")))
    };
    let one_of = |values: &'static [&str]| select(values).prop_map(str::to_owned).boxed();
    let conditions = || select(CONDITIONS).prop_map(|condition| format!("[{condition:?}]")).boxed();
    let actions =
        || vec(select(ACTIONS), 1..3).prop_map(|all| format!("[{}]", all.join(","))).boxed();
    let fields = vec![
        field(0.35, "when", conditions()),
        field(0.15, "while", conditions()),
        field(0.15, "until", conditions()),
        field(0.5, "timeout", one_of(&["0", "0.2", "0.4"])),
        field(0.2, "cooldown", one_of(&["0.1", "0.3"])),
        field(0.2, "can_interrupt", one_of(&["false", r#""elapsed > 0.1""#])),
        field(0.05, "limit", one_of(&["2"])),
        field(0.05, "takes", one_of(&[r#"Take(event: "x", within: 1)"#])),
        field(0.1, "locals", one_of(&[r#"{"_@": "[self.o, stimulus]"}"#])),
        field(
            0.1,
            "on_event",
            one_of(&[
                r#"[On(event: "x", when: ["len(message.who) != 1"], actions: [Add("self.n", 1)])]"#,
            ]),
        ),
        field(0.2, "critical", one_of(&["true"])),
        field(0.2, "weight", one_of(&["0", "3"])),
        field(
            0.05,
            "range",
            one_of(&[
                r#"Within(target: "self.o", start: 5, stop: 6)"#,
                r#"Beyond(target: "self.o", start: 2, stop: 1)"#,
            ]),
        ),
        field(0.2, "overrides", one_of(&[r#"{"optional": None}"#, r#"{"follow": "optional"}"#])),
        field(0.3, "on_activate", actions()),
        field(0.2, "on_update", actions()),
        field(0.3, "on_deactivate", actions()),
        field(0.25, "non_blocking", beside.prop_map(|node| format!("[{node}]")).boxed()),
    ];
    (fields, run).prop_map(|(fields, run)| format!("{} run: {run}", fields.concat())).boxed()
}

fn states(inner: BoxedStrategy<String>) -> impl Strategy<Value = String> {
    let from = select(&["", r#"from: "p","#, r#"from: "q","#][..]);
    let on = select(&["", "", "on: Success,", "on: Failure,", "held: 0.2,"][..]);
    let transition =
        (from, select(&["p", "q"][..]), on, select(CONDITIONS)).prop_map(|(from, to, on, when)| {
            format!("Transition({from} to: {to:?}, {on} when: [{when:?}])")
        });
    let state = || behavior(inner.clone(), inner.clone());
    (state(), state(), vec(transition, 1..5), any::<bool>()).prop_map(|(p, q, transitions, stay)| {
        // The wrapper keeps the paths of two machines' states apart.
        format!(
            r#"Behavior(name: "{NAME}", run: Resume(States(stay: {stay}, states: [Behavior(name: "p", {p}), Behavior(name: "q", {q})], transitions: [{}])))"#,
            transitions.join(",")
        )
    })
}

fn tree(depth: u32) -> BoxedStrategy<String> {
    let named = |fields: String| format!(r#"Behavior(name: "{NAME}", {fields})"#);
    let leaf = prop_oneof![4 => select(LEAVES).prop_map(str::to_owned), 1 => select(ACTIONS).prop_map(|action| format!("Do([{action}])"))];
    let leaf = behavior(leaf.boxed(), Just(named("run: Wait(0.2)".into())).boxed())
        .prop_map(named)
        .boxed();
    if depth == 0 {
        return leaf;
    }
    let inner = tree(depth - 1);
    let lists = select(
        &[
            "Prioritized",
            "Prioritized",
            "Acts",
            "Sequential",
            "Selector",
            "Random",
            "ReactiveSequential",
            "ReactiveSelector",
        ][..],
    );
    prop_oneof![
        1 => leaf,
        6 => (lists, vec(inner.clone(), 2..4)).prop_map(|(list, children)| format!("{list}([{}])", children.join(","))),
        2 => behavior(inner.clone(), inner.clone()).prop_map(named),
        1 => (select(&["", "times: 2,"][..]), inner.clone()).prop_map(|(times, run)| format!("Repeat({times} run: {run})")),
        2 => (select(&["Parallel(successes: 1, failures: 2, branches: [", "Parallel(branches: ["][..]), inner.clone(), inner.clone()).prop_map(|(open, a, b)| format!("{open}{a}, {b}])")),
        2 => (select(&["Resume(Sequential", "Shuffled(Sequential", "Shuffled(Selector"][..]), inner.clone(), inner.clone()).prop_map(|(open, a, b)| format!("{open}([{a}, {b}]))")),
        2 => (select(&["Invert(", "AlwaysSucceed(", "AlwaysFail(", "Retry(times: 2, run: "][..]), inner.clone()).prop_map(|(open, run)| format!("{open}{run})")),
        1 => inner.clone().prop_map(|run| format!(r#"Resume(ForEach(item: "_{NAME}", in: "[self.o, self, self.o]", run: {run}))"#)),
        2 => (select(&["", r#"of: "self.o","#, "places: 2,"][..]), inner.clone()).prop_map(|(fields, run)| format!(r#"Claim(name: "turn", {fields} run: {run})"#)),
        2 => (select(&["", "inertia: 0,", "every: 0.3,"][..]), inner.clone(), inner.clone()).prop_map(|(fields, a, b)| format!(
            r#"Utility({fields} choices: [Choice(item: "_{NAME}", in: "[self.o, self]", scores: [Score(of: "random(0, 1)")], run: {a}), Choice(weight: 0.5, run: {b})])"#)),
        2 => states(inner),
    ]
    .boxed()
}

/// A crowd that runs `tree`. All of it is removed, some early, so that every start has an ending.
pub(crate) fn crowd(tree: &str, count: u64, seed: u64) -> Scene {
    let tree: String = tree
        .split(NAME)
        .enumerate()
        .map(|(n, part)| if n == 0 { part.into() } else { format!("n{n}{part}") })
        .collect();
    let start = scene("Idle")
        .file("member.actor", &format!(r#"Actor(vars: {{{VARIABLES}, "tired": 0}}, drift: {{"tired": Drift(rate: 1, max: 4)}}, items: {{"coin": 2}}, offers: [Offer(need: "company", alias: "follow", with: {{"who": "provider"}})], run: {tree})"#))
        .file("optional.behavior", "Behavior(run: Wait(0.2))")
        .file("follow.behavior", r#"Behavior(params: {"who": Object}, timeout: 0.5, run: Code(name: "approach", with: {"target": "who"}))"#)
        .file("above.precondition", r#"Precondition(params: {"least": Number}, rules: ["self.n > least"])"#)
.file("lower.precondition", r#"Precondition(item: "who", in: "[self.o, self.o.o]", rules: ["self.n > 1", "who.n < self.n"], scores: [Score(of: "who.n", to: 9)])"#)
.file("calm.precondition", r#"Precondition(rules: ["not self.a", "above(-3)"])"#)
.file("called.precondition", r#"Precondition(stimulus: "event('x', 0.2)", rules: ["stimulus != self"])"#)
        .settings(&format!("tick_rate: 10, seed: {seed}"))
        .spawn(&format!(r#"Spawn(id: "c", actor: "member", count: {count}, spread: {:?})"#, (count as f64).sqrt() * 2.0));
    (1..=count).fold(start, |scene, n| {
        let (id, other) = (format!("c_{n}"), format!("c_{}", n % count + 1));
        scene
            .set(0, &format!("{id}.o"), &other)
            .cue(
                n * 7 % FIRST_REMOVAL,
                &format!(r#"Send(event: "x", to: "{id}", from: "{other}")"#),
            )
            .cue(
                if n % 3 == 0 { FIRST_REMOVAL + n % 10 } else { TICKS - 1 },
                &format!("Remove({id:?})"),
            )
    })
}

pub(crate) fn steps(simulation: &mut Simulation, ticks: u64) -> Vec<TraceLine> {
    let step = |_| {
        simulation.step();
        simulation.trace().collect::<Vec<_>>()
    };
    (0..ticks).flat_map(step).collect()
}

pub(crate) fn assert_same(a: &[TraceLine], b: &[TraceLine], what: &str) {
    assert_eq!(a.iter().zip(b).find(|(a, b)| a != b), None, "{what}");
    assert_eq!(a.len(), b.len(), "{what}");
}

/// Tries `property` on random trees, and checks that they gave it plenty of every kind of line.
fn for_trees(cases: u32, property: impl Fn(&str, u64) -> Vec<TraceLine>) {
    let counts = RefCell::new(BTreeMap::new());
    let result = runner(cases, 7).run(&(tree(3), 0..1000_u64), |(tree, seed)| {
        // Removals would pass for a lively tree's interruptions.
        for line in property(&tree, seed).iter().filter(|line| line.tick < FIRST_REMOVAL) {
            *counts.borrow_mut().entry(line.event).or_insert(0) += 1;
        }
        Ok(())
    });
    result.unwrap();
    let counts = counts.into_inner();
    for event in ["activate", "succeed", "fail", "interrupt"] {
        assert!(counts.get(event) > Some(&(10 * cases)), "too tame: {counts:?}");
    }
}

fn assert_paired(lines: &[TraceLine]) {
    let mut open: Vec<(&str, &str)> = Vec::new();
    for line in lines {
        let this = (line.agent.as_str(), line.path.as_str());
        let parent = |(agent, path): (&str, &str)| {
            path.rsplit_once('/').map(|(above, _)| (agent.to_owned(), above.to_owned()))
        };
        let is_this = |(agent, path): (String, String)| (agent.as_str(), path.as_str()) == this;
        assert_eq!(open.contains(&this), line.event != "activate", "{line:?}");
        match line.event {
            "activate" => {
                assert!(
                    parent(this).is_none_or(|(agent, path)| open.contains(&(&agent, &path))),
                    "orphan: {line:?}"
                );
                open.push(this);
            }
            "succeed" | "fail" | "interrupt" => {
                open.retain(|other| *other != this);
                assert!(
                    !open.iter().filter_map(|other| parent(*other)).any(is_this),
                    "before its child: {line:?}"
                );
            }
            _ => {}
        }
    }
    assert_eq!(open, []);
}

#[test]
fn every_start_has_one_ending_and_children_end_before_parents() {
    for_trees(200, |tree, seed| {
        let lines = steps(&mut crowd(tree, 6, seed).start(), TICKS);
        assert_paired(&lines);
        lines
    });
}

#[test]
fn a_replay_a_snapshot_and_a_watched_run_give_the_same_trace() {
    for_trees(60, |tree, seed| {
        let scene = crowd(tree, 6, seed);
        let lines = steps(&mut scene.start(), TICKS);

        let mut replay = scene.start();
        let first_half = steps(&mut replay, TICKS / 2);
        let mut snapshot = replay.clone();
        for (simulation, what) in [(&mut replay, "replay"), (&mut snapshot, "snapshot")] {
            assert_same(&lines, &[first_half.clone(), steps(simulation, TICKS / 2)].concat(), what);
        }

        let mut watched = scene.start();
        watched.watch(watched.find("c_1").map(|body| body.id()));
        assert_same(&lines, &steps(&mut watched, TICKS), "watched");
        lines
    });
}

#[test]
fn a_save_game_goes_on_with_the_same_trace() {
    for_trees(40, |tree, seed| {
        let scene = crowd(tree, 6, seed);
        let (lines, mut simulation) = (steps(&mut scene.start(), TICKS - 4), scene.start());
        let restored = (0..8).flat_map(|_| {
            simulation.save_and_restore();
            steps(&mut simulation, (TICKS - 4) / 8)
        });
        assert_same(&lines, &restored.collect::<Vec<_>>(), "restored");
        lines
    });
}

#[test]
fn one_thread_and_three_give_the_same_trace() {
    for_trees(8, |tree, seed| {
        let mut alone = crowd(tree, 240, seed).start();
        let mut threaded = alone.clone();
        assert!(threaded.set_threads(3));
        // The last tick removes everyone.
        let lines = steps(&mut alone, TICKS - 1);
        assert_same(&lines, &steps(&mut threaded, TICKS - 1), "threads");
        lines
    });
}

#[test]
fn every_start_has_one_ending_across_edits_too() {
    let previous = RefCell::new("Idle".to_owned());
    for_trees(100, |tree, seed| {
        let other = previous.replace(tree.to_owned());
        let edits = [
            tree.replace("Wait(0.1)", "Wait(0.3)").replace("ial([", "ial([Wait(0.1), "),
            other,
            tree.to_owned(),
        ];
        let mut simulation = crowd(tree, 6, seed).start();
        let mut lines = steps(&mut simulation, TICKS / 4);
        for edit in edits {
            simulation.reload(&crowd(&edit, 6, seed).check()).unwrap();
            lines.extend(steps(&mut simulation, TICKS / 4));
        }
        assert_paired(&lines);
        lines
    });
}

#[test]
fn reloading_the_same_files_changes_nothing() {
    for_trees(60, |tree, seed| {
        let scene = crowd(tree, 6, seed);
        let (lines, mut simulation) = (steps(&mut scene.start(), TICKS), scene.start());
        let reloaded = (0..6).flat_map(|_| {
            simulation.reload(&scene.check()).unwrap();
            steps(&mut simulation, TICKS / 6)
        });
        assert_same(&lines, &reloaded.collect::<Vec<_>>(), "reloaded");
        lines
    });
}

#[test]
fn the_explanation_agrees_with_what_the_engine_did() {
    for_trees(100, |tree, seed| {
        let (mut simulation, mut lines) = (crowd(tree, 6, seed).start(), Vec::new());
        let (agent, actor) = simulation.find("c_1").map(|body| (body.id(), body.actor())).unwrap();
        simulation.watch(Some(agent));
        let mut active = BTreeSet::new();
        for _ in 0..FIRST_REMOVAL {
            lines.extend(steps(&mut simulation, 1));
            let (world, mut verdicts) = (simulation.world(), BTreeMap::new());
            for moment in world.report().moments() {
                assert_ne!(moment.why.text, "", "{moment:?}");
                match moment.kind {
                    MomentKind::Tested(verdict) => drop(verdicts.insert(moment.node, verdict)),
                    MomentKind::Started => {
                        assert_eq!(verdicts.get(&moment.node), Some(&Verdict::Ready));
                        assert!(active.insert(moment.node));
                    }
                    MomentKind::Ended(_) => assert!(active.remove(&moment.node)),
                    _ => {}
                }
            }
            assert_eq!(active, world.active_nodes(agent).iter().copied().collect());
            for node in world.program().nodes(actor) {
                let text = world.why(node).text;
                let says_active = [
                    "it has just started",
                    "it has ended and started again",
                    "it has been active",
                    "it is active",
                ]
                .iter()
                .any(|start| text.starts_with(start));
                assert_eq!(says_active, active.contains(&node), "{text}");
                let is_ready = verdicts.get(&node) == Some(&Verdict::Ready);
                assert!(is_ready || !text.starts_with("ready"), "{text}");
                if let Some(sibling) = text.strip_prefix("a higher sibling is active: ") {
                    let is_it =
                        |other| world.program().node(other).label() == sibling && other < node;
                    assert!(active.iter().any(|other| is_it(*other)), "{text}");
                }
            }
        }
        lines
    });
}
