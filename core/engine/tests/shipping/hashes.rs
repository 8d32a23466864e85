//! Names whose hashes agree in part are told apart, and those that agree in full are reported.

use greenroom_engine::{
    Host, Place, Project, Registry, Save, Settings, Symbol, Type, Value, World, check,
};

/// Found by brute force: their symbols agree in the low 32 bits.
const NEAR: [&str; 2] = ["v17693", "v22176"];
/// Their symbols are equal.
const TWINS: [&str; 2] = ["nBYszGtPx7eV", "nPd25xC6Nqc8"];

struct Game;

impl Host for Game {
    type Command = ();
    fn distance(&self, _: Place, _: Place) -> Option<f64> {
        Some(0.0)
    }
}

/// `<` and `>` stand for the two names.
fn project([first, second]: [&str; 2], files: &[(&str, &str)]) -> Project {
    let spell = |text: &str| text.replace('<', first).replace('>', second);
    let mut project = Project::from_iter([("greenroom.ron", "Project(format: 1)")]);
    files.iter().for_each(|(path, text)| _ = project.insert(&spell(path), &spell(text)));
    project
}

const PAIRED: [(&str, &str); 3] = [
    ("greenroom.ron", r#"Project(format: 1, vars: {"<": 5, ">": 6})"#),
    ("<.actor", r#"Actor(vars: {"<": 1, ">": 2}, run: Idle)"#),
    (">.actor", r#"Actor(vars: {">": 4, "<": 3})"#),
];

#[test]
fn the_pairs_collide() {
    let [a, b] = NEAR.map(|name| Symbol::new(name).to_bits());
    assert!(a != b && a as u32 == b as u32);
    assert_eq!(Symbol::new(TWINS[0]), Symbol::new(TWINS[1]));
}

#[test]
fn handles_tell_near_names_apart_through_a_reload_and_a_save() {
    let mut registry = Registry::<Game>::new();
    let actors = NEAR.map(|name| registry.require_actor(name));
    let own = NEAR.map(|name| registry.require_variable(name, Type::Number));
    let shared = NEAR.map(|name| registry.require_world_variable(name, Type::Number));
    assert!(actors[0] != actors[1] && own[0] != own[1] && own[0] != shared[0]);
    let mut project = project(NEAR, &PAIRED);
    assert_eq!(check(&project, registry.catalog()).problems(), []);
    let mut world = World::load(&project, &registry, Settings::new(1)).unwrap();
    let objects = actors.map(|actor| world.spawn(actor));
    world.set(objects[0], own[0], 10.0).unwrap();
    let assert_apart = |world: &World<Game>| {
        let values = objects.map(|object| own.map(|variable| world.get(object, variable)));
        assert_eq!(values, [[10.0, 2.0], [3.0, 4.0]].map(|pair| pair.map(Value::Number)));
        assert_eq!(shared.map(|variable| world.get_world(variable)), [5.0, 6.0].map(Value::Number));
        assert_eq!(objects.map(|it| world.program().actor_name(world.actor_of(it).unwrap())), NEAR);
    };
    assert_apart(&world);
    let save = Save::read(&world.save(&Game, &[])).unwrap();

    // It moves every index.
    project.insert("a.actor", r#"Actor(vars: {"first": 0})"#);
    let patched = check(&project, registry.catalog()).into_program().unwrap();
    world.reload(&Game, patched.clone(), &registry).unwrap();
    assert_apart(&world);
    let mut restored = World::new(patched, &registry, Settings::new(1)).unwrap();
    restored.restore(&Game, &save, &registry).unwrap();
    assert_apart(&restored);
}

#[test]
fn twins_of_any_sort_are_named_in_a_warning_and_still_load() {
    for files in [
        &PAIRED[..1],
        &PAIRED[1..2],
        &[("<.actor", "Actor()"), (">.actor", "Actor()")],
        &[("<.behavior", "Behavior()"), (">.behavior", "Behavior()")],
        &[("a.actor", r#"Actor(tags: ["<"])"#), ("b.actor", r#"Actor(tags: [">"])"#)],
        &[("a.actor", r#"Actor(items: {"<": 1, ">": 1})"#)],
        &[("a.behavior", r#"Behavior(params: {"<": Number, ">": Number})"#)],
        &[("a.behavior", r#"Behavior(when: ["'<' == '>'"])"#)],
        &[(
            "a.behavior",
            r#"Behavior(when: ["event('<')"], run: Do([Send(event: ">", to: "self")]))"#,
        )],
    ] {
        let checked = check(&project(TWINS, files), &Default::default());
        let [only] = checked.problems() else { panic!("{files:?}: {:?}", checked.problems()) };
        assert!(TWINS.iter().all(|name| only.message.contains(name)), "{only}");
        assert!(checked.program().is_some());
        assert_eq!(check(&project(NEAR, files), &Default::default()).problems(), []);
    }
}

#[test]
fn a_handle_that_would_lead_to_the_twin_is_refused() {
    let (mut wants_actor, mut wants_variable) = (Registry::<Game>::new(), Registry::<Game>::new());
    wants_actor.require_actor(TWINS[1]);
    wants_variable.require_variable(TWINS[0], Type::Number);
    for registry in [wants_actor, wants_variable] {
        let refusal =
            World::load(&project(TWINS, &PAIRED), &registry, Settings::new(1)).err().unwrap();
        assert!(TWINS.iter().all(|name| refusal.to_string().contains(name)), "{refusal}");
    }
}

#[test]
fn a_text_that_a_game_brings_is_reported_once_if_it_has_a_twin() {
    let project = project(TWINS, &[("a.actor", r#"Actor(tags: ["<"], run: Idle)"#)]);
    let mut world = World::load(&project, &Registry::<Game>::new(), Settings::new(1)).unwrap();
    TWINS.iter().chain(&TWINS).chain(&NEAR).for_each(|name| _ = world.learn(name));
    world.tick(&Game);
    world.spawn(world.program().actor("a").unwrap());
    let said: Vec<_> = world.tick(&Game).warnings().iter().map(|it| it.message.clone()).collect();
    assert!(said.len() == 1 && TWINS.iter().all(|name| said[0].contains(name)), "{said:?}");
    assert!(world.tick(&Game).warnings().is_empty());
}
