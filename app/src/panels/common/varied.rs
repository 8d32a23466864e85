//! The line above the level that says which variation of the scenario is running.

use egui::{Align, Frame, Label, Layout, Margin, Ui, vec2};

use super::reasons::{sentence_job, unfolded};
use crate::commands::{Command, Env};
use crate::debugger::Control;
use crate::widgets::{self, ROW_HEIGHT, colors, icon};

pub(crate) fn show(ui: &mut Ui, env: &mut Env) {
    let Some(varied) = env.debugger.sandbox().varied() else { return };
    let line = |ui: &mut Ui| {
        if widgets::icon_button(ui, icon::X, "Back to the scenario as it is written").clicked() {
            env.send(Control::LeaveVaried);
        }
        if ui
            .button("Keep as a test")
            .on_hover_text("Makes a scenario that replays this run.")
            .clicked()
        {
            env.send(Command::KeepVaried);
        }
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            ui.colored_label(colors(ui).yellow, icon::SHUFFLE);
            let words = sentence_job(ui, &varied.why.text, colors(ui).text);
            let label = ui.add(Label::new(words).truncate().show_tooltip_when_elided(false));
            label.on_hover_ui(|ui| unfolded(ui, &varied.why, 0));
        });
    };
    Frame::NONE.fill(colors(ui).raised).inner_margin(Margin::symmetric(8, 3)).show(ui, |ui| {
        ui.allocate_ui_with_layout(
            vec2(ui.available_width(), ROW_HEIGHT),
            Layout::right_to_left(Align::Center),
            line,
        );
    });
}
