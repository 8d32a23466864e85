//! Work is never lost, and an idle editor rests.

use std::fs;
use std::time::Duration;

use egui::{Key, Theme, ViewportCommand, ViewportEvent, ViewportId, vec2};

use super::designer::{CTRL, Designer};
use crate::editor::dialogs::Dialog;
use crate::panels::Browse;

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
    designer.until_it_sees("has changed on disk");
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

#[test]
fn closing_a_minimized_window_brings_it_back_to_ask() {
    let mut designer = with_an_edit();
    let (ctx, mut input) = (designer.window.ctx.clone(), egui::RawInput::default());
    let root = input.viewports.entry(ViewportId::ROOT).or_default();
    (root.minimized, root.events) = (Some(true), vec![ViewportEvent::Close]);
    let mut frame = eframe::Frame::_new_kittest();
    let output = ctx
        .run_logic(&input, |ctx| eframe::App::logic(designer.window.state_mut(), ctx, &mut frame));
    let commands = &output.viewport_commands[&ViewportId::ROOT];
    assert!(commands.contains(&ViewportCommand::CancelClose));
    assert!(commands.contains(&ViewportCommand::Minimized(false)));
    designer.wait();
    assert!(designer.sees("Save your changes?"));
}

#[test]
fn a_crash_while_a_clash_is_open_does_not_settle_it() {
    let mut designer = with_an_edit();
    fs::write(designer.path("project").join(A), "Behavior(run: Wait(7))").unwrap();
    fs::write(designer.path("project/b.behavior"), "Behavior()").unwrap();
    designer.until_it_sees("has changed on disk");
    designer.wait();
    let mut designer = designer.after_a_crash();
    designer.click("project");
    designer.click("Restore");
    assert!(designer.sees("has changed on disk"));
    designer.press(CTRL, Key::S);
    assert_eq!(on_disk(&designer), "Behavior(run: Wait(7))");
}

#[test]
fn a_save_after_the_folder_was_renamed_offers_save_as() {
    let mut designer = with_an_edit();
    fs::rename(designer.path("project"), designer.path("renamed")).unwrap();
    designer.press(CTRL, Key::S);
    assert!(designer.sees("Nothing was saved") && !designer.path("project").exists());
    designer.click("Save as");
    designer.enter(&designer.path("rescued").display().to_string());
    assert!(designer.sees("All saved") && designer.path("rescued/greenroom.ron").exists());
    assert_eq!(fs::read(designer.path("rescued").join(A)).unwrap(), b"Behavior(run: Wait(2))");
}

#[test]
fn the_draft_of_a_project_whose_folder_is_gone_can_still_be_restored() {
    let designer = with_an_edit().after_a_crash();
    fs::remove_dir_all(designer.path("project")).unwrap();
    let mut designer = designer.after_a_crash();
    designer.click("project");
    designer.click("Restore");
    assert!(designer.sees("Its folder is gone"));
    assert_eq!(designer.file(A), "Behavior(run:Wait(2))");
}

#[test]
fn changes_are_noticed_in_a_folder_that_has_replaced_the_first() {
    let mut designer = Designer::with_files(&[(A, "Behavior()")]);
    fs::rename(designer.path("project"), designer.path("old")).unwrap();
    designer.until_it_sees("Its folder is gone");
    fs::create_dir(designer.path("project")).unwrap();
    fs::copy(designer.path("old/greenroom.ron"), designer.path("project/greenroom.ron")).unwrap();
    designer.until_it_sees("All saved");
    fs::write(designer.path("project/b.behavior"), "Behavior()").unwrap();
    designer.until("b is read", |it| it.workspace().document.graph("b.behavior").is_some());
}

#[cfg(unix)]
#[test]
fn changes_to_the_target_of_a_new_link_are_noticed() {
    let mut designer = Designer::with_files(&[]);
    let target = designer.path("shared.txt");
    fs::write(&target, "Behavior()").unwrap();
    std::os::unix::fs::symlink(&target, designer.path("project").join(A)).unwrap();
    designer.until("a is read", |it| it.workspace().document.graph(A).is_some());
    for text in ["Behavior(timeout:1)", "Behavior(timeout:22)"] {
        crate::platform::write_atomically(&target, text).unwrap();
        designer.until(text, |it| it.file(A) == text);
    }
}

#[test]
fn a_file_in_another_encoding_is_converted_after_a_preview() {
    let mut designer = Designer::with_files(&[]);
    fs::write(designer.path("project").join(A), b"Behavior(note: \"\xef\xf0\xe8\xe2\xe5\xf2\")")
        .unwrap();
    designer.until_it_sees("a.behavior is not UTF-8");
    designer.click("Preview and convert");
    assert!(designer.sees("ïðèâåò"));
    designer.click("Encoding");
    designer.click("Cyrillic (windows-1251)");
    assert!(designer.sees("привет"));
    designer.click("Convert");
    designer.press(CTRL, Key::S);
    assert_eq!(on_disk(&designer), "Behavior(note: \"привет\")");
}

#[test]
fn without_a_system_picker_browse_lists_the_folders_itself() {
    let mut designer = Designer::with_files(&[("trees/a.behavior", "Behavior()")]);
    designer.press(CTRL, Key::E);
    let mut answer_with = |picker: std::pin::Pin<Box<dyn Future<Output = _>>>| {
        let Some(Dialog::Folder { browse, .. }) = &mut designer.window.state_mut().dialog else {
            panic!("no folder is asked for");
        };
        // However slow this machine is, the answer comes at once.
        *browse = Browse::Picking(picker, std::time::Instant::now() + Duration::from_secs(3600));
        designer.wait();
        designer.sees("Choose in the other window")
    };
    assert!(answer_with(Box::pin(std::future::pending())));
    assert!(!answer_with(Box::pin(std::future::ready(None))));
    designer.click("trees");
    assert!(designer.value("Folder").unwrap().ends_with("trees"));
}
