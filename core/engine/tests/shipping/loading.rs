//! Folders, bytes, mods and catalogs, and what is said when the game and the data disagree.

use std::fs;

use greenroom_engine::project::{Catalog, CodeSpec, File, Kind, QuerySpec};
use greenroom_engine::{
    Call, CodeBehavior, Project, Registry, Settings, Status, Symbol, Type, Value, Variable, World,
    limits,
};

use crate::fixture::{night_watch, play, project, start};
use crate::town::{self, Town};

fn refusal(project: &Project, registry: &Registry<Town>) -> String {
    World::load(project, registry, Settings::new(1)).err().unwrap().to_string()
}

#[test]
fn an_export_runs_from_its_folder_and_from_marked_bytes() {
    let (source, out) = (night_watch(), tempfile::tempdir().unwrap());
    source.export(town::registry().catalog(), out.path()).unwrap();
    let mut exported = Project::open(out.path()).unwrap();
    exported.add(source.find(Kind::Scenario, "main").unwrap().clone());
    let expected = play(&mut start(&source));
    assert_eq!(play(&mut start(&exported)), expected);

    let mut packed = Project::default();
    for file in exported.files() {
        let utf16 = "\u{feff}".encode_utf16().chain(file.text().encode_utf16());
        assert!(
            packed.insert_bytes(file.path(), &utf16.flat_map(u16::to_le_bytes).collect::<Vec<_>>())
        );
    }
    assert!(!packed.insert_bytes("music.ogg", b"OggS"));
    assert_eq!(play(&mut start(&packed)), expected);
}

#[test]
fn later_mods_replace_earlier_files_by_kind_and_name() {
    let mut modded = night_watch();
    for sound in ["horn", "bell"] {
        let folder = tempfile::tempdir().unwrap();
        fs::create_dir(folder.path().join(sound)).unwrap();
        let text = modded.find(Kind::Behavior, "watch").unwrap().text();
        let text = text.replace("whistle", sound).replace("horn", sound);
        fs::write(folder.path().join(sound).join("watch.behavior"), text).unwrap();
        fs::write(folder.path().join("prowl.precondition"), "Precondition()").unwrap();
        modded.lay_over(&Project::open_mod(folder.path()).unwrap());
    }
    let expected = play(&mut start(&night_watch())).replace("whistle", "bell");
    assert_eq!(play(&mut start(&modded)), expected);
}

#[test]
fn a_modded_project_is_checked() {
    let mut modded = night_watch();
    modded.lay_over(&Project::from_iter([
        ("a/watch.behavior", "Behavior()"),
        ("b/watch.behavior", "Behavior()"),
        ("prowl.behavior", r#"Behavior(when: ["self.runds > 1"])"#),
    ]));
    let refusal = refusal(&modded, &town::registry());
    assert!(
        refusal.contains("b/watch.behavior:1:1: error: this file has the same name"),
        "{refusal}"
    );
    assert!(refusal.contains("prowl.behavior:1:") && refusal.contains("`rounds`?"), "{refusal}");
    assert!(Project::open_mod("no/such/mod").unwrap_err().to_string().contains("no/such/mod"));
}

#[test]
fn a_registry_writes_a_catalog_that_reads_back() {
    let registry = town::registry();
    let file = File::new("game.catalog", Kind::Catalog, &registry.catalog().to_text(None).unwrap());
    assert_eq!(file.read::<Catalog>(), (Some(registry.catalog().clone()), Vec::new()));
}

#[test]
fn every_disagreement_is_in_one_error() {
    let data = project(&[
        (
            "game.catalog",
            r#"Catalog(behaviors: [Code(name: "throw")], queries: [Query(name: "is_lit", returns: Bool)])"#,
        ),
        (
            "guard.actor",
            r#"Actor(vars: {"health": true}, run: Behavior(when: ["is_lit()"], run: Code(name: "throw")))"#,
        ),
    ]);
    let mut registry = town::registry();
    registry.require_actor("gaurd");
    registry.require_variable("health", Type::Number);
    registry.require_world_variable("health", Type::Bool);
    let expected = [
        "the host needs the actor `gaurd`, which the data lacks (did you mean `guard`?)",
        "the host needs the variable `health` as Number but the data has it as Bool",
        "the host needs the world variable `health`, which the data lacks",
        "the data uses `throw()`, which the host does not provide",
        "the data declares `is_lit() -> Bool` but the host provides `is_lit(place: Place) -> Bool`",
    ];
    assert_eq!(refusal(&data, &registry), expected.join("; "));
}

#[test]
fn required_handles_serve_once_the_data_is_loaded() {
    let mut registry = town::registry();
    let watchman = registry.require_actor("watchman");
    let rounds = registry.require_variable("rounds", Type::Number);
    let scares = registry.require_world_variable("scares", Type::Number);
    let mut world = World::load(&night_watch(), &registry, Settings::new(1)).unwrap();
    let wat = world.spawn(watchman);
    world.set(wat, rounds, 7.0).unwrap();
    assert_eq!(world.actor_of(wat), Some(watchman));
    assert_eq!(world.program().variable("rounds"), Some(rounds));
    assert!(world.numbers(rounds).eq([Some(7.0)]));
    assert_eq!(
        (world.get(wat, rounds), world.get_world(scares)),
        (Value::Number(7.0), Value::Number(0.0))
    );
}

#[test]
fn a_catalog_keeps_what_designers_wrote_for_code_that_is_still_to_come() {
    let previous = r#"Catalog(note: "Ours.", behaviors: [Code(name: "dance", stand_in: Wait(1)), Code(name: "gone")])"#;
    let text = town::registry().catalog().to_text(Some(previous)).unwrap();
    assert!(text.contains("Ours.") && text.contains("Wait(1)") && !text.contains("gone"), "{text}");
}

#[test]
fn a_name_that_is_registered_twice_is_declared_once_and_the_later_counts() {
    let mut registry = Registry::<Town>::new();
    for answer in [1.0, 2.0] {
        registry.query(QuerySpec::new("luck", "", [], Type::Number), move |_| answer.into());
    }
    let luck = registry.require_variable("n", Type::Number);
    let data = project(&[
        ("game.catalog", &registry.catalog().to_text(None).unwrap()),
        ("a.actor", r#"Actor(vars: {"n": 0}, run: Do([Set("self.n", "luck()")]))"#),
    ]);
    let mut world = World::load(&data, &registry, Settings::new(1)).unwrap();
    let agent = world.spawn(world.program().actor("a").unwrap());
    world.tick(&Town::default());
    assert_eq!(world.get(agent, luck), Value::Number(2.0));
}

#[test]
fn events_that_the_game_sends_to_a_full_inbox_are_reported_by_the_next_tick() {
    let data = project(&[("a.actor", "Actor(run: Idle)")]);
    let mut world = World::load(&data, &Registry::new(), Settings::new(1)).unwrap();
    let agent = world.spawn(world.program().actor("a").unwrap());
    (0..=limits::EVENTS).for_each(|_| world.send(Symbol::new("poke"), agent, agent));
    assert_eq!(world.tick(&Town::default()).warnings().len(), 1);
    assert_eq!(world.tick(&Town::default()).warnings(), []);
}

#[test]
fn code_writes_a_variable_of_the_world() {
    struct Ring(Variable);
    impl CodeBehavior<Town> for Ring {
        fn update(&self, call: &mut Call<'_, '_, Town>) -> Status {
            call.set_world(self.0, true);
            Status::Running
        }
    }
    let mut registry = Registry::new();
    let alarm = registry.require_world_variable("alarm", Type::Bool);
    registry.behavior(CodeSpec::new("ring", "", []), Ring(alarm));
    let data = project(&[
        ("greenroom.ron", r#"Project(format: 1, vars: {"alarm": false})"#),
        ("a.actor", r#"Actor(run: Code(name: "ring"))"#),
    ]);
    let mut world = World::load(&data, &registry, Settings::new(1)).unwrap();
    world.spawn(world.program().actor("a").unwrap());
    world.tick(&Town::default());
    assert_eq!(world.get_world(alarm), Value::Bool(true));
}
