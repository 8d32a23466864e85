//! Renaming and refactoring follow locals, messages, paths into machines, and `extends`.

use greenroom_engine::project::Kind;

use super::*;
use crate::document::{Space, Symbol};

const PATH: &str = "a.behavior";

fn rename(document: &mut Document, space: Space, from: &str, to: &str) {
    document
        .apply(Edit::Rename { symbol: Symbol::new(space, from), to: to.to_owned() }, None)
        .unwrap();
    assert_eq!(document.build().problems(), []);
}

#[test]
fn a_local_is_renamed_in_into_and_a_variable_not_in_a_message() {
    let mut document = document(&[
        (
            PATH,
            "Behavior(takes: Take(event: `e`), locals: {`sum`: `message.n`}, run: Do([Add(`sum`, `self.n`), Send(event: `e`, to: `self`, with: {`n`: 1})]))",
        ),
        ("cat.actor", "Actor(vars: {`n`: 0}, run: Use(alias: `a`, into: {`sum`: `self.n`}))"),
    ]);
    rename(&mut document, Space::Local(PATH.to_owned()), "sum", "all");
    rename(&mut document, Space::Variable, "n", "m");
    assert!(document.compact("cat.actor").contains("into: {`all`: `self.m`}"));
    assert!(document.compact(PATH).contains("locals: {`all`: `message.n`}"));
}

#[test]
fn a_path_follows_the_renaming_of_both_its_states() {
    let mut document = document(&[
        (
            PATH,
            "Behavior(run: States(states: [Behavior(name: `ground`), Behavior(name: `air`, run: States(states: [Behavior(name: `rise`), Behavior(name: `fall`)]))], transitions: [Transition(to: `air/fall`)]))",
        ),
        ("cat.actor", "Actor(run: Use(alias: `a`))"),
    ]);
    for (old, new) in [("fall", "drop"), ("air", "sky")] {
        document
            .change(PATH, TreeEdit::Name { item: document.named(PATH, old), name: new.to_owned() })
            .unwrap();
    }
    assert!(document.compact(PATH).contains("to: `sky/drop`"));
    assert_eq!(
        document.graph(PATH).unwrap().state_paths(&document, ItemId(1)),
        ["ground", "sky", "sky/rise", "sky/drop"]
    );
}

#[test]
fn extends_follows_the_renaming_of_files_and_ids() {
    let mut document = document(&[
        ("cat.actor", "Actor(vars: {`n`: 0})"),
        ("lion.actor", "Actor(extends: `cat`)"),
        ("yard.scenario", "Scenario(spawns: [Spawn(id: `tom`, actor: `lion`)])"),
        (
            "night.scenario",
            "Scenario(extends: `yard`, tick_rate: 30, expect: [Always(`tom.n == 0`)])",
        ),
    ]);
    rename(&mut document, Space::Local("yard.scenario".to_owned()), "tom", "leo");
    rename(&mut document, Space::File(Kind::Scenario), "yard", "park");
    rename(&mut document, Space::File(Kind::Actor), "cat", "beast");
    assert_eq!(
        document.compact("night.scenario"),
        "Scenario(extends: `park`, tick_rate: 30, expect: [Always(`leo.n == 0`)])"
    );
}

#[test]
fn an_item_becomes_a_parameter_and_a_local_stops_an_extraction() {
    let mut document = document(&[
        (
            PATH,
            "Behavior(locals: {`sum`: 0}, run: ForEach(item: `x`, in: `[1, 2]`, run: Sequential([Behavior(name: `read`, when: [`x > 0`], run: Do([Add(`self.n`, `x`)])), Behavior(name: `write`, run: Do([Add(`sum`, 1)]))])))",
        ),
        ("cat.actor", "Actor(vars: {`n`: 0}, run: Use(alias: `a`))"),
        ("main.scenario", "Scenario(spawns: [Spawn(id: `tom`, actor: `cat`)])"),
    ]);
    let (before, item) = (document.state_after(3), document.named(PATH, "read"));
    let extract = |item, name: &str| TreeEdit::Extract { item, name: name.to_owned() };
    for edit in [extract(item, "piece"), TreeEdit::Inline(item)] {
        document.change(PATH, edit).unwrap();
        assert_eq!(document.state_after(3), before);
    }
    let refusal =
        document.change(PATH, extract(document.named(PATH, "write"), "other")).unwrap_err();
    assert!(refusal.0.contains("uses sum"), "{refusal}");
}
