//! Why the selected agent is, or is not, running the selected node, and its think step by step.

mod links;
mod trail;

use egui::{RichText, ScrollArea, Sense, Ui};
use greenroom_engine::{MomentKind, NodeId, Symbol, Verdict};

use crate::commands::{Env, MenuCommand, Part};
use crate::debugger::{AgentView, Control, Spot, Trigger, describe_change};
use crate::panels::common::{
    ending_color, moment, past_hits, scope_field, selected_trigger, sentence, unfolded,
};
use crate::widgets::{self, Colors, Picker, Row, colors, icon, picker};

pub(crate) fn show(ui: &mut Ui, env: &mut Env) {
    if let Some(headline) = env.debugger.headline() {
        sentence(ui, headline, colors(ui).yellow);
    }
    trail::back_link(ui, env);
    let selected = selected_trigger(env.focus, env.document);
    if let Some(advice) = env.debugger.shown().why_unexplained() {
        selected.iter().for_each(|it| breakpoints(ui, env, it));
        return widgets::empty_state(ui, icon::QUESTION, &advice);
    }
    let Some(agent) = env.debugger.agent() else { return };
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        match &selected {
            Some(Trigger::Node(spot, _)) => selected_node(ui, env, agent.name, spot),
            Some(Trigger::Transition(spot)) => {
                widgets::heading(ui, &format!("{}: from {}", agent.name, spot.name), "", |ui| {
                    env.debugger.can().simulates.then(|| env.tool(ui, MenuCommand::ExpectThis))
                });
                let machine = env.debugger.sandbox().node_at(&spot.machine_spot(), None);
                if let Part::Transition { machine: item, index } = env.focus.selection.part
                    && let Some(graph) = env.document.graph(&spot.path)
                    && let Some(why) = env.debugger.why_transition(&graph, item, index)
                {
                    links::show(ui, env, &why, machine);
                }
            }
            _ => drop(widgets::hint(ui, "Select a node or a transition to read why.")),
        }
        selected.iter().for_each(|it| breakpoints(ui, env, it));
        ui.separator();
        if env.debugger.can().has_moments { moments(ui, env) } else { pending(ui, env, &agent) }
    });
}

fn selected_node(ui: &mut Ui, env: &mut Env, agent: &str, spot: &Spot) {
    let debugger = env.debugger;
    let shown = debugger.sandbox().think().and_then(|(think, index)| think.moments.get(index?));
    let node = debugger.sandbox().node_at(spot, shown.map(|moment| moment.node));
    let label = debugger
        .sandbox()
        .simulation()
        .zip(node)
        .map(|(run, node)| run.world().program().node(node).label());
    let title = format!("{agent}: {}", label.or(spot.name.as_deref()).unwrap_or("this node"));
    widgets::heading(ui, &title, "", |ui| {
        if !debugger.can().simulates {
            return;
        }
        if node.is_some_and(|it| debugger.sandbox().active_nodes().contains(&it)) {
            env.tool(ui, MenuCommand::ExpectThis);
        }
        let here: Vec<_> = debugger.sandbox().agents_at(spot).map(|body| body.name()).collect();
        let button =
            picker::dropdown_button(ui, "Agents here", &format!("{} here", here.len()), 96.0);
        let button = button.on_hover_text("Everyone who is running this node now.");
        if let Some(name) = picker::pick_from(&button, || Picker::new(picker::names(here))) {
            env.send(Control::Select(Some(name)));
        }
    });
    let of_moment =
        shown.filter(|moment| Some(moment.node) == node).map(|moment| moment.why.clone());
    if let Some(why) = of_moment.or_else(|| debugger.shown().why(spot, node)) {
        links::show(ui, env, &why, node);
    }
    node.into_iter().for_each(|node| _ = nearest_runs(ui, env, node));
}

/// When a named behavior last started and ended, and when it next starts.
fn nearest_runs(ui: &mut Ui, env: &mut Env, node: NodeId) -> Option<()> {
    let sandbox = env.debugger.sandbox();
    let (recording, agent, now) = (sandbox.recording()?, sandbox.selected()?, sandbox.tick());
    let name = Symbol::new(recording.now().world().program().node(node).name()?);
    let spans = &recording.event_log().agent_log(agent.id())?.spans;
    let (earlier, later) = spans.split_at(spans.partition_point(|span| span.start < now));
    let last = earlier.iter().rfind(|span| span.name == name);
    let end = last.and_then(|span| span.end);
    let ticks = [
        last.map(|span| ("Started", span.start)),
        end.map(|(tick, _)| (if tick < now { "Ended" } else { "Ends" }, tick)),
        later.iter().find(|span| span.name == name).map(|span| ("Starts", span.start)),
    ];
    ui.horizontal_wrapped(|ui| {
        (ui.spacing_mut().interact_size.y, ui.style_mut().wrap_mode) =
            (16.0, Some(egui::TextWrapMode::Extend));
        for (what, tick) in ticks.into_iter().flatten() {
            if ui
                .link(RichText::new(format!("{what} at {}", moment(env, tick + 1))).small())
                .clicked()
            {
                trail::follow(ui, env, Control::Seek(tick + 1).into());
            }
        }
    });
    Some(())
}

/// Those of what is selected: whom each is for, and its past hits.
fn breakpoints(ui: &mut Ui, env: &mut Env, selected: &Trigger) {
    let mut all = env.debugger.breakpoints().to_vec();
    for breakpoint in all.iter_mut().filter(|it| it.shares_place_with(selected)) {
        let before = breakpoint.clone();
        ui.horizontal(|ui| {
            ui.colored_label(colors(ui).red, icon::HAND_PALM);
            ui.weak(if breakpoint.is_enabled { "Pauses for" } else { "Switched off for" });
            scope_field(ui, env, &mut breakpoint.scope);
        });
        past_hits(ui, env, &before);
    }
    if all != env.debugger.breakpoints() {
        env.send(Control::Breakpoints(all));
    }
}

fn pending(ui: &mut Ui, env: &mut Env, agent: &AgentView) {
    widgets::heading(ui, "Why not", "The nodes that are waiting their turn.", |_| ());
    ui.spacing_mut().item_spacing.y = 0.0;
    for position in agent.pending() {
        let Some(node) = agent.tree.node(position) else { continue };
        let reason = agent.tree.why(position).unwrap_or_default();
        let row = Row {
            detail: reason.text.replace('`', ""),
            ..Row::new(icon::HOURGLASS_SIMPLE, colors(ui).pending, &node.label)
        };
        if row.show(ui, Sense::click()).on_hover_ui(|ui| unfolded(ui, &reason, 0)).clicked() {
            env.reveal(&node);
        }
    }
}

fn moments(ui: &mut Ui, env: &mut Env) {
    let Some((run, (think, shown))) =
        env.debugger.sandbox().simulation().zip(env.debugger.sandbox().think())
    else {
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
            [MenuCommand::NextMoment, MenuCommand::PreviousMoment]
                .into_iter()
                .for_each(|menu_command| env.tool(ui, menu_command));
        },
    );
    if think.moments.is_empty() {
        widgets::hint(ui, "It had nothing to test: what was running went on.");
    }
    let sleep = match &think.decisions.why_awake {
        Some(why) => format!("Awake: {}.", why.replace('`', "")),
        None => "It can sleep until something that it read changes.".to_owned(),
    };
    widgets::hint(ui, &sleep)
        .on_hover_text("An agent that sleeps costs next to nothing, and does the same.");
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
        MomentKind::Tested(Verdict::Blocked) => (icon::PROHIBIT, colors.pending, "is blocked"),
        MomentKind::Started => (icon::PLAY, colors.active, describe_change(None)),
        MomentKind::Ended(ending) => {
            (icon::STOP, ending_color(ending, colors), describe_change(Some(ending)))
        }
        MomentKind::Held => (icon::HAND_PALM, colors.pending, "is held back"),
    }
}
