//! What an exploration has found: a failing run, remarks, and what it never reached.

use egui::{Frame, Id, Ui};
use greenroom_engine::Address;
use greenroom_engine::project::Node;
use greenroom_sandbox::search::{Exploration, Found, Remark};

use super::{place_row, status};
use crate::commands::{Command, Env};
use crate::debugger::{Control, Search, SearchKind, TransitionSpot, Varied};
use crate::document::{Document, stem};
use crate::panels::common::{sentence, unfolding};
use crate::panels::inspector::Summary;
use crate::widgets::{self, Row, colors, counted, icon, short_number};

pub(super) fn show(ui: &mut Ui, env: &mut Env, search: &Search<Exploration>) {
    let Exploration { ticks, budget, attempts, is_shrinking, found, remarks, coverage, .. } =
        &search.so_far;
    let (name, attempts) = (&search.scenario, counted(*attempts as usize, "attempt"));
    let words = match found {
        Some(_) => format!("A run of {name} fails. It was found in {attempts}."),
        None if *is_shrinking => "A run fails. Shrinking it…".to_owned(),
        None if search.is_running() => format!("Exploring {name}: {attempts} so far."),
        None => format!("No expectation of {name} failed in {attempts}."),
    };
    status(ui, env, SearchKind::Explore, search, *ticks as f64 / (*budget).max(1) as f64, &words);
    if let Some(found) = found {
        let frame = Frame::NONE.stroke((1.0, colors(ui).red)).corner_radius(6).inner_margin(8);
        frame.show(ui, |ui| failure(ui, env, search, found));
    }
    if !remarks.is_empty() {
        widgets::heading(
            ui,
            "Also seen",
            "Flapping, stuck agents and warnings. They fail no test.",
            |_| (),
        );
        remarks.iter().for_each(|it| remark(ui, env, name, it));
    }
    let program =
        search.build.program().filter(|_| found.is_none() && !search.is_running() && *ticks > 0);
    let names = program.map(|program| coverage.names_of_missed(program)).unwrap_or_default();
    let gaps = program.map(|program| coverage.gaps(program)).unwrap_or_default();
    if !gaps.is_empty() {
        widgets::heading(
            ui,
            "Never reached",
            "Perhaps more must vary, or nothing can lead there.",
            |_| (),
        );
    }
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        for (path, address, words) in gaps {
            let (document, tint) = (env.document, colors(ui).weak);
            env.commands.extend(place_row(ui, || {
                let (title, words) = match names.get(&(path, address.clone())) {
                    Some(name) => ((*name).to_owned(), "never ran"),
                    None => (title_at(document, path, &address).unwrap_or_default(), words),
                };
                let row = Row::new(icon::CIRCLE_DASHED, tint, title);
                let row = Row { detail: words.to_owned(), trailing: stem(path).to_owned(), ..row };
                (row, Command::Reveal { path: path.to_owned(), address })
            }));
        }
    });
}

fn failure(ui: &mut Ui, env: &mut Env, search: &Search<Exploration>, found: &Found) {
    ui.set_width(ui.available_width());
    let message = found.failure.problem.message.trim_start_matches("expectation failed: ");
    sentence(ui, message, colors(ui).text);
    unfolding(ui, Id::new("found failure"), &found.failure.why, 2);
    let (variation, scenario) = (&found.variation, search.build.scenario(&search.scenario));
    let seed = scenario
        .filter(|it| it.seed != variation.seed())
        .map(|_| format!("the seed is {}", variation.seed()));
    let places = variation.places().map(|(id, (x, y))| format!("{id} stands at ({x}, {y})"));
    let first =
        seed.into_iter().chain(places).chain(variation.first_steps().map(|it| it.to_string()));
    let later = variation
        .later_cues()
        .flat_map(|cue| cue.steps.into_iter().map(move |it| (cue.tick, it.to_string())));
    let rate = scenario.map_or(1.0, |it| f64::from(it.tick_rate));
    let lines = Vec::from_iter(first.map(|words| (0, words)).chain(later));
    widgets::hint(
        ui,
        if lines.is_empty() { "It fails as it is written." } else { "All that it takes:" },
    );
    egui::Grid::new("found cues").min_row_height(16.0).spacing([12.0, 3.0]).show(ui, |ui| {
        for (tick, words) in lines {
            ui.weak(format!("{} s", short_number(tick as f64 / rate)));
            ui.label(words);
            ui.end_row();
        }
    });
    ui.horizontal(|ui| {
        if ui.button("Open in the debugger").clicked() {
            env.commands.extend(search.visit_to_failure().map(Command::from));
        }
        if ui.button("Keep as a test").clicked() {
            env.commands.extend(
                search
                    .visit_to_failure()
                    .map(|it| Command::Several(vec![it.into(), Command::KeepVaried])),
            );
        }
    });
}

fn remark(ui: &mut Ui, env: &mut Env, scenario: &str, remark: &Remark) {
    let Remark { path, address, message, tick, agent, variation, .. } = remark;
    sentence(ui, message, colors(ui).yellow);
    if ui.link(format!("Open that run in tick {tick}")).clicked() {
        let note = format!("{} `{scenario}`. {message}", Found::NOTE);
        let varied =
            Varied { variation: variation.clone(), why: message.clone().into(), note }.into();
        env.send(Command::Reveal { path: path.clone(), address: address.clone() });
        env.send(Control::VisitVaried {
            scenario: scenario.to_owned(),
            tick: *tick,
            agent: agent.clone(),
            varied,
        });
    }
}

/// That of the node or the transition.
fn title_at(document: &Document, path: &str, address: &Address) -> Option<String> {
    let graph = document.graph(path)?;
    let id = graph.item_at(address);
    if let Some((machine, index)) = TransitionSpot::around(&graph, address)
        && let Node::States(states) = &graph[machine].node
    {
        let transition = states.transitions.get(index)?;
        return Some(format!(
            "{} → {}",
            transition.from.as_deref().unwrap_or("any"),
            transition.to
        ));
    }
    Some(Summary::of(&graph[id].node, false).title)
}
