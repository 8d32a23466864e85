//! The one place where commands are carried out.

use egui::ViewportCommand;
use greenroom_engine::project::Node;

use super::dialog::{Answer, Dialog, FolderFor};
use super::{Editor, Screen, arrangement, help};
use crate::debugger::{Control, RemoteControl, Stride};
use crate::document::sheet::{TreeEdit, clipboard};
use crate::document::{Document, Edit, Home, Refusal, bundled};
use crate::panels::attach::form::Form;
use crate::panels::{Command, Naming, Pane, Verb};

impl Editor {
    pub(super) fn run_or_complain(&mut self, command: Command) {
        if let Err(refusal) = self.run(command) {
            self.complain(refusal);
        }
    }

    fn run(&mut self, command: Command) -> Result<(), Refusal> {
        if self.would_lose_work(&command) {
            self.ask(Dialog::Unsaved(command));
            return Ok(());
        }
        self.run_unasked(command)
    }

    fn run_unasked(&mut self, command: Command) -> Result<(), Refusal> {
        let gesture = self.gesture();
        let workspace = match (&command, &mut self.screen) {
            (Command::Verb(verb), _) => return self.perform(*verb),
            (Command::OpenProject(home), _) => return self.open_project(home.clone()),
            (Command::Complain(text), _) => return Err(Refusal(text.clone())),
            (_, Screen::Project(workspace)) => workspace,
            (_, Screen::Start(_)) => return Ok(()),
        };
        match command {
            Command::Edit(edit) => workspace.edit(edit, gesture)?,
            Command::Control(control) => workspace.control(control)?,
            Command::Select(selection) => workspace.focus.selection = selection,
            Command::Open(path) => workspace.open(&path),
            Command::Enter(path) => workspace.focus.enter(&path),
            Command::CloseTab(path) => workspace.focus.close(&path),
            Command::ViewAs(actor) => workspace.focus.view_as = actor,
            Command::Reveal { path, address } => {
                workspace.focus.reveal(&workspace.document, &path, &address);
                workspace.bring_panel_for(&path);
            }
            Command::FindUsages(symbol) => {
                (workspace.focus.usages_of, workspace.wanted_pane) =
                    (Some(symbol), Some(Pane::Search));
            }
            Command::Paste(text) => {
                if let Some((path, place)) = workspace.place_for_new_nodes() {
                    let nodes = clipboard::paste(&text)?;
                    workspace.edit(Edit::tree(&path, TreeEdit::Add { nodes, place }), None)?;
                }
            }
            Command::AskName(naming) => {
                let text = current_name(&workspace.document, &naming);
                self.ask(Dialog::Name { naming, text });
            }
            Command::AskDelete(deletion) => self.ask(Dialog::Delete(deletion)),
            Command::Several(all) => all.into_iter().try_for_each(|it| self.run(it))?,
            Command::AskNode { path, place, at } => self.ask(Dialog::Nodes { path, place, at }),
            Command::KeepAnyway => {
                let summary = workspace.finish_keeping()?;
                self.say(summary);
            }
            Command::SaveInto(folder) => self.save(Some(&folder))?,
            Command::ExportTo(folder) => self.export(folder)?,
            Command::Verb(_) | Command::OpenProject(_) | Command::Complain(_) => {}
        }
        Ok(())
    }

    fn perform(&mut self, verb: Verb) -> Result<(), Refusal> {
        let bundled = |name: &str| Command::OpenProject(Home::Bundled(name.to_owned()));
        match verb {
            Verb::NewProject => self.run(bundled(bundled::STARTER))?,
            Verb::NewEmptyProject => self.run(bundled(bundled::EMPTY))?,
            Verb::OpenProject => self.ask_folder(FolderFor::Opening),
            Verb::Shortcuts => self.ask(Dialog::Help(help::shortcuts)),
            Verb::NodeReference => self.ask(Dialog::Help(help::nodes)),
            Verb::CloseProject => self.leave_project(),
            Verb::Quit => {
                self.leave_project();
                self.ctx.send_viewport_cmd(ViewportCommand::Close);
            }
            Verb::SwitchTheme => {
                self.preferences.light_theme ^= true;

                self.has_new_preferences = true;
            }
            Verb::ResetLayout => {
                (self.preferences.dock, self.has_new_preferences) = (arrangement::standard(), true)
            }
            _ => self.perform_in_project(verb)?,
        }
        Ok(())
    }

    fn perform_in_project(&mut self, verb: Verb) -> Result<(), Refusal> {
        let Screen::Project(workspace) = &mut self.screen else { return Ok(()) };
        match verb {
            Verb::Save => self.save(None)?,
            Verb::SaveAs => self.ask_folder(FolderFor::Saving),
            Verb::Export => self.ask_folder(FolderFor::Exporting),
            Verb::Convert => self.ask(Dialog::Convert(Default::default())),
            Verb::Palette => self.ask(Dialog::Commands),
            Verb::NewFile(kind) => self.run(Command::AskName(Naming::NewFile(kind)))?,
            Verb::Undo | Verb::Redo => {
                // A field that is being typed in would go on showing its own text.
                self.ctx.memory_mut(egui::Memory::stop_text_input);
                if verb == Verb::Undo {
                    workspace.document.undo()
                } else {
                    workspace.document.redo()
                }
            }
            Verb::Paste => self.ctx.send_viewport_cmd(ViewportCommand::RequestPaste),
            Verb::Search => {
                workspace.panels.search.focus();
                (workspace.focus.usages_of, workspace.wanted_pane) = (None, Some(Pane::Search));
            }
            Verb::FrameAll => workspace.panels.graph.frame_all(),
            Verb::Show(pane) => workspace.wanted_pane = Some(pane),
            Verb::PlayOrPause => {
                workspace.control(Control::PlayOrPause)?;
                let is_starting = workspace.debugger.is_playing() && workspace.debugger.tick() == 0;
                workspace.wanted_pane = is_starting.then_some(Pane::Sandbox);
            }
            Verb::Step => workspace.control(Control::Forwards(Stride::Tick))?,
            Verb::StepBack => workspace.control(Control::Backwards(Stride::Tick))?,
            Verb::NextChange => workspace.control(Control::Forwards(Stride::Change))?,
            Verb::PreviousChange => workspace.control(Control::Backwards(Stride::Change))?,
            Verb::NextMoment => workspace.control(Control::Forwards(Stride::Moment))?,
            Verb::PreviousMoment => workspace.control(Control::Backwards(Stride::Moment))?,
            Verb::Attach => {
                let form = Form::game(workspace.debugger.remote());
                self.ask(Dialog::Remote(form));
            }
            Verb::OpenRecording => self.ask(Dialog::Remote(Form::recording())),
            Verb::LeaveGame => workspace.control(Control::Remote(RemoteControl::Close))?,
            Verb::Restart => workspace.control(Control::Restart)?,
            Verb::ApplyEdits => workspace.control(Control::ApplyEdits)?,
            Verb::Compare => workspace.control(Control::Compare)?,
            Verb::Breakpoint => workspace.toggle_breakpoint()?,
            Verb::KeepRun => workspace.keep_run()?,
            Verb::ExpectThis => workspace.expect_this()?,
            Verb::RunTests => {
                workspace.control(Control::RunTests)?;
                workspace.wanted_pane = Some(Pane::Tests);
            }
            _ => workspace
                .commands_for(verb, &self.ctx)?
                .into_iter()
                .try_for_each(|it| self.run(it))?,
        }
        Ok(())
    }

    pub(super) fn answer(&mut self, dialog: Dialog, answer: Answer) {
        self.dialog_complaint = None;
        let document = match &mut self.screen {
            Screen::Project(workspace) => Some(&mut workspace.document),
            Screen::Start(_) => None,
        };
        let outcome = match (answer, &dialog, document) {
            (Answer::Do(command), ..) => self.run(command),
            (Answer::DiscardFirst(next), ..) => self.run_unasked(next),
            (Answer::SaveFirst(next), ..) => {
                self.after_saving = Some(next);
                self.save(None)
            }
            (Answer::Restore(true), Dialog::Restore(draft), Some(document)) => {
                return document.restore(draft);
            }
            (Answer::Restore(false), Dialog::Restore(_), _) => return self.drafts.discard(),
            (Answer::KeepMine(true), Dialog::Conflict(path), Some(document)) => {
                return document.keep_mine(path);
            }
            (Answer::KeepMine(false), Dialog::Conflict(path), Some(document)) => {
                return document.take_theirs(path);
            }
            _ => return self.after_saving = None,
        };
        match outcome {
            Ok(()) => {}
            Err(refusal) if matches!(dialog, Dialog::Commands | Dialog::Nodes { .. }) => {
                self.complain(refusal)
            }
            Err(refusal) => (self.dialog, self.dialog_complaint) = (Some(dialog), Some(refusal.0)),
        }
    }
}

/// What a name dialog starts with.
fn current_name(document: &Document, naming: &Naming) -> String {
    match naming {
        Naming::NewFile(_) => String::new(),
        Naming::Symbol(symbol) => symbol.name.clone(),
        Naming::Folder(path) => path.rsplit_once('/').map_or("", |(folder, _)| folder).to_owned(),
        Naming::Item { path, item } | Naming::Extract { path, item } => {
            match document.sheet(path).and_then(|sheet| Some(sheet.get(*item)?.node.clone())) {
                Some(Node::Behavior(behavior)) => behavior.name,
                _ => String::new(),
            }
        }
    }
}
