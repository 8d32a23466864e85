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
