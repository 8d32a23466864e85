//! The Agent and Why panels, for an agent of a game or of a recording.

use egui::{Id, ScrollArea, Sense, Ui};
use greenroom_engine::attach::client::{Agent, Node, View};

use crate::debugger::{Light, Remote, RemoteControl, Spot};
use crate::panels::agent::value_row;
use crate::panels::{Command, Env, sandbox, why};
use crate::widgets::picker::{self, Choice, Picker};
use crate::widgets::theme::colors;
use crate::widgets::{self, Row, icon};

fn shown<'a>(ui: &mut Ui, remote: &'a Remote, glyph: &str) -> Option<(&'a View, &'a Agent)> {
    let shown = remote.view().zip(remote.agent());
    if shown.is_none() {
        let panel = super::title_and_glyph(remote).0;
        widgets::empty_state(ui, glyph, &format!("Choose an agent in the {panel} panel."));
    }
    shown
}

pub(crate) fn state(ui: &mut Ui, env: &mut Env, remote: &Remote) {
    let Some((view, agent)) = shown(ui, remote, icon::CROSSHAIR) else { return };
    let glyph = sandbox::look_of(env.document, &agent.actor).0;
    let current = format!("{glyph}  {}  ·  {}", agent.name, agent.actor);
    let all = || {
        Picker::new(view.frame().agents.iter().map(|it| Choice::plain(&it.name, it.id)).collect())
    };
    picker::dropdown(ui, "Watched agent", &current, all)
        .into_iter()
        .for_each(|id| env.send(RemoteControl::Watch(id)));
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        let id = ui.id().with(("tallest chain", agent.id));
        widgets::never_shrinking(ui, id, |ui| {
            active_chain(ui, env, remote, view.tree(agent), &agent.active);
        });
        let sections = [
            ("Variables", &agent.variables),
            ("World", &view.frame().world),
            ("Jobs", &agent.jobs),
            ("Items", &agent.items),
        ];
        for (title, rows) in sections.into_iter().filter(|(_, rows)| !rows.is_empty()) {
            widgets::heading(ui, title, "", |_| ());
            rows.iter().for_each(|(name, value)| value_row(ui, name, value.clone()));
        }
    });
}

fn active_chain(ui: &mut Ui, env: &mut Env, remote: &Remote, tree: &[Node], active: &[usize]) {
    widgets::heading(
        ui,
        "Doing",
        "Its active behaviors, from the root down. A click opens one.",
        |_| (),
    );
    if active.is_empty() {
        widgets::hint(ui, "Nothing.");
    }
    for node in active.iter().filter_map(|it| tree.get(*it)).filter(|node| node.is_named) {
        let above =
            std::iter::successors(Some(node), |node| tree.get(node.parent?)).take(active.len());
        let depth = above.skip(1).filter(|node| node.is_named).count().min(10);
        let row = Row {
            indent: 7.0 * depth as f32 - 4.0,
            ..Row::new(icon::CARET_RIGHT, colors(ui).active, &node.label)
        };
        if row.show(ui, Sense::click()).clicked() {
            reveal(env, remote, node);
        }
    }
}

fn reveal(env: &mut Env, remote: &Remote, node: &Node) {
    if let Some((path, address)) = remote.place_of(node, env.document) {
        env.send(Command::Reveal { path, address });
    }
}

pub(crate) fn reasons(ui: &mut Ui, env: &mut Env, remote: &Remote) {
    if let Some(headline) = env.debugger.headline() {
        why::sentence(ui, headline, colors(ui).yellow);
    }
    let Some((view, agent)) = shown(ui, remote, icon::QUESTION) else { return };
    if !view.explains(agent) {
        let advice = match view.frame().watched.and_then(|id| view.agent(id)) {
            _ if remote.live().is_some() => {
                format!("From the next tick on, {} says why. Step, or play on.", agent.name)
            }
            Some(watched) if watched.id != agent.id => {
                format!("The game was watching {}, so only that agent says why.", watched.name)
            }
            _ => "No agent was being watched in this tick.".to_owned(),
        };
        return widgets::empty_state(ui, icon::QUESTION, &advice);
    }
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        let spot = env.focus.item(env.document).map(|(sheet, id)| Spot::of(&sheet, id));
        match spot.and_then(|spot| Some((remote.why(&spot)?, spot))) {
            Some((reason, spot)) => {
                let title =
                    format!("{}: {}", agent.name, spot.name.as_deref().unwrap_or("this node"));
                widgets::heading(ui, &title, "", |_| ());
                why::unfolding(ui, Id::new("why"), &reason, 0);
            }
            None => drop(widgets::hint(ui, "Select a node to read why it does or does not run.")),
        }
        ui.separator();
        widgets::heading(ui, "Why not", "The nodes that are waiting their turn.", |_| ());
        ui.spacing_mut().item_spacing.y = 0.0;
        for (position, node, _) in
            remote.lit_nodes().into_iter().filter(|it| it.2 == Light::Pending)
        {
            let reason = view.why(agent, position).unwrap_or_default();
            let row = Row {
                detail: reason.text.replace('`', ""),
                ..Row::new(icon::HOURGLASS_SIMPLE, colors(ui).pending, &node.label)
            };
            if row
                .show(ui, Sense::click())
                .on_hover_ui(|ui| why::unfolded(ui, &reason, 0))
                .clicked()
            {
                reveal(env, remote, node);
            }
        }
    });
}
