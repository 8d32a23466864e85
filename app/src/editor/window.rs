//! The system's window: opening it, and what happens when it is hidden or closed.

use std::path::PathBuf;

use egui::{Context, Ui, ViewportBuilder, ViewportCommand};

use super::{Editor, NAME, Screen};
use crate::commands::{Command, MenuCommand};
use crate::editor::dialogs::Dialog;

/// Why the window could not be opened.
#[derive(Debug, thiserror::Error)]
#[error("the editor's window cannot be opened: {0}")]
pub struct LaunchError(String);

/// Opens the editor on a project, or on its start screen, and returns when the window is closed.
pub fn launch(project: Option<PathBuf>) -> Result<(), LaunchError> {
    let folders = directories::ProjectDirs::from("", "", NAME);
    let data_folder = folders
        .map_or_else(|| std::env::temp_dir().join(NAME), |it| it.data_local_dir().to_owned());
    let icon = eframe::icon_data::from_png_bytes(include_bytes!("../../../assets/icon.png"))
        .unwrap_or_default();
    let window_file = data_folder.join("window.ron");
    let viewport = ViewportBuilder::default()
        .with_app_id("greenroom")
        .with_icon(icon)
        .with_inner_size([1600.0, 940.0])
        .with_min_inner_size([940.0, 560.0]);
    let (is_first_time, persistence_path) = (!window_file.exists(), Some(window_file));
    let options = eframe::NativeOptions {
        viewport,
        persistence_path,
        event_loop_builder: without_standard_menu(),
        ..Default::default()
    };
    let create: eframe::AppCreator = Box::new(move |it| {
        // On a small screen the window would hang over the edge. Asking the builder has no effect under X11.
        if is_first_time {
            it.egui_ctx.send_viewport_cmd(ViewportCommand::Maximized(true));
        }
        Ok(Box::new(Editor::new(&it.egui_ctx, data_folder, project)))
    });
    eframe::run_native(NAME, options, create).map_err(|error| LaunchError(error.to_string()))
}

/// The Quit of macOS's standard menu ends the program with no way to object. Without that menu,
/// Cmd+Q reaches the editor's own Quit.
#[cfg(target_os = "macos")]
fn without_standard_menu() -> Option<eframe::EventLoopBuilderHook> {
    use winit::platform::macos::EventLoopBuilderExtMacOS as _;
    Some(Box::new(|builder| _ = builder.with_default_menu(false)))
}

#[cfg(not(target_os = "macos"))]
fn without_standard_menu() -> Option<eframe::EventLoopBuilderHook> {
    None
}

impl Editor {
    fn intercept_closing(&mut self) {
        let quit = Command::Menu(MenuCommand::Quit);
        if self.would_lose_work(&quit) {
            // The question must be seen.
            [
                ViewportCommand::CancelClose,
                ViewportCommand::Minimized(false),
                ViewportCommand::Focus,
            ]
            .into_iter()
            .for_each(|command| self.ctx.send_viewport_cmd(command));
            self.ask(Dialog::Unsaved(quit));
        } else if !matches!(self.dialog, Some(Dialog::Restore(_))) {
            self.leave_project();
        }
    }

    fn keep_draft_now(&mut self) {
        if let Screen::Project(workspace) = &self.screen {
            self.autosave.keep_draft_now(&workspace.document, &mut self.drafts);
        }
    }
}

impl eframe::App for Editor {
    /// Unlike `ui`, this also runs while the window is minimized or covered.
    fn logic(&mut self, ctx: &Context, _: &mut eframe::Frame) {
        if ctx.input(|input| input.viewport().visible() == Some(false)) {
            self.keep_draft_now();
        }
        if ctx.input(|input| input.viewport().close_requested()) {
            self.intercept_closing();
        }
    }

    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        self.show(ui);
    }

    /// The system can end the program unasked, as macOS does from the Dock and on logging out.
    fn on_exit(&mut self, _: Option<&eframe::glow::Context>) {
        self.keep_draft_now();
    }

    fn persist_egui_memory(&self) -> bool {
        false
    }
}
