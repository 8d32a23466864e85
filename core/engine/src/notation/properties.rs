//! Our reader is held to the `ron` crate's, and formatting twice to formatting once.

use std::collections::BTreeMap;
use std::fmt::Debug;

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed};
use ron::extensions::Extensions;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::tests::EVERYTHING;
use super::{read, read_with_warnings, write};
use crate::base::Severity;
use crate::notation::syntax::passages;
use crate::project::{Behavior, Expr, File, Kind, Node};

/// A field of every type that a project file has.
#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct All {
    text: String,
    expr: Option<Expr>,
    whole: u32,
    long: Option<u64>,
    decimal: f64,
    flag: bool,
    pair: (f64, f64),
    map: BTreeMap<String, Option<String>>,
    inner: Option<Box<All>>,
    node: Node,
}

/// Whatever `ron` reads, we read the same and in silence; of all else we have something to say.
#[track_caller]
fn assert_agrees<T: DeserializeOwned + PartialEq + Debug>(text: &str) {
    let extensions = Extensions::IMPLICIT_SOME | Extensions::UNWRAP_VARIANT_NEWTYPES;
    // Line ends inside strings differ on purpose.
    let options = ron::Options::default().with_default_extension(extensions);
    let theirs = options.from_str::<T>(&text.replace("\r\n", "\n"));
    let (ours, findings) = read_with_warnings::<T>(text);
    let is_refused_on_purpose =
        findings.iter().any(|it| it.message.contains("not a finite number"));
    match theirs {
        Ok(_) if is_refused_on_purpose => {}
        Ok(theirs) => {
            assert!(findings.is_empty(), "{text}: {findings:?}");
            assert_eq!(ours, Some(theirs), "{text}");
        }
        Err(error) => assert!(!findings.is_empty(), "{text}: only `ron` says {error}"),
    }
}

fn pieces(of: &'static str, most: usize) -> impl Strategy<Value = String> {
    let pieces = select(of.split('|').collect::<Vec<_>>());
    prop::collection::vec(pieces, 0..=most).prop_map(|pieces| pieces.concat())
}

fn one_of(of: &'static str) -> impl Strategy<Value = &'static str> {
    select(of.split('|').collect::<Vec<_>>())
}

fn scalar() -> impl Strategy<Value = String> {
    const DIGITS: &str = "0|1|1|7|25|255|f|_|.|e|E|e-|e_+|4294967296|9223372036854775808";
    const LETTERS: &str = "a|é| |\n|'|#|/*|\\n|\\0|\\'|\\\"|\\\\|\\q|\\x41|\\xC3\\xA9|\\xE9|\\xC3|\
        \\xF0\\x9F\\x98\\x80|\\x+1|\\u{e9}|\\u{00000e9}|\\u{d800}|\\u{}|\\\n \t\n|\\\r\n ";
    let suffix = one_of("||||||u8|i8|u32|i64|u64|f32|f64|u128|_f64");
    let number = (one_of("||-|+"), one_of("|||0x|0b|0o"), pieces(DIGITS, 3), suffix)
        .prop_map(|(sign, radix, digits, suffix)| format!("{sign}{radix}{digits}{suffix}"));
    let quoted = (
        one_of("\"@\"|\"@\"|\"@\"|r\"@\"|r#\"@\"\"#|r##\"\"#@\"##|'@'|b'@'|b\"@\""),
        pieces(LETTERS, 3),
    )
        .prop_map(|(quotes, letters)| quotes.replace('@', &letters));
    let word = one_of("true|false|r#true|None|r#None|word|r#word|()|'\"'").prop_map(String::from);
    prop_oneof![4 => number, 4 => quoted, 1 => word]
}

/// `@` is a scalar, and `~` a gap.
const FRAMES: &str = "(text:~@)|All~(~expr~:~@~,~)|(whole: @)|(long: @)|(decimal:~@)|(flag: @)|\
    (pair: (@, 1))|(pair: At(1, @))|(map: {@: None})|(map: {\"k\": @})|(node: Wait~(~@~,))|\
    (expr: Some~(@,~))|(expr: Some(Some(@)))|(text: Some(@))|(long: r#Some(@))|(r#expr: @)|\
    (\"expr\": @)|(inner: Some(expr: @))|(inner: Some(All(expr: @)))|(inner: (expr: @))|\
    (inner: Some())|r#All(node: r#Idle)|(node: Do([Set(@, @)]))|(map: {\"k\": Some(@)})|\
    ~#![enable(implicit_some)]~()|#~!~[~enable~(~implicit_some~,~)~]~(expr: @)|#![type = @]()|\
    #![schema~=~\"]\"]#![enable(unwrap_newtypes)]()|#![enable(nothing)]()|()#![enable(implicit_some)]";
const GAPS: &str =
    " |\n|\r\n|\t|\u{b}|\u{85}|\u{200e}|\u{2028}|\u{a0}|\u{3000}|// ]\n|/* /* \" */ */";
const COMMENTS: &str = "// @\n|// @\r\n|/* @ */|/* @\n  more */|\n|\n\n| |/* @ */ // @\n";

fn formatted(text: &str) -> String {
    let (value, errors) = read::<Behavior>(text);
    assert!(errors.is_empty(), "{text}: {errors:?}");
    write(&value.unwrap(), Some(text)).unwrap()
}

fn comments(text: &str) -> Vec<&str> {
    let comments = passages(text).filter(|passage| passage.is_comment);
    let mut comments: Vec<_> =
        comments.flat_map(|it| text[it.bytes].lines().map(str::trim_end)).collect();
    comments.sort_unstable();
    comments
}

proptest! {
    #![proptest_config(Config { cases: 20_000, rng_seed: RngSeed::Fixed(19), failure_persistence: None, ..Config::default() })]

    #[test]
    fn we_read_what_ron_reads_and_warn_of_the_rest(frame in one_of(FRAMES), scalar in scalar(), gap in pieces(GAPS, 1)) {
        assert_agrees::<All>(&frame.replace('~', &gap).replace('@', &scalar));
    }
}

proptest! {
    #![proptest_config(Config { cases: 600, rng_seed: RngSeed::Fixed(19), failure_persistence: None, ..Config::default() })]

    #[test]
    fn formatting_settles_at_once_wherever_comments_stand(
        base in select(&[
            EVERYTHING,
            "Behavior(timeout: Some(1), weight: 1, when: [], run: Repeat(times: Some(2), run: Idle,),)",
            "(run: Sequential([Wait(1), Wait(1.0), Behavior(critical: false), Do([Set(\"a\", 1)]), Selector([])]))",
            "Behavior(run: Selector([Behavior(name: \"a name that is long enough to fill most of one line\", run: Wait(1)), Idle]))",
        ][..]),
        insertions in prop::collection::vec((any::<Index>(), pieces(COMMENTS, 3)), 0..24),
    ) {
        let is_in_string = |at: &usize| passages(base).any(|it| it.bytes.start < *at && *at < it.bytes.end);
        let signs = base.match_indices(['(', '[', '{', ':', ',', ']', '}', ')']);
        let gaps: Vec<_> = signs.flat_map(|(at, _)| [at, at + 1]).chain([0]).filter(|at| !is_in_string(at)).collect();
        let placed: BTreeMap<_, _> = insertions.iter().map(|(gap, comments)| (*gap.get(&gaps), comments)).collect();
        let mut text = base.to_owned();
        for (at, comments) in placed.into_iter().rev() {
            text.insert_str(at, &comments.replace('@', &at.to_string()));
        }
        let once = formatted(&text);
        prop_assert_eq!(comments(&once), comments(&text));
        prop_assert_eq!(&formatted(&once), &once, "from {}", text);
    }
}

#[test]
fn standard_spellings_have_their_standard_values() {
    for (written, meant) in [
        (r#""\xC3\xA9""#, "é"),
        ("\"a\\\n   b\"", "ab"),
        ("-0x10", "-16"),
        ("1.5f64", "1.5"),
        ("7u8", "7"),
        ("b'a'", "97"),
        ("'5'", "5"),
        ("18446744073709551615", "18446744073709551615"),
    ] {
        assert_agrees::<Expr>(written);
        assert_eq!(read::<Expr>(written).0, Some(meant.into()));
    }
}

#[test]
fn what_only_we_read_keeps_its_value_and_fmt_makes_it_standard() {
    for (written, meant) in [
        (r#"(text: "caf\xE9")"#, r#"(text: "café")"#),
        (r#"(text: "\xE9\xC3\xA9")"#, r#"(text: "éÃ©")"#),
        ("(whole: 1e3)", "(whole: 1000)"),
        ("(decimal: 0x10)", "(decimal: 16)"),
        ("(expr: 1._5)", "(expr: 1.5)"),
        ("(map: {k: None})", r#"(map: {"k": None})"#),
        (r#"("flag": true)"#, "(flag: true)"),
        ("(flag: Some(true))", "(flag: true)"),
        ("(flag:\u{a0}true)", "(flag: true)"),
        ("(pair: At(1, 2))", "(pair: (1, 2))"),
    ] {
        let (value, findings) = read_with_warnings::<All>(written);
        assert_eq!(value, read(meant).0, "{written}");
        assert!(matches!(&findings[..], [only] if only.severity == Severity::Warning), "{written}");
        let rewritten = write(&value.unwrap(), Some(written)).unwrap();
        assert!(read_with_warnings::<All>(&rewritten).1.is_empty(), "{rewritten}");
    }
}

#[test]
fn a_warning_is_reported_and_leaves_the_file_readable() {
    let file = File::new("a.behavior", Kind::Behavior, "Behavior(\n  note: \"caf\\xE9\")");
    assert!(file.content().is_some() && file.problems().is_empty());
    assert_eq!(file.read::<Behavior>().1, []);
    let mut project = crate::project::Project::from_iter([("greenroom.ron", "Project(format: 1)")]);
    project.add(file);
    let checked = crate::check::check(&project, &Default::default());
    let [warning] = checked.problems() else { panic!("{:?}", checked.problems()) };
    assert!(warning.to_string().starts_with("a.behavior:2:9: warning: an escape in this text"));
}

#[test]
fn a_line_end_inside_a_string_is_the_same_in_any_checkout() {
    assert_eq!(read::<String>("\"a\r\nb\"").0.unwrap(), "a\nb");
}

#[test]
fn comments_around_a_comma_are_formatted_once_and_for_all() {
    let once = formatted("Behavior(\n    timeout: 1 // a\n, /* b */ // c\n    cooldown: 2,\n)\n");
    assert_eq!(
        once,
        "Behavior(\n    timeout: 1, // a\n    /* b */\n    // c\n    cooldown: 2,\n)\n"
    );
    assert_eq!(formatted(&once), once);
}
