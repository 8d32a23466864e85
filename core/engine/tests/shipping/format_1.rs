//! What has been written in each format still opens and runs.

use std::fs;

use greenroom_engine::Project;

use crate::fixture::{every_feature, in_repository, play, play_until, start};

fn frozen(name: &str) -> Vec<u8> {
    fs::read(in_repository("tests/format-1").join(name)).unwrap()
}

#[test]
fn the_project_and_its_export_give_the_frozen_trace() {
    let mut export = Project::open(in_repository("tests/format-1/export")).unwrap();
    export.insert_bytes("main.scenario", &frozen("project/main.scenario"));
    for project in [every_feature(), export] {
        assert_eq!(play(&mut start(&project)), String::from_utf8(frozen("trace.jsonl")).unwrap());
    }
}

#[test]
fn the_save_game_of_each_format_goes_on_with_the_frozen_trace_patched_or_not() {
    let mut patched = every_feature();
    patched.insert("a_patch.actor", r#"Actor(vars: {"age": 1}, run: Wait(1))"#);
    let saves =
        [frozen("tick-25.save"), fs::read(in_repository("tests/format-2/game.save")).unwrap()];
    for (project, save) in [every_feature(), patched]
        .iter()
        .flat_map(|project| saves.iter().map(move |save| (project, save)))
    {
        let mut game = start(project);
        assert_eq!(game.restore(save).unwrap(), "");
        let trace = play_until(&mut start(project), 25) + &play(&mut game);
        assert_eq!(trace, String::from_utf8(frozen("trace.jsonl")).unwrap());
    }
}

#[cfg(feature = "attach")]
#[test]
fn the_recording_opens_whole_and_still_fits_its_project() {
    use greenroom_engine::attach::client::Recording;

    let mut recording =
        Recording::open(in_repository("tests/format-1/12-ticks.recording")).unwrap();
    let views: Vec<_> = (0..recording.frames()).map(|at| recording.view(at).unwrap()).collect();
    assert!(views.iter().map(|view| view.frame().tick).eq(0..=12));
    let (last, ann) = (&views[12], &views[12].frame().agents[0]);
    assert!(last.differences(&every_feature()).is_empty());
    assert_eq!((&*ann.name, &*ann.variables[0].1, &*ann.items[0].1), ("ann", "55.828", "4"));
    assert_eq!(last.frame().agents[1].jobs[0].0, "visit");
    assert_eq!(last.tree(ann)[ann.active[0]].label, "live");
    assert_eq!(last.why(ann, 5).unwrap().parts[0].text, "inn: every place is taken");
}
