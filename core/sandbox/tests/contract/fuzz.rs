//! Garbled projects and expressions: whatever they are, nothing panics.

use greenroom_engine::Project;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use crate::fixture::{runner, scene};

/// Checks, and if that passes runs a little with one agent explained. Says whether it ran.
fn exercise(build: &greenroom_sandbox::Build) -> bool {
    for problem in build.problems() {
        assert!(problem.source_line.get(problem.highlight.clone()).is_some(), "{problem:?}");
    }
    let Ok(mut simulation) = build.start("main", None) else { return false };
    if simulation.bodies().count() < 2000 {
        let first = simulation.bodies().next().map(|body| body.id());
        simulation.watch(first);
        (0..25).for_each(|_| simulation.step());
    }
    true
}

#[test]
fn garbled_files_give_problems_or_a_run() {
    let folders = [
        "samples/lumber_camp",
        "samples/haunt",
        "samples/invasion",
        "tests/format-1/project",
        "tests/conformance/jobs",
    ];
    let projects = folders.map(|folder| {
        let mut project =
            Project::open(format!("{}/../../{folder}", env!("CARGO_MANIFEST_DIR"))).unwrap();
        let others = project
            .files()
            .map(|file| file.path().to_owned())
            .filter(|path| path.ends_with(".scenario") && !path.ends_with("main.scenario"));
        others.collect::<Vec<_>>().iter().for_each(|path| drop(project.remove(path)));
        project
    });
    let words = vec![
        "",
        "0",
        "-1",
        "1e308",
        "-1e308",
        "1e-320",
        "4294967295",
        "0.0001",
        "none",
        "None",
        "self",
        "Idle",
        "true",
        "é\u{301}",
        "\"",
        "(",
        "]",
        ",",
        "/*",
        "\\",
        "\r\n",
    ];
    let edit = (
        any::<Index>(),
        any::<Index>(),
        prop::option::weighted(0.7, select(words)),
        any::<Index>(),
        any::<bool>(),
    );
    let ran = std::cell::Cell::new(0);
    let result = runner(500, 11).run(
        &(any::<Index>(), prop::collection::vec(edit, 1..3)),
        |(which, edits)| {
            let mut project = which.get(&projects).clone();
            for (file, place, word, other, numbers_only) in edits {
                let file = (*file.get(&project.files().collect::<Vec<_>>())).clone();
                let mut pieces: Vec<&str> = file
                    .text()
                    .split_inclusive(|c: char| !c.is_alphanumeric() && c != '_' && c != '.')
                    .collect();
                let numbers: Vec<_> = (0..pieces.len())
                    .filter(|at| pieces[*at].starts_with(|c: char| c.is_ascii_digit()))
                    .collect();
                let at = if numbers_only && !numbers.is_empty() {
                    *place.get(&numbers)
                } else {
                    place.index(pieces.len())
                };
                let is_word = |c: char| c.is_alphanumeric() || c == '_' || c == '.';
                let word =
                    word.unwrap_or_else(|| other.get(&pieces).trim_end_matches(|c| !is_word(c)));
                let garbled = format!("{word}{}", pieces[at].trim_start_matches(is_word));
                pieces[at] = &garbled;
                project.insert(file.path(), &pieces.concat());
            }
            ran.set(ran.get() + usize::from(exercise(&greenroom_sandbox::check(&project))));
            Ok(())
        },
    );
    result.unwrap();
    assert!(ran.get() > 50, "too few got past `check` to test the runtime: {}", ran.get());
}

#[test]
fn garbled_expressions_give_problems_or_a_value() {
    let atoms = vec![
        "self",
        "self.n",
        "self.o",
        "self.p",
        "self.a",
        "self.t",
        "world.n",
        "none",
        "0",
        "1e308",
        "'thing'",
        "it",
        "stimulus",
        "dt",
        "nearest('thing')",
        "’",
        "1.",
        "'",
        "",
    ];
    let signs = vec!["and", "or", "==", "!=", "<", ">=", "+", "-", "*", "/", ".", ",", "&&", ""];
    let calls = vec![
        "",
        "not ",
        "-",
        "event",
        "active",
        "min",
        "random",
        "chance",
        "point",
        "distance",
        "count",
        "jobs",
        "find",
        "sum",
        "how_many",
        "sees",
        "inside",
        "can_reach",
        "nearest",
    ];
    let expression = select(atoms).prop_map(str::to_owned).prop_recursive(4, 16, 3, move |inner| {
        prop_oneof![
            (inner.clone(), select(signs.clone()), inner.clone())
                .prop_map(|(a, sign, b)| format!("{a} {sign} {b}")),
            (select(calls.clone()), prop::collection::vec(inner, 1..4))
                .prop_map(|(name, arguments)| format!("{name}({})", arguments.join(", "))),
        ]
    });
    let ran = std::cell::Cell::new(0);
    let result = runner(1500, 11).run(&expression, |expression| {
        let node =
            format!("Behavior(when: [{:?}], run: Wait(0))", format!("({expression}) != none"));
        ran.set(ran.get() + usize::from(exercise(&scene(&node).check())));
        Ok(())
    });
    result.unwrap();
    assert!(ran.get() > 50, "too few got past `check` to test evaluation: {}", ran.get());
}
