//! Problems and warnings, wherever they are shown.

use egui::{Color32, Label, RichText, Ui};
use greenroom_engine::{Problem, Severity};

use crate::commands::Command;
use crate::debugger::Remark;
use crate::widgets::{Colors, colors, icon};

pub(crate) fn look_of_severity(severity: Severity, colors: &Colors) -> (&'static str, Color32) {
    match severity {
        Severity::Error => (icon::X_CIRCLE, colors.red),
        Severity::Warning => (icon::WARNING, colors.yellow),
    }
}

pub(crate) fn reveal(remark: &Remark) -> Command {
    Command::Reveal { path: remark.path.to_owned(), address: remark.address.clone() }
}

/// A problem in small print, below the field or in the tooltip of the node that has it.
pub(crate) fn note(ui: &mut Ui, problem: &Problem) {
    let (glyph, color) = look_of_severity(problem.severity, colors(ui));
    let help = problem.help.as_deref().map(|help| format!("; {}", plain(help))).unwrap_or_default();
    ui.add(
        Label::new(
            RichText::new(format!("{glyph} {}{help}", plain(&problem.message)))
                .small()
                .color(color),
        )
        .wrap(),
    );
}

/// Messages are written for a terminal, where backticks set names off.
pub(crate) fn plain(message: &str) -> String {
    let pieces = message.split('`').enumerate();
    pieces
        .map(|(index, piece)| if index % 2 == 1 { format!("“{piece}”") } else { piece.to_owned() })
        .collect()
}
