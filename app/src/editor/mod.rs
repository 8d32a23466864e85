//! The editor's window. In each frame the panels draw and ask, and then the commands are run.

mod autosave;
mod bars;
mod capture_test;
mod dialogs;
mod dispatch;
mod dock;
mod editing;
mod level;
mod preferences;
mod projects;
mod shortcuts;
mod start;
#[cfg(test)]
mod tests;
mod window;
mod workspace;

use std::path::PathBuf;

use egui::{CentralPanel, Context, Frame, Margin, Ui, ViewportCommand};

use crate::commands::{Command, Env};
use crate::document::{Drafts, Gesture, Home, Refusal};
use crate::widgets::{counted, theme};
use autosave::Autosave;
use bars::Notice;
use capture_test::Kept;
use dialogs::Dialog;
use preferences::Preferences;
use start::StartScreen;
use workspace::Workspace;

pub use window::{LaunchError, launch};

const NAME: &str = "Greenroom";

enum Screen {
    Start(StartScreen),
    Project(Box<Workspace>),
}

/// The whole editor, which can also be driven without a window.
pub struct Editor {
    ctx: Context,
    screen: Screen,
    dialog: Option<Dialog>,
    /// Why the dialog's last answer was refused.
    dialog_complaint: Option<String>,
    /// What the designer set out to do before being asked to save.
    after_saving: Option<Command>,
    notice: Option<Notice>,
    last_export: Option<PathBuf>,
    window_title: String,
    autosave: Autosave,
    drafts: Drafts,
    data_folder: PathBuf,
    preferences: Preferences,
    has_new_preferences: bool,
}

impl Editor {
    /// `data_folder` is where preferences and drafts of unsaved work are kept.
    pub fn new(ctx: &Context, data_folder: PathBuf, project: Option<PathBuf>) -> Self {
        theme::install(ctx);
        let mut editor = Self {
            ctx: ctx.clone(),
            screen: Screen::Start(StartScreen::default()),
            dialog: None,
            dialog_complaint: None,
            after_saving: None,
            notice: None,
            last_export: None,
            window_title: String::new(),
            autosave: Autosave::default(),
            drafts: Drafts::new(data_folder.join("drafts")),
            preferences: Preferences::load(&data_folder),
            data_folder,
            has_new_preferences: false,
        };

        ctx.set_theme(editor.preferences.theme());
        editor.leave_project();
        if let Some(Err(Refusal(text))) =
            project.map(|folder| editor.open_project(Home::Folder(folder)))
        {
            editor.ask(Dialog::Failure { title: "The project cannot be opened", text });
        }
        editor
    }

    /// Draws one frame, and does what was asked in it.
    pub fn show(&mut self, ui: &mut Ui) {
        let mut commands = Vec::new();
        let is_press =
            |event: &egui::Event| matches!(event, egui::Event::Key { pressed: true, .. });
        if ui.input(|input| input.pointer.any_pressed() || input.events.iter().any(is_press)) {
            self.notice = None;
        }
        self.show_screen(ui, &mut commands);
        let is_changing = self.show_dialog() || !commands.is_empty();
        commands.into_iter().for_each(|command| self.run_or_complain(command));
        self.keep_up();
        self.ctx.set_theme(self.preferences.theme());
        if let Some(notice) = self.notice.as_ref().filter(|notice| notice.is_complaint) {
            bars::show_complaint(&self.ctx, notice);
        }
        if is_changing {
            self.ctx.request_repaint();
        }
    }

    fn show_screen(&mut self, ui: &mut Ui, commands: &mut Vec<Command>) {
        let has_keyboard = self.dialog.is_none() && !egui::Popup::is_any_open(&self.ctx);
        let workspace = match &mut self.screen {
            Screen::Project(workspace) => workspace,
            Screen::Start(start) => {
                if has_keyboard {
                    commands.extend(
                        shortcuts::pressed_commands(&self.ctx).into_iter().map(Command::Menu),
                    );
                }
                return start.show(ui, commands);
            }
        };
        let wanted_panes = [workspace.also_wanted_pane.take(), workspace.wanted_pane.take()];
        let Workspace { document, debugger, focus, panels, .. } = &mut **workspace;
        if debugger.is_moving() {
            self.ctx.request_repaint();
        }
        debugger.advance(f64::from(ui.input(|input| input.stable_dt)));
        wanted_panes
            .into_iter()
            .flatten()
            .for_each(|pane| dock::bring_forward(&mut self.preferences.docks, panels, pane));
        let mut env = Env { document, debugger, focus, commands };
        if has_keyboard {
            shortcuts::handle(&self.ctx, &mut env);
        }
        bars::show(ui, &mut env, self.preferences.docks.shown, self.notice.as_ref());
        let frame =
            Frame::NONE.fill(theme::colors(ui).chrome).inner_margin(Margin::symmetric(4, 0));
        CentralPanel::default().frame(frame).show(ui, |ui| {
            self.has_new_preferences |=
                dock::show(ui, &mut self.preferences.docks, panels, &mut env);
        });
    }

    /// Returns whether the dialog was answered.
    fn show_dialog(&mut self) -> bool {
        let conflict =
            || Some(Dialog::Conflict(self.workspace()?.document.conflicts().next()?.to_owned()));
        let conflict = conflict();
        let Some(mut dialog) = self.dialog.take().or(conflict) else { return false };
        let mut unused = Vec::new();
        let env = self.workspace().map(|workspace| workspace.env(&mut unused));
        let Some(answer) = dialog.show(&self.ctx, env.as_ref(), self.dialog_complaint.as_deref())
        else {
            self.dialog = Some(dialog);
            return false;
        };
        self.ctx.memory_mut(egui::Memory::stop_text_input);
        self.answer(dialog, answer);
        true
    }

    fn keep_up(&mut self) {
        let (gesture, mut title) = (self.gesture(), NAME.to_owned());
        if let Screen::Project(workspace) = &mut self.screen {
            // The draft on offer must outlive whatever happens before the answer, and a deletion
            // holds a copy of its file, which a reload would make stale.
            let must_wait = matches!(self.dialog, Some(Dialog::Restore(_) | Dialog::Delete(_)));
            let document = &mut workspace.document;
            let autosave = if must_wait {
                Ok(0)
            } else {
                self.autosave.run(&self.ctx, document, &mut self.drafts)
            };
            document.end_gestures_but(gesture);
            title = format!(
                "{}{} – {NAME}",
                if document.has_unsaved_work() { "• " } else { "" },
                document.title()
            );
            if self.dialog.is_none() && document.conflicts().next().is_some() {
                self.ctx.request_repaint();
            }
            let kept = if self.dialog.is_none() { workspace.poll_capture() } else { None };
            // Work that ends here was still drawn as running, so it needs one more frame.
            let was_busy = workspace.debugger.is_busy();
            workspace.settle();
            if workspace.wanted_pane.is_some() || workspace.debugger.is_moving() {
                self.ctx.request_repaint();
            } else if was_busy || workspace.is_capturing() || workspace.debugger.is_busy() {
                self.ctx.request_repaint_after_secs(0.05);
            }
            if workspace.is_capturing() && self.notice.is_none() {
                self.say("Replaying the run, to see that a test runs the same…".to_owned());
            }
            match kept {
                None => {}
                Some(Ok(Kept::Done(summary))) => self.say(summary),
                Some(Ok(Kept::Differs(difference))) => {
                    self.notice = None;
                    self.ask(Dialog::RunDiffers(difference));
                    self.ctx.request_repaint();
                }
                Some(Err(refusal)) => self.complain(refusal),
            }
            match autosave {
                Ok(0) => {}
                Ok(count) => self.say(format!("Reloaded {} from disk", counted(count, "file"))),
                Err(refusal) => self.complain(refusal),
            }
        }
        if title != self.window_title {
            self.ctx.send_viewport_cmd(ViewportCommand::Title(title.clone()));
            self.window_title = title;
        }
        if !self.ctx.input(|input| input.pointer.any_down())
            && std::mem::take(&mut self.has_new_preferences)
        {
            self.preferences.store(&self.data_folder);
        }
    }

    /// The drag, or the stay in a text field, that is going on.
    fn gesture(&self) -> Option<Gesture> {
        let typed_in =
            self.ctx.memory(|memory| memory.focused()).filter(|_| self.ctx.text_edit_focused());
        let held = self.ctx.interaction_snapshot(|it| it.dragged.or(it.drag_stopped));
        held.or(typed_in).map(|id| Gesture(id.value()))
    }

    fn workspace(&self) -> Option<&Workspace> {
        match &self.screen {
            Screen::Project(workspace) => Some(workspace),
            Screen::Start(_) => None,
        }
    }

    fn ask(&mut self, dialog: impl Into<Option<Dialog>>) {
        self.ctx.memory_mut(egui::Memory::stop_text_input);
        (self.dialog, self.dialog_complaint) = (dialog.into(), None);
    }

    fn say(&mut self, text: String) {
        self.notice = Some(Notice { text, is_complaint: false });
        self.ctx.request_repaint();
    }

    fn complain(&mut self, refusal: Refusal) {
        self.notice = Some(Notice { text: refusal.0, is_complaint: true });
    }
}
