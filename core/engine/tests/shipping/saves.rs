//! Save games: the run goes on as if nothing had happened, and bad bytes are only an error.

use std::sync::{Arc, Mutex};

use greenroom_engine::project::CodeSpec;
use greenroom_engine::{
    Call, Change, CodeBehavior, Ending, NodeId, ObjectId, Project, Registry, RestoreError, Save,
    Settings, Status, Symbol, Value, World,
};

use crate::fixture::{
    conformance_folders, every_feature, night_watch, play, play_until, project, start,
};
use crate::town::Town;

/// The magic, the version and the checksum.
const HEADER: usize = 16;

/// A number below `bound` that depends only on `seed`.
fn draw(seed: impl std::fmt::Debug, bound: u64) -> u64 {
    Symbol::new(&format!("{seed:?}")).to_bits() % bound
}

fn saved_at(tick: u64) -> Vec<u8> {
    let mut game = start(&every_feature());
    play_until(&mut game, tick);
    game.save().unwrap()
}

#[test]
fn restoring_at_a_random_tick_gives_the_uninterrupted_trace() {
    let folders = conformance_folders().into_iter().map(|folder| Project::open(folder).unwrap());
    for (number, project) in folders.chain([night_watch(), every_feature()]).enumerate() {
        let expected = play(&mut start(&project));
        for seed in 0..25 {
            let (mut first, mut second) = (start(&project), start(&project));
            let tick = draw((number, seed), first.level.ticks);
            let before = play_until(&mut first, tick);
            // Whatever the world held is replaced.
            play_until(&mut second, draw((seed, number), first.level.ticks));
            let bytes = first.save().unwrap();
            second.restore(&bytes).unwrap();
            assert_eq!(second.save().unwrap(), bytes, "project {number}, tick {tick}");
            assert_eq!(before + &play(&mut second), expected, "project {number}, tick {tick}");
        }
    }
}

#[test]
fn what_a_removed_agent_did_on_ending_survives_a_save_before_the_next_tick() {
    for tick in 1..20 {
        let (mut first, mut second) = (start(&every_feature()), start(&every_feature()));
        play_until(&mut first, tick);
        let ann = first.world.objects().next().unwrap();
        first.world.remove(&first.town, ann);
        second.restore(&first.save().unwrap()).unwrap();
        let expected = play_until(&mut first, 50);
        assert!(expected.contains("farewell"));
        assert_eq!(play_until(&mut second, 50), expected, "tick {tick}");
        assert_eq!(second.save().unwrap(), first.save().unwrap(), "tick {tick}");
    }
}

#[test]
fn truncated_changed_and_foreign_bytes_are_refused() {
    let bytes = saved_at(25);
    for length in 0..bytes.len() {
        assert!(Save::read(&bytes[..length]).is_err(), "cut at {length}");
        let mut changed = bytes.clone();
        changed[length] ^= 1 << (length % 8);
        assert!(Save::read(&changed).is_err(), "changed at {length}");
    }
    assert!(matches!(Save::read(b"\x89PNG\r\n\x1a\n and a picture"), Err(RestoreError::Foreign)));
    let mut later = bytes;
    later[8] = 3;
    let refusal = Save::read(&later).err().unwrap().to_string();
    assert_eq!(refusal, "the save game has version 3; this engine reads up to version 2");
}

#[test]
fn changed_bytes_with_a_good_checksum_are_refused_or_run() {
    let saves = [9, 25, 42].map(saved_at);
    let game = start(&every_feature());
    let untouched = game.world.save(&game.town, &[]);
    let (mut refused, mut ran) = (0, 0);
    for seed in 0..6000 {
        let mut bytes = saves[seed % saves.len()].clone();
        for change in 0..=seed % 3 {
            // Mostly in the state, which comes after the files.
            let reach = if seed % 20 == 0 { bytes.len() - HEADER } else { 1500 };
            let at = bytes.len() - 1 - draw((seed, change), reach as u64) as usize;
            bytes[at] = draw((change, seed), if seed % 2 == 0 { 256 } else { 24 }) as u8;
        }
        let checksum = crc32fast::hash(&bytes[HEADER..]);
        bytes[HEADER - 4..HEADER].copy_from_slice(&checksum.to_le_bytes());

        let mut world = game.world.clone();
        if Save::read(&bytes)
            .and_then(|save| world.restore(&game.town, &save, &game.registry))
            .is_err()
        {
            assert_eq!(world.save(&game.town, &[]), untouched);
            refused += 1;
            continue;
        }
        for _ in 0..8 {
            world.set_clock(world.clock() + 200_000);
            world.tick(&game.town);
        }
        world.reload(&game.town, game.world.program().clone(), &game.registry).unwrap();
        world.spawn(world.program().actor("villager").unwrap());
        world.objects().collect::<Vec<_>>().into_iter().for_each(|id| world.remove(&game.town, id));
        world.tick(&game.town);
        ran += 1;
    }
    assert!(refused > 500 && ran > 500, "{refused} were refused and {ran} ran");
}

#[test]
fn a_clock_with_other_units_is_refused() {
    let (save, game) = (Save::read(&saved_at(1)).unwrap(), start(&every_feature()));
    let mut world = World::load(&every_feature(), &game.registry, Settings::new(60)).unwrap();
    let refusal = world.restore(&game.town, &save, &game.registry).err().unwrap();
    assert!(matches!(refusal, RestoreError::ClockRate { saved: 1_000_000, own: 60, .. }));
}

/// Counts its updates in `memory`, and tells of all else that happens to it.
struct Diarist(Arc<Mutex<Vec<String>>>);

impl CodeBehavior<Town> for Diarist {
    fn start(&self, _: &mut Call<'_, '_, Town>) {
        self.0.lock().unwrap().push("start".into());
    }

    fn update(&self, call: &mut Call<'_, '_, Town>) -> Status {
        let updates = call.memory()[0].number().unwrap_or(0.0) + 1.0;
        call.memory()[0] = updates.into();
        self.0.lock().unwrap().push(format!("update {updates} at {:?}", call.node()));
        Status::Running
    }

    fn end(&self, _: &mut Call<'_, '_, Town>, ending: Ending) {
        self.0.lock().unwrap().push(format!("{ending:?}"));
    }

    fn save(&self, _: &Town, _: ObjectId, _: NodeId) -> Vec<u8> {
        b"dear diary".to_vec()
    }

    fn restore(&self, _: &Town, _: ObjectId, node: NodeId, saved: &[u8]) {
        self.0.lock().unwrap().push(format!("{} at {node:?}", String::from_utf8_lossy(saved)));
    }
}

const MONK: &str = r#"Actor(vars: {"pages": 0}, run: Prioritized([Behavior(name: "write",
    on_activate: [Add("self.pages", 1)], on_deactivate: [Add("self.pages", 10)], run: Code(name: "diary"))]))"#;

/// Saves a monk after two ticks, restores him as `patched`, and ticks once more. Gives what the
/// code was told since, his pages, and what the restore ended.
fn restored_as(patched: &str, has_code: bool) -> (Vec<String>, Value, Option<Vec<Change>>) {
    let (log, town) = (Arc::<Mutex<Vec<String>>>::default(), Town::default());
    let load = |actor, has_code| {
        let mut registry = Registry::new();
        if has_code {
            registry.behavior(CodeSpec::new("diary", "", []), Diarist(log.clone()));
        }
        let data = project(&[("monk.actor", actor)]);
        (World::load(&data, &registry, Settings::new(10)).unwrap(), registry)
    };
    let (mut world, _) = load(MONK, true);
    let monk = world.spawn(world.program().actor("monk").unwrap());
    (0..2).for_each(|_| _ = world.tick(&town));
    let save = Save::read(&world.save(&town, &[])).unwrap();
    log.lock().unwrap().clear();

    let (mut world, registry) = load(patched, has_code);
    let reloaded = world.restore(&town, &save, &registry).unwrap();
    let ended =
        reloaded.map(|reloaded| reloaded.report().happenings().map(|it| it.change).collect());
    world.tick(&town);
    let told = log.lock().unwrap().clone();
    (told, world.get(monk, world.program().variable("pages").unwrap()), ended)
}

#[test]
fn code_gets_its_memory_and_its_own_bytes_back_and_nothing_starts_again() {
    let (told, pages, ended) = restored_as(MONK, true);
    assert_eq!(told, ["dear diary at NodeId(2)", "update 3 at NodeId(2)"]);
    assert_eq!((pages, ended), (1.0.into(), None));
}

#[test]
fn in_patched_data_what_is_untouched_goes_on_at_its_new_place() {
    let patched =
        MONK.replace("Prioritized([", "Prioritized([Check(false), ").replace("{", r#"{"ink": 5, "#);
    let (told, pages, ended) = restored_as(&patched, true);
    assert_eq!(told, ["dear diary at NodeId(3)", "update 3 at NodeId(3)"]);
    assert_eq!((pages, ended), (1.0.into(), Some(Vec::new())));
}

#[test]
fn in_patched_data_what_is_gone_ends_by_its_old_rules_even_if_its_code_is_gone_too() {
    let (patched, interrupted) =
        (r#"Actor(vars: {"pages": 0}, run: Idle)"#, Some(vec![Change::End(Ending::Interrupted)]));
    let (told, pages, ended) = restored_as(patched, true);
    assert_eq!(told, ["dear diary at NodeId(2)", "Interrupted"]);
    assert_eq!((pages, &ended), (11.0.into(), &interrupted));
    assert_eq!(restored_as(patched, false), (Vec::new(), 11.0.into(), interrupted));
}

#[test]
fn a_mod_added_since_the_save_takes_over_at_once() {
    let mut game = start(&night_watch());
    play_until(&mut game, 10);
    let mut modded = night_watch();
    modded.lay_over(&Project::from_iter([(
        "watch.behavior",
        r#"Behavior(run: Behavior(name: "doze"))"#,
    )]));
    let mut later = start(&modded);
    let trace = later.restore(&game.save().unwrap()).unwrap() + &play_until(&mut later, 11);
    let expected = [
        r#"{"tick":10,"agent":"wat","event":"stop","path":"watch/patrol","asset":"walk"}"#,
        r#"{"tick":10,"agent":"wat","event":"interrupt","path":"watch/patrol"}"#,
        r#"{"tick":10,"agent":"wat","event":"activate","path":"watch/doze"}"#,
    ];
    assert_eq!(trace.lines().collect::<Vec<_>>(), expected);
}
