//! Names in any script, and with their accents stored in either way.

use crate::fixture::{Scene, assert_mentions, scene};

const COMPOSED: &str = "café";
const DECOMPOSED: &str = "cafe\u{301}";

/// One name for a thing of every sort, spelt `declared` where it is made and `used` elsewhere.
fn everywhere(declared: &str, used: &str) -> Scene {
    let files = [
        ("greenroom.ron", r#"Project(format: 1, vars: {"n": 0, "<": 1})"#),
        ("<.aliases", r#"Aliases(map: {"<_alias": ">", "<_gone": None})"#),
        ("<_gone.behavior", "Behavior()"),
        (
            "<.behavior",
            r#"Behavior(name: "<", params: {"<": Number}, on_activate: [Add("self.>", ">")])"#,
        ),
        ("<_is.precondition", r#"Precondition(params: {"<": Number}, rules: ["> == world.>"])"#),
        ("a_<.precondition", r#"Precondition(rules: [">_is(1)"])"#),
        (
            "<.catalog",
            r#"Catalog(queries: [Query(name: "ask_<", returns: Bool, stand_in: true)],
            behaviors: [Code(name: "<", inputs: [Input(name: "<", type: Number)], stand_in: Wait(">"))])"#,
        ),
        ("made_<.actor", r#"Actor(tags: ["made"])"#),
        (
            "<.actor",
            r#"Actor(vars: {"<": 0}, drift: {">": Drift(rate: 0)}, aliases: [">"], run: Sequential([
                Use(alias: ">_gone"),
                Check("a_> and ask_>() and named('>') == self"),
                Code(name: ">", with: {">": 0}),
                Code(name: "create", with: {"actor": "'made_>'"}),
                States(
                    states: [Use(alias: ">", with: {">": 1}), Use(alias: ">_alias", with: {">": 10})],
                    transitions: [Transition(from: "<", to: "<_alias", when: ["active(self, '>')"])],
                ),
            ]))"#,
        ),
        (
            "<.scenario",
            r#"Scenario(ticks: 3, spawns: [Spawn(id: "<", actor: ">", vars: {">": 100})], expect: [
                At(2, ">.> == 111 and active(>, '<_alias') and active(>, '>_alias') and how_many('made', true) == 1"),
            ])"#,
        ),
    ];
    let spell = |text: &str| text.replace('<', declared).replace('>', used);
    files.iter().fold(scene("Idle"), |scene, (path, text)| scene.file(&spell(path), &spell(text)))
}

#[track_caller]
fn assert_works(declared: &str, used: &str) {
    let build = everywhere(declared, used).check();
    let problems: Vec<_> = build.problems().iter().map(ToString::to_string).collect();
    assert_eq!(problems, [""; 0]);
    let mut simulation = build.start(used, None).unwrap();
    (0..3).for_each(|_| simulation.step());
    assert!(simulation.find(used).is_some());
    assert!(build.test(used, None, |_| true).unwrap().failures.is_empty());
    assert!(build.why(used, None, used, 2, &format!("{used}_alias")).is_ok());
}

#[test]
fn a_name_may_be_in_any_script() {
    for name in ["स्वास्थ्य", "ஆரோக்கியம்", "น้ำหนักสู้", "صِحَّة", "体力", "col·lecció", "m²"]
    {
        assert_works(name, name);
    }
}

#[test]
fn an_accent_may_be_composed_or_not_on_either_side() {
    for declared in [COMPOSED, DECOMPOSED] {
        for used in [COMPOSED, DECOMPOSED] {
            assert_works(declared, used);
        }
    }
    // Unicode's composed form of this Hindi letter is two characters.
    assert_works("\u{95b}मीन", "\u{95b}मीन");
}

#[test]
fn names_that_are_declared_in_both_forms_stay_apart() {
    let actor = format!(
        r#"Actor(vars: {{"{COMPOSED}": 1, "{DECOMPOSED}": 2}},
            overrides: {{"{COMPOSED}": "one", "{DECOMPOSED}": "two"}},
            run: Behavior(when: ["self.{COMPOSED} < self.{DECOMPOSED}"],
                run: Use(alias: "{COMPOSED}"), non_blocking: [Use(alias: "{DECOMPOSED}")]))"#
    );
    let files = scene("Idle").file("one.behavior", "Behavior()").file("two.behavior", "Behavior()");
    assert_eq!(files.file("me.actor", &actor).trace(1), "[0] +one +two");
}

#[test]
fn a_precondition_that_calls_itself_in_another_form_is_a_cycle() {
    let rule = format!(r#"Precondition(rules: ["{DECOMPOSED}"])"#);
    assert_mentions(&scene("Idle").file("café.precondition", &rule).error(), &["calls itself"]);
}

#[test]
fn names_that_another_system_cannot_store_or_tell_apart_are_warned_of_once() {
    for (paths, part) in [
        (&["con.behavior"][..], "con.behavior:1:1: warning: this file cannot be stored everywhere"),
        (&["a:b.behavior"], "Windows forbids `:`"),
        (&["AUX.actor.layout"], "reserves the name `AUX`"),
        (&["old./a.behavior", "old./b.behavior"], "the folder `old.` cannot be stored"),
        (&["οδος.behavior", "more/οδοσ.behavior"], "differ only in letter case"),
        (&["É.layout", "é.layout"], "differ only in letter case"),
        (&["Été/x/a.behavior", "été/x/b.behavior", "été/c.behavior"], "`Été` and `été`"),
    ] {
        let build = paths.iter().fold(scene("Idle"), |scene, path| scene.file(path, "()")).check();
        let [only] = build.problems() else { panic!("{:?}", build.problems()) };
        assert!(!only.is_error());
        assert_mentions(&only.to_string(), &[part]);
    }
    let twins = scene("Idle").file("É.behavior", "()").file("é.behavior", "()");
    assert_eq!(twins.check().problems(), twins.errors());
}

#[test]
fn a_scenario_is_warned_of_a_name_with_the_hash_of_another() {
    let (first, second) = ("nBYszGtPx7eV", "nPd25xC6Nqc8");
    let hears = scene(&format!(r#"Behavior(when: ["event('{first}')"])"#));
    let spawn = |id| format!(r#"Spawn(id: "{id}", actor: "prop")"#);
    for scene in [
        hears.cue(0, &format!(r#"Send(event: "{second}", to: "me")"#)),
        scene("Idle").spawn(&spawn(first)).spawn(&spawn(second)),
    ] {
        let build = scene.check();
        let [only] = build.problems() else { panic!("{:?}", build.problems()) };
        assert_mentions(&only.to_string(), &["main.scenario", "warning", first, second]);
    }
}
