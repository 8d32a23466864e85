//! Sleep and guards change nothing: runs with them are held to runs without.

#![cfg(feature = "tooling")]

use std::cell::RefCell;
use std::collections::BTreeSet;

use proptest::prelude::*;

use crate::fixture::{Scene, runner, scene};
use crate::host::DISTANCES;
use crate::random_trees::{NAME, TICKS, assert_same, crowd, steps};

const LEAVES: &[&str] = &[
    r#"Check("self.n > 1")"#,
    r#"Do([Add("self.n", 1)])"#,
    r#"Use(alias: "optional")"#,
    r#"Code(name: "approach", with: {"target": "point(9, 9)"})"#,
    r#"Jobs(accepts: ["optional"])"#,
    "Disabled(Wait(1))",
    r#"Satisfy(need: "company")"#,
    r#"Satisfy(need: "seat", retry_after: 0.5)"#,
    r#"Satisfy(need: "seat", within: "self.m + 3")"#,
    r#"Transfer([Spend(item: "'coin'")])"#,
    r#"Use(alias: "between", with: {"least": "self.m", "most": "world.n + 3"})"#,
    r#"Use(alias: "between", with: {"least": 1, "most": "self.m"})"#,
    r#"Use(alias: "between", with: {"least": -1, "most": 3})"#,
    r#"Use(alias: "for_items")"#,
];
/// In these two, `...` stands for the children.
const LISTS: &[&str] = &[
    "Prioritized([...])",
    "Prioritized([...])",
    "Sequential([...])",
    "Selector([...])",
    "Random([...])",
    "Acts([...])",
    "ReactiveSequential([...])",
    "ReactiveSelector([...])",
    "Parallel(successes: 2, branches: [...])",
    "Shuffled(Sequential([...]))",
    "Resume(Sequential([...]))",
];
const WRAPPERS: &[&str] = &[
    "Repeat(run: ...)",
    "Repeat(times: 2, run: ...)",
    "Retry(times: 2, run: ...)",
    "Invert(...)",
    r#"ForEach(item: "_@", in: "[1, 2]", run: ...)"#,
    r#"Behavior(takes: Take(event: "x", within: 1), run: ...)"#,
    r#"Behavior(on_event: [On(event: "x", actions: [Add("self.n", 1)])], run: ...)"#,
    "AlwaysSucceed(...)",
    "AlwaysFail(...)",
    "Behavior(limit: 2, run: ...)",
    r#"Behavior(timeout: "self.m", cooldown: 0.7, run: ...)"#,
    r#"Behavior(can_interrupt: "elapsed > 0.8", run: ...)"#,
    r#"Behavior(locals: {"_@": "self.n"}, run: Behavior(on_update: [Set("self.m", "self.m + 0.1")], run: ...))"#,
    r#"Parallel(branches: [Use(alias: "charge", with: {"rate": "self.m", "who": "self.o"}), ...])"#,
    r#"Claim(name: "turn", run: ...)"#,
    r#"Utility(choices: [Choice(scores: [Score(of: "self.n", to: 4)], run: ...), Choice(weight: 0.3, run: Behavior(name: "@", when: ["self.a"], run: Wait(0.3)))])"#,
    r#"Utility(every: 0.2, choices: [Choice(item: "_@", in: "[1, 2]", weight: "self.m", run: ...)])"#,
];
/// Settings by which a start or an ending changes what other tests give.
const EXTRAS: &[&str] = &[
    r#"on_activate: [Set("self.a", "not self.a"), Add("self.n", 2)],"#,
    r#"on_deactivate: [Set("self.a", "not self.a"), Set("self.n", 0)],"#,
    r#"on_activate: [DeleteJobs()],"#,
    "cooldown: 0.3,",
    "critical: true,",
];

/// Trees that often stay as they are for a while, which are those that agents sleep in.
pub(crate) fn plain_tree(depth: u32) -> BoxedStrategy<String> {
    let rule = || {
        let rules = [
            "self.n > 2",
            "self.n <= 4",
            "self.m >= 1",
            "self.m < 3",
            "self.a",
            "not self.a",
            "self.b and self.n < 5",
            "not (self.m > 1) or self.a",
            "event('x')",
            "self.o",
            "self.o.a",
            "self.n >= -1",
            "self.n < -2",
            "above(2)",
            "not above(4)",
            "above(self.m)",
            "calm",
            "called",
            "self.p",
            "lower",
            "self.n > self.m",
            "2 <= self.m",
            "self.n == 2",
            "self.n != self.m",
            "self.o.n == 0",
            "self.o.n == self.o.m",
            "elapsed == 0.5",
            "self.t == 'y'",
            "world.n > 1",
            "world.n < self.n",
            "self.o.n > 2",
            "elapsed > 0.5",
            "elapsed < self.m",
            "time >= 2.5",
            "time - self.n > 1.2",
            "self.m >= 2 - elapsed / 0.3",
            "-time * self.o.n + 4 > elapsed",
            "time - elapsed > 1.5",
            "(time - self.n) * 10 == 13",
            "active(self.o, 'optional')",
            "jobs(self.o) > 0",
            "count(self, 'coin') > 1",
            "total('coin') < 4",
            "claims(world, 'turn') > 0",
            "how_many('thing', it.n > 1) > 0",
            "len(every('thing', true)) < 2",
            "distance(self, self.o) < 5",
            "distance(position(self.o), point(9, 9)) < 8",
            "nearest('thing').n > 1",
            "find('thing', it.n > 1, 4)",
            "self.o.m < self.m",
            "not (self.n >= world.n)",
            "not (self.a or self.m > 2)",
            "self.tired > 2",
            "self.tired * 2 < self.n",
            "self.n / (self.m + 1) > 0.5",
            "3 - self.m >= self.n * 0.3",
            "-self.o.m * self.n + 1 < 0",
            "self.n * self.n - world.n == 1",
            "self.o.tired > 3",
            "playing(self, 'tick')",
            "not playing(self.o, 'tick')",
        ];
        prop::option::weighted(0.25, prop::sample::select(rules.to_vec()))
            .prop_map(|rule| format!("{:?}", rule.as_slice()))
    };
    let actions = vec![
        "",
        "",
        r#"Add("self.n", 1)"#,
        r#"Add("self.m", "4 * dt")"#,
        r#"Set("self.a", "chance(0.3)")"#,
        r#"Set("self.n", 0)"#,
        r#"Add("self.n", -1), Add("self.m", 0.5)"#,
        r#"Set("self.m", 1), Add("self.m", 1)"#,
        r#"Add("self.m", 1e308)"#,
        r#"Set("self.m", "-self.m / world.n + 2"), Add("self.n", "self.m * dt - 0.1")"#,
        r#"Add("self.m", "min(self.n, elapsed) * dt")"#,
        r#"Add("self.n", "dt"), Set("self.m", "self.n / 2")"#,
        r#"Set("self.m", "clamp(time - 2 * elapsed, 1, 3) + 1 / (1 / self.n) - floor(sqrt(abs(world.n)))")"#,
        r#"Add("self.m", "max(-1 / self.n, 0.1, dt * self.o.n)")"#,
        r#"Set("self.b", "elapsed > 0.2")"#,
        r#"DeleteJobs()"#,
        r#"Add("world.n", 0.1)"#,
        r#"Add("self.o.n", "dt"), Play(Sound, "tick")"#,
        r#"Stop(Sound, "tick")"#,
    ];
    let leaf = prop_oneof![3 => prop::sample::select(&["Idle", "Wait(0.3)"][..]), 1 => prop::sample::select(LEAVES)].prop_map(str::to_owned).boxed();
    let inner = if depth == 0 { leaf.clone() } else { plain_tree(depth - 1) };
    let list = (
        prop::sample::select(LISTS),
        prop::collection::vec(inner.clone(), 2..4),
        prop::option::weighted(0.3, prop::sample::select(LEAVES)),
    );
    let list = list.prop_map(|(list, children, first)| {
        list.replace(
            "...",
            &first
                .into_iter()
                .chain(children.iter().map(String::as_str))
                .collect::<Vec<_>>()
                .join(", "),
        )
    });
    let wrapper = (prop::sample::select(WRAPPERS), inner.clone())
        .prop_map(|(wrapper, run)| wrapper.replace("...", &run));
    let machine = (inner.clone(), inner.clone(), rule(), rule(), prop::sample::select(&[("", ""), ("stay: true,", ""), ("", "held: 0.2,")][..])).prop_map(|(p, q, there, back, (stay, held))| format!(
r#"States({stay} states: [Behavior(name: "p", run: {p}), Behavior(name: "q", run: {q})], transitions: [
                Transition(to: "q", {held} when: {there}), Transition(from: "q", to: "p", when: {back}),
                Transition(from: "p", to: "q", on: Failure)])"#));
    let run = prop_oneof![2 => leaf, 6 => list, 1 => wrapper, 1 => machine];
    let extra = prop_oneof![4 => Just(""), 1 => prop::sample::select(EXTRAS)];
    (rule(), rule(), rule(), prop::sample::select(actions), extra, prop::option::weighted(0.15, inner), run)
        .prop_map(|(when, while_, until, action, extra, beside, run)| {
            let beside = beside.unwrap_or_default();
            format!(r#"Behavior(name: "{NAME}", when: {when}, while: {while_}, until: {until}, on_update: [{action}], {extra} non_blocking: [{beside}], run: {run})"#)
        })
        .boxed()
}

/// Four agents, whose surroundings change in one way after another, with calm between.
pub(crate) fn changing(tree: &str) -> Scene {
    let charge = r#"Behavior(params: {"rate": Number, "who": Object}, locals: {"twice": "2 * rate"},
        run: Behavior(on_update: [Add("self.m", "(twice - rate) * dt / 8")]))"#;
    let between = r#"Behavior(params: {"least": Number, "most": Number}, run: Prioritized([
        Behavior(name: "high", while: ["self.n > most"]), Behavior(name: "within", while: ["above(least)"], on_update: [Add("self.n", "most * dt / 4")])]))"#;
    let for_items = r#"Behavior(locals: {"outer": 2}, run: ForEach(item: "first", in: "[1, 3]", run: Utility(choices: [
        Choice(item: "second", in: "[self.o, self]", weight: "1 + second.n", run: Behavior(run: Wait(0.7),
            on_update: [Add("second.n", "dt * first / outer")]))])))"#;
    let prop = r#"Actor(tags: ["thing"], vars: {"n": 0},
        offers: [Offer(need: "seat", rules: ["provider.n < 1 or self.a", "self.m < 3"], score: "provider.n", alias: "sit")])"#;
    let sit = r#"Behavior(params: {"provider": Object}, while: ["provider.n < self.n + 2"], on_update: [Add("self.m", "dt")], run: Wait(1.2))"#;
    let scene = (crowd(tree, 3, 0)
        .file("for_items.behavior", for_items)
        .file("prop.actor", prop)
        .file("sit.behavior", sit)
        .file("charge.behavior", charge)
        .file("between.behavior", between))
    .spawn(
        r#"Spawn(id: "slow", actor: "member", at: (3.0, 0.0), think_every: 3, vars: {"o": "c_2"})"#,
    )
    .cue(18, r#"Move("c_2", (7.0, 7.0))"#)
    .cue(34, r#"Move("far", (0.5, 0.5))"#)
    .cue(9, r#"AppendJob(alias: "optional", to: "c_1")"#)
    .cue(26, r#"AppendJob(alias: "optional", to: "c_2", duration: 1)"#)
    .cue(38, r#"Stock("c_1", "coin", 1)"#)
    .cue(46, r#"Remove("far")"#)
    .set(50, "c_1.o", "none");
    (1..14).fold(scene, |scene, n| {
        let changes = [
            ("c_1.n", "random(0, 6)"),
            ("c_1.a", "not c_1.a"),
            ("c_1.m", "random(0, 4)"),
            ("world.n", "random(0, 3)"),
            ("c_2.n", "floor(random(0, 6))"),
            ("near.n", "2 - near.n"),
            ("c_1.t", "'y'"),
        ];
        scene.set(4 * n as u64, changes[n % 7].0, changes[n % 7].1)
    })
}

#[test]
fn shortcuts_change_nothing() {
    let (lines_compared, sleeps, kinds) =
        (RefCell::new(0), RefCell::new(0), RefCell::new(BTreeSet::new()));
    // In every third, something keeps the agent awake, so that only branches sleep.
    let trees = (plain_tree(2), 0..3).prop_map(|(tree, third)| match third {
        0 => format!(r#"Behavior(while: ["chance(1)"], run: {tree})"#),
        _ => tree,
    });
    // In every fourth, a local stands in for a variable.
    let trees = (trees, 0..4).prop_map(|(tree, fourth)| match fourth {
        0 => format!(r#"Behavior(locals: {{"k": 0}}, run: {})"#, tree.replace("self.m", "k")),
        _ => tree,
    });
    let result = runner(2200, 3).run(&trees, |tree| {
        kinds.borrow_mut().extend(tree.split(|c: char| !c.is_alphabetic()).map(str::to_owned));
        let (mut hasty, mut thorough) = (changing(&tree).start(), changing(&tree).start());
        thorough.think_plainly();
        let numbers = ["n", "m"].map(|name| hasty.world().program().variable(name));
        for _ in 0..TICKS {
            let lines = steps(&mut thorough, 1);
            assert_same(&lines, &steps(&mut hasty, 1), &tree);
            let (ours, theirs) = (hasty.world(), thorough.world());
            assert!(ours.number_rows(numbers).eq(theirs.number_rows(numbers)), "{tree}");
            assert_eq!(ours.report().warnings(), theirs.report().warnings(), "{tree}");
            *lines_compared.borrow_mut() += lines.len();
            let first = hasty.find("c_1").map(|it| it.id());
            *sleeps.borrow_mut() += usize::from(first.is_some_and(|it| ours.is_asleep(it)));
        }
        Ok(())
    });
    result.unwrap();
    assert!(lines_compared.into_inner() > 10_000);
    assert!(*sleeps.borrow() > 10_000, "{sleeps:?}");
    for node in greenroom_engine::project::Node::blanks() {
        assert!(kinds.borrow().contains(node.kind_name()), "no tree has a {}", node.kind_name());
    }
}

/// Whether `me` sleeps in each of 20 ticks, as `z` or `-`.
fn sleep_of(scene: &Scene) -> String {
    let (mut run, mut letters) = (scene.start(), String::new());
    for _ in 0..20 {
        run.step();
        letters.push(if run.world().is_asleep(run.find("me").unwrap().id()) { 'z' } else { '-' });
    }
    letters
}

fn waiting_for(condition: &str) -> Scene {
    let node = format!(
        r#"Prioritized([Behavior(name: "go", while: ["{condition}"]), Behavior(timeout: 99, on_update: [Add("self.m", "dt")])])"#
    );
    scene(&node).file(
        "above.precondition",
        r#"Precondition(params: {"least": Number}, rules: ["self.n > least"])"#,
    )
}

#[test]
fn an_agent_sleeps_through_changes_that_cross_no_threshold_however_that_is_written() {
    for condition in [
        "self.n > 5",
        "5 < self.n",
        "above(5)",
        "world.n > 5",
        "self.n > world.n * 0 + 5",
        "self.m > 9",
        "self.m == 99",
        "self.m / (world.n + 9) > 0.9",
        "0 > 9 - self.n * 2",
        "not (5 != self.n)",
        "time == 9",
        "time > 9",
        "time - self.o.n > 9",
        "1 <= (elapsed - 5) / 9",
    ] {
        let written = if condition.starts_with("world") { "world.n" } else { "me.n" };
        let scene = waiting_for(condition).set(5, written, "3").set(9, written, "-2");
        assert_eq!(sleep_of(&scene)[1..], "z".repeat(19), "{condition}");
    }
    let woken = waiting_for("self.n > 5").set(5, "me.n", "6");
    assert_eq!((sleep_of(&woken), woken.trace(20)), ("z".repeat(20), "[5] +go".to_owned()));
}

#[test]
fn of_two_variables_the_one_that_changes_gets_the_slack() {
    for condition in ["self.n < world.n - 99", "world.n > self.n"] {
        let scene = (3..20)
            .fold(waiting_for(condition), |scene, tick| scene.set(tick, "me.n", &tick.to_string()));
        assert!(sleep_of(&scene).ends_with(&"z".repeat(12)), "{condition}: {}", sleep_of(&scene));
    }
}

#[test]
fn a_sleeper_heeds_the_variable_of_the_one_that_it_has_read_and_not_that_of_everyone() {
    let scene = waiting_for("self.o.n > 5").set(0, "me.o", "near");
    let scene = (2..20).fold(scene, |scene, tick| scene.set(tick, "far.n", &tick.to_string()));
    let scene = scene.set(5, "near.n", "4").set(9, "near.n", "6");
    assert_eq!(sleep_of(&scene), "-zzzzzzzzzzzzzzzzzzz");
    assert_eq!(scene.trace(20), "[9] +go");
}

#[test]
fn a_drifting_variable_wakes_its_owner_only_at_the_threshold() {
    let actor = r#"Actor(vars: {"limit": 1.05, "tired": 0}, drift: {"tired": Drift(rate: 1)},
        run: Prioritized([Behavior(name: "nap", while: ["self.limit < self.tired"]), Idle]))"#;
    let late = r#"Spawn(id: "you", actor: "you", at: (0.0, 0.0))"#;
    // The removal moves the sleeper's variables.
    let scene = scene("Idle").file("you.actor", actor).spawn(late).cue(5, r#"Remove("near")"#);
    let run = scene.run(14);
    let is_asleep =
        |it: &crate::host::Simulation| it.world().is_asleep(it.find("you").unwrap().id());
    let letters = String::from_iter(run.each().map(|it| if is_asleep(it) { 'z' } else { '-' }));
    assert_eq!((&letters[..], &run.trace_of("you")[..]), ("zzzzzzzzzzz-zz", "[12] +nap"));
}

/// `me` and `rival` want the one seat, which is taken for a second at a time.
fn wanting_a_seat(satisfy: &str, rule: &str) -> Scene {
    let offer = format!(r#"Offer(need: "seat", rules: ["{rule}"], alias: "sit")"#);
    scene(&format!(r#"Prioritized([Behavior(when: ["self.a"], run: {satisfy}), Idle])"#))
        .file("seat.actor", &format!(r#"Actor(vars: {{"n": 0}}, offers: [{offer}])"#))
        .file("sit.behavior", r#"Behavior(params: {"provider": Object}, run: Wait(1))"#)
        .spawn(r#"Spawn(id: "seat", actor: "seat", at: (2.0, 0.0))"#)
        .set(2, "me.a", "true")
}

#[test]
fn an_agent_sleeps_while_it_waits_for_an_offer_and_while_it_uses_one() {
    let satisfy = r#"Satisfy(need: "seat")"#;
    let rival = format!("Behavior(limit: 1, run: {satisfy})");
    for (scene, trace, sleep) in [
        (
            wanting_a_seat(satisfy, "provider.n > 0").set(9, "seat.n", "1"),
            "[10] +sit",
            "zz-zzzzzz--zzzzzzzzz",
        ),
        (
            wanting_a_seat(satisfy, "true").agent("rival", 1.0, &rival),
            "[13] +sit",
            "zz-zzzzzzzzz--zzzzzz",
        ),
        (
            wanting_a_seat(satisfy, "true").cue(9, r#"Remove("seat")"#),
            "[3] +sit [9] sit:cut",
            "zz--zzzzz-zzzzzzzzzz",
        ),
    ] {
        assert_eq!((&scene.run(20).trace_of("me")[..], &sleep_of(&scene)[..]), (trace, sleep));
        let mut watched = scene.start();
        watched.watch(watched.find("me").map(|it| it.id()));
        steps(&mut watched, 8);
        assert_eq!(watched.world().decisions().unwrap().why_awake, None);
    }
}

#[test]
fn an_agent_that_asks_what_it_plays_sleeps_while_others_play() {
    let noisy = r#"Behavior(on_activate: [Play(Sound, "song")], on_deactivate: [Stop(Sound, "song")], run: Wait(0.1))"#;
    let scene = waiting_for("playing(self, 'song')").agent("singer", 1.0, noisy);
    assert_eq!(sleep_of(&scene)[1..], "z".repeat(19));
}

#[test]
fn a_sleeper_hears_of_an_asset_that_is_played_while_no_node_starts() {
    let sing = r#"Code(name: "sing")"#;
    let other =
        waiting_for("playing(self.o, 'song')").agent("singer", 1.0, sing).set(0, "me.o", "singer");
    assert_eq!(other.run(12).trace_of("me"), "[8] +go");
    let go = r#"Behavior(name: "go", while: ["playing(self, 'song')"])"#;
    assert_eq!(scene(&format!("Prioritized([{go}, {sing}])")).trace(12), "[7] play:song [8] +go");
}

#[test]
fn a_sleeper_wakes_in_the_tick_in_which_arithmetic_on_the_clock_passes_its_bound() {
    for condition in ["time - 1 > 0", "-time < -1", "3 - 2 * time < 1", "(time + 1) / -4 < -0.5"] {
        assert_eq!(waiting_for(condition).trace(20), "[11] +go", "{condition}");
        assert_eq!(sleep_of(&waiting_for(condition))[1..9], "z".repeat(8), "{condition}");
    }
    // Until it starts, its `elapsed` is 0.
    assert_eq!(waiting_for("time - elapsed > 1").trace(12), "[11] +go");
}

#[test]
fn an_agent_sleeps_through_an_update_for_an_item_unless_that_draws() {
    for list in [
        r#"ForEach(item: "rate", in: "[2, 3]", run: ...)"#,
        r#"Utility(choices: [Choice(item: "rate", in: "[1, 2]", weight: "rate", run: ...)])"#,
    ] {
        let adding =
            |amount| {
                scene(&list.replace(
                    "...",
                    &format!(r#"Behavior(on_update: [Add("self.n", "{amount}")])"#),
                ))
            };
        for (amount, total) in [("1", "20"), ("rate", "40")] {
            assert_eq!(sleep_of(&adding(amount))[2..], "z".repeat(18), "{list} {amount}");
            assert_eq!(adding(amount).run(20).value("me.n"), total);
        }
        assert!(!sleep_of(&adding("random(0, 1)")).contains('z'), "{list}");
    }
}

#[test]
fn a_branch_with_a_local_in_sight_sleeps_until_a_local_changes() {
    let tree = r#"Behavior(locals: {"near": 0.5}, while: ["chance(1)"], run: Prioritized([
        Behavior(name: "go", while: ["distance(self, self.o) < near"]),
        Behavior(on_update: [Set("near", "max(self.n, 0.5)")])]))"#;
    let scene = scene(tree).set(0, "me.o", "near").set(15, "me.n", "2");
    DISTANCES.set(0);
    scene.run(15);
    assert!(DISTANCES.get() < 6, "{} distances", DISTANCES.get());
    assert_eq!(scene.trace(20), "[16] +go");
}

#[test]
fn a_watched_agent_says_what_would_keep_it_awake() {
    for (condition, why) in [
        ("self.n > 5", None),
        ("named('nobody')", Some("`named('nobody')` asks the game")),
        ("named('nobody') and self.a", None),
        ("distance(self, point(9, 0)) < 1", None),
        ("chance(0)", Some("`chance(0)` is drawn anew in every think")),
        ("time * 2 - self.n > 99", None),
        ("time * time > 99", Some("`time` changes in every think")),
        ("floor(time) > 99", Some("`time` changes in every think")),
        ("self.m * 2 > 99", None),
        ("self.m * self.m > 99", Some("an `on_update` changes a variable that a condition reads")),
    ] {
        let mut run = waiting_for(condition).start();
        run.watch(run.find("me").map(|it| it.id()));
        steps(&mut run, 3);
        assert_eq!(run.world().decisions().unwrap().why_awake.as_deref(), why);
        assert_eq!(sleep_of(&waiting_for(condition)).contains('z'), why.is_none(), "{condition}");
    }
}

#[test]
fn many_variables_written_in_one_think_are_each_read_back() {
    let vars = String::from_iter((0..40).map(|at| format!(r#""v{at}": {at},"#)));
    let adds = String::from_iter(
        (1..40)
            .chain(1..40)
            .map(|at| format!(r#"Add("self.v{at}", "self.v{} - {}"),"#, at - 1, at - 2)),
    );
    let actor = format!("Actor(vars: {{{vars}}}, run: Behavior(on_activate: [{adds}]))");
    let run =
        scene("Idle").file("me.actor", &actor).spawn(r#"Spawn(id: "twin", actor: "me")"#).run(1);
    assert_eq!(
        [run.value("me.v39"), run.value("twin.v39"), run.value("me.v1")],
        ["858", "858", "3"]
    );
}
