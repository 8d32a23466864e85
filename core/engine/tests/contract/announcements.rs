//! A game that says when its answers change lets those who ask sleep.

use std::sync::atomic::{AtomicUsize, Ordering};

use greenroom_engine::project::QuerySpec;
use greenroom_engine::{Ask, Host, Place, Project, Registry, Settings, Symbol, Type, Value, World};

#[derive(Default)]
struct Sky {
    height: f64,
    questions: AtomicUsize,
}

impl Sky {
    fn height(&self) -> f64 {
        self.questions.fetch_add(1, Ordering::Relaxed);
        self.height
    }
}

impl Host for Sky {
    type Command = ();

    fn distance(&self, _: Place, _: Place) -> Option<f64> {
        Some(self.height())
    }
}

fn sun() -> QuerySpec {
    QuerySpec::new("sun", "", [], Type::Number)
}

fn height(ask: &Ask<'_, Sky>) -> Value {
    ask.host().height().into()
}

/// Two agents who wait for the condition, some ticks after their start.
fn waiting(condition: &str, registry: &Registry<Sky>) -> World<Sky> {
    running(
        &format!(r#"Prioritized([Behavior(name: "up", while: ["{condition}"]), Idle])"#),
        registry,
    )
}

fn running(tree: &str, registry: &Registry<Sky>) -> World<Sky> {
    let actor = format!(r#"Actor(tags: ["owl"], vars: {{"n": 0}}, run: {tree})"#);
    let manifest = r#"Project(format: 1, vars: {"w": 0})"#;
    let project = Project::from_iter([("greenroom.ron", manifest), ("owl.actor", &actor)]);
    let mut world = World::load(&project, registry, Settings::new(10)).unwrap();
    for _ in 0..2 {
        world.spawn(world.program().actor("owl").unwrap());
    }
    (0..5).for_each(|_| _ = tick(&mut world, 0.0));
    world
}

/// How many agents start something, and whether the game is asked.
fn tick(world: &mut World<Sky>, height: f64) -> (usize, bool) {
    let sky = Sky { height, ..Sky::default() };
    let started = world.tick(&sky).happenings().count();
    (started, sky.questions.into_inner() > 0)
}

#[test]
fn an_announced_answer_is_asked_for_again_only_by_those_who_are_told() {
    type Say = fn(&mut World<Sky>, Option<greenroom_engine::ObjectId>);
    let mut registry = Registry::new();
    registry.announced_query(sun(), height).announce_places();
    let of_sun: Say = |world, asker| world.answer_changed(Symbol::new("sun"), asker);
    let cases: [(_, Say, Say); 2] = [
        ("sun() > 5", of_sun, World::places_changed),
        ("distance(self, point(0, 0)) > 5", World::places_changed, of_sun),
    ];
    for (condition, say, say_another) in cases {
        let mut world = waiting(condition, &registry);
        say_another(&mut world, None);
        assert_eq!(tick(&mut world, 9.0), (0, false), "{condition}");
        let first = world.objects().next();
        say(&mut world, first);
        assert_eq!(tick(&mut world, 9.0), (1, true), "{condition}");
        say(&mut world, None);
        assert_eq!(tick(&mut world, 9.0), (1, true), "{condition}");
    }
}

#[test]
fn without_the_promise_the_game_is_asked_in_every_think() {
    let mut registry = Registry::new();
    registry.announced_query(sun(), height).query(sun(), height);
    for condition in ["sun() > 5", "distance(self, point(0, 0)) > 5"] {
        assert_eq!(tick(&mut waiting(condition, &registry), 9.0), (2, true), "{condition}");
    }
}

#[test]
fn what_an_announced_query_reads_of_the_engine_needs_no_announcing() {
    let mut registry = Registry::<Sky>::new();
    let n = registry.require_variable("n", Type::Number);
    let (w, egg) = (registry.require_world_variable("w", Type::Number), Symbol::new("egg"));
    registry.announced_query(sun(), move |ask| {
        let mut sum = ask.host().height() + ask.get_world(w).number().unwrap();
        ask.each_tagged(Symbol::new("owl"), None, |owl| {
            sum += 2.0 + ask.get(owl, n).number().unwrap() + ask.count(owl, egg) as f64
        });
        sum.into()
    });
    for change in 0..4 {
        let mut world = waiting("sun() > 5", &registry);
        let first = world.objects().next().unwrap();
        assert_eq!(tick(&mut world, 0.0), (0, false));
        match change {
            0 => world.set(first, n, 2.0).unwrap(),
            1 => world.set_world(w, 2.0).unwrap(),
            2 => world.set_count(first, egg, 2),
            _ => _ = world.spawn(world.actor_of(first).unwrap()),
        }
        assert_eq!(tick(&mut world, 0.0).0, world.objects().count(), "{change}");
    }
}

#[test]
fn a_branch_sleeps_beside_one_that_keeps_its_agent_awake() {
    let mut registry = Registry::<Sky>::new();
    let n = registry.require_variable("n", Type::Number);
    registry.announced_query(sun(), height);
    let (up, awake) = (
        r#"Behavior(name: "up", while: ["sun() + self.n > 5"])"#,
        r#"Behavior(while: ["chance(1)"], on_update: [Add("self.n", "world.w")])"#,
    );
    let trees = [
        format!("Prioritized([{up}, {awake}])"),
        format!("Behavior(run: {awake}, non_blocking: [{up}])"),
        format!(r#"Sequential([Behavior(until: ["sun() + self.n > 5"], run: {awake}), {up}])"#),
        format!(
            r#"States(states: [Behavior(name: "down", run: {awake}), {up}],
                transitions: [Transition(to: "up", when: ["sun() + self.n > 5"])])"#
        ),
    ];
    for (tree, change) in trees.iter().flat_map(|tree| (0..3).map(move |change| (tree, change))) {
        let mut world = running(tree, &registry);
        let first = world.objects().next().unwrap();
        assert_eq!(tick(&mut world, 9.0), (0, false), "{tree}");
        match change {
            0 => world.answer_changed(Symbol::new("sun"), Some(first)),
            1 => world.set(first, n, 6.0).unwrap(),
            _ => world.set_world(world.program().world_variable("w").unwrap(), 6.0).unwrap(),
        }
        (0..2).for_each(|_| _ = tick(&mut world, 9.0));
        let active = world.objects().flat_map(|it| world.active_nodes(it));
        let up = active.filter(|id| world.program().node(**id).name() == Some("up")).count();
        assert_eq!(up, if change == 2 { 2 } else { 1 }, "{tree} {change}");
    }
}
