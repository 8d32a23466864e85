//! Help, exit codes, and how problems are printed.

use std::io;

use crate::harness::{Desk, assert_mentions, call};

#[test]
fn help_names_every_command_and_option() {
    let desk = Desk::new();
    assert_mentions(&desk.call("--help", 0).out, &["check", "run", "test", "fmt", "export"]);
    assert_mentions(
        &desk.call("run --help", 0).out,
        &["--ticks", "--seed", "--threads", "--trace"],
    );
    assert_mentions(&desk.call("export --help", 0).out, &["--out"]);
}

#[test]
fn a_wrong_call_exits_with_two_and_says_what_is_wrong() {
    let desk = Desk::new();
    for (arguments, culprit) in [
        ("check", "PROJECT"),
        ("check nowhere", "nowhere"),
        ("check game --fast", "--fast"),
        ("run game", "SCENARIO"),
        ("run game mian", "main"),
        ("run game main --ticks many", "many"),
        ("run game main --threads 0", "--threads"),
        ("export game", "--out"),
    ] {
        let said = desk.call(arguments, 2);
        assert_mentions(&said.err, &[culprit]);
        assert_eq!(said.out, "");
    }
}

#[test]
fn errors_stop_every_command_with_one_and_are_all_shown_in_place() {
    let desk = Desk::new();
    desk.write("game/a.behavior", "Behavior(\n    timout: 1,\n)");
    desk.write("game/b.behavior", r#"Behavior(when: ["lukcy"])"#);
    for arguments in ["check game", "run game main --trace -", "test game", "export game --out out"]
    {
        let said = desk.call(arguments, 1);
        let parts = [
            "a.behavior:2:5: error",
            "    timout: 1,",
            "did you mean `timeout`",
            "b.behavior:1:18",
            "`lucky`",
        ];
        assert_mentions(&said.err, &parts);
        assert_eq!(said.out, "");
    }
}

#[test]
fn warnings_alone_exit_with_zero() {
    let desk = Desk::new();
    assert_eq!(desk.call("check game", 0).err, "");
    desk.write("game/a.behavior", r#"Behavior(while: ["stimulus"])"#);
    assert_mentions(&desk.call("check game", 0).err, &["a.behavior:1:19: warning"]);
}

#[test]
fn a_failed_expectation_fails_test_but_not_run_and_later_scenarios_still_run() {
    let desk = Desk::new();
    desk.write("game/a.scenario", "Scenario(ticks: 3,\nexpect: [Always(\"time == 0\")])");
    let said = desk.call("test game", 1);
    assert_mentions(&said.err, &["a.scenario:2:10", "time == 0", "tick 1"]);
    assert_mentions(&said.out, &["FAIL a", "ok   main"]);
    desk.call("run game a", 0);
}

#[test]
fn a_problem_far_into_a_long_line_is_shown_with_what_is_near_it() {
    let desk = Desk::new();
    let before = format!("Behavior(note: \"{}\", when: [\"", "é".repeat(20_000));
    desk.write("game/a.behavior", format!("{before}nonesuch > 1\"])"));
    let said = desk.call("test game --junit report.xml", 1);
    let place = format!("a.behavior:1:{}", before.chars().count() + 1);
    assert_mentions(&said.err, &[&place, "when: [\"nonesuch > 1", " ^^^^^^^^"]);
    let report = std::fs::read_to_string(desk.path("report.xml")).unwrap();
    assert!(report.contains("nonesuch &gt; 1") && report.len() < 5_000, "{}", report.len());
}

#[test]
fn a_folder_without_a_manifest_and_a_file_of_bytes_are_errors() {
    let desk = Desk::new();
    assert_mentions(&desk.call("check game/trees", 1).err, &["greenroom.ron"]);
    desk.write("game/a.behavior", [0x80, 0, 0xff, 0x1b, b'[']);
    let said = desk.call("check game", 1);
    assert!(said.err.contains("a.behavior:1:") && !said.err.contains('\x1b'), "{:?}", said.err);
}

#[test]
fn hidden_folders_do_not_belong_to_the_project() {
    let desk = Desk::new();
    desk.write("game/.old/cat.actor", "?");
    assert_eq!(desk.call("check game", 0).err, "");
}

#[test]
fn a_closed_pipe_is_no_error_and_hides_none() {
    let desk = Desk::new();
    let closed = || io::pipe().unwrap().1;
    for arguments in
        ["run game main --trace -", "run game main", "check game", "test game", "--help"]
    {
        let mut command = desk.command(arguments);
        command.stdout(closed());
        assert_eq!(call(command, 0).err, "");
    }
    desk.write("game/a.scenario", "Scenario(expect: [Always(false)])");
    let mut command = desk.command("test game");
    command.stdout(closed()).stderr(closed());
    call(command, 1);
}
