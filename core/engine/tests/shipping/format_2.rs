//! What the second release has written still opens and runs.

use crate::fixture::Frozen;

const FROZEN: Frozen = Frozen("format-2");

#[test]
fn the_project_its_export_and_its_save_game_give_the_frozen_trace() {
    FROZEN.assert_project_and_export_play();
    FROZEN.assert_goes_on(18, &FROZEN.read("tick-18.save"));
}

#[cfg(feature = "attach")]
#[test]
fn the_recording_has_locals_claims_rests_memories_and_messages() {
    let first = FROZEN.recording("ticks-18-to-22.recording", 18..=22).view(0).unwrap();
    let (bo, ann) = (&first.frame().agents[0].data, &first.frame().agents[3].data);
    assert_eq!(bo.locals[0].1, "dummy_2");
    assert_eq!(bo.claims[0].0, "attack of dummy_2");
    assert_eq!(bo.rests[0].0, "swing(dummy_1)");
    assert_eq!(ann.remembered[0].1, "goes on at point(-1, 1.732)");
    assert_eq!(ann.messages[0].1, "place: point(-6, 0), from wim");
}
