//! Rearranging a tree, and undoing it.

use super::*;
use crate::document::files::Frame;
use crate::document::graph::{GraphDocument, Place};
use crate::document::history::Gesture;

const PATH: &str = "a.behavior";
const LIST: ItemId = ItemId(1);

fn waits() -> Document {
    document(&[(PATH, "Behavior(run: Sequential([Wait(1), Wait(2), Wait(3)]))")])
}

fn machine() -> Document {
    let text = "Behavior(run: States(states: [Behavior(name: `x`), Behavior(name: `y`)], \
                transitions: [Transition(from: `x`, to: `y`), Transition(to: `x`)]))";
    document(&[(PATH, text)])
}

#[test]
fn a_moved_node_takes_the_rank_that_it_was_dropped_at() {
    let mut document = waits();
    let place = Place::Under { parent: LIST, position: 2 };
    let outcome = document.change(PATH, TreeEdit::Move { items: vec![ItemId(2)], place }).unwrap();
    assert_eq!(document.compact(PATH), "Behavior(run: Sequential([Wait(2), Wait(1), Wait(3)]))");
    assert_eq!(outcome, Outcome::Items { path: PATH.to_owned(), items: vec![ItemId(3)] });
}

#[test]
fn a_node_cannot_go_below_itself() {
    let place = Place::Under { parent: LIST, position: 0 };
    assert!(waits().change(PATH, TreeEdit::Move { items: vec![LIST], place }).is_err());
}

#[test]
fn positions_and_comments_touch_only_the_layout_and_tidying_removes_it() {
    let mut document = waits();
    document.change(PATH, TreeEdit::Shift { items: vec![ItemId(2)], by: (900, 0) }).unwrap();
    document
        .change(PATH, TreeEdit::Frames(vec![Frame { text: "Hi".into(), around: vec![LIST] }]))
        .unwrap();
    assert_eq!(Vec::from_iter(document.unsaved()), ["a.layout"]);
    assert_eq!(document.build_revision(), 0);
    document.change(PATH, TreeEdit::Frames(Vec::new())).unwrap();
    document.change(PATH, TreeEdit::Tidy).unwrap();
    assert!(document.unsaved().is_empty());
}

#[test]
fn an_unattached_node_survives_a_save() {
    let (mut document, folder) = on_disk(waits());
    document
        .change(PATH, TreeEdit::Move { items: vec![ItemId(3)], place: Place::Free((40, 50)) })
        .unwrap();
    document.save().unwrap();
    let graph = Document::open(folder.path()).unwrap().graph(PATH).unwrap();
    let loose = &graph[graph.roots[1]];
    assert_eq!((&loose.node, loose.placement.offset), (&nodes("Wait(2)")[0], (40, 50)));
    assert_eq!(graph[LIST].children.len(), 2);
}

#[test]
fn a_new_run_adopts_the_old_one_or_sets_it_free() {
    let mut document = waits();
    let place = Place::Under { parent: GraphDocument::ROOT, position: 0 };
    document.change(PATH, TreeEdit::Add { nodes: nodes("Repeat()"), place }).unwrap();
    assert!(document.compact(PATH).starts_with("Behavior(run: Repeat(run: Sequential("));
    document.change(PATH, TreeEdit::Add { nodes: nodes("Wait(9)"), place }).unwrap();
    assert_eq!(document.compact(PATH), "Behavior(run: Wait(9))");
    assert!(document.compact("a.layout").contains("unattached: [Repeat(run: Sequential("));
}

#[test]
fn transitions_follow_a_renamed_state_and_go_with_a_deleted_one() {
    let mut document = machine();
    assert!(document.change(PATH, TreeEdit::Name { item: ItemId(2), name: "y".into() }).is_err());
    document.change(PATH, TreeEdit::Name { item: ItemId(2), name: "z".into() }).unwrap();
    assert!(
        document.compact(PATH).contains("[Transition(from: `z`, to: `y`), Transition(to: `z`)]")
    );
    document.change(PATH, TreeEdit::Remove(vec![ItemId(3)])).unwrap();
    assert!(document.compact(PATH).contains("transitions: [Transition(to: `z`)]"));
}

#[test]
fn whatever_becomes_a_state_gets_a_name_of_its_own() {
    let mut document = machine();
    document.change(PATH, TreeEdit::Duplicate(vec![ItemId(2)])).unwrap();
    let place = Place::Under { parent: LIST, position: usize::MAX };
    document.change(PATH, TreeEdit::Add { nodes: nodes("Wait(1)"), place }).unwrap();
    assert_eq!(document.graph(PATH).unwrap().state_names(LIST), ["x", "x_2", "y", "state"]);
}

#[test]
fn copied_nodes_are_text_that_pastes_as_a_deep_copy() {
    let graph = waits().graph(PATH).unwrap();
    let text = clipboard::copy(&graph, &[LIST, ItemId(2)]).unwrap();
    assert_eq!(text, "[Sequential([Wait(1), Wait(2), Wait(3)])]\n");
    assert_eq!(clipboard::paste(&text).unwrap(), [graph.branch(LIST)]);
    assert!(clipboard::paste("a shopping list").is_err());
}

#[test]
fn one_gesture_is_one_step_and_unsaved_follows_the_content() {
    let mut document = waits();
    let set = |seconds: &str| {
        Edit::tree(PATH, TreeEdit::Set { item: ItemId(2), node: Node::Wait(seconds.into()) })
    };
    for seconds in ["4", "45"] {
        document.apply(set(seconds), Some(Gesture(7))).unwrap();
    }
    document.end_gestures_but(None);
    document.apply(set("1"), Some(Gesture(7))).unwrap();
    assert!(document.unsaved().is_empty());
    document.undo();
    assert!(document.compact(PATH).contains("Wait(45)"));
    document.undo();
    assert_eq!((document.next_undo(), document.unsaved().len()), (None, 0));
}
