//! What a panel is handed.

use egui::{Button, Ui};
use greenroom_engine::attach::client;

use super::command::Command;
use super::focus::{Focus, Part, Selection};
use super::menu_command::MenuCommand;
use crate::debugger::{Debugger, place_of};
use crate::document::{Document, Edit};
use crate::widgets;

/// What a panel may read, and the queue for what it wants done.
pub(crate) struct Env<'a> {
    pub document: &'a Document,
    pub debugger: &'a Debugger,
    pub focus: &'a Focus,
    pub commands: &'a mut Vec<Command>,
}

impl Env<'_> {
    pub(crate) fn send(&mut self, command: impl Into<Command>) {
        self.commands.push(command.into());
    }

    pub(crate) fn select(&mut self, path: &str, part: Part) {
        self.send(Command::Select(Selection { path: path.to_owned(), part }));
    }

    pub(crate) fn edit(&mut self, edit: Edit) {
        self.send(Command::Edit(edit));
    }

    /// Opens a node of the watched agent's tree.
    pub(crate) fn reveal(&mut self, node: &client::Node) {
        if let Some((path, address)) = place_of(node, self.document) {
            self.send(Command::Reveal { path, address });
        }
    }

    /// The entries of a menu, with a line between its groups.
    pub(crate) fn menu(&mut self, ui: &mut Ui, groups: &[Vec<MenuCommand>]) {
        ui.spacing_mut().item_spacing.y = 0.0;
        ui.set_min_width(230.0);
        for (index, group) in groups.iter().enumerate() {
            if index > 0 {
                ui.separator();
            }
            group.iter().for_each(|menu_command| self.menu_item(ui, *menu_command));
        }
    }

    /// An entry of a menu, greyed out while it does not apply.
    fn menu_item(&mut self, ui: &mut Ui, menu_command: MenuCommand) {
        let title = match menu_command {
            MenuCommand::Undo => self.document.next_undo().map(|step| format!("Undo: {step}")),
            MenuCommand::Redo => self.document.next_redo().map(|step| format!("Redo: {step}")),
            _ => None,
        };
        let title = title.unwrap_or_else(|| menu_command.title().to_owned());
        let glyph = egui::RichText::new(menu_command.glyph()).weak();
        let button = Button::new((glyph, title.as_str()))
            .shortcut_text(menu_command.shortcut_text(ui.ctx()));
        let response = ui.add_enabled(menu_command.applies(self), button);
        widgets::label_for_access(&response, &title);
        if response.clicked() {
            self.send(menu_command);
        }
    }

    /// A button of a bar.
    pub(crate) fn tool(&mut self, ui: &mut Ui, menu_command: MenuCommand) {
        let shown = ui.add_enabled_ui(menu_command.applies(self), |ui| {
            widgets::icon_toggle(ui, menu_command.glyph(), menu_command.title(), false)
        });
        if menu_command.explain(shown.inner).clicked() {
            self.send(menu_command);
        }
    }
}
