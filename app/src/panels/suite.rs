//! The Tests panel: every scenario's verdict. A failure opens at its tick.

use egui::{Id, ScrollArea, Sense, Ui};

use crate::commands::{Env, MenuCommand, Pane};
use crate::debugger::{Complaint, Control, Progress};
use crate::panels::common::unfolding;
use crate::widgets::{self, Row, colors, icon};

pub(crate) fn show(ui: &mut Ui, env: &mut Env) {
    let suite = env.debugger.suite();
    ui.horizontal_wrapped(|ui| {
        if suite.is_some_and(|suite| suite.is_running()) {
            ui.button("Stop the tests").clicked().then(|| env.send(Control::StopTests));
        } else if ui.button(MenuCommand::RunTests.title()).clicked() {
            env.send(MenuCommand::RunTests);
        }
        let mut shows_heat = env.debugger.shows_heat();
        let help =
            "Shows on the graph how often each node started in the tests, and which never did.";
        if widgets::checkbox(ui, &mut shows_heat, "Coverage on the graph")
            .on_hover_text(help)
            .changed()
        {
            env.send(Control::ShowHeat(shows_heat));
        }
        if suite.is_some_and(|suite| !suite.is_about(env.document.build())) {
            ui.colored_label(colors(ui).yellow, "Edited since");
        }
    });
    let Some(suite) = suite else {
        return widgets::empty_state(
            ui,
            icon::FLASK,
            "Runs every scenario to its end, and checks its expectations.",
        );
    };
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        for (name, progress) in &suite.scenarios {
            scenario(ui, env, name, progress);
        }
    });
}

fn scenario(ui: &mut Ui, env: &mut Env, name: &str, progress: &Progress) {
    let colors = colors(ui);
    let (glyph, tint, trailing, complaints) = match progress {
        Progress::Running(share) => {
            (icon::HOURGLASS_SIMPLE, colors.weak, format!("{:.0}%", share * 100.0), &[][..])
        }
        Progress::CannotRun(cause) => (icon::X_CIRCLE, colors.red, cause.clone(), &[][..]),
        Progress::Finished { expectations, complaints } => {
            let failed = complaints.iter().filter(|complaint| complaint.is_failure).count();
            let (glyph, tint) = if failed == 0 {
                (icon::CHECK_CIRCLE, colors.green)
            } else {
                (icon::X_CIRCLE, colors.red)
            };
            (
                glyph,
                tint,
                format!("{} of {expectations} met", expectations - failed),
                &complaints[..],
            )
        }
    };
    let row = Row { trailing, ..Row::new(glyph, tint, name) };
    widgets::label_for_access(&row.show(ui, Sense::hover()), &format!("{name}: {}", row.trailing));
    for (index, Complaint { is_failure, tick, agent, why }) in complaints.iter().enumerate() {
        ui.indent((name, index), |ui| {
            if ui
                .link(format!(
                    "Open {} in tick {tick}",
                    if *is_failure { "the failure" } else { "the warning" }
                ))
                .clicked()
            {
                env.send(Control::Visit {
                    scenario: name.to_owned(),
                    tick: *tick,
                    agent: agent.clone(),
                });
                env.send(MenuCommand::Show(Pane::Sandbox));
            }
            unfolding(ui, Id::new((name, index)), why, 1);
        });
    }
}
