//! The panels. Each reads the state, draws it and asks for changes; none makes a change itself.

pub(crate) mod agent;
pub(crate) mod aliases;
pub(crate) mod attach;
pub(crate) mod breakpoints;
pub(crate) mod browse;
pub(crate) mod browser;
mod command;
mod focus;
pub(crate) mod graph;
pub(crate) mod inspector;
pub(crate) mod kinds;
pub(crate) mod preconditions;
pub(crate) mod problems;
pub(crate) mod profiler;
pub(crate) mod sandbox;
pub(crate) mod search;
pub(crate) mod suite;
pub(crate) mod timeline;
mod verb;
pub(crate) mod why;

use egui::{Button, Id, LayerId, Order, Response, Ui};

pub(crate) use command::{Command, Deletion, Naming, Pane};
pub(crate) use focus::{Focus, Part, Selection};
pub(crate) use verb::Verb;

use crate::debugger::Debugger;
use crate::document::{Document, Edit, stem};
use crate::widgets::{self, theme};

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

    /// The entries of a menu, with a line between its groups.
    pub(crate) fn menu(&mut self, ui: &mut Ui, groups: &[Vec<Verb>]) {
        ui.spacing_mut().item_spacing.y = 0.0;
        ui.set_min_width(230.0);
        for (index, group) in groups.iter().enumerate() {
            if index > 0 {
                ui.separator();
            }
            group.iter().for_each(|verb| self.menu_item(ui, *verb));
        }
    }

    /// An entry of a menu, greyed out while it does not apply.
    fn menu_item(&mut self, ui: &mut Ui, verb: Verb) {
        let title = match verb {
            Verb::Undo => self.document.next_undo().map(|step| format!("Undo: {step}")),
            Verb::Redo => self.document.next_redo().map(|step| format!("Redo: {step}")),
            _ => None,
        };
        let title = title.unwrap_or_else(|| verb.title().to_owned());
        let glyph = egui::RichText::new(verb.glyph()).weak();
        let button =
            Button::new((glyph, title.as_str())).shortcut_text(verb.shortcut_text(ui.ctx()));
        let response = ui.add_enabled(verb.applies(self), button);
        widgets::label_for_access(&response, &title);
        if response.clicked() {
            self.send(verb);
        }
    }

    /// A button of a bar.
    pub(crate) fn tool(&mut self, ui: &mut Ui, verb: Verb) {
        let shown = ui.add_enabled_ui(verb.applies(self), |ui| {
            widgets::icon_toggle(ui, verb.glyph(), verb.title(), false)
        });
        if verb.explain(shown.inner).clicked() {
            self.send(verb);
        }
    }
}

/// A file on its way from a list to a canvas.
pub(crate) struct DraggedFile(pub String);

impl DraggedFile {
    /// Lets the row start such a drag, and shows the name at the pointer meanwhile.
    pub(crate) fn offer(ui: &Ui, row: &Response, path: &str) {
        row.dnd_set_drag_payload(Self(path.to_owned()));
        if let Some(pointer) = ui.ctx().pointer_latest_pos().filter(|_| row.dragged()) {
            let painter =
                ui.ctx().layer_painter(LayerId::new(Order::Tooltip, Id::new("dragged file")));
            let colors = theme::colors(ui);
            let text = painter.layout_no_wrap(
                stem(path).to_owned(),
                theme::strong(12.0),
                colors.on_accent,
            );
            let at = pointer + egui::vec2(18.0, 16.0);
            painter.rect_filled(
                egui::Rect::from_min_size(at, text.size()).expand(5.0),
                5.0,
                colors.accent,
            );
            painter.galley(at, text, colors.on_accent);
        }
    }
}
