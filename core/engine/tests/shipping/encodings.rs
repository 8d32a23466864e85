//! Bytes become text without a guess, and bad ones are placed, reported and converted on request.

use greenroom_engine::project::{ConvertError, Encoding, File, Kind};
use greenroom_engine::{Project, check};

fn project(path: &str, bytes: &[u8]) -> Project {
    let mut project = Project::from_iter([("greenroom.ron", "Project(format: 1)")]);
    assert!(project.insert_bytes(path, bytes));
    project
}

/// What `check` says of a behavior with these bytes.
fn said(bytes: &[u8]) -> String {
    let checked = check(&project("a.behavior", bytes), &Default::default());
    checked.problems().iter().map(|problem| format!("{problem}\n")).collect()
}

fn utf16(text: &str, unit: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(unit).collect()
}

fn convert(bytes: &[u8], label: &str) -> Result<String, ConvertError> {
    label.parse::<Encoding>()?.convert(bytes)
}

#[test]
fn bad_bytes_in_comments_are_one_warning_and_the_rest_is_utf8() {
    let bytes =
        b"Behavior(\n// 20\xb0\nnote: \"gr\xc3\xbc \xef\xbf\xbd\", /* /* */ \xe9 */)\n// \xe2\x82";
    let said = said(bytes);
    assert!(said.starts_with("a.behavior:2:6: warning: this comment is not UTF-8"), "{said}");
    assert_eq!(said.lines().count(), 1);
    let project = project("a.behavior", bytes);
    let file = project.file("a.behavior").unwrap();
    assert!(file.content().is_some() && file.problems().is_empty());
    assert!(file.text().contains("\"grü \u{fffd}\""));
    assert_eq!(file.unconverted_bytes(), Some(&bytes[..]));
}

#[test]
fn bad_bytes_elsewhere_are_an_error_at_their_line() {
    for (bytes, place) in [
        (&b"// \xe9\nBehavior(note: \"\xef\xf0\")"[..], "2:17"),
        (b"Behavior(note: \"// \xe9\")", "1:20"),
        (b"Behavior(note: \"\\\" /* \xe9 */\")", "1:23"),
        (b"Behavior(note: r#\"\" // \xe9\n\"#)", "1:24"),
        (b"\xef\xbb\xbf/* */\n\nBehavior(\xa0)", "3:10"),
        (b"Behavior() /* \xe9", "1:15"),
    ] {
        let said = said(bytes);
        assert!(
            said.starts_with(&format!("a.behavior:{place}: error: the file is not UTF-8")),
            "{said}"
        );
        assert!(said.contains("fmt PROJECT --from-encoding LABEL") && said.lines().count() == 1);
    }
}

#[test]
fn a_typed_replacement_character_or_zero_is_no_fault() {
    let text = "// \0 \u{fffd}\nBehavior(note: \"\0 \u{fffd}\")";
    assert_eq!(said(text.as_bytes()), "");
    assert_eq!(said(&utf16(&format!("\u{feff}{text}"), u16::to_be_bytes)), "");
    assert_eq!(convert(text.as_bytes(), "windows-1252").unwrap(), text);
}

#[test]
fn utf16_without_a_mark_is_refused_and_converts() {
    for text in ["Behavior()", "// é\nBehavior(note: \"привет\")", "/* a */ Behavior()"] {
        let units: [fn(u16) -> [u8; 2]; 2] = [u16::to_le_bytes, u16::to_be_bytes];
        for (unit, label) in units.into_iter().zip(["utf-16le", "UTF-16BE"]) {
            let bytes = utf16(text, unit);
            let said = said(&bytes);
            assert!(
                said.contains(":1:") && said.contains("error: the file is not UTF-8"),
                "{said}"
            );
            assert!(said.contains("--from-encoding") && said.contains("utf-16le"), "{said}");
            assert_eq!(convert(&bytes, label).unwrap(), text);
            assert_eq!(convert(&bytes, "latin1"), Err(ConvertError::Invalid("windows-1252")));
        }
    }
}

#[test]
fn damage_behind_a_utf16_mark_is_called_that() {
    let with_half_a_pair = |before: &str, after: &str| {
        let [before, after] = [before, after].map(|text| utf16(text, u16::to_le_bytes));
        [&b"\xff\xfe"[..], &before, b"\x00\xd8", &after].concat()
    };
    let broken = with_half_a_pair("Behavior(\nnote: \"", "\")");
    assert!(said(&broken).starts_with("a.behavior:2:8: error: the file is not valid UTF-16LE"));
    assert!(!said(&broken).contains("--from-encoding"));
    assert_eq!(convert(&broken, "windows-1252"), Err(ConvertError::Marked("UTF-16LE")));
    let in_comment = said(&with_half_a_pair("// ", "\nBehavior()"));
    assert!(in_comment.starts_with("a.behavior:1:4: warning: this comment is not valid UTF-16LE"));
    let cut = [&utf16("\u{feff}Behavior()", u16::to_be_bytes)[..], b"\0"].concat();
    assert!(said(&cut).starts_with("a.behavior:1:11: error: the file is not valid UTF-16BE"));
}

#[test]
fn converting_uses_the_label_and_never_garbles_what_runs_already() {
    assert_eq!(convert(b"(\"\xef\xf0\xe8\")", "windows-1251").unwrap(), "(\"при\")");
    // The second byte of this character is a backslash.
    assert_eq!(convert(b"(\"\x95\x5c\")", "shift_jis").unwrap(), "(\"表\")");
    let stray = b"// 20\xb0\n(\"gr\xc3\xbc\") // \xc3\x9f";
    assert_eq!(convert(stray, "windows-1252").unwrap(), "// 20°\n(\"grü\") // ß");
    assert_eq!(convert(stray, "utf-16le"), Err(ConvertError::Invalid("UTF-16LE")));
    assert_eq!(convert(b"(\"\x81\")", "shift_jis"), Err(ConvertError::Invalid("Shift_JIS")));
    assert_eq!(convert(stray, "ansi"), Err(ConvertError::UnknownLabel("ansi".into())));
}

#[test]
fn bad_bytes_in_a_scenario_or_layout_do_not_stop_a_game() {
    for (path, warnings) in [("a.scenario", 0), ("a.layout", 1)] {
        let project = project(path, b"(note: \"\xe9\")");
        let checked = check(&project, &Default::default());
        assert!(checked.program().is_some());
        assert_eq!(checked.problems().len(), warnings);
        let (value, problems) =
            project.file(path).unwrap().read::<greenroom_engine::project::Behavior>();
        assert!(value.is_none() && problems[0].is_error());
    }
    assert!(!File::new("a.behavior", Kind::Behavior, "\u{fffd}").has_bad_bytes());
}
