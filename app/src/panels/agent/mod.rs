//! The selected agent: what it is doing, and its variables.

mod pokes;
mod state;

use egui::{Id, RichText, ScrollArea, Sense, Ui};
use greenroom_engine::Address;
use greenroom_engine::project::MANIFEST;
use greenroom_sandbox::Simulation;

pub(crate) use state::value_row;

use super::{Command, Env, breakpoints, sandbox};
use crate::debugger::Control;
use crate::document::Model;
use crate::widgets::picker::{self, Picker};
use crate::widgets::theme::colors;
use crate::widgets::{self, Row, icon};

/// `watches` are expressions about the selected agent.
pub(crate) fn show(ui: &mut Ui, env: &mut Env, watches: &mut Vec<String>) {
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

        let id = ui.id().with(("tallest chain", agent.name()));
        widgets::never_shrinking(ui, id, |ui| {
            let is_agent = simulation.world().program().is_agent(agent.actor());
            let help = "Its active behaviors, from the root down. A click opens one.";
            widgets::heading(ui, if is_agent { "Doing" } else { "A prop" }, help, |ui| {
                pokes::buttons(ui, env, agent.name())
            });
            is_agent.then(|| active_chain(ui, env, simulation, agent.id()));
        });

        widgets::heading(ui, "Variables", "", |_| ());
        for (name, value) in simulation.world().variables(agent.id()) {
            pokes::variable(ui, env, agent.name(), name, simulation.describe(value));
        }
        world_variables(ui, env, simulation);
        watch_list(ui, env, watches);
        state::show(ui, simulation, agent);
    });
}

fn watch_list(ui: &mut Ui, env: &Env, watches: &mut Vec<String>) {
    let help = "Expressions about this agent, worked out in every tick. Empty one to remove it.";
    let is_adding = widgets::heading(ui, "Watches", help, |ui| {
        widgets::icon_button(ui, icon::PLUS, "Add a watch")
    })
    .clicked();
    let (id, mut index) = (|index: usize| Id::new(("watch", index)), 0);
    // A frame later, since the click that asks for the field would take the keyboard from it again.
    let was_asked_for =
        ui.data_mut(|data| std::mem::replace(data.get_temp_mut_or_default(id(0)), is_adding));
    if was_asked_for {
        watches.push(String::new());
        ui.memory_mut(|memory| memory.request_focus(id(watches.len())));
    }
    watches.retain_mut(|source| {
        index += 1;
        if let Some(value) = breakpoints::live_expression(
            ui,
            env,
            id(index),
            ["Watch", "such as self.health"],
            source,
        ) {
            ui.label(RichText::new(format!("= {value}")).monospace());
        }
        !source.is_empty() || was_asked_for || ui.memory(|memory| memory.has_focus(id(index)))
    });
}

fn world_variables(ui: &mut Ui, env: &mut Env, simulation: &Simulation) {
    let (world, manifest) = (simulation.world(), env.document.model(MANIFEST));
    let Some(Model::Manifest(manifest)) = manifest.as_deref() else { return };
    if !manifest.vars.is_empty() {
        widgets::heading(ui, "World", "The variables that all agents share.", |_| ());
    }
    for name in manifest.vars.keys() {
        if let Some(variable) = world.program().world_variable(name) {
            pokes::variable(ui, env, "world", name, simulation.describe(world.get_world(variable)));
        }
    }
}

fn active_chain(ui: &mut Ui, env: &mut Env, run: &Simulation, agent: greenroom_engine::ObjectId) {
    if env.debugger.active_nodes().is_empty() {
        widgets::hint(ui, if run.tick() == 0 { "Nothing yet. Press Play." } else { "Nothing." });
    }
    for id in env.debugger.active_nodes() {
        let node = run.world().program().node(*id);
        let Some(name) = node.name() else { continue };
        let arguments = run
            .world()
            .arguments(agent, *id)
            .into_iter()
            .filter(|(_, value)| *value != greenroom_engine::Value::None);
        let (named, mut values): (Vec<_>, Vec<_>) = arguments
            .map(|(name, value)| (format!("{name}: {}", run.describe(value)), run.describe(value)))
            .unzip();
        values.dedup();
        let row = Row {
            indent: 7.0 * node.path().matches('/').count().min(10) as f32 - 4.0,
            detail: values.join(", "),
            ..Row::new(icon::CARET_RIGHT, colors(ui).active, name)
        };
        let alias = node.alias().filter(|alias| *alias != name).map(|alias| format!("as {alias}"));
        let about =
            [name.to_owned()].into_iter().chain(alias).chain(named).collect::<Vec<_>>().join("\n");
        if row.show(ui, Sense::click()).on_hover_text(about).clicked() {
            let (path, address) =
                node.file().map_or(node.written_at(), |file| (file, &Address::TOP));
            env.send(Command::Reveal { path: path.to_owned(), address: address.clone() });
        }
    }
}
