//! Work is never lost, and an idle editor rests.

use std::fs;
use std::time::{Duration, Instant};

use egui::{Key, Theme, ViewportCommand, ViewportEvent, ViewportId, vec2};

use super::designer::{CTRL, Designer};

const A: &str = "a.behavior";

fn with_an_edit() -> Designer {
    let mut designer = Designer::with_files(&[(A, "Behavior(run: Wait(1))")]);
    designer.click("Node Wait");
    designer.fill("Seconds", "2");
    designer
}

fn on_disk(designer: &Designer) -> String {
    fs::read_to_string(designer.path("project").join(A)).unwrap()
}

#[test]
fn closing_the_window_asks_first() {
    let mut designer = with_an_edit();
    let root = designer.window.input_mut().viewports.entry(ViewportId::ROOT).or_default();
    root.events.push(ViewportEvent::Close);
    designer.window.step();
    let commands = &designer.window.output().viewport_output[&ViewportId::ROOT].commands;
    assert!(commands.contains(&ViewportCommand::CancelClose));
    designer.window.input_mut().viewports.entry(ViewportId::ROOT).or_default().events.clear();
    designer.wait();
    designer.click("Save changes");
    assert_eq!(on_disk(&designer), "Behavior(run: Wait(2))");
}

#[test]
fn discarded_work_is_not_offered_back_but_the_project_is_remembered() {
    let mut designer = with_an_edit();
    designer.command("Close project");
    designer.click("Discard");
    let mut designer = designer.after_a_crash();
    designer.click("project");
    assert!(!designer.sees("Restore"));
    assert_eq!(designer.file(A), "Behavior(run:Wait(1))");
}

#[test]
fn unsaved_work_is_offered_back_after_a_crash() {
    let mut designer = with_an_edit().after_a_crash();
    designer.click("project");
    designer.click("Restore");
    designer.press(CTRL, Key::S);
    assert_eq!(on_disk(&designer), "Behavior(run: Wait(2))");
}

#[test]
fn a_change_on_disk_to_an_edited_file_lets_the_designer_choose() {
    let mut designer = with_an_edit();
    fs::write(designer.path("project").join(A), "Behavior(run: Wait(7))").unwrap();
    let began = Instant::now();
    while !designer.sees("has changed on disk") {
        assert!(began.elapsed() < Duration::from_secs(60), "the change was never noticed");
        designer.wait();
    }
    designer.wait();
    designer.click("Load from disk");
    assert_eq!(designer.value("Seconds").as_deref(), Some("7"));
}

#[test]
fn an_unreadable_file_is_shown_with_its_error() {
    let designer = Designer::with_files(&[(A, "Behavior(run: Wait(1)")]);
    assert!(designer.sees("a.behavior cannot be read"));
}

#[test]
fn an_idle_editor_does_not_repaint() {
    let mut designer = with_an_edit();
    designer.click("Seconds");
    designer.window.run_steps(10);
    assert_eq!(
        designer.window.output().viewport_output[&ViewportId::ROOT].repaint_delay,
        Duration::MAX
    );
}

#[test]
fn the_panels_and_the_theme_are_remembered() {
    let mut designer = with_an_edit();
    designer.click("Switch dark and light");
    let edge = designer.rect("Inspector panel").left_bottom() + vec2(-2.0, 200.0);
    designer.drag(edge, edge - vec2(150.0, 0.0));
    let moved = designer.rect("Inspector panel");
    assert!(moved.left() < edge.x - 100.0);
    let mut designer = designer.after_a_crash();
    designer.click("New project");
    assert_eq!(
        (designer.rect("Inspector panel"), designer.window.ctx.theme()),
        (moved, Theme::Light)
    );
}

#[test]
fn an_unreadable_layout_is_shown_with_its_error_and_stops_nothing() {
    let designer =
        Designer::with_files(&[(A, "Behavior()"), ("a.layout", "Layout(\n<<<<<<< ours")]);
    assert!(designer.sees("a.layout cannot be read") && designer.sees("merge conflict marker"));
    assert!(designer.sees("Problems (1)") && designer.workspace().document.program().is_some());
}
