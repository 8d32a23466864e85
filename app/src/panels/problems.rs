//! The list of all that is wrong with the project and its run. A click goes to the place.

use egui::{ScrollArea, Sense, Ui};

use crate::commands::{Command, Env};
use crate::panels::common::{look_of_severity, note, plain, reveal};
use crate::widgets::{self, ROW_HEIGHT, Row, colors, icon};

pub(crate) fn count(env: &Env) -> usize {
    env.document.problems().count() + env.debugger.sandbox().remarks().count()
}

pub(crate) fn show(ui: &mut Ui, env: &mut Env) {
    let mut problems: Vec<_> = env.document.problems().collect();
    problems.sort_by_key(|problem| problem.severity);
    let warnings: Vec<_> = env.debugger.sandbox().remarks().collect();
    if problems.is_empty() && warnings.is_empty() {
        return widgets::empty_state(
            ui,
            icon::CHECK_CIRCLE,
            "No problems. The project is checked after every edit.",
        );
    }
    ui.spacing_mut().item_spacing.y = 0.0;
    ScrollArea::vertical().auto_shrink(false).show_rows(
        ui,
        ROW_HEIGHT,
        problems.len() + warnings.len(),
        |ui, visible| {
            for index in visible {
                let Some(problem) = problems.get(index) else {
                    let warning = &warnings[index - problems.len()];
                    let detail = warning.origin.map(|(who, tick)| format!("{who} at tick {tick}"));
                    let row = Row {
                        detail: detail.unwrap_or_default(),
                        trailing: warning.path.to_owned(),
                        ..Row::new(icon::WARNING, colors(ui).yellow, plain(warning.message))
                    };
                    if row.show(ui, Sense::click()).on_hover_text(plain(warning.message)).clicked()
                    {
                        env.send(reveal(warning));
                    }
                    continue;
                };
                let (glyph, tint) = look_of_severity(problem.severity, colors(ui));
                let detail = problem.help.as_deref().map(plain).unwrap_or_default();
                let row = Row {
                    detail,
                    trailing: problem.path.clone(),
                    ..Row::new(glyph, tint, plain(&problem.message))
                };
                if row.show(ui, Sense::click()).on_hover_ui(|ui| note(ui, problem)).clicked() {
                    env.send(Command::Reveal {
                        path: problem.path.clone(),
                        address: problem.address.clone(),
                    });
                }
            }
        },
    );
}
