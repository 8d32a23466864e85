//! What is written reads back the same, with its comments, and no text makes reading panic.

use std::fmt::Debug;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use ron::extensions::Extensions;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{read, write};
use crate::base::TREE_DEPTH;
use crate::project::{Actor, Aliases, Behavior, Expr, File, Kind, Manifest, Precondition};

pub(super) const EVERYTHING: &str = r#"Behavior(
    note: "two\nlines, \"quotes\", a \\ and // no comment",
    params: {"enemy": Object, "k": Number},
    when: ["in_reach(enemy)", "event('provoked')"], while: [true], until: ["enemy.health <= 0"],
    range: Within(target: "enemy", start: 2, stop: 4.5),
    timeout: 5, cooldown: 1.5, can_interrupt: "elapsed > 0.4", critical: true, weight: 3,
    overrides: {"flee": None, "approach": "strafe"},
    on_activate: [Play(Animation, "swing"), Set("self.alert", true)],
    on_update: [Add("self.fatigue", -10), Send(event: "help", to: "ward")],
    on_deactivate: [Stop(Effect, "glow"), Broadcast(event: "gunshot", radius: 20)],
    non_blocking: [Use(alias: "taunt", with: {"z": 1, "a": "self"})],
    run: Prioritized([
        Sequential([Check("self.a"), Do([]), Wait(2.0)]), Selector([]), Random([Idle]),
        Acts([Code(name: "melee", with: {"target": "enemy"})]),
        Repeat(times: 3, run: Behavior(name: "né")), Repeat(run: Behavior()),
        States(states: [Behavior(name: "a")], transitions: [Transition(from: "a", to: "a", on: Failure, when: ["x"])]),
    ]),
)"#;

fn parsed<T: DeserializeOwned>(text: &str) -> T {
    let (value, findings) = read(text);
    assert!(findings.is_empty(), "{findings:?} in {text}");
    value.unwrap()
}

/// Writes `value`, and checks that we and the `ron` crate read it back, and that it is settled.
fn round_trip<T: Serialize + DeserializeOwned + PartialEq + Debug>(
    value: &T,
    previous: Option<&str>,
) -> String {
    let text = write(value, previous).unwrap();
    assert_eq!(&parsed::<T>(&text), value);
    let extensions = Extensions::IMPLICIT_SOME | Extensions::UNWRAP_VARIANT_NEWTYPES;
    let by_ron = ron::Options::default().with_default_extension(extensions).from_str::<T>(&text);
    assert_eq!(by_ron.as_ref(), Ok(value), "{text}");
    assert_eq!(write(value, Some(&text)).unwrap(), text);
    text
}

/// Without the round trip, which would miss a setting that was spelt out at its default.
fn rewrite(text: &str) -> String {
    write(&parsed::<Behavior>(text), Some(text)).unwrap()
}

fn resave(text: &str) -> String {
    round_trip(&parsed::<Behavior>(text), Some(text))
}

#[test]
fn every_kind_of_file_reads_back_as_it_was() {
    resave(EVERYTHING);
    round_trip(
        &parsed::<Manifest>(
            r#"Project(format: 1, name: "N", retry_after: 0.25, vars: {"alarm": false})"#,
        ),
        None,
    );
    round_trip(
        &parsed::<Precondition>(
            r#"Precondition(params: {"r": Number}, stimulus: "self", rules: ["r > 1"])"#,
        ),
        None,
    );
    round_trip(&parsed::<Aliases>(r#"Aliases(map: {"melee": "katana", "flee": None})"#), None);
    round_trip(
        &parsed::<Actor>(r#"Actor(tags: ["a"], vars: {"t": "'x'"}, aliases: ["b"], run: Idle)"#),
        None,
    );
}

#[test]
fn defaults_are_left_out_and_plain_values_are_bare() {
    let text = rewrite(
        r#"Behavior(when: [], critical: false, weight: 1, can_interrupt: true, timeout: "2.5", run: Idle)"#,
    );
    assert_eq!(
        text.split_whitespace().collect::<String>().replace(",)", ")"),
        "Behavior(timeout:2.5)"
    );
}

#[test]
fn an_expression_keeps_its_spelling() {
    for text in [
        "1",
        "1.0",
        "1.50",
        "01",
        "-0",
        "-0.0",
        "1e3",
        "1e21",
        "1e-7",
        " 1",
        "inf",
        "NaN",
        "none",
        "",
        "9223372036854775808",
    ] {
        round_trip(&Behavior { timeout: Some(Expr::from(text)), ..Behavior::default() }, None);
    }
}

#[test]
fn a_comment_survives_wherever_it_stands() {
    let gaps = EVERYTHING
        .match_indices(['(', '[', '{', ':', ',', ']', '}', ')'])
        .flat_map(|(at, _)| [at, at + 1]);
    let original = parsed::<Behavior>(EVERYTHING);
    let mut tried = 0;
    for at in gaps.chain([0]) {
        for comment in ["/* kept */", "// kept\n"] {
            let text = format!("{}{comment}{}", &EVERYTHING[..at], &EVERYTHING[at..]);
            // Inside a string it is no comment.
            if read::<Behavior>(&text).0.as_ref() == Some(&original) {
                assert_eq!(resave(&text).matches(comment).count(), 1, "{text}");
                tried += 1;
            }
        }
    }
    assert!(tried > 600, "only {tried}");
}

#[test]
fn comments_survive_what_saving_leaves_out() {
    let text = rewrite(
        "// 1\n#![enable(implicit_some)] // 2\nBehavior(\n// 3\nweight: 1, // 4\nwhen: [/* 5 */], timeout: Some(/* 6 */ 1 /* 7 */), run: Repeat(times: Some(2 /* 8 */), run: Idle))",
    );
    for number in 1..=8 {
        assert!(
            text.contains(&format!("// {number}")) || text.contains(&format!("/* {number} */")),
            "{number}: {text}"
        );
    }
}

#[test]
fn a_comment_follows_its_node_and_outlives_it() {
    let old = "Behavior(run: Selector([\nUse(alias: \"a\"), // first\nUse(alias: \"b\"), // second\nWait(1), // third\n]))";
    let edited = parsed::<Behavior>(
        r#"Behavior(run: Selector([Use(alias: "b", with: {"k": 1}), Use(alias: "a")]))"#,
    );
    let text = round_trip(&edited, Some(old));
    let line_of = |comment| text.lines().find(|line| line.contains(comment)).expect(comment);
    assert!(
        line_of("// first").contains("\"a\"") && line_of("// second").contains("\"b\""),
        "{text}"
    );
    assert_eq!(line_of("// third").trim(), "// third");
}

#[test]
fn windows_line_ends_are_kept() {
    let text = resave("// one\r\nBehavior(\r\n/* two\r\nlines */ timeout: 1, // three\r\n)\r\n");
    assert!(text.contains("\r\n") && !text.replace("\r\n", "").contains(['\r', '\n']), "{text:?}");
}

#[test]
fn the_deepest_tree_is_written_on_a_small_stack() {
    let test = || {
        let levels = TREE_DEPTH - 2;
        let text = format!(
            "Behavior(run: {}Idle /* deep */{})",
            "Sequential([".repeat(levels),
            "])".repeat(levels)
        );
        let written = write(&parsed::<Behavior>(&text), Some(&text)).unwrap();
        assert!(written.contains("/* deep */") && parsed::<Behavior>(&written) == parsed(&text));
    };
    std::thread::Builder::new().stack_size(2 << 20).spawn(test).unwrap().join().unwrap();
}

const SCRAPS: &[&str] = &[
    "",
    "(",
    ")",
    "[",
    "]",
    "{",
    "}",
    ",",
    ":",
    "\"",
    "'",
    "\\",
    "\\u{",
    "\\x",
    "r#\"",
    "r#",
    "#![",
    "/*",
    "*/",
    "//",
    "\n",
    "\r",
    "é",
    "\u{feff}",
    "\0",
    "-",
    ".",
    "0x",
    "1e999",
    "99999999999999999999999999999999999999999",
    "None",
    "Some(",
    "Idle",
];

proptest! {
    #![proptest_config(Config { cases: 1000, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() })]

    #[test]
    fn any_text_can_be_a_note_or_an_expression(text in prop::collection::vec(any::<char>(), 0..12)) {
        let note: String = text.into_iter().collect();
        let value = Behavior { when: vec![note.as_str().into()], note, ..Behavior::default() };
        round_trip(&value, Some("Behavior()\r\n"));
    }

    #[test]
    fn a_mangled_file_is_read_or_has_its_problems_placed(
        edits in prop::collection::vec((0..EVERYTHING.len(), 0..6_usize, prop::sample::select(SCRAPS)), 1..4),
    ) {
        let mut text = EVERYTHING.to_owned();
        for (at, length, scrap) in edits {
            text.replace_range(text.floor_char_boundary(at)..text.floor_char_boundary(at + length), scrap);
        }
        let file = File::new("x.behavior", Kind::Behavior, &text);
        if file.problems().is_empty() {
            resave(&text);
        }
        let project = crate::project::Project::from_iter([("greenroom.ron", "Project(format: 1)"), ("x.behavior", &text)]);
        for problem in crate::check::check(&project, &Default::default()).problems() {
            let line = text.split('\n').nth(problem.line - 1).unwrap();
            prop_assert_eq!(&*problem.source_line, line.trim_end_matches('\r'));
            prop_assert!(problem.source_line.get(problem.highlight.clone()).is_some(), "{:?}", problem);
        }
    }
}
