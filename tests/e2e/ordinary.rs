//! Files as people and their systems really save them give the same run as clean ones.

use crate::harness::{Desk, assert_mentions};

const BEHAVIOR: &str = "// Café\nBehavior(\n    on_activate: [Play(Sound, \"olé\")],\n)\n";

/// A project whose one agent runs `café au lait`, which is still to be written.
fn cafe() -> Desk {
    let desk = Desk::new();
    desk.write("jeu/greenroom.ron", "Project(format: 1)");
    desk.write("jeu/mes gens/zoë.actor", r#"Actor(run: Use(alias: "café au lait"))"#);
    desk.write(
        "jeu/main.scenario",
        r#"Scenario(ticks: 1, spawns: [Spawn(id: "zoë", actor: "zoë", at: (2, 3))])"#,
    );
    desk
}

#[track_caller]
fn assert_runs(desk: &Desk) {
    let said = desk.call("run jeu main --trace -", 0);
    let play = r#"{"tick":0,"agent":"zoë","event":"play","path":"café au lait","asset":"olé"}"#;
    assert_eq!((said.out.lines().last(), said.err.as_str()), (Some(play), ""));
}

#[test]
fn any_usual_encoding_and_line_end_is_read() {
    let marked = format!("\u{feff}{BEHAVIOR}");
    let utf16 =
        |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect();
    let spellings: [Vec<u8>; 5] = [
        marked.clone().into(),
        utf16(&marked, u16::to_le_bytes),
        utf16(&marked, u16::to_be_bytes),
        BEHAVIOR.replace('\n', "\r\n").into(),
        BEHAVIOR.replace("    ", "\t").trim_end().into(),
    ];
    for bytes in spellings {
        let desk = cafe();
        desk.write("jeu/café au lait.behavior", bytes);
        assert_runs(&desk);
    }
}

#[test]
fn a_name_may_be_stored_in_any_usual_way() {
    for name in
        ["café au lait.BEHAVIOR", "cafe\u{301} au lait.behavior", "a b/é/café au lait.Behavior"]
    {
        let desk = cafe();
        desk.write(&format!("jeu/{name}"), BEHAVIOR);
        assert_runs(&desk);
    }
}

#[test]
fn litter_and_link_loops_are_passed_over() {
    let desk = cafe();
    desk.write("jeu/café au lait.behavior", BEHAVIOR);
    for litter in [
        "._x.behavior",
        "x.behavior~",
        "x.behavior.bak",
        "x.behavior.orig",
        "#x.behavior#",
        "~$x.behavior",
        ".git/x.actor",
        "Thumbs.db",
    ] {
        desk.write(&format!("jeu/{litter}"), [0, 5, 22, 7]);
    }
    #[cfg(unix)]
    for (target, link) in
        [("..", "jeu/mes gens/loop"), ("nowhere", "jeu/gone.behavior"), ("ring", "jeu/ring")]
    {
        std::os::unix::fs::symlink(target, desk.path(link)).unwrap();
    }
    assert_runs(&desk);
}

#[test]
fn two_names_that_differ_only_in_case_are_an_error() {
    let desk = cafe();
    desk.write("jeu/café au lait.behavior", BEHAVIOR);
    desk.write("jeu/more/Café Au Lait.behavior", BEHAVIOR);
    assert_mentions(
        &desk.call("check jeu", 1).err,
        &["same name as café au lait.behavior, letter case aside"],
    );
}
