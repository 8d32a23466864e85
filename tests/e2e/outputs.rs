//! What a command writes harms no source file, and is whole even if the command is cut short.

use std::fs;

use crate::harness::{Desk, assert_mentions};

#[test]
fn no_output_flag_writes_over_a_source_file_or_adds_one() {
    let desk = Desk::new();
    desk.write("mod/spare.behavior", "Behavior()");
    desk.write("other/level.scenario", "Scenario()");
    fs::hard_link(desk.path("game/cat.actor"), desk.path("linked.txt")).unwrap();
    let before = desk.files(".");
    for command in ["run game main --mod mod --trace", "test game --mod mod --junit"] {
        for path in [
            "game/cat.actor",
            "game/greenroom.ron",
            "game/trees/../main.scenario",
            "game/trees/spare.behavior",
            "game/new.BEHAVIOR",
            "mod/spare.behavior",
            "mod/new.actor",
            "other/level.scenario",
            "linked.txt",
        ] {
            assert_mentions(
                &desk.call(&format!("{command} {path}"), 2).err,
                &[path, "another name"],
            );
        }
    }
    assert_eq!(desk.files("."), before);
    desk.call("run game main --trace game/trace.jsonl", 0);
}

#[test]
fn an_export_does_not_hide_scenarios() {
    let desk = Desk::new();
    desk.write("game/levels/yard.scenario", "Scenario()");
    let before = desk.files("game");
    let said = desk.call("export game --out game/levels", 1);
    assert_mentions(&said.err, &["yard.scenario", "would hide", "nothing was exported"]);
    assert_eq!(desk.files("game"), before);
}

#[test]
fn test_says_so_when_there_is_no_scenario_and_fails_if_an_export_hides_them_all() {
    let desk = Desk::new();
    desk.write("game/levels/yard.scenario", "Scenario()");
    desk.write("game/levels/.greenroom-export", "");
    assert_mentions(
        &desk.call("test game", 0).err,
        &["warning", "hides 1 scenario", "yard.scenario"],
    );
    fs::remove_file(desk.path("game/main.scenario")).unwrap();
    assert_mentions(&desk.call("test game", 1).err, &["NO SCENARIO WAS RUN", "yard.scenario"]);
    fs::remove_dir_all(desk.path("game/levels")).unwrap();
    let said = desk.call("test game", 0);
    assert_mentions(&said.out, &["NO SCENARIO WAS FOUND"]);
    assert!(said.err.contains("warning") && !said.out.contains("passed"));
}

#[test]
fn a_failed_export_leaves_the_earlier_one_as_it_was() {
    let desk = Desk::new();
    desk.call("export game --out out", 0);
    desk.write("out/z.behavior/in_the_way.txt", "");
    let before = desk.files("out");
    desk.write("game/new/a.behavior", "Behavior()");
    desk.write("game/game.catalog", "Catalog(note: \"changed\")");
    desk.write("game/z.behavior", "Behavior()");
    fs::remove_file(desk.path("game/trees/spare.behavior")).unwrap();
    assert_mentions(&desk.call("export game --out out", 1).err, &["z.behavior"]);
    assert_eq!(desk.files("out"), before);
    assert!(!desk.path("out/new").exists());
}

#[test]
fn an_export_removes_what_a_killed_one_has_left_and_no_other_hidden_file() {
    let desk = Desk::new();
    desk.write("out/.tmpNotes1", "mine");
    desk.call("export game --out out", 0);
    let whole = desk.files("out");
    desk.write("out/trees/.greenroom-staged-a1B2c3", "Beh");
    desk.write("out/.tmpa1B2c3", "Project(for");
    fs::remove_file(desk.path("out/greenroom.ron")).unwrap();
    desk.call("export game --out out", 0);
    assert!(desk.files("out") == whole && whole.contains_key(".tmpNotes1"));
}

#[test]
fn junit_has_times_and_the_name_of_the_project_and_gets_its_folder_before_the_run() {
    let desk = Desk::new();
    desk.call("test ./game/ --junit reports/ai/out.xml", 0);
    let xml = &desk.files("reports/ai")["out.xml"];
    assert_mentions(xml, &[r#"<testcase classname="game" name="main" time=""#]);
    assert_eq!(xml.matches(" time=").count(), 3);
    let said = desk.call("test game --junit reports/ai/out.xml/below.xml", 1);
    assert!(said.err.contains("below.xml: cannot be written") && said.out.is_empty());
}

#[test]
fn runaway_creation_is_told_of_while_the_run_goes_on() {
    use std::io::BufRead as _;

    let desk = Desk::new();
    desk.write("game/cat.actor", r#"Actor(run: Code(name: "create", with: {"actor": "'cat'"}))"#);
    let mut command = desk.command("run game main --ticks 999999999");
    let mut child = command.stderr(std::process::Stdio::piped()).spawn().unwrap();
    let first = std::io::BufReader::new(child.stderr.take().unwrap()).lines().next();
    child.kill().and_then(|()| child.wait()).unwrap();
    assert_mentions(&first.unwrap().unwrap(), &["cat.actor:1:12: warning"]);
}

#[cfg(unix)]
mod unix {
    use std::os::unix::fs::symlink;
    use std::os::unix::process::ExitStatusExt as _;
    use std::process::Command;

    use super::*;
    use crate::harness::json_lines;

    #[test]
    fn links_do_not_get_round_the_refusals() {
        let desk = Desk::new();
        desk.write("levels/yard.scenario", "Scenario()");
        symlink("../levels", desk.path("game/levels")).unwrap();
        symlink("game/cat.actor", desk.path("trace.jsonl")).unwrap();
        desk.call("run game main --trace trace.jsonl", 2);
        assert_mentions(&desk.call("export game --out levels", 1).err, &["would hide"]);
    }

    #[test]
    fn an_interrupted_trace_ends_in_a_whole_line() {
        let desk = Desk::new();
        for (name, number) in [("-TERM", 15), ("-INT", 2)] {
            let path = desk.path(&format!("{number}.jsonl"));
            let call = format!("run game main --ticks 999999999 --trace {number}.jsonl");
            let mut child = desk.command(&call).spawn().unwrap();
            while !path.metadata().is_ok_and(|file| file.len() > 0) {
                assert!(child.try_wait().unwrap().is_none());
                std::thread::yield_now();
            }
            let kill = format!("kill {name} {}", child.id());
            Command::new("sh").args(["-c", &kill]).status().unwrap();
            assert_eq!(child.wait().unwrap().signal(), Some(number));
            let trace = fs::read_to_string(path).unwrap();
            assert!(trace.ends_with('\n') && !json_lines(&trace).is_empty());
        }
    }

    #[test]
    fn a_disk_that_takes_no_more_leaves_whole_lines_and_no_half_export() {
        let desk = Desk::new();
        desk.write("game/z.behavior", format!("Behavior(note: \"{}\")", "z".repeat(400_000)));
        for call in ["run game main --ticks 999 --trace t.jsonl", "export game --out out"] {
            let limited = format!("ulimit -c 0; ulimit -f 301; exec \"$0\" {call}");
            let mut shell = Command::new("sh");
            shell
                .args(["-c", &limited, env!("CARGO_BIN_EXE_greenroom")])
                .current_dir(desk.path(""));
            assert!(!shell.output().unwrap().status.success());
        }
        let trace = fs::read_to_string(desk.path("t.jsonl")).unwrap();
        assert!(trace.ends_with('\n') && !json_lines(&trace).is_empty());
        assert!(!desk.path("out").exists());
    }
}
