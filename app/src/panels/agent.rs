//! The selected agent: what it is doing, and its variables.

use egui::{RichText, ScrollArea, Sense, Ui};
use greenroom_engine::project::MANIFEST;
use greenroom_engine::{Address, Value};
use greenroom_sandbox::{BodyView, Simulation};

use super::{Command, Env, sandbox};
use crate::debugger::Control;
use crate::document::Model;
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

        // The chain changes all the time, and what is below it should hold still.
        let id = ui.id().with(("tallest chain", agent.name()));
        let chain = ui.vertical(|ui| {
            ui.set_min_height(ui.data(|data| data.get_temp(id)).unwrap_or(0.0));
            if simulation.world().program().is_agent(agent.actor()) {
                active_chain(ui, env);
            }
        });
        ui.data_mut(|data| data.insert_temp(id, chain.response.rect.height()));
        work(ui, simulation, agent);
        widgets::heading(ui, "Variables", "", |_| ());
        for (name, value) in simulation.world().variables(agent.id()) {
            value_row(ui, name, simulation.describe(value));
        }
        world_variables(ui, env, simulation);
    });
}

fn world_variables(ui: &mut Ui, env: &Env, simulation: &Simulation) {
    let (world, manifest) = (simulation.world(), env.document.model(MANIFEST));
    let Some(Model::Manifest(manifest)) = manifest.as_deref() else { return };
    if !manifest.vars.is_empty() {
        widgets::heading(ui, "World", "The variables that all agents share.", |_| ());
    }
    for name in manifest.vars.keys() {
        if let Some(variable) = world.program().world_variable(name) {
            value_row(ui, name, simulation.describe(world.get_world(variable)));
        }
    }
}

fn active_chain(ui: &mut Ui, env: &mut Env) {
    let Some(program) = env.debugger.simulation().map(|it| it.world().program()) else { return };
    widgets::heading(
        ui,
        "Doing",
        "Its active behaviors, from the root down. A click opens one.",
        |_| (),
    );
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

/// Jobs, items and offers, where there are any.
fn work(ui: &mut Ui, simulation: &Simulation, agent: BodyView) {
    let (world, id) = (simulation.world(), agent.id());
    let text = |symbol| world.text(symbol).unwrap_or_default();
    let jobs = world.jobs(id).map(|job| {
        let arguments = job.arguments.iter().map(|(_, value)| simulation.describe(*value));
        let details: Vec<_> =
            arguments.chain(job.seconds.map(|seconds| format!("{seconds:.1} s"))).collect();
        (text(job.alias), details.join(", "))
    });
    let items = world.items(id).filter(|(_, count)| *count > 0).map(|(item, count)| {
        (
            text(item),
            format!("{}{count}", if agent.in_hand() == Some(item) { "in hand, " } else { "" }),
        )
    });
    let offers = world.offers(id).into_iter().map(|offer| {
        let holders: Vec<_> =
            offer.holders.iter().filter_map(|holder| simulation.name_of(*holder)).collect();
        (
            text(offer.need),
            format!("{} of {} {}", holders.len(), offer.places, holders.join(", "))
                .trim_end()
                .to_owned(),
        )
    });
    let places = world.objects().flat_map(|provider| {
        let held = world.offers(provider).into_iter().filter(|offer| offer.holders.contains(&id));
        held.map(move |offer| (text(offer.need), simulation.describe(Value::Object(provider))))
    });
    let sections: [(_, _, Vec<_>); 4] = [
        ("Using", "The offers in which it holds a place.", places.collect()),
        ("Jobs", "Its job list, from the front.", jobs.collect()),
        ("Items", "", items.collect()),
        ("Offers", "The places that are taken, and by whom.", offers.collect()),
    ];
    for (title, help, rows) in sections.into_iter().filter(|(.., rows)| !rows.is_empty()) {
        widgets::heading(ui, title, help, |_| ());
        rows.into_iter().for_each(|(name, value)| value_row(ui, name, value));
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
