//! Reasons, as the engine words them.

use egui::collapsing_header::CollapsingState;
use egui::text::LayoutJob;
use egui::{FontId, Id, Label, RichText, TextFormat, Ui};
use greenroom_engine::{Ending, Why};

use crate::widgets::{Colors, colors};

pub(crate) fn ending_color(ending: Ending, colors: &Colors) -> egui::Color32 {
    match ending {
        Ending::Succeeded => colors.green,
        Ending::Failed => colors.red,
        Ending::Interrupted => colors.weak,
    }
}

/// Words in which expressions stand between backticks.
pub(crate) fn sentence(ui: &mut Ui, text: &str, ink: egui::Color32) -> egui::Response {
    let mut job = LayoutJob::default();
    for (index, piece) in text.split('`').enumerate() {
        let (font, ink) = if index % 2 == 0 {
            (FontId::proportional(12.5), ink)
        } else {
            (FontId::monospace(12.0), colors(ui).teal)
        };
        job.append(
            piece,
            0.0,
            TextFormat { valign: egui::Align::Center, ..TextFormat::simple(font, ink) },
        );
    }
    ui.add(Label::new(job).wrap())
}

/// A reason whose parts can be folded away.
pub(crate) fn unfolding(ui: &mut Ui, id: Id, why: &Why, depth: usize) {
    if why.parts.is_empty() {
        sentence(ui, &why.text, colors(ui).text);
        return;
    }
    ui.scope(|ui| {
        (ui.spacing_mut().interact_size.y, ui.spacing_mut().indent) = (16.0, 16.0);
        let header = CollapsingState::load_with_default_open(ui.ctx(), id, depth < 3);
        header.show_header(ui, |ui| sentence(ui, &why.text, colors(ui).text)).body(|ui| {
            why.parts
                .iter()
                .enumerate()
                .for_each(|(index, part)| unfolding(ui, id.with(index), part, depth + 1));
        });
    });
}

/// A reason with its first few parts, for a tooltip.
pub(crate) fn unfolded(ui: &mut Ui, why: &Why, depth: usize) {
    sentence(ui, &why.text, colors(ui).text);
    if !why.parts.is_empty() {
        ui.indent(depth, |ui| {
            let shown = if depth < 3 { 4 } else { 0 };
            why.parts.iter().take(shown).for_each(|part| unfolded(ui, part, depth + 1));
            if why.parts.len() > shown {
                ui.label(RichText::new("The Why panel has more.").small().weak());
            }
        });
    }
}
