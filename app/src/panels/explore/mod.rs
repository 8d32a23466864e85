//! The Explore panel: finding a failing run, sweeping, and mutating.

mod findings;
mod mutants;
mod plots;
mod series;
mod sweep;
mod vary;

use egui::{Align, DragValue, Layout, ProgressBar, RichText, ScrollArea, Ui};
use greenroom_engine::project::Kind;
use greenroom_sandbox::search::{Exploration, Sample};

use crate::commands::{Command, Env, MenuCommand};
use crate::debugger::{Control, Search, SearchKind};
use crate::widgets::{self, Choice, Picker, colors, icon, picker};

/// Each is a point in every plot.
const MOST_SAMPLES: u64 = 5_000;
const MOST_RUNS: u64 = 1_000_000;

pub(crate) struct ExplorePanel {
    shown: SearchKind,
    budget: u64,
    samples: u64,
    vary: vary::List,
}

impl Default for ExplorePanel {
    fn default() -> Self {
        let (budget, samples) = (Exploration::USUAL_RUNS, Sample::USUAL_RUNS);
        Self { shown: SearchKind::default(), budget, samples, vary: vary::List::default() }
    }
}

impl ExplorePanel {
    /// Turns to that search, and gives the control that starts it.
    pub(crate) fn start(&mut self, kind: SearchKind) -> Control {
        self.shown = kind;
        Control::Search(kind, if kind == SearchKind::Sweep { self.samples } else { self.budget })
    }

    pub(crate) fn show(&mut self, ui: &mut Ui, env: &mut Env) {
        ui.horizontal(|ui| self.bar(ui, env));
        let (searches, kind) = (env.debugger.searches(), self.shown);
        ScrollArea::vertical().id_salt(kind as u8).auto_shrink(false).show(ui, |ui| {
            match (kind, &searches.exploration, &searches.sweep, &searches.mutation) {
                (SearchKind::Explore, Some(search), ..) => findings::show(ui, env, search),
                (SearchKind::Sweep, _, Some(search), _) => sweep::show(ui, env, search),
                (SearchKind::Mutate, .., Some(search)) => mutants::show(ui, env, search),
                _ => _ = ui.weak(MenuCommand::StartSearch(kind).help()),
            }
            if kind != SearchKind::Mutate {
                ui.separator();
                self.vary.show(ui, env, kind);
            }
        });
    }

    fn bar(&mut self, ui: &mut Ui, env: &mut Env) {
        ui.spacing_mut().item_spacing.x = 3.0;
        for (kind, title) in [
            (SearchKind::Explore, "Explore"),
            (SearchKind::Sweep, "Sweep"),
            (SearchKind::Mutate, "Mutate"),
        ] {
            let tab = ui.selectable_value(&mut self.shown, kind, title);
            widgets::label_for_access(&tab, &format!("{title} tab"));
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.spacing_mut().item_spacing.x = 6.0;
            let command = MenuCommand::StartSearch(self.shown);
            if env.debugger.searches().is_running(self.shown) {
                widgets::primary_button(ui, "Stop")
                    .clicked()
                    .then(|| env.send(Control::StopSearching));
            } else if command.explain(widgets::primary_button(ui, "Start")).clicked() {
                env.send(command);
            }
            let (runs, most) = match self.shown {
                SearchKind::Explore => (&mut self.budget, MOST_RUNS),
                SearchKind::Sweep => (&mut self.samples, MOST_SAMPLES),
                SearchKind::Mutate => return,
            };
            widgets::label_for_access(
                &ui.add(DragValue::new(runs).range(1..=most).speed(5.0).suffix(" runs")),
                "Runs",
            );
            let (document, name) =
                (env.document, env.debugger.sandbox().scenario().unwrap_or_default());
            let button = picker::dropdown_button(
                ui,
                "Scenario to search",
                name,
                ui.available_width().min(130.0),
            );
            let files = || {
                document
                    .project()
                    .files_of(Kind::Scenario)
                    .map(|it| Choice::plain(it.name(), it.name()))
            };
            if let Some(name) = picker::pick_from(&button, || Picker::new(files().collect())) {
                env.send(Control::Scenario(name.to_owned()));
            }
        });
    }
}

/// How far a search has come, or how it has ended.
fn status<T: Default + 'static>(
    ui: &mut Ui,
    env: &mut Env,
    kind: SearchKind,
    search: &Search<T>,
    share: f64,
    words: &str,
) {
    let colors = colors(ui);
    if search.is_running() {
        ui.add(ProgressBar::new(share as f32).desired_height(4.0).fill(colors.accent));
    }
    let line = egui::vec2(ui.available_width(), widgets::ROW_HEIGHT);
    ui.allocate_ui_with_layout(line, Layout::right_to_left(Align::Center), |ui| {
        if !search.is_running()
            && widgets::icon_button(ui, icon::X, "Forget these results").clicked()
        {
            env.send(Control::ForgetSearch(kind));
        }
        if !search.is_about(env.document) {
            ui.colored_label(colors.yellow, "Edited since");
        }
        let text = match &search.error {
            Some(error) => RichText::new(format!("It cannot start: {error}.")).color(colors.red),
            None if search.was_stopped => RichText::new(format!("Stopped. {words}")),
            None => RichText::new(words),
        };
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            ui.add(egui::Label::new(text).truncate())
        });
    });
}

/// A line that leads to a place in a file. Only those in view are laid out.
fn place_row(ui: &mut Ui, row: impl FnOnce() -> (widgets::Row, Command)) -> Option<Command> {
    let size = egui::vec2(ui.available_width(), widgets::ROW_HEIGHT);
    if !ui.is_rect_visible(egui::Rect::from_min_size(ui.cursor().min, size)) {
        ui.allocate_space(size);
        return None;
    }
    let (row, command) = row();
    row.show(ui, egui::Sense::click()).on_hover_text(&row.label).clicked().then_some(command)
}
