//! The selected agent: what it is doing, and its variables.

use egui::{RichText, ScrollArea, Sense, Ui};
use greenroom_engine::Address;

use super::{Command, Env, sandbox};
use crate::debugger::Control;
use crate::widgets::picker::{self, Picker};
use crate::widgets::theme::colors;
use crate::widgets::{self, Row, icon};

pub(crate) fn show(ui: &mut Ui, env: &mut Env) {
    let Some(simulation) = env.debugger.simulation() else {
        return widgets::empty_state(
            ui,
            icon::CROSSHAIR,
            "Once a scenario runs, an agent's state shows here.",
        );
    };
    let (selected, actor) =
        (env.debugger.selected(), env.debugger.selected_actor().unwrap_or_default());
    let glyph = sandbox::look_of(env.document, actor).0;
    let current = selected.map_or("Choose an agent".to_owned(), |agent| {
        format!("{glyph}  {}  ·  {actor}", agent.name())
    });
    let names = || Picker::new(picker::names(simulation.bodies().map(|body| body.name())));
    picker::dropdown(ui, "Watched agent", &current, names)
        .into_iter()
        .for_each(|name| env.send(Control::Select(Some(name))));
    let Some(agent) = selected else {
        return widgets::empty_state(
            ui,
            icon::CURSOR_CLICK,
            "Click an agent in the sandbox, and the graph shows its state.",
        );
    };
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        widgets::heading(
            ui,
            "Doing",
            "Its active behaviors, from the root down. A click opens one.",
            |_| (),
        );
        // The chain changes all the time, and what is below it should hold still.
        let id = ui.id().with(("tallest chain", agent.name()));
        let chain = ui.vertical(|ui| {
            ui.set_min_height(ui.data(|data| data.get_temp(id)).unwrap_or(0.0));
            active_chain(ui, env);
        });
        ui.data_mut(|data| data.insert_temp(id, chain.response.rect.height()));
        widgets::heading(ui, "Variables", "", |_| ());
        for (name, value) in simulation.world().variables(agent.id()) {
            value_row(ui, name, simulation.describe(value));
        }
    });
}

fn active_chain(ui: &mut Ui, env: &mut Env) {
    let Some(program) = env.debugger.simulation().map(|it| it.world().program()) else { return };
    if env.debugger.active_nodes().is_empty() {
        widgets::hint(
            ui,
            if env.debugger.tick() == 0 { "Nothing yet. Press Play." } else { "Nothing." },
        );
    }
    for node in env.debugger.active_nodes().iter().map(|id| program.node(*id)) {
        let Some(name) = node.name() else { continue };
        let row = Row {
            indent: 7.0 * node.path().matches('/').count().min(10) as f32 - 4.0,
            detail: node
                .alias()
                .filter(|alias| *alias != name)
                .map(|alias| format!("as {alias}"))
                .unwrap_or_default(),
            ..Row::new(icon::CARET_RIGHT, colors(ui).active, name)
        };
        if row.show(ui, Sense::click()).clicked() {
            let (path, address) =
                node.file().map_or(node.written_at(), |file| (file, &Address::TOP));
            env.send(Command::Reveal { path: path.to_owned(), address: address.clone() });
        }
    }
}

fn value_row(ui: &mut Ui, name: &str, value: String) {
    ui.spacing_mut().interact_size.y = 19.0;
    egui::Sides::new().shrink_right().truncate().show(
        ui,
        |ui| ui.label(RichText::new(name).weak()),
        |ui| ui.label(RichText::new(value).monospace()),
    );
}
