//! The panel that has the sandbox's place while a game or a recording is open: how the link
//! stands, whether the game runs this project, and its agents.

mod form;

use egui::{Align, Frame, Label, Layout, RichText, ScrollArea, Sense, Ui};
use greenroom_engine::attach::client::{Agent, View};

use crate::commands::{Env, MenuCommand};
use crate::debugger::{Control, Link, LinkState, Origin};
use crate::document::stem;
use crate::panels::common::{look_of, messages};
use crate::widgets::{self, BODY, ROW_HEIGHT, Row, colors, counted, icon, theme};

pub(crate) use form::AttachForm;

/// With fewer agents, the list needs no search.
const FEW_AGENTS: usize = 8;

#[derive(Default)]
pub(crate) struct GamePanel {
    query: String,
}

pub(crate) fn link_title_and_glyph(link: &Link) -> (&'static str, &'static str) {
    match link.origin {
        Origin::Game { .. } => ("Game", icon::PLUGS_CONNECTED),
        Origin::Recording(_) => ("Recording", icon::FILM_STRIP),
    }
}

impl GamePanel {
    pub(crate) fn show(&mut self, ui: &mut Ui, env: &mut Env, link: &Link) {
        Frame::NONE.inner_margin(8).show(ui, |ui| {
            header(ui, env, link);
            match (link.view, link.loss()) {
                (None, None) => {
                    widgets::empty_state(ui, icon::PLUGS, "Waiting for the game to answer…")
                }
                (None, Some(reason)) => {
                    let advice =
                        "The game must be running, with its link listening at this address.";
                    widgets::empty_state(
                        ui,
                        icon::PLUGS,
                        &format!("Not attached: {reason}.\n{advice}"),
                    );
                }
                (Some(view), _) => {
                    match link.loss() {
                        Some(reason) => complaint(
                            ui,
                            &format!("Not attached: {reason}. This is the last that was seen."),
                        ),
                        None => files(ui, env, link, view),
                    }
                    ui.separator();
                    self.agents(ui, env, view);
                }
            }
        });
    }

    fn agents(&mut self, ui: &mut Ui, env: &mut Env, view: &View) {
        let frame = view.frame();
        let title = match frame.left_out {
            0 => counted(frame.agents.len(), "agent"),
            more => format!(
                "{} of {} agents",
                frame.agents.len(),
                frame.agents.len().saturating_add(more)
            ),
        };
        widgets::heading(ui, &title, "A click shows one in the graph.", |ui| {
            if frame.agents.len() > FEW_AGENTS || !self.query.is_empty() {
                widgets::search_field(ui, &mut self.query, "Name, actor or behavior");
            }
        });
        let query = self.query.trim().to_lowercase();
        let is_wanted = |agent: &&Agent| {
            let mut names = doing(view, agent).chain([&*agent.name, &*agent.actor]);
            query.is_empty() || names.any(|name| name.to_lowercase().contains(&query))
        };
        let agents: Vec<_> = frame.agents.iter().filter(is_wanted).collect();
        let selected = env.debugger.agent().map(|agent| agent.id);
        ui.spacing_mut().item_spacing.y = 0.0;
        ScrollArea::vertical().auto_shrink(false).show_rows(
            ui,
            ROW_HEIGHT,
            agents.len(),
            |ui, rows| {
                for agent in agents.iter().take(rows.end).skip(rows.start) {
                    let (glyph, tint) = look_of(env.document, &agent.actor);
                    let row = Row {
                        detail: agent.actor.clone(),
                        trailing: doing(view, agent).last().unwrap_or_default().to_owned(),
                        trailing_tint: Some(colors(ui).active),
                        selected: selected == Some(agent.id),
                        ..Row::new(glyph, tint, &agent.name)
                    };
                    if row.show(ui, Sense::click()).clicked() {
                        env.send(Control::Watch(agent.id));
                    }
                }
            },
        );
    }
}

/// The names of the agent's active behaviors, from the root down.
fn doing<'a>(view: &'a View, agent: &'a Agent) -> impl Iterator<Item = &'a str> {
    let nodes = agent.active.iter().filter_map(|position| view.tree(agent).get(*position));
    nodes.filter(|node| node.is_named).map(|node| node.label.as_str())
}

fn header(ui: &mut Ui, env: &mut Env, link: &Link) {
    let colors = colors(ui);
    let (name, leave) = match link.origin {
        Origin::Game { address, .. } => (address.clone(), "Detach"),
        Origin::Recording(path) => {
            (path.file_name().unwrap_or_default().display().to_string(), "Close")
        }
    };
    let (state, tint) = match link.state {
        LinkState::Lost(_) => ("not attached".to_owned(), colors.red),
        LinkState::Recorded { frames } => (counted(frames, "frame"), colors.violet),
        LinkState::Attaching => ("attaching".to_owned(), colors.weak),
        LinkState::Live { .. } if env.debugger.is_playing() => ("running".to_owned(), colors.green),
        LinkState::Live { .. } => ("paused".to_owned(), colors.yellow),
    };
    row(ui, |ui| {
        if ui
            .button(if link.loss().is_some() { "Close" } else { leave })
            .on_hover_text(MenuCommand::LeaveGame.help())
            .clicked()
        {
            env.send(Control::Detach);
        }
        if link.loss().is_some() && ui.button("Try again").clicked() {
            env.send(Control::Attach(link.origin.clone()));
        }
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            let (dot, _) = ui.allocate_exact_size(egui::vec2(13.0, ROW_HEIGHT), Sense::hover());
            ui.painter().circle_filled(dot.center(), 4.0, tint);
            ui.add(Label::new(RichText::new(name).font(theme::strong(BODY))).truncate());
            ui.add(Label::new(RichText::new(state).weak()).truncate());
        });
    });
}

/// One line, filled from the right.
fn row(ui: &mut Ui, fill: impl FnOnce(&mut Ui)) {
    let size = egui::vec2(ui.available_width(), ROW_HEIGHT);
    ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), fill);
}

fn files(ui: &mut Ui, env: &mut Env, link: &Link, view: &View) {
    let (colors, differences) = (colors(ui), link.differences);
    let (pushes_edits, is_pushing, errors) = match link.state {
        LinkState::Live { pushes_edits, is_pushing, push_errors } => {
            (Some(pushes_edits), is_pushing, push_errors)
        }
        LinkState::Attaching | LinkState::Recorded { .. } | LinkState::Lost(_) => {
            (None, false, &[][..])
        }
    };
    let (glyph, tint, words) = match (differences.first(), differences.len()) {
        (None, _) if pushes_edits.is_some() => {
            (icon::CHECK_CIRCLE, colors.weak, "It runs this project".to_owned())
        }
        (None, _) => (icon::CHECK_CIRCLE, colors.weak, "It was made with this project".to_owned()),
        _ if is_pushing => (icon::UPLOAD_SIMPLE, colors.weak, "Pushing…".to_owned()),
        (Some(path), 1) => {
            (icon::WARNING, colors.yellow, format!("{} differs, so it is not lit", stem(path)))
        }
        (_, count) => {
            (icon::WARNING, colors.yellow, format!("{count} files differ, and are not lit"))
        }
    };
    row(ui, |ui| {
        if let Some(mut pushes) = pushes_edits {
            if widgets::checkbox(ui, &mut pushes, "Push as I edit").changed() {
                env.send(Control::PushAsIEdit(pushes));
            }
            let help = "Makes the game run the project as it is here, until the game is closed.";
            if !pushes && !differences.is_empty() && ui.button("Push").on_hover_text(help).clicked()
            {
                env.send(Control::Push);
            }
        }
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            let label = ui
                .add(Label::new(RichText::new(format!("{glyph}  {words}")).color(tint)).truncate());
            if !differences.is_empty() {
                let paths: Vec<_> = differences.iter().take(20).map(String::as_str).collect();
                label.on_hover_text(format!(
                    "The game has other versions of:\n{}",
                    paths.join("\n")
                ));
            }
        });
    });
    if let Some(first) = errors.first().filter(|_| !differences.is_empty()) {
        let more = if errors.len() > 1 {
            format!(" (and {} more)", errors.len() - 1)
        } else {
            String::new()
        };
        complaint(ui, &format!("The game keeps its last good version. {first}{more}"));
    }
    for fault in view.frame().breakpoints.iter().filter_map(|it| it.fault.as_ref()).take(2) {
        complaint(ui, &format!("A breakpoint cannot be hit: {fault}."));
    }
}

fn complaint(ui: &mut Ui, text: &str) {
    ui.add(Label::new(RichText::new(messages::plain(text)).small().color(colors(ui).red)).wrap());
}
