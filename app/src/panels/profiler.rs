//! The nodes and preconditions that cost the most time. A click goes to one.

use egui::{CollapsingHeader, ScrollArea, Sense, Ui};
use greenroom_engine::project::Kind;

use crate::commands::{Command, Env};
use crate::debugger::{Control, PROFILED_TICKS};
use crate::document::stem;
use crate::widgets::{self, ROW_HEIGHT, Row, colors, icon, percent};

const MOST_CAUSES: usize = 4;

pub(crate) fn show(ui: &mut Ui, env: &mut Env) {
    let profile = env.debugger.sandbox().profile();
    ui.horizontal(|ui| {
        let is_possible =
            env.debugger.sandbox().simulation().is_some() && !env.debugger.sandbox().is_profiling();
        if ui.add_enabled(is_possible, egui::Button::new("Measure from here")).clicked() {
            env.send(Control::Profile(true));
        }
        if profile.is_some() && ui.button("Clear").clicked() {
            env.send(Control::Profile(false));
        }
    });
    let Some(profile) = profile else {
        let advice = format!(
            "Times all thinking in the next {PROFILED_TICKS} ticks, and shows it on the graph."
        );
        return widgets::empty_state(
            ui,
            icon::GAUGE,
            if env.debugger.sandbox().is_profiling() { "Measuring…" } else { &advice },
        );
    };
    ui.spacing_mut().item_spacing.y = 0.0;
    let title = format!(
        "Agents could sleep after {} of their thinks",
        percent(1.0 - profile.awake.iter().map(|it| it.1).sum::<f64>())
    );
    CollapsingHeader::new(title).id_salt("awake").default_open(true).show_unindented(ui, |ui| {
        for (why, share) in profile.awake.iter().take(MOST_CAUSES) {
            let row =
                Row::new(icon::EYE, colors(ui).weak, format!("Awake: {}", why.replace('`', "")));
            Row { trailing: percent(*share), ..row }.show(ui, Sense::hover());
        }
    });
    ui.separator();
    ScrollArea::vertical().auto_shrink(false).show_rows(
        ui,
        ROW_HEIGHT,
        profile.entries.len(),
        |ui, visible| {
            for entry in &profile.entries[visible] {
                let (glyph, tint) = if entry.place.is_some() {
                    (icon::DIAMOND, colors(ui).green)
                } else {
                    (icon::FUNNEL, colors(ui).yellow)
                };
                let row = Row {
                    detail: entry
                        .place
                        .as_ref()
                        .map(|(path, _)| format!("in {}", stem(path)))
                        .unwrap_or_default(),
                    trailing: format!(
                        "{:.1} µs a tick, {:.0}%",
                        entry.microseconds_per_tick,
                        entry.share * 100.0
                    ),
                    ..Row::new(glyph, tint, &entry.name)
                };
                if row.show(ui, Sense::click()).clicked() {
                    let test = || {
                        Some(Command::Open(
                            env.document.path_of(Kind::Precondition, &entry.name)?.to_owned(),
                        ))
                    };
                    let command = entry
                        .place
                        .clone()
                        .map(|(path, address)| Command::Reveal { path, address })
                        .or_else(test);
                    env.commands.extend(command);
                }
            }
        },
    );
}
