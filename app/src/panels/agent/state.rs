//! The lists of the agent panel that only show: jobs, items, offers, cooldowns and events.

use egui::{RichText, Ui};
use greenroom_engine::Value;
use greenroom_sandbox::{BodyView, Simulation};

use crate::widgets;

/// Each list only if it has entries.
pub(crate) fn show(ui: &mut Ui, simulation: &Simulation, agent: BodyView) {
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
    let arguments = world.active_nodes(id).iter().flat_map(|node| world.arguments(id, *node));
    let mut providers: Vec<_> = arguments
        .filter(|(name, _)| *name == "provider")
        .filter_map(|(_, it)| it.object())
        .collect();
    providers.dedup();
    let places = providers.into_iter().flat_map(|provider| {
        let held = world.offers(provider).into_iter().filter(|offer| offer.holders.contains(&id));
        held.map(move |offer| (text(offer.need), simulation.describe(Value::Object(provider))))
    });
    let cooldowns = world
        .cooldowns(id)
        .map(|(node, left)| (world.program().node(node).label(), format!("{left:.1} s")));
    let events = world.events(id).map(|it| {
        (text(it.name), format!("from {}", simulation.describe(Value::Object(it.sender))))
    });
    let sections: [(_, _, Vec<_>); 6] = [
        ("Using", "The offers in which it holds a place.", places.collect()),
        ("Jobs", "Its job list, from the front.", jobs.collect()),
        ("Items", "", items.collect()),
        ("Offers", "The places that are taken, and by whom.", offers.collect()),
        ("Cooldowns", "", cooldowns.collect()),
        ("Events", "Those that it has yet to hear, or still remembers.", events.collect()),
    ];
    for (title, help, rows) in sections.into_iter().filter(|(.., rows)| !rows.is_empty()) {
        widgets::heading(ui, title, help, |_| ());
        rows.into_iter().for_each(|(name, value)| value_row(ui, name, value));
    }
}

pub(crate) fn value_row(ui: &mut Ui, name: &str, value: String) {
    ui.spacing_mut().interact_size.y = 19.0;
    egui::Sides::new().shrink_right().truncate().show(
        ui,
        |ui| ui.label(RichText::new(name).weak()),
        |ui| ui.label(RichText::new(value).monospace()),
    );
}
