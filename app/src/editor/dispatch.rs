//! The one place where commands are carried out.

use egui::ViewportCommand;
use greenroom_engine::project::Node;

use super::{Editor, Screen};
use crate::commands::{Arrangement, Command, MenuCommand, Naming, NodeFor, Pane};
use crate::debugger::{Control, Stride};
use crate::document::{Document, Edit, Home, Refusal, TreeEdit, bundled};
use crate::editor::dialogs::{Answer, Dialog, FolderFor, help};
use crate::panels::AttachForm;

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
            (Command::Menu(menu_command), _) => return self.perform(*menu_command),
            (Command::OpenProject(home), _) => return self.open_project(home.clone()),
            (Command::Complain(text), _) => return Err(Refusal(text.clone())),
            (_, Screen::Project(workspace)) => workspace,
            (_, Screen::Start(_)) => return Ok(()),
        };
        match command {
            Command::Edit(edit @ Edit::Fix { .. }) => {
                let title = edit.title();
                workspace.edit(edit, None)?;
                self.say(format!("Done: {title}"));
            }
            Command::Edit(edit) => {
                let is_adding = matches!(edit, Edit::Tree { edit: TreeEdit::Add { .. }, .. });
                workspace.edit(edit, gesture)?;
                if is_adding {
                    workspace.wanted_pane = Some(Pane::Inspector);
                }
            }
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
                if let Some(edit) = workspace.paste(&text)? {
                    workspace.edit(edit, None)?;
                }
            }
            Command::AskName(naming) => {
                let text = current_name(&workspace.document, &naming);
                self.ask(Dialog::Name { naming, text });
            }
            Command::AskDelete(deletion) => self.ask(Dialog::Delete(deletion)),
            Command::Several(all) => all.into_iter().try_for_each(|it| self.run(it))?,
            Command::AskNode { path, place, at } => {
                self.ask(Dialog::Nodes { path, purpose: NodeFor::Adding(place), at })
            }
            Command::AskKind { path, purpose } => {
                self.ask(Dialog::Nodes { path, purpose, at: None })
            }
            Command::KeepAnyway => {
                let summary = workspace.finish_capture()?;
                self.say(summary);
            }
            Command::KeepVaried => {
                let summary = workspace.keep_varied()?;
                self.say(summary);
            }
            Command::SaveInto(folder) => self.save(Some(&folder))?,
            Command::ExportTo(folder) => self.export(folder)?,
            Command::Menu(_) | Command::OpenProject(_) | Command::Complain(_) => {}
        }
        Ok(())
    }

    fn perform(&mut self, menu_command: MenuCommand) -> Result<(), Refusal> {
        let bundled = |name: &str| Command::OpenProject(Home::Bundled(name.to_owned()));
        match menu_command {
            MenuCommand::NewProject => self.run(bundled(bundled::STARTER))?,
            MenuCommand::NewEmptyProject => self.run(bundled(bundled::EMPTY))?,
            MenuCommand::OpenProject => self.ask_folder(FolderFor::Opening),
            MenuCommand::Shortcuts => self.ask(Dialog::Help(help::shortcuts)),
            MenuCommand::NodeReference => self.ask(Dialog::Help(help::nodes)),
            MenuCommand::CloseProject => self.leave_project(),
            MenuCommand::Quit => {
                self.leave_project();
                self.ctx.send_viewport_cmd(ViewportCommand::Close);
            }
            MenuCommand::SwitchTheme => {
                self.preferences.light_theme ^= true;
                self.has_new_preferences = true;
            }
            MenuCommand::ResetLayout => {
                self.preferences.docks.reset();
                self.arrange(self.preferences.docks.shown);
            }
            _ => self.perform_in_project(menu_command)?,
        }
        Ok(())
    }

    pub(super) fn arrange(&mut self, arrangement: Arrangement) {
        (self.preferences.docks.shown, self.has_new_preferences) = (arrangement, true);
        if let Screen::Project(workspace) = &mut self.screen {
            workspace.panels.show_all();
        }
    }

    fn perform_in_project(&mut self, menu_command: MenuCommand) -> Result<(), Refusal> {
        let Screen::Project(workspace) = &mut self.screen else { return Ok(()) };
        match menu_command {
            MenuCommand::Save => self.save(None)?,
            MenuCommand::SaveAs => self.ask_folder(FolderFor::Saving),
            MenuCommand::Export => self.ask_folder(FolderFor::Exporting),
            MenuCommand::Convert => self.ask(Dialog::Convert(Default::default())),
            MenuCommand::Palette => self.ask(Dialog::Commands),
            MenuCommand::NewFile(kind) => self.run(Command::AskName(Naming::NewFile(kind)))?,
            MenuCommand::Undo | MenuCommand::Redo => {
                // A field that is being typed in would go on showing its own text.
                self.ctx.memory_mut(egui::Memory::stop_text_input);
                if menu_command == MenuCommand::Undo {
                    workspace.document.undo()
                } else {
                    workspace.document.redo()
                }
            }
            MenuCommand::Paste => self.ctx.send_viewport_cmd(ViewportCommand::RequestPaste),
            MenuCommand::Search => {
                workspace.panels.search.focus();
                (workspace.focus.usages_of, workspace.wanted_pane) = (None, Some(Pane::Search));
            }
            MenuCommand::FrameAll => workspace.panels.graph.frame_all(),
            MenuCommand::AddState | MenuCommand::AddInnerState => {
                workspace.panels.graph.name_next_state(workspace.document.revision());
                let commands = workspace.commands_for(menu_command, &self.ctx)?;
                commands.into_iter().try_for_each(|it| self.run(it))?;
            }
            MenuCommand::Arrange(arrangement) => self.arrange(arrangement),
            MenuCommand::Show(pane) => workspace.wanted_pane = Some(pane),
            MenuCommand::PlayOrPause => {
                workspace.control(Control::PlayOrPause)?;
                let is_starting = workspace.debugger.is_playing() && workspace.debugger.tick() == 0;
                workspace.wanted_pane = is_starting.then_some(Pane::Sandbox);
                if is_starting && self.preferences.docks.has_no_room_to_play() {
                    self.arrange(Arrangement::Play);
                }
            }
            MenuCommand::Step => workspace.control(Control::Forwards(Stride::Tick))?,
            MenuCommand::StepBack => workspace.control(Control::Backwards(Stride::Tick))?,
            MenuCommand::NextChange => workspace.control(Control::Forwards(Stride::Change))?,
            MenuCommand::PreviousChange => workspace.control(Control::Backwards(Stride::Change))?,
            MenuCommand::NextMoment => workspace.control(Control::Forwards(Stride::Moment))?,
            MenuCommand::PreviousMoment => workspace.control(Control::Backwards(Stride::Moment))?,
            MenuCommand::Attach => {
                let form = AttachForm::game(workspace.debugger.source().link());
                self.ask(Dialog::Attach(form));
            }
            MenuCommand::OpenRecording => self.ask(Dialog::Attach(AttachForm::recording())),
            MenuCommand::LeaveGame => workspace.control(Control::Detach)?,
            MenuCommand::Restart => workspace.control(Control::Restart)?,
            MenuCommand::ApplyEdits => workspace.control(Control::ApplyEdits)?,
            MenuCommand::Compare => workspace.control(Control::Compare)?,
            MenuCommand::Breakpoint => workspace.toggle_breakpoint()?,
            MenuCommand::KeepRun => workspace.keep_run()?,
            MenuCommand::ExpectThis => workspace.expect_this()?,
            MenuCommand::StartSearch(kind) => {
                let control = workspace.panels.explore.start(kind);
                workspace.control(control)?;
                workspace.wanted_pane = Some(Pane::Explore);
            }
            MenuCommand::RunTests => {
                workspace.control(Control::RunTests)?;
                workspace.wanted_pane = Some(Pane::Tests);
            }
            _ => workspace
                .commands_for(menu_command, &self.ctx)?
                .into_iter()
                .try_for_each(|it| self.run(it))?,
        }
        Ok(())
    }

    pub(crate) fn answer(&mut self, dialog: Dialog, answer: Answer) {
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
            match document.graph(path).and_then(|graph| Some(graph.get(*item)?.node.clone())) {
                Some(Node::Behavior(behavior)) => behavior.name,
                _ => String::new(),
            }
        }
    }
}
