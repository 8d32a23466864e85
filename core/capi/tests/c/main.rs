//! Compiles C and C++ against the header and the libraries with the system's compilers, and runs it.

#![cfg(unix)]

mod csharp;
#[cfg(target_os = "linux")]
#[path = "../../../engine/tests/shipping/deep_projects.rs"]
mod deep_projects;
#[path = "../../../engine/examples/game/level.rs"]
mod level;
mod script;
#[cfg(target_os = "linux")]
mod stacks;

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use tempfile::TempDir;

const CRATE: &str = env!("CARGO_MANIFEST_DIR");

fn in_repository(path: &str) -> PathBuf {
    Path::new(CRATE).join("../..").join(path)
}

#[track_caller]
fn output(command: &mut Command) -> String {
    let output = command.output().unwrap();
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    assert!(output.status.success(), "{command:?}: {}\n{out}{err}", output.status);
    out
}

enum Linkage {
    Static,
    Shared,
    /// The program loads the library itself.
    None,
}

/// A program, in a scratch folder in which it also runs.
struct Program(TempDir);

impl Program {
    fn compile(source: &Path, linkage: Linkage) -> Self {
        let program = Self(TempDir::new().unwrap());
        let is_c = source.extension().is_some_and(|ending| ending == "c");
        let (compiler, standard) = if is_c { ("cc", "-std=c99") } else { ("c++", "-std=c++11") };
        let mut command = Command::new(compiler);
        command.args([standard, "-pedantic", "-Wall", "-Wextra", "-Werror", "-ffp-contract=off"]);
        command
            .arg(format!("-I{CRATE}/include"))
            .arg(source)
            .arg("-o")
            .arg(program.path("program"));
        // Cargo puts the libraries beside this test.
        let libraries = env::current_exe().unwrap().parent().unwrap().display().to_string();
        match linkage {
            Linkage::Static => command.arg(format!("{libraries}/libgreenroom_capi.a")),
            Linkage::Shared => command
                .args([format!("-L{libraries}"), format!("-Wl,-rpath,{libraries}")])
                .arg("-lgreenroom_capi"),
            Linkage::None => &mut command,
        };
        output(command.args(["-lm", "-lpthread", "-ldl"]));
        program
    }

    fn game(linkage: Linkage) -> Self {
        Self::compile(&Path::new(CRATE).join("examples/game.c"), linkage)
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn command(&self) -> Command {
        let mut command = Command::new(self.path("program"));
        // Cargo's search path may lead to an older copy of the shared library.
        command.current_dir(self.0.path()).env_remove("LD_LIBRARY_PATH");
        command
    }

    #[track_caller]
    fn play(&self, level: &[String], folders: &[&Path]) -> String {
        fs::write(self.path("level"), level.join("\n")).unwrap();
        output(self.command().arg("level").args(folders))
    }
}

/// Compares a generated file with the repository's, or with `GREENROOM_WRITE_HEADER` renews it.
#[track_caller]
fn assert_current(path: &Path, generated: &[u8]) {
    if env::var_os("GREENROOM_WRITE_HEADER").is_some() {
        fs::write(path, generated).unwrap();
    }
    assert!(
        fs::read(path).is_ok_and(|stored| stored == generated),
        "renew {} with `GREENROOM_WRITE_HEADER=1 cargo test --workspace --test c is_current`",
        path.display()
    );
}

#[track_caller]
fn assert_all_hold(source: &str) {
    let program = Program::compile(&Path::new(CRATE).join("tests/c").join(source), Linkage::Shared);
    assert_eq!(output(&mut program.command()), "all held\n");
}

fn conformance_folders() -> Vec<PathBuf> {
    let entries = fs::read_dir(in_repository("tests/conformance")).unwrap();
    let folders: Vec<_> =
        entries.map(|entry| entry.unwrap().path()).filter(|path| path.is_dir()).collect();
    assert!(!folders.is_empty());
    folders
}

#[test]
fn each_level_is_current() {
    let beside =
        conformance_folders().into_iter().map(|folder| (folder.join("main.level"), folder));
    let frozen = ["tests/conformance/format-1.level", "tests/format-1/project"].map(in_repository);
    for (level, project) in beside.chain([frozen.into()]) {
        assert_current(&level, (script::of(&project).join("\n") + "\n").as_bytes());
    }
}

#[test]
fn the_header_is_current_and_so_is_the_raw_layer_of_csharp() {
    let config = cbindgen::Config::from_file(format!("{CRATE}/cbindgen.toml")).unwrap();
    let builder =
        cbindgen::Builder::new().with_config(config).with_src(format!("{CRATE}/src/lib.rs"));
    let mut header = Vec::new();
    builder.generate().unwrap().write(&mut header);
    assert_current(&Path::new(CRATE).join("include/greenroom.h"), &header);
    let layer = csharp::of(str::from_utf8(&header).unwrap());
    assert_current(
        &in_repository("integrations/dotnet/package/Runtime/Native/Native.g.cs"),
        layer.as_bytes(),
    );
}

#[test]
fn the_c_game_gives_the_conformance_traces_with_either_library() {
    let folders = conformance_folders();
    for game in [Linkage::Static, Linkage::Shared].map(Program::game) {
        for folder in &folders {
            let expected = fs::read_to_string(folder.join("expected.jsonl")).unwrap();
            assert_eq!(game.play(&script::of(folder), &[folder]), expected, "{}", folder.display());
        }
    }
}

#[test]
fn the_c_game_gives_the_rust_games_trace_also_across_a_save_and_with_a_mod() {
    let (game, export) = (Program::game(Linkage::Shared), in_repository("tests/format-1/export"));
    let level = script::of(&in_repository("tests/format-1/project"));
    let expected = fs::read_to_string(in_repository("tests/format-1/trace.jsonl")).unwrap();
    assert_eq!(game.play(&level, &[&export]), expected);

    let tick_of = |order: &String| order.split(' ').next().unwrap().parse().unwrap_or(0);
    for tick in [1, 17, 25, 56] {
        let (earlier, later) = level.split_at(level.partition_point(|order| tick_of(order) < tick));
        let first = [earlier, &[format!("{tick} save slot")], later].concat();
        assert_eq!(game.play(&first, &[&export]), expected);
        let second = [&level[..1], &["0 restore slot".to_owned()], later].concat();
        let from_there = expected.lines().skip_while(|line| {
            line["{\"tick\":".len()..].split(',').next().unwrap().parse::<u64>().unwrap() < tick
        });
        assert!(game.play(&second, &[&export]).lines().eq(from_there), "restored at tick {tick}");
    }

    let whistle = fs::read_to_string(export.join("behaviors/whistle.behavior")).unwrap();
    fs::create_dir(game.path("mod")).unwrap();
    fs::write(game.path("mod/whistle.behavior"), whistle.replace("tune", "jig")).unwrap();
    assert_eq!(game.play(&level, &[&export, &game.path("mod")]), expected.replace("tune", "jig"));
}

/// A compiler takes the header beside the source before any other.
#[test]
fn the_first_releases_game_gives_its_trace_with_the_header_of_that_day() {
    let game = Program::compile(&in_repository("tests/release-0.1/c/game.c"), Linkage::Shared);
    let level = script::of(&in_repository("tests/format-1/project"));
    let expected = fs::read_to_string(in_repository("tests/format-1/trace.jsonl")).unwrap();
    assert_eq!(game.play(&level, &[&in_repository("tests/format-1/export")]), expected);
}

#[test]
fn the_c_games_own_level_is_the_rust_games() {
    let own = fs::read_to_string(Path::new(CRATE).join("examples/night_watch.level")).unwrap();
    assert!(own.lines().eq(script::of(&in_repository("core/engine/examples/game/data"))));
}

#[test]
fn misuse_is_an_error_and_calls_from_a_think_are_deferred() {
    assert_all_hold("rules.cpp");
}

#[test]
fn a_callback_that_fails_fails_its_node_or_gives_none_and_the_game_is_told() {
    assert_all_hold("failure.c");
}

#[test]
fn a_reload_keeps_what_the_edit_did_not_touch() {
    assert_all_hold("reload.c");
}

#[test]
fn many_objects_are_read_and_written_at_once_and_code_writes_to_the_world() {
    assert_all_hold("variables.c");
}

#[test]
fn a_declaration_may_be_shorter_than_the_librarys() {
    assert_all_hold("declarations.c");
}

#[test]
fn a_game_that_announces_its_changes_is_not_asked_in_between() {
    assert_all_hold("sleep.c");
}

#[test]
#[cfg(feature = "attach")]
fn a_game_records_itself_and_lets_an_editor_pause_and_change_it() {
    assert_all_hold("link.c");
}

#[test]
fn lists_fields_and_outputs_pass_between_the_game_and_the_data() {
    let program = Program::compile(&Path::new(CRATE).join("tests/c/data.c"), Linkage::Shared);
    assert_eq!(output(&mut program.command()), "2 items: 2 1; x is 12\n");
}

#[test]
fn the_library_can_be_unloaded_once_its_worlds_are_destroyed() {
    let program = Program::compile(&Path::new(CRATE).join("tests/c/unload.c"), Linkage::None);
    let name = format!("libgreenroom_capi{}", env::consts::DLL_SUFFIX);
    let library = env::current_exe().unwrap().with_file_name(name);
    assert_eq!(output(program.command().arg(library)), "all ended\n");
}

#[test]
fn the_manuals_first_program_runs() {
    let manual = fs::read_to_string(in_repository("docs/game.md")).unwrap();
    let block = |language: &str| {
        let (_, rest) = manual.split_once(&format!("```{language}\n")).unwrap();
        rest.split_once("```").unwrap().0
    };
    let scratch = TempDir::new().unwrap();
    fs::write(scratch.path().join("first.c"), block("c")).unwrap();
    let first = Program::compile(&scratch.path().join("first.c"), Linkage::Shared);
    fs::create_dir(first.path("ai")).unwrap();
    fs::write(first.path("ai/greenroom.ron"), "Project(format: 1)").unwrap();
    fs::write(first.path("ai/dog.actor"), block("ron")).unwrap();
    assert_eq!(output(&mut first.command()), "wag\nplay woof\n");
}
