//! Why the selected agent is, or is not, running the selected node, and its think step by step.

use egui::collapsing_header::CollapsingState;
use egui::text::LayoutJob;
use egui::{FontId, Id, Label, RichText, ScrollArea, Sense, TextFormat, Ui};
use greenroom_engine::{Ending, MomentKind, Verdict, Why};

use super::{Env, Verb};
use crate::debugger::breakpoints::describe_change;
use crate::debugger::{Control, Spot};
use crate::widgets::picker::{self, Picker};
use crate::widgets::theme::{Colors, colors};
use crate::widgets::{self, Row, icon};

pub(crate) fn show(ui: &mut Ui, env: &mut Env) {
    if let Some(headline) = env.debugger.headline() {
        sentence(ui, headline, colors(ui).yellow);
    }
    let Some(agent) = env.debugger.selected().filter(|_| env.debugger.think().is_some()) else {
        let advice = "Play, click an agent, and select or point at a node: this says why it does or does not run.";
        return widgets::empty_state(
            ui,
            icon::QUESTION,
            &env.debugger.why_no_think().unwrap_or(advice.to_owned()),
        );
    };
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        match env.focus.item(env.document) {
            Some((sheet, id)) => selected_node(ui, env, agent.name(), &Spot::of(&sheet, id)),
            None => drop(widgets::hint(ui, "Select a node to read why it does or does not run.")),
        }
        ui.separator();
        moments(ui, env);
    });
}

fn selected_node(ui: &mut Ui, env: &mut Env, agent: &str, spot: &Spot) {
    let debugger = env.debugger;
    let shown = debugger.think().and_then(|(think, index)| think.moments.get(index?));
    let node = debugger.node_at(spot, shown.map(|moment| moment.node));
    let label =
        debugger.simulation().zip(node).map(|(run, node)| run.world().program().node(node).label());
    let title = format!("{agent}: {}", label.or(spot.name.as_deref()).unwrap_or("this node"));
    widgets::heading(ui, &title, "", |ui| {
        let here: Vec<_> = debugger.agents_at(spot).map(|body| body.name()).collect();
        let button =
            picker::dropdown_button(ui, "Agents here", &format!("{} here", here.len()), 96.0);
        let button = button.on_hover_text("Everyone who is running this node now.");
        if let Some(name) = picker::pick_from(&button, || Picker::new(picker::names(here))) {
            env.send(Control::Select(Some(name)));
        }
    });
    let of_moment =
        shown.filter(|moment| Some(moment.node) == node).map(|moment| moment.why.clone());
    if let Some(why) = of_moment.or_else(|| debugger.why(spot, node)) {
        unfolding(ui, Id::new("why"), &why, 0);
    }
}

fn moments(ui: &mut Ui, env: &mut Env) {
    let Some((run, (think, shown))) = env.debugger.simulation().zip(env.debugger.think()) else {
        return;
    };
    widgets::heading(
        ui,
        &format!(
            "Its {}think in tick {}",
            if think.tick < run.tick() { "" } else { "next " },
            think.tick
        ),
        "Every test, start and ending, in order.",
        |ui| {
            ui.spacing_mut().item_spacing.x = 0.0;
            [Verb::NextMoment, Verb::PreviousMoment]
                .into_iter()
                .for_each(|verb| env.tool(ui, verb));
        },
    );
    if think.moments.is_empty() {
        widgets::hint(ui, "It had nothing to test: what was running went on.");
    }
    ui.spacing_mut().item_spacing.y = 0.0;
    for (index, moment) in think.moments.iter().enumerate() {
        let (glyph, tint, words) = describe(moment.kind, colors(ui));
        let row = Row::new(
            glyph,
            tint,
            format!("{} {words}", run.world().program().node(moment.node).label()),
        );
        let row =
            Row { detail: moment.why.text.replace('`', ""), selected: shown == Some(index), ..row };
        if row.show(ui, Sense::click()).on_hover_ui(|ui| unfolded(ui, &moment.why, 0)).clicked() {
            env.send(Control::ShowMoment(index));
        }
    }
}

fn describe(kind: MomentKind, colors: &Colors) -> (&'static str, egui::Color32, &'static str) {
    match kind {
        MomentKind::Tested(Verdict::Ready) => (icon::CHECK, colors.green, "is ready"),
        MomentKind::Tested(Verdict::Done) => (icon::CHECKS, colors.weak, "is done"),
        MomentKind::Tested(_) => (icon::PROHIBIT, colors.pending, "is blocked"),
        MomentKind::Started => (icon::PLAY, colors.active, describe_change(None)),
        MomentKind::Ended(ending) => {
            (icon::STOP, ending_color(ending, colors), describe_change(Some(ending)))
        }
        _ => (icon::HAND_PALM, colors.pending, "is held back"),
    }
}

pub(crate) fn ending_color(ending: Ending, colors: &Colors) -> egui::Color32 {
    match ending {
        Ending::Succeeded => colors.green,
        Ending::Failed => colors.red,
        Ending::Interrupted => colors.weak,
    }
}

/// Words in which expressions stand between backticks.
pub(crate) fn sentence(ui: &mut Ui, text: &str, ink: egui::Color32) -> egui::Response {
    let mut job = LayoutJob::default();
    for (index, piece) in text.split('`').enumerate() {
        let (font, ink) = if index % 2 == 0 {
            (FontId::proportional(12.5), ink)
        } else {
            (FontId::monospace(12.0), colors(ui).teal)
        };
        job.append(
            piece,
            0.0,
            TextFormat { valign: egui::Align::Center, ..TextFormat::simple(font, ink) },
        );
    }
    ui.add(Label::new(job).wrap())
}

/// A reason whose parts can be folded away.
pub(crate) fn unfolding(ui: &mut Ui, id: Id, why: &Why, depth: usize) {
    if why.parts.is_empty() {
        sentence(ui, &why.text, colors(ui).text);
        return;
    }
    ui.scope(|ui| {
        (ui.spacing_mut().interact_size.y, ui.spacing_mut().indent) = (16.0, 16.0);
        let header = CollapsingState::load_with_default_open(ui.ctx(), id, depth < 3);
        header.show_header(ui, |ui| sentence(ui, &why.text, colors(ui).text)).body(|ui| {
            why.parts
                .iter()
                .enumerate()
                .for_each(|(index, part)| unfolding(ui, id.with(index), part, depth + 1));
        });
    });
}

/// A reason with its first few parts, for a tooltip.
pub(crate) fn unfolded(ui: &mut Ui, why: &Why, depth: usize) {
    sentence(ui, &why.text, colors(ui).text);
    if !why.parts.is_empty() {
        ui.indent(depth, |ui| {
            let shown = if depth < 3 { 4 } else { 0 };
            why.parts.iter().take(shown).for_each(|part| unfolded(ui, part, depth + 1));
            if why.parts.len() > shown {
                ui.label(RichText::new("The Why panel has more.").small().weak());
            }
        });
    }
}
