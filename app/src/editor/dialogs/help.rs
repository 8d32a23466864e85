//! The reference that the Help menu opens: every shortcut and every kind of node.

use egui::{RichText, ScrollArea, Sense, Ui};
use greenroom_engine::project::Node;

use crate::commands::MenuCommand;
use crate::panels::look_of_node;
use crate::widgets::{self, Row, colors, theme};

const HEIGHT: f32 = 380.0;

pub(crate) fn shortcuts(ui: &mut Ui) {
    ui.heading("Shortcuts");
    ScrollArea::vertical().min_scrolled_height(HEIGHT).max_height(HEIGHT).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        for menu_command in
            MenuCommand::all().filter(|menu_command| menu_command.shortcut().is_some())
        {
            let row = Row::new(menu_command.glyph(), colors(ui).weak, menu_command.title());
            Row { trailing: menu_command.shortcut_text(ui.ctx()), ..row }.show(ui, Sense::hover());
        }
    });
}

pub(crate) fn nodes(ui: &mut Ui) {
    ui.heading("Nodes");
    ScrollArea::vertical().min_scrolled_height(HEIGHT).max_height(HEIGHT).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        for node in Node::blanks() {
            let kind = look_of_node(&node);
            let title = RichText::new(format!("{}  {}", kind.glyph, node.kind_name()))
                .font(theme::strong(13.0));
            ui.label(title.color((kind.tint)(colors(ui))));
            widgets::hint(ui, node.help());
            ui.add_space(6.0);
        }
    });
}
