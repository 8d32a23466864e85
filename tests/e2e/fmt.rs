//! `greenroom fmt`: it changes the layout of files, never their meaning or their comments.

use crate::harness::{Desk, assert_mentions, call};

#[test]
fn formatting_keeps_comments_and_the_trace_and_check_writes_nothing() {
    let desk = Desk::new();
    desk.write("game/trees/spare.behavior", "Behavior( timeout:1 /* why */ , critical: false)");
    let (before, trace) = (desk.files("game"), desk.call("run game main --trace -", 0).out);
    assert_mentions(&desk.call("fmt game --check", 1).out, &["spare.behavior"]);
    assert_eq!(desk.files("game"), before);

    desk.call("fmt game", 0);
    let spare = &desk.files("game")["trees/spare.behavior"];
    assert_eq!(spare, "Behavior(\n    timeout: 1, /* why */\n)\n");
    assert!(desk.call("run game main --trace -", 0).out == trace);
    desk.call("fmt game --check", 0);
}

#[test]
fn a_file_with_a_slip_is_left_alone() {
    let desk = Desk::new();
    desk.write("game/a.behavior", "Behavior( timout:1 )");
    assert_mentions(&desk.call("fmt game", 1).err, &["a.behavior:1:11"]);
    assert_eq!(desk.files("game")["a.behavior"], "Behavior( timout:1 )");
}

#[test]
fn a_closed_pipe_does_not_make_the_check_pass_or_stop_the_rewriting() {
    let desk = Desk::new();
    for (arguments, exit_code) in
        [("fmt game --check", 1), ("fmt game", 0), ("fmt game --check", 0)]
    {
        let mut command = desk.command(arguments);
        command.stdout(std::io::pipe().unwrap().1);
        call(command, exit_code);
    }
}

const GREETER: &str = "// Café\nActor(run: Behavior(on_activate: [Play(Sound, \"olé €\")]))\n";

/// A project whose one actor has these bytes.
fn greeter(bytes: &[u8]) -> Desk {
    let desk = Desk::new();
    desk.write("old/greenroom.ron", "Project(format: 1)\n");
    desk.write(
        "old/main.scenario",
        r#"Scenario(ticks: 1, spawns: [Spawn(id: "zoë", actor: "a")])"#,
    );
    desk.write("old/a.actor", bytes);
    desk
}

fn bytes(desk: &Desk, path: &str) -> Vec<u8> {
    std::fs::read(desk.path(path)).unwrap()
}

#[test]
fn files_that_the_first_release_guessed_at_are_refused_and_then_converted() {
    let utf16 = |unit: fn(u16) -> [u8; 2]| GREETER.encode_utf16().flat_map(unit).collect();
    let ansi = GREETER.chars().map(|it| if it == '€' { 0x80 } else { it as u8 }).collect();
    let saved: [(Vec<u8>, _, _); 3] = [
        (ansi, "windows-1252", "utf-16le"),
        (utf16(u16::to_le_bytes), "utf-16le", "utf-16be"),
        (utf16(u16::to_be_bytes), "utf-16be", "windows-1252"),
    ];
    for (old, label, wrong_label) in saved {
        let desk = greeter(&old);
        let scenario = bytes(&desk, "old/main.scenario");
        assert_mentions(
            &desk.call("check old", 1).err,
            &["a.actor:", "not UTF-8", "--from-encoding"],
        );
        let wrong = desk.call(&format!("fmt old --from-encoding {wrong_label}"), 1);
        assert_mentions(&wrong.err, &["a.actor: not converted"]);
        assert_mentions(&desk.call("fmt old --from-encoding ansi", 2).err, &["no encoding `ansi`"]);
        desk.call(&format!("fmt old --check --from-encoding {label}"), 1);
        assert_eq!(bytes(&desk, "old/a.actor"), old);

        desk.call(&format!("fmt old --from-encoding {label}"), 0);
        assert_eq!(desk.files("old")["a.actor"], GREETER);
        assert_eq!(bytes(&desk, "old/main.scenario"), scenario);
        let said = desk.call("run old main --trace -", 0);
        assert_mentions(&said.out, &["\"zoë\"", "\"olé €\""]);
        assert_eq!(said.err, "");
    }
}

#[test]
fn a_stray_byte_in_a_comment_runs_and_is_rewritten_only_on_request() {
    let old = b"// 20\xb0\nActor( run: Behavior(on_activate: [Play(Sound, \"gr\xc3\xbc\")]))";
    let (desk, scenario) = (greeter(old), b"Scenario( ticks: 1 ) // \xe9");
    desk.write("old/other.scenario", scenario);
    let said = desk.call("run old main --trace -", 0);
    assert_mentions(&said.out, &["\"grü\""]);
    assert_mentions(&said.err, &["a.actor:1:6: warning", "other.scenario:1:25: warning"]);
    assert_mentions(&desk.call("fmt old", 0).out, &["Left 2 files with bad bytes"]);
    desk.call("fmt old --check", 0);
    assert_eq!(
        [bytes(&desk, "old/a.actor"), bytes(&desk, "old/other.scenario")],
        [&old[..], scenario]
    );

    desk.call("fmt old --from-encoding windows-1252", 0);
    assert_mentions(&desk.files("old")["a.actor"], &["// 20°", "\"grü\""]);
    assert_mentions(&desk.call("check old", 0).out, &["0 warnings"]);
}

#[test]
fn a_file_that_converts_but_does_not_parse_keeps_its_bytes() {
    let old = b"Actor(note: \"caf\xe9\", tgas: [])";
    let desk = greeter(old);
    desk.call("fmt old", 1);
    assert_mentions(&desk.call("fmt old --from-encoding windows-1252", 1).err, &["`tgas`"]);
    assert_eq!(bytes(&desk, "old/a.actor"), old);
}

#[test]
fn a_mod_and_a_scenario_outside_the_project_are_refused_and_converted_too() {
    let desk = greeter(GREETER.as_bytes());
    desk.write("extra/a.actor", b"Actor(note: \"\xef\xf0\xe8\")");
    desk.write("extra/b.scenario", b"Scenario(note: \"\xef\xf0\xe8\", ticks: 1)");
    let calls = ["check old --mod extra", "run old extra/b.scenario"];
    calls.iter().for_each(|call| assert_mentions(&desk.call(call, 1).err, &["not UTF-8"]));
    desk.call("fmt extra --from-encoding windows-1251", 0);
    assert_mentions(&desk.files("extra")["a.actor"], &["при"]);
    calls.iter().for_each(|call| drop(desk.call(call, 0)));
}
