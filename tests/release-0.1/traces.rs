//! A game that was written against the first release still builds, and plays as it did.

use std::fs;
use std::path::Path;
use std::process::Command;

#[test]
fn the_first_releases_game_gives_its_traces() {
    let tests = Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap();
    let mut cases = vec![(tests.join("format-1/project"), tests.join("format-1/trace.jsonl"))];
    for entry in fs::read_dir(tests.join("conformance")).unwrap() {
        let folder = entry.unwrap().path();
        if folder.is_dir() {
            cases.push((folder.clone(), folder.join("expected.jsonl")));
        }
    }
    assert!(cases.len() > 1);

    for (project, trace) in cases {
        let output = Command::new(env!("CARGO_BIN_EXE_game-0-1")).arg(&project).output().unwrap();
        assert!(output.status.success(), "{output:?}");
        assert_eq!(String::from_utf8(output.stdout).unwrap(), fs::read_to_string(trace).unwrap());
    }
}
