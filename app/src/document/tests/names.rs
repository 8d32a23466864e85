//! Renaming, finding usages and completing.

use greenroom_engine::Address;
use greenroom_engine::project::Kind;

use super::*;
use crate::document::names::{Space, Symbol};

fn duel() -> Document {
    document(&[
        (
            "fight.behavior",
            "Behavior(when: [`fit(5)`], run: Use(alias: `melee`, with: {`foe`: `self.rival`}))",
        ),
        ("punch.behavior", "Behavior(params: {`foe`: Object}, on_update: [Add(`foe.health`, -1)])"),
        ("kick.behavior", "Behavior(params: {`foe`: Object}, on_update: [Add(`foe.health`, -2)])"),
        (
            "fit.precondition",
            "Precondition(params: {`least`: Number}, rules: [`self.health > least`])",
        ),
        ("thugs.aliases", "Aliases(map: {`melee`: `punch`})"),
        (
            "thug.actor",
            "Actor(vars: {`health`: 20, `rival`: `none`}, aliases: [`thugs`], run: Use(alias: `fight`))",
        ),
        (
            "monk.actor",
            "Actor(vars: {`health`: 20, `rival`: `none`}, overrides: {`melee`: `kick`}, run: Use(alias: `fight`))",
        ),
        (
            "main.scenario",
            "Scenario(ticks: 9, spawns: [Spawn(id: `a`, actor: `thug`, vars: {`rival`: `b`}), \
             Spawn(id: `b`, actor: `monk`, vars: {`rival`: `a`})], \
             expect: [At(1, `active(a, 'melee') and active(a, 'punch') and b.health < 20`)])",
        ),
    ])
}

fn rename(document: &mut Document, space: Space, from: &str, to: &str) -> Result<Outcome, Refusal> {
    document.apply(Edit::Rename { symbol: Symbol::new(space, from), to: to.to_owned() }, None)
}

#[test]
fn every_reference_follows_a_rename_in_one_step() {
    let local = |path: &str| Space::Local(path.to_owned());
    for (space, name) in [
        (Space::File(Kind::Behavior), "punch"),
        (Space::File(Kind::Behavior), "melee"),
        (Space::File(Kind::Precondition), "fit"),
        (Space::File(Kind::Aliases), "thugs"),
        (Space::File(Kind::Actor), "monk"),
        (Space::Variable, "health"),
        (local("punch.behavior"), "foe"),
        (local("fit.precondition"), "least"),
    ] {
        let mut document = duel();
        let before = document.state_after(9);
        rename(&mut document, space, name, "fresh").unwrap();
        let stale =
            document.project().files().find(|it| it.name() == name || it.text().contains(name));
        assert_eq!(stale.map(|file| file.path()), None, "{name}");
        assert_eq!(document.state_after(9), before, "{name}");
        document.undo();
        assert!(document.unsaved().is_empty(), "{name}");
    }
}

#[test]
fn a_parameter_hides_a_precondition_and_world_has_its_own_variables() {
    let text =
        "Behavior(params: {`ok`: Bool}, when: [`ok`, `world.n > self.n`, `self.label == 'n'`])";
    let mut document = document(&[("a.behavior", text), ("ok.precondition", "Precondition()")]);
    rename(&mut document, Space::File(Kind::Precondition), "ok", "fine").unwrap();
    rename(&mut document, Space::Variable, "n", "m").unwrap();
    assert_eq!(document.compact("a.behavior"), text.replace("self.n", "self.m"));
}

#[test]
fn a_crowd_keeps_its_numbers() {
    let text = "Scenario(ticks: 1, spawns: [Spawn(id: `mob`, actor: `a`, count: 2)], expect: [Always(`mob_2`)])";
    let mut document = document(&[("main.scenario", text)]);
    rename(&mut document, Space::Local("main.scenario".into()), "mob", "fans").unwrap();
    assert_eq!(document.compact("main.scenario"), text.replace("mob", "fans"));
}

#[test]
fn active_follows_a_renamed_state() {
    let text = "Behavior(run: Prioritized([Behavior(name: `nap`), Check(`active(self, 'nap')`)]))";
    let mut document = document(&[("a.behavior", text)]);
    document.change("a.behavior", TreeEdit::Name { item: ItemId(2), name: "doze".into() }).unwrap();
    assert_eq!(document.compact("a.behavior"), text.replace("nap", "doze"));
}

#[test]
fn a_name_that_is_taken_or_unusable_is_refused() {
    let mut document = duel();
    for to in ["kick", "Kick", "melee", "self", "two words", "../up", ""] {
        assert!(rename(&mut document, Space::File(Kind::Behavior), "punch", to).is_err(), "{to}");
    }
    for to in ["least", "distance"] {
        assert!(rename(&mut document, Space::File(Kind::Precondition), "fit", to).is_err(), "{to}");
    }
    assert!(document.unsaved().is_empty());
}

#[test]
fn a_reference_in_an_unreadable_file_stops_the_rename() {
    let mut document =
        document(&[("a.behavior", "Behavior()"), ("b.behavior", "Behavior(run: Use(alias: `a`")]);
    let refusal = rename(&mut document, Space::File(Kind::Behavior), "a", "c").unwrap_err();
    assert!(refusal.0.contains("b.behavior"), "{refusal}");
}

#[test]
fn usages_are_found_in_maps_and_expressions() {
    let document = duel();
    let usages = Symbol::of_file("punch.behavior").unwrap().usages(document.index());
    assert_eq!(
        Vec::from_iter(usages.iter().map(|it| &it.path)),
        ["main.scenario", "thugs.aliases"]
    );
}

#[test]
fn completion_knows_what_can_stand_at_the_cursor() {
    let document = duel();
    let first = |source: &str| {
        document
            .completer(document.scope_at("punch.behavior", &Address::TOP))
            .complete(source, source.len())
            .1
            .remove(0)
            .text
    };
    assert_eq!(first("not fo"), "foe");
    assert_eq!(first("foe.he"), "health");
    assert_eq!(first("fi"), "fit(");
    assert_eq!(first("active(self, 'ki"), "kick");
}

#[test]
fn names_in_quotes_follow_where_they_can_mean_nothing_else() {
    let mut document = document(&[
        ("log.actor", "Actor()"),
        ("fell.behavior", "Behavior(run: Code(name: `create`, with: {`actor`: `'log'`}))"),
        (
            "main.scenario",
            "Scenario(spawns: [Spawn(id: `x`, actor: `log`)], expect: [Always(`named('x') == x`)])",
        ),
    ]);
    rename(&mut document, Space::File(Kind::Actor), "log", "trunk").unwrap();
    rename(&mut document, Space::Local("main.scenario".into()), "x", "y").unwrap();
    assert!(document.compact("fell.behavior").contains("'trunk'"));
    assert!(document.compact("main.scenario").contains("named('y') == y"));
}

#[test]
fn a_file_whose_accent_is_stored_apart_can_be_renamed() {
    let path = "cafe\u{301}.behavior";
    let mut document =
        document(&[(path, "Behavior()"), ("a.behavior", "Behavior(run: Use(alias: `café`))")]);
    let symbol = Symbol::of_file(path).unwrap();
    document.apply(Edit::Rename { symbol, to: "inn".to_owned() }, None).unwrap();
    assert!(document.graph("inn.behavior").is_some() && !document.build().has_errors());
}

#[test]
fn a_new_name_is_one_that_every_system_stores_and_tells_apart() {
    let mut document = document(&[
        ("Été/école.behavior", "Behavior()"),
        ("Été/École_2.behavior", "Behavior()"),
        ("aux.behavior", "Behavior()"),
    ]);
    let create = |name: &str| Edit::Create { kind: Kind::Behavior, name: name.into() };
    let rename = |to: &str| Edit::Rename {
        symbol: Symbol { space: Space::File(Kind::Behavior), name: "aux".into() },
        to: to.into(),
    };
    let move_to = |to: &str| Edit::MoveToFolder { path: "aux.behavior".into(), folder: to.into() };
    for (edit, cause) in [
        (create("con"), "reserves the name `con`"),
        (rename("LPT1"), "reserves the name `LPT1`"),
        (create("ÉCOLE"), "has that name already"),
        (rename("e\u{301}cole"), "has that name already"),
        (move_to("a:b"), "forbids `:`"),
        (move_to("old./new"), "drops a dot"),
        (move_to("a/nul"), "reserves"),
        (move_to("été/more"), "would be the folder Été"),
    ] {
        let refusal = document.apply(edit, None).unwrap_err().to_string();
        assert!(refusal.contains(cause), "{refusal}");
    }
    // A name that is there already does not stand in the way of other edits.
    document.apply(move_to("Été"), None).unwrap();
    let copy = document.apply(Edit::Duplicate { path: "Été/école.behavior".into() }, None);
    assert_eq!(copy.unwrap(), Outcome::Created("Été/école_3.behavior".into()));
}
