//! `vary`, and the search for a run that fails.

use std::sync::atomic::Ordering;

use greenroom_engine::Project;
use greenroom_engine::project::write;
use greenroom_sandbox::scenario::{CueStep, Scenario};
use greenroom_sandbox::search::{Exploration, Found, Workers};
use greenroom_sandbox::{Build, check};

/// The guard `g` and the thief `t`, for 30 seconds. Backticks stand for double quotes.
pub(crate) fn yard(guard: &str, fields: &str) -> Build {
    let spawns = "spawns: [Spawn(id: `g`, actor: `guard`, at: (25, 17)), Spawn(id: `t`, actor: `thief`, at: (2, 2))]";
    project(&[
        ("guard.actor", guard),
        ("main.scenario", &format!("Scenario(tick_rate: 10, ticks: 300, {spawns}, {fields})")),
    ])
}

pub(crate) fn project(files: &[(&str, &str)]) -> Build {
    let mut project = Project::from_iter([
        ("greenroom.ron", "Project(format: 1)"),
        ("thief.actor", r#"Actor(tags: ["player"], vars: {"speed": 4}, run: Idle)"#),
    ]);
    files.iter().for_each(|(path, text)| _ = project.insert(path, &text.replace('`', "\"")));
    check(&project)
}

pub(crate) fn on(threads: usize) -> Workers {
    Workers { threads: Some(threads), ..Workers::default() }
}

fn explore(build: &Build, runs: u64) -> Exploration {
    assert!(!build.has_errors(), "{:?}", build.problems());
    build.explore("main", runs, None, &on(1), |_| ()).unwrap()
}

fn fails(build: &Build, scenario: &Scenario) -> bool {
    let mut project = build.project().clone();
    project.insert("found.scenario", &write(scenario, None).unwrap());
    !check(&project).test("found", None, |_| true).unwrap().failures.is_empty()
}

/// What the usual budget finds, which must replay as a file and need each of its cues.
fn found(build: &Build) -> Found {
    let found = explore(build, Exploration::USUAL_RUNS).found.expect("a failing run");
    assert!(found.scenario.vary.is_empty() && fails(build, &found.scenario));
    for position in 0..found.scenario.timeline.len() {
        let mut without = found.scenario.clone();
        without.timeline.remove(position);
        assert!(
            !fails(build, &without),
            "cue {position} is not needed: {:?}",
            found.scenario.timeline
        );
    }
    found
}

fn events(names: &str) -> String {
    let each =
        names.chars().map(|name| format!("Anytime(steps: [Send(event: `{name}`, to: `g`)]),"));
    format!("vary: [{}]", String::from_iter(each))
}

const LOCK: &str = "Actor(run: States(stay: true,
    states: [Behavior(name: `0`), Behavior(name: `1`), Behavior(name: `2`), Behavior(name: `3`), Behavior(name: `open`)],
    transitions: [
        Transition(from: `0`, to: `1`, when: [`event('a')`]), Transition(from: `1`, to: `2`, when: [`event('b')`]),
        Transition(from: `2`, to: `3`, when: [`event('c')`]), Transition(from: `3`, to: `open`, when: [`event('d')`]),
        Transition(from: `1`, to: `0`, held: 0.5), Transition(from: `2`, to: `0`, held: 0.5), Transition(from: `3`, to: `0`, held: 0.5),
    ]))";

fn lock() -> Build {
    yard(LOCK, &format!("{}, expect: [Never(`active(g, 'open')`)]", events("dxcbya")))
}

#[test]
fn four_events_in_quick_order_are_found_where_blind_runs_find_nothing() {
    let steps = found(&lock())
        .variation
        .later_cues()
        .map(|cue| cue.steps[0].to_string())
        .collect::<Vec<_>>();
    assert_eq!(steps, ["send a to g", "send b to g", "send c to g", "send d to g"]);
    lock().sweep("main", 500, None, &on(1), |sample| assert_eq!(sample.failures, [None])).unwrap();
}

#[test]
fn so_are_those_that_only_variables_or_the_expectation_keep_track_of() {
    let counting = "Actor(vars: {`step`: 0, `last`: 0, `is_open`: false}, run: Behavior(on_event: [
        On(event: `a`, actions: [Set(`self.step`, 1), Set(`self.last`, `time`)]),
        On(event: `b`, when: [`self.step == 1 and time - self.last < 0.5`], actions: [Add(`self.step`, 1), Set(`self.last`, `time`)]),
        On(event: `c`, when: [`self.step == 2 and time - self.last < 0.5`], actions: [Add(`self.step`, 1), Set(`self.last`, `time`)]),
        On(event: `d`, when: [`self.step == 3 and time - self.last < 0.5`], actions: [Set(`self.is_open`, true)]),
    ]))";
    assert_eq!(
        found(&yard(counting, &format!("{}, expect: [At(299, `not g.is_open`)]", events("abcd"))))
            .scenario
            .timeline
            .len(),
        4
    );
    let handlers = String::from_iter(
        "abcd".chars().map(|it| format!("On(event: `{it}`, actions: [Set(`self.{it}`, `time`)]),")),
    );
    let noting = format!(
        "Actor(vars: {{`a`: -9, `b`: -19, `c`: -29, `d`: -39}}, run: Behavior(on_event: [{handlers}]))"
    );
    let never = "g.b > g.a and g.b - g.a < 0.5 and g.c > g.b and g.c - g.b < 0.5 and g.d > g.c and g.d - g.c < 0.5";
    assert_eq!(
        found(&yard(&noting, &format!("{}, expect: [Never(`{never}`)]", events("abcd"))))
            .scenario
            .timeline
            .len(),
        4
    );
}

#[test]
fn numbers_are_led_to_their_thresholds_and_rounded() {
    let guard = "Actor(vars: {`x`: 0, `y`: 0, `mood`: `'a'`, `idle`: 0},
        run: Behavior(name: `bad`, while: [`self.x > 412.2 and self.x < 412.3`, `self.y > 77 and self.y < 77.2`, `self.mood == 'c'`]))";
    let vary = "Between(set: `g.x`, from: 1000, to: 0), Between(set: `g.y`, from: 0, to: 100), Between(set: `g.idle`, from: 1, to: 2),
        OneOf(set: `g.mood`, values: [`'b'`, `'c'`])";
    let found =
        found(&yard(guard, &format!("vary: [{vary}], expect: [Never(`active(g, 'bad')`)]")));
    let steps = Vec::from_iter(found.variation.first_steps().map(|step| step.to_string()));
    assert!(
        steps.len() == 3
            && steps[0].starts_with("set g.x to 412.2")
            && steps[2] == "set g.mood to 'c'",
        "{steps:?}"
    );
}

#[test]
fn a_place_is_led_to_a_small_spot() {
    let vary = "vary: [Somewhere(id: `t`, from: (0, 0), to: (100, 100))], expect: [Never(`distance(g, t) < 0.1`)]";
    let (x, y) = found(&yard("Actor()", vary)).scenario.spawns[1].at;
    assert!((x - 25.0).abs() < 0.1 && (y - 17.0).abs() < 0.1);
}

#[test]
fn a_long_walk_becomes_a_few_straight_legs() {
    let fields = "walls: [Wall(from: (10, -9), to: (11, 15))], vary: [Roam(id: `t`, from: (0, 0), to: (30, 20))],
        expect: [Never(`time > 25 and distance(t, point(20, 3)) < 0.7`)]";
    let found = found(&yard("Actor()", fields));
    assert!(
        found.cues_before > 8 && found.scenario.timeline.len() <= 4,
        "{} to {:?}",
        found.cues_before,
        found.scenario.timeline
    );
}

#[test]
fn what_varies_stays_within_its_bounds() {
    let guard = "Actor(vars: {`n`: 0, `x`: 5}, run: Behavior(on_event: [On(event: `a`, actions: [Add(`self.n`, 1)])]))";
    let fields = "zones: [Zone(id: `yard`, from: (-0.1, -0.1), to: (9.1, 6.1))], walls: [Wall(from: (4, 1), to: (5, 9))],
        vary: [Anytime(steps: [Send(event: `a`, to: `g`)], most: 3), Between(set: `g.x`, from: 1, to: 9),
            Somewhere(id: `t`, from: (0, 0), to: (9, 6)), Roam(id: `t`, from: (0, 0), to: (9, 6))],
        expect: [Always(`g.n <= 3 and g.x >= 1 and g.x <= 9 and inside(t, yard)`)]";
    let exploration = explore(&yard(guard, fields), 300);
    assert_eq!(exploration.found.map(|it| it.scenario), None);
    assert!(exploration.ticks <= 300 * 300 && exploration.ticks > 299 * 300);
}

#[test]
fn a_value_is_set_before_the_cues_of_tick_0_even_inherited_ones() {
    let base = "Scenario(ticks: 3, spawns: [Spawn(id: `g`, actor: `guard`)], timeline: [Cue(tick: 0, steps: [Add(`g.x`, 10)])],
        vary: [OneOf(set: `g.x`, values: [5])], measure: {`x`: Last(`g.x`)})";
    let main = "Scenario(extends: `base`, vary: [OneOf(set: `g.x`, values: [1, 2])], expect: [Never(`g.x == 12`)])";
    let build = project(&[
        ("guard.actor", "Actor(vars: {`x`: 0})"),
        ("base.scenario", base),
        ("main.scenario", main),
    ]);
    let joined = build.scenario("main").unwrap();
    assert_eq!((joined.vary.len(), joined.measure.0.len()), (1, 0));
    assert!(build.test("main", None, |_| true).unwrap().failures.is_empty());
    let scenario = explore(&build, 50).found.unwrap().scenario;
    assert!(
        fails(&build, &scenario)
            && scenario.timeline[0].steps == [CueStep::Set("g.x".into(), "2".into())]
    );
}

#[test]
fn with_nothing_to_vary_it_tries_seeds() {
    let guard = "Actor(run: Behavior(name: `bad`, when: [`time == 0 and chance(0.02)`]))";
    assert_ne!(found(&yard(guard, "expect: [Never(`active(g, 'bad')`)]")).scenario.seed, 0);
}

#[test]
fn without_expectations_it_tells_of_flapping_warnings_and_what_it_never_reached() {
    let guard = "Actor(vars: {`x`: 0, `foe`: `none`}, run: Prioritized([
        Behavior(name: `never`, when: [`self.x > 9`]),
        Behavior(name: `trip`, when: [`self.x > 0.9`], cooldown: 0.2, run: Do([])),
        Behavior(name: `call`, when: [`event('a')`], run: Do([Set(`self.foe.x`, 1)])), Behavior(name: `stand`)]))";
    let build = yard(
        guard,
        "vary: [Between(set: `g.x`, from: 0, to: 1), Anytime(steps: [Send(event: `a`, to: `g`)])]",
    );
    let Exploration { remarks, coverage, found, .. } = explore(&build, 100);
    let flapping = remarks.iter().find(|it| it.message.contains("flaps")).expect("flapping");
    assert!(
        flapping
            .variation
            .first_steps()
            .all(|it| it.to_string().starts_with("set g.x to 0.9")
                || it.to_string() == "set g.x to 1")
    );
    assert!(
        remarks.iter().any(|it| it.message.contains("not written")) && found.is_none(),
        "{remarks:?}"
    );
    let gaps = coverage.gaps(build.program().unwrap());
    assert_eq!(
        Vec::from_iter(gaps.iter().map(|it| it.1.clone())),
        [greenroom_engine::Address::TOP.field("run").index(0)]
    );
}

#[test]
fn any_number_of_threads_finds_the_same() {
    let [one, five] = [1, 5].map(|threads| {
        let it = lock().explore("main", 2000, Some(7), &on(threads), |_| ()).unwrap();
        (it.ticks, it.attempts, it.found.unwrap().scenario)
    });
    assert_eq!(one, five);
}

#[test]
fn a_cancelled_search_keeps_what_it_has() {
    let (build, workers) = (yard(LOCK, &events("a")), on(2));
    let cancel = |it: &Exploration| workers.cancel.store(it.attempts >= 50, Ordering::Relaxed);
    let exploration = build.explore("main", u64::MAX, None, &workers, cancel).unwrap();
    let started =
        exploration.coverage.by_address(build.program().unwrap()).into_iter().filter(|it| it.2 > 0);
    assert_eq!((exploration.attempts, started.count()), (50, 6));
}

#[test]
fn a_run_of_no_ticks_and_one_that_breeds_without_end_come_to_an_end() {
    assert_eq!(explore(&project(&[("main.scenario", "Scenario(ticks: 0)")]), 2000).attempts, 0);
    let rabbit = "Actor(run: Code(name: `create`, with: {`actor`: `'guard'`}))";
    let build = project(&[
        ("guard.actor", rabbit),
        ("main.scenario", "Scenario(ticks: 40, spawns: [Spawn(id: `g`, actor: `guard`)])"),
    ]);
    assert_eq!(explore(&build, 1).remarks.len(), 1);
}

#[test]
fn faults_in_vary_and_measure_are_placed() {
    for (fields, column_of, cause) in [
        ("vary: [Between(set: `g.helth`, from: 0, to: 1)]", "helth", "helth"),
        ("vary: [Between(set: `g.mood`, from: 0, to: 1)]", "g.mood", "`Between` sets a Number"),
        ("vary: [OneOf(set: `g.health`, values: [1, `'x'`])]", "'x'", "Number"),
        ("vary: [OneOf(set: `g.health`, values: [])]", "[])", "needs a value"),
        ("vary: [Roam(id: `tt`, from: (0, 0), to: (1, 1))]", "tt", "no spawn `tt`"),
        ("vary: [Somewhere(id: `t`, from: (0, 0), to: (1e9, 1))]", "Somewhere", "limit"),
        ("vary: [Anytime(steps: [Remove(`x`)])]", "x\")", "`x`"),
        ("vary: [Anytime(steps: [], most: 5000)]", "5000", "limit of 1,000"),
        ("measure: {`m`: Last(`g.mood`)}", "g.mood", "Number"),
    ] {
        let build = yard("Actor(vars: {`health`: 1, `mood`: `'a'`})", fields);
        let [problem] = build.problems() else { panic!("{fields}: {:?}", build.problems()) };
        let place = problem.source_line.rfind(column_of).unwrap();
        assert!(
            problem.message.contains(cause) && problem.column.abs_diff(place) <= 3,
            "{fields}: {problem}"
        );
    }
}

#[test]
fn suggestions_come_from_what_the_trees_read() {
    let guard = "Actor(vars: {`health`: 100, `is_armed`: true, `mood`: `'calm'`, `unread`: 0, `fear`: 0}, run: Behavior(
        when: [`self.is_armed and event('noise')`], while: [`scared`, `self.mood != 'asleep'`, `self.health > 30`],
        on_event: [On(event: `hit`, actions: [Set(`self.unread`, 1), Send(event: `ouch`, to: `self`)])]))";
    let main = "Scenario(spawns: [Spawn(id: `g`, actor: `guard`, count: 2), Spawn(id: `t`, actor: `thief`)],
        vary: [Between(set: `g_1.health`, from: 1, to: 2)])";
    let build = project(&[
        ("guard.actor", guard),
        ("scared.precondition", "Precondition(rules: [`10 < self.fear`])"),
        ("main.scenario", main),
    ]);
    assert_eq!(
        Vec::from_iter(build.suggest_vary("main").iter().map(ToString::to_string)),
        [
            "t roams",
            "g_1.fear starts between 0 and 15",
            "g_1.is_armed starts as true or false",
            "g_1.mood starts as 'asleep'",
            "at any time, send hit to g_1",
            "at any time, send noise to g_1"
        ]
    );
}

#[test]
fn the_manuals_guard_sleeps_through_a_blow_until_it_is_mended() {
    let page = include_str!("../../../../docs/exploring.md");
    let blocks =
        Vec::from_iter(page.split("```ron\n").skip(1).filter_map(|rest| rest.split("```").next()));
    let build = |guard: &str| project(&[("guard.actor", guard), ("main.scenario", blocks[1])]);
    let found = found(&build(blocks[0]));
    assert_eq!(found.scenario.timeline.len(), 4);
    let mended = build(&blocks[0].replace(r#""flee","#, r#""flee", critical: true,"#));
    assert!(!fails(&mended, &found.scenario) && explore(&mended, 100).found.is_none());
}
