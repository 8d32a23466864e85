//! The reference that the Help menu opens: every shortcut and every kind of node.

use egui::{RichText, ScrollArea, Sense, Ui};
use greenroom_engine::project::{Code, Node, Use};

use crate::panels::graph::palette;
use crate::panels::{Verb, kinds};
use crate::widgets::theme::{self, colors};
use crate::widgets::{self, Row};

const HEIGHT: f32 = 380.0;

pub(crate) fn shortcuts(ui: &mut Ui) {
    ui.heading("Shortcuts");
    ScrollArea::vertical().min_scrolled_height(HEIGHT).max_height(HEIGHT).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        for verb in Verb::all().filter(|verb| verb.shortcut().is_some()) {
            let row = Row::new(verb.glyph(), colors(ui).weak, verb.title());
            Row { trailing: verb.shortcut_text(ui.ctx()), ..row }.show(ui, Sense::hover());
        }
    });
}

pub(crate) fn nodes(ui: &mut Ui) {
    ui.heading("Nodes");
    ScrollArea::vertical().min_scrolled_height(HEIGHT).max_height(HEIGHT).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        let references = [Node::Use(Use::default()), Node::Code(Code::default())];
        for kind in palette::built_in().chain(references).map(|node| kinds::of_node(&node)) {
            let title =
                RichText::new(format!("{}  {}", kind.glyph, kind.name)).font(theme::strong(13.0));
            ui.label(title.color((kind.tint)(colors(ui))));
            widgets::hint(ui, kind.help);
            ui.add_space(6.0);
        }
    });
}
