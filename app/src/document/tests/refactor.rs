//! Wrap, extract and inline must leave a run as it was.

use super::*;

const PATH: &str = "hunt.behavior";

/// A hunter whose behavior has a parameter, a stimulus, a clock and a state machine.
fn hunt() -> Document {
    let behavior = "Behavior(params: {`gain`: Number, `unused`: Bool}, run: Prioritized([
        Behavior(name: `chase`, when: [`nearest('prey')`], while: [`stimulus`], timeout: 1, cooldown: 1,
            non_blocking: [Do([Set(`self.clock`, `elapsed`)])],
            run: Sequential([
                Behavior(name: `close_in`, on_update: [Add(`self.score`, `gain * dt`)],
                    run: Code(name: `path_follow`, with: {`target`: `stimulus`})),
                Wait(0.2),
            ])),
        States(
            states: [Behavior(name: `rest`, run: Wait(0.3)), Use(alias: `count`, with: {`by`: -2})],
            transitions: [
                Transition(from: `rest`, to: `count`, on: Success),
                Transition(to: `rest`, when: [`elapsed > 0.2`]),
            ]),
    ]))";
    document(&[
        (PATH, behavior),
        (
            "count.behavior",
            "Behavior(params: {`by`: Number}, on_update: [Add(`self.score`, `1 - by`)])",
        ),
        ("prey.actor", "Actor(tags: [`prey`])"),
        (
            "hunter.actor",
            "Actor(vars: {`score`: 0, `clock`: 0}, run: Use(alias: `hunt`, with: {`gain`: 3, `unused`: true}))",
        ),
        (
            "main.scenario",
            "Scenario(spawns: [Spawn(id: `h`, actor: `hunter`), Spawn(id: `p`, actor: `prey`, at: (6, 0))])",
        ),
    ])
}

fn extract(item: ItemId) -> TreeEdit {
    TreeEdit::Extract { item, name: "piece".to_owned() }
}

#[test]
fn no_refactoring_of_any_node_changes_the_run() {
    let (before, mut done) = (hunt().state_after(150), 0);
    for item in hunt().graph(PATH).unwrap().ids() {
        for edits in [
            vec![TreeEdit::Wrap(item)],
            vec![TreeEdit::Inline(item)],
            vec![extract(item), TreeEdit::Inline(item)],
        ] {
            let mut document = hunt();
            for edit in edits {
                if document.change(PATH, edit.clone()).is_ok() {
                    assert_eq!(document.state_after(150), before, "{edit:?}");
                    done += 1;
                }
            }
        }
    }
    // Of twelve nodes, only the top and the one that reads the clock above it must stay.
    assert_eq!(done, 10 * 3 + 1);
}

#[test]
fn an_extracted_branch_takes_just_the_parameters_that_it_reads() {
    let mut document = hunt();
    document.change(PATH, extract(document.named(PATH, "close_in"))).unwrap();
    assert!(
        document
            .compact("piece.behavior")
            .starts_with("Behavior(params: {`gain`: Number, `target`: Object},")
    );
    assert!(
        document
            .compact(PATH)
            .contains("Use(alias: `piece`, with: {`gain`: `gain`, `target`: `stimulus`})")
    );
}

#[test]
fn what_would_change_the_run_is_refused_with_the_reason() {
    let used = ("b.behavior", "Behavior(params: {`n`: Number}, run: Wait(`n`))");
    let mapped = ("m.aliases", "Aliases(map: {`c`: `b`})");
    for (run, edit, reason) in [
        ("Use(alias: `b`, with: {`n`: `self.x`})", TreeEdit::Inline(ItemId(1)), "again and again"),
        ("Use(alias: `c`, with: {`n`: 1})", TreeEdit::Inline(ItemId(1)), "is an alias"),
        ("Check(`elapsed > 1`)", TreeEdit::Wrap(ItemId(1)), "another clock"),
        ("Check(`not stimulus`)", extract(ItemId(1)), "stimulus is gone"),
    ] {
        let text = format!("Behavior(when: [`event('x')`], run: {run})");
        let refusal = document(&[(PATH, &text), used, mapped]).change(PATH, edit).unwrap_err();
        assert!(refusal.0.contains(reason), "{refusal}");
    }
}

#[test]
fn a_wrapper_takes_over_the_weight() {
    let mut document = document(&[(PATH, "Behavior(run: Random([Behavior(weight: 5)]))")]);
    document.change(PATH, TreeEdit::Wrap(ItemId(2))).unwrap();
    assert_eq!(
        document.compact(PATH),
        "Behavior(run: Random([Behavior(weight: 5, run: Behavior())]))"
    );
}

#[test]
fn a_wrapper_below_a_random_takes_the_weight_of_the_file_that_the_alias_means() {
    let with_maps = |maps: &[(&str, &str)]| {
        let files = [
            (PATH, "Behavior(run: Random([Use(alias: `hit`), Idle]))"),
            ("punch.behavior", "Behavior(weight: 5)"),
            ("kick.behavior", "Behavior(weight: 2)"),
        ];
        document(&[&files[..], maps].concat())
    };
    let thugs = ("thugs.aliases", "Aliases(map: {`hit`: `punch`})");
    let mut document = with_maps(&[thugs]);
    document.change(PATH, TreeEdit::Wrap(ItemId(2))).unwrap();
    assert!(document.compact(PATH).contains("weight: 5"));

    let mut document = with_maps(&[thugs, ("monks.aliases", "Aliases(map: {`hit`: `kick`})")]);
    assert!(document.change(PATH, TreeEdit::Wrap(ItemId(2))).is_err());
}

/// Whether `inner` has a stimulus of its own hangs on the type of its condition.
fn with_condition(condition: &str) -> Document {
    let behavior = format!(
        "Behavior(params: {{`flag`: Bool, `friend`: Object, `seen`: Bool}},
            when: [`nearest('prey')`], while: [`stimulus`],
            run: Behavior(name: `inner`, when: [`{condition}`],
                run: Behavior(name: `leaf`, while: [`stimulus`], on_update: [Add(`stimulus.hits`, 1)])))"
    );
    document(&[
        (PATH, &behavior),
        ("seen.precondition", "Precondition(stimulus: `self`)"),
        ("prey.actor", "Actor(tags: [`prey`], vars: {`hits`: 0})"),
        (
            "hunter.actor",
            "Actor(vars: {`hits`: 0, `me`: `self`},
                run: Use(alias: `hunt`, with: {`flag`: true, `friend`: `self`, `seen`: true}))",
        ),
        (
            "main.scenario",
            "Scenario(spawns: [Spawn(id: `h`, actor: `hunter`), Spawn(id: `p`, actor: `prey`, at: (2, 0))])",
        ),
    ])
}

#[test]
fn extracting_keeps_the_stimulus_whatever_the_type_of_a_condition() {
    for condition in [
        "flag",
        "seen",
        "true",
        "friend",
        "self.me",
        "flag or friend",
        "flag and friend",
        "(flag or not friend) and friend",
        "not (flag and not friend)",
    ] {
        for name in ["inner", "leaf"] {
            let mut document = with_condition(condition);
            let before = document.state_after(5);
            document.change(PATH, extract(document.named(PATH, name))).unwrap();
            assert_eq!(document.state_after(5), before, "{name} with {condition}");
        }
    }
}

#[test]
fn a_condition_of_unknown_type_stops_an_extraction() {
    let mut document = with_condition("self.nothing");
    let refusal = document.change(PATH, extract(document.named(PATH, "leaf"))).unwrap_err();
    assert!(refusal.0.contains("\"self.nothing\" has an error"), "{refusal}");
}

#[test]
fn an_object_that_is_passed_as_a_bool_is_not_inlined() {
    let mut document = document(&[
        (PATH, "Behavior(run: Use(alias: `b`, with: {`flag`: `self`}))"),
        ("b.behavior", "Behavior(params: {`flag`: Bool}, when: [`flag`])"),
    ]);
    let refusal = document.change(PATH, TreeEdit::Inline(ItemId(1))).unwrap_err();
    assert!(refusal.0.contains("can become a stimulus"), "{refusal}");
}

#[test]
fn an_extracted_use_below_a_random_keeps_its_weight() {
    let mut document = document(&[
        (PATH, "Behavior(run: Random([Use(alias: `punch`), Idle]))"),
        ("punch.behavior", "Behavior(weight: 5)"),
    ]);
    document.change(PATH, extract(ItemId(2))).unwrap();
    assert_eq!(document.compact("piece.behavior"), "Behavior(weight: 5, run: Use(alias: `punch`))");
}
