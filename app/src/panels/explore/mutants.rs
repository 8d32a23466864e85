//! The changes that no scenario has noticed, by file.

use egui::Ui;
use greenroom_sandbox::search::Mutation;

use super::{place_row, status};
use crate::commands::{Command, Env};
use crate::debugger::{Search, SearchKind};
use crate::document::stem;
use crate::widgets::{self, Row, colors, icon, percent};

pub(super) fn show(ui: &mut Ui, env: &mut Env, search: &Search<Mutation>) {
    let mutation = &search.so_far;
    let (caught, counted) = (mutation.caught, mutation.counted());
    let words = match &mutation.failing[..] {
        [] if counted > 0 => format!(
            "The scenarios caught {caught} of {counted} changes: {}.",
            percent(caught as f64 / counted as f64)
        ),
        [] if search.is_running() => "Running the scenarios as they are…".to_owned(),
        [] => "There was nothing to change.".to_owned(),
        failing => {
            format!("Nothing was changed, since these fail already: {}.", failing.join(", "))
        }
    };
    status(
        ui,
        env,
        SearchKind::Mutate,
        search,
        mutation.tried as f64 / mutation.changes.max(1) as f64,
        &words,
    );
    if !mutation.unnoticed.is_empty() {
        widgets::hint(ui, "No scenario would notice these. Each is marked on the graph.");
    }
    ui.spacing_mut().item_spacing.y = 0.0;
    for of_file in mutation.unnoticed.chunk_by(|a, b| a.path == b.path) {
        ui.add_space(6.0);
        widgets::heading(ui, stem(&of_file[0].path), &of_file[0].path, |_| ());
        for mutant in of_file {
            let tint = colors(ui).yellow;
            env.commands.extend(place_row(ui, || {
                let reveal =
                    Command::Reveal { path: mutant.path.clone(), address: mutant.address.clone() };
                (Row::new(icon::DNA, tint, mutant.change.replace('`', "")), reveal)
            }));
        }
    }
}
