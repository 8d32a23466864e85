//! The screen that shows while no project is open.

use std::path::PathBuf;

use egui::{
    Align2, CentralPanel, FontId, Frame, RichText, ScrollArea, Sense, StrokeKind, Ui, vec2,
};
use greenroom_engine::project::MANIFEST;

use crate::commands::{Command, MenuCommand};
use crate::document::{Home, Sample, bundled};
use crate::widgets::{self, Row, colors, icon, theme};

const WIDTH: f32 = 860.0;
const LEFT_WIDTH: f32 = 290.0;
const CARD_HEIGHT: f32 = 78.0;

#[derive(Default)]
pub(crate) struct StartScreen {
    samples: Vec<Sample>,
    recent: Vec<PathBuf>,
    /// The projects that had unsaved work when the editor last stopped.
    interrupted: Vec<Home>,
}

impl StartScreen {
    pub(crate) fn new(recent: &[PathBuf], interrupted: Vec<Home>) -> Self {
        let recent =
            recent.iter().filter(|folder| folder.join(MANIFEST).exists()).cloned().collect();
        Self { samples: bundled::samples(), recent, interrupted }
    }

    pub(crate) fn show(&self, ui: &mut Ui, commands: &mut Vec<Command>) {
        CentralPanel::default().frame(Frame::NONE.fill(colors(ui).canvas)).show(ui, |ui| {
            let spare = ((ui.available_size() - vec2(WIDTH, 590.0)) / 2.0).max(vec2(16.0, 16.0));
            ScrollArea::both().auto_shrink(false).show(ui, |ui| {
                ui.add_space(spare.y);
                ui.horizontal_top(|ui| {
                    ui.add_space(spare.x);
                    ui.vertical(|ui| self.content(ui, commands));
                });
            });
        });
    }

    fn content(&self, ui: &mut Ui, commands: &mut Vec<Command>) {
        ui.set_width(WIDTH);
        ui.horizontal(|ui| {
            ui.label(
                RichText::new(icon::MASK_HAPPY).font(theme::solid(40.0)).color(colors(ui).accent),
            );
            ui.label(RichText::new("Greenroom").font(theme::strong(32.0)));
        });
        ui.label(
            RichText::new(
                "Build character AI as node graphs, watch it act, and export it to your game.",
            )
            .size(15.0)
            .weak(),
        );
        ui.add_space(28.0);
        ui.horizontal_top(|ui| {
            ui.vertical(|ui| {
                ui.set_width(LEFT_WIDTH);
                self.projects(ui, commands);
            });
            ui.add_space(30.0);
            ui.vertical(|ui| {
                ui.spacing_mut().item_spacing.y = 8.0;
                widgets::heading(ui, "Samples", "", |_| ());
                for sample in &self.samples {
                    if card(ui, icon::PLAY, &sample.title, &sample.note) {
                        commands.push(Command::OpenProject(Home::Bundled(sample.name.clone())));
                    }
                }
            });
        });
    }

    fn projects(&self, ui: &mut Ui, commands: &mut Vec<Command>) {
        ui.spacing_mut().item_spacing.y = 8.0;
        widgets::heading(ui, "Start", "", |_| ());
        let open = "Any folder that has a greenroom.ron.";
        for (menu_command, note) in [
            (MenuCommand::NewProject, MenuCommand::NewProject.help()),
            (MenuCommand::OpenProject, open),
        ] {
            if card(ui, menu_command.glyph(), menu_command.title(), note) {
                commands.push(menu_command.into());
            }
        }
        ui.spacing_mut().item_spacing.y = 2.0;
        let (empty, colors) = (MenuCommand::NewEmptyProject, colors(ui));
        if Row::new(empty.glyph(), colors.weak, empty.title()).show(ui, Sense::click()).clicked() {
            commands.push(empty.into());
        }
        ui.add_space(14.0);
        widgets::heading(ui, "Recent", "", |_| ());
        let recent = self
            .recent
            .iter()
            .cloned()
            .map(Home::Folder)
            .filter(|it| !self.interrupted.contains(it));
        for home in self.interrupted.iter().cloned().chain(recent) {
            let mut row = Row::new(icon::FOLDER_SIMPLE, colors.weak, home.name());
            if self.interrupted.contains(&home) {
                (row.trailing, row.trailing_tint) =
                    ("has unsaved work".to_owned(), Some(colors.yellow));
            } else if let Home::Folder(folder) = &home {
                row.detail = folder.parent().unwrap_or(folder).display().to_string();
            }
            if row.show(ui, Sense::click()).clicked() {
                commands.push(Command::OpenProject(home));
            }
        }
        if self.recent.is_empty() && self.interrupted.is_empty() {
            widgets::hint(ui, "Projects that you open or save are listed here.");
        }
    }
}

/// A large button. Returns whether it was clicked.
fn card(ui: &mut Ui, glyph: &str, title: &str, note: &str) -> bool {
    let (rect, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), CARD_HEIGHT), Sense::click());
    response.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::Button, true, title));
    let (colors, painter) = (colors(ui), ui.painter());
    let outline =
        if response.hovered() || response.has_focus() { colors.accent } else { colors.line };
    painter.rect(rect, 10.0, colors.panel, (1.0, outline), StrokeKind::Inside);
    let badge = rect.left_center() + vec2(34.0, 0.0);
    painter.circle_filled(badge, 19.0, colors.accent.gamma_multiply(0.15));
    painter.text(badge, Align2::CENTER_CENTER, glyph, FontId::proportional(19.0), colors.accent);
    let mut note = egui::text::LayoutJob::simple(
        note.to_owned(),
        FontId::proportional(12.0),
        colors.weak,
        rect.width() - 80.0,
    );
    note.wrap.max_rows = 2;
    let note = painter.layout_job(note);
    let top = rect.left_center() + vec2(66.0, -(note.size().y + 21.0) / 2.0);
    painter.text(top, Align2::LEFT_TOP, title, theme::strong(14.5), colors.text);
    painter.galley(top + vec2(0.0, 21.0), note, colors.weak);
    response.on_hover_cursor(egui::CursorIcon::PointingHand).clicked()
}
