//! What the first release has written still opens and runs.

use crate::fixture::Frozen;

const FROZEN: Frozen = Frozen("format-1");

#[test]
fn the_project_and_its_export_give_the_frozen_trace() {
    FROZEN.assert_project_and_export_play();
}

#[test]
fn the_save_game_of_each_format_goes_on_with_the_frozen_trace_patched_or_not() {
    FROZEN.assert_goes_on(25, &FROZEN.read("tick-25.save"));
    FROZEN.assert_goes_on(25, &Frozen("format-2").read("game.save"));
}

#[cfg(feature = "attach")]
#[test]
fn the_recording_opens_whole_and_still_fits_its_project() {
    let last = FROZEN.recording("12-ticks.recording", 0..=12).view(12).unwrap();
    let ann = &last.frame().agents[0];
    assert_eq!((&*ann.name, &*ann.variables[0].1, &*ann.items[0].1), ("ann", "55.828", "4"));
    assert_eq!(last.frame().agents[1].jobs[0].0, "visit");
    assert_eq!(last.tree(ann)[ann.active[0]].label, "live");
    assert_eq!(last.why(ann, 5).unwrap().parts[0].text, "inn: every place is taken");
}
