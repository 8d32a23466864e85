//! Labelled fields that need to know nothing of the project.

use egui::emath::Numeric;
use egui::{DragValue, Label, Response, RichText, Ui, vec2};
use greenroom_sandbox::scenario::Position;

use crate::widgets::{self, ROW_HEIGHT, icon};

const LABEL_WIDTH: f32 = 86.0;

/// A label on the left and a field on the right.
pub(crate) fn row<R>(ui: &mut Ui, label: &str, help: &str, field: impl FnOnce(&mut Ui) -> R) -> R {
    let row = ui.horizontal_top(|ui| {
        let width = LABEL_WIDTH.min(ui.available_width() * 0.4);
        let centred = egui::Layout::left_to_right(egui::Align::Center);
        ui.allocate_ui_with_layout(vec2(width, ROW_HEIGHT), centred, |ui| {
            ui.set_min_width(width);
            let label = ui.add(Label::new(RichText::new(label).weak()).truncate());
            if !help.is_empty() {
                label.on_hover_text(help);
            }
        });
        ui.vertical(field).inner
    });
    row.inner
}

/// A field with an icon button at its right. Says whether that was clicked.
pub(crate) fn with_button(
    ui: &mut Ui,
    glyph: &str,
    label: &str,
    field: impl FnOnce(&mut Ui),
) -> bool {
    let row = ui.horizontal_top(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        let width = (ui.available_width() - ROW_HEIGHT - 2.0).max(ROW_HEIGHT);
        ui.vertical(|ui| {
            ui.set_width(width);
            ui.spacing_mut().item_spacing.x = 6.0;
            field(ui);
        });
        widgets::icon_button(ui, glyph, label).clicked()
    });
    row.inner
}

/// The heading of a list. Returns its add button.
pub(crate) fn list_heading(ui: &mut Ui, title: &str, help: &str) -> Response {
    widgets::heading(ui, title, help, |ui| {
        widgets::icon_toggle(ui, icon::PLUS, &format!("Add to {title}"), false).on_hover_text(help)
    })
}

pub(crate) fn number<N: Numeric>(ui: &mut Ui, label: &str, help: &str, value: &mut N, least: f64) {
    row(ui, label, help, |ui| {
        let field =
            DragValue::new(value).range(least..=N::MAX.to_f64()).clamp_existing_to_range(false);
        widgets::label_for_access(&ui.add_sized([84.0, ROW_HEIGHT], field.speed(0.25)), label);
    });
}

/// A whole number that is left out of the file while it is 1.
pub(crate) fn count(ui: &mut Ui, label: &str, help: &str, count: &mut Option<u32>) {
    let mut shown = count.unwrap_or(1);
    number(ui, label, help, &mut shown, 1.0);
    if shown != count.unwrap_or(1) {
        *count = (shown > 1).then_some(shown);
    }
}

/// A number that is there only while its box is ticked.
pub(crate) fn optional_number<N: Numeric>(
    ui: &mut Ui,
    label: &str,
    help: &str,
    value: &mut Option<N>,
    first: N,
) {
    row(ui, label, help, |ui| {
        ui.horizontal(|ui| {
            let mut is_set = value.is_some();
            tick_box(ui, label, &mut is_set);
            *value = is_set.then(|| value.unwrap_or(first));
            value.iter_mut().for_each(|value| {
                _ = ui.add_sized([54.0, ROW_HEIGHT], DragValue::new(value).speed(0.25))
            });
        });
    });
}

pub(crate) fn flag(ui: &mut Ui, label: &str, help: &str, flag: &mut bool) {
    row(ui, label, help, |ui| tick_box(ui, label, flag));
}

fn tick_box(ui: &mut Ui, label: &str, is_ticked: &mut bool) {
    widgets::label_for_access(&widgets::checkbox(ui, is_ticked, ""), label);
}

pub(crate) fn position(ui: &mut Ui, label: &str, position: &mut Position) {
    row(ui, label, "In metres: x grows to the right, and y downwards.", |ui| {
        coordinates(ui, position)
    });
}

pub(crate) fn coordinates(ui: &mut Ui, (x, y): &mut Position) {
    ui.horizontal(|ui| {
        let width = ((ui.available_width() - 6.0) / 2.0).clamp(10.0, 84.0);
        for (axis, value) in [("x ", x), ("y ", y)] {
            let field =
                DragValue::new(value).prefix(axis).speed(0.1).max_decimals(2).range(-1e6..=1e6);
            ui.add_sized([width, ROW_HEIGHT], field.clamp_existing_to_range(false));
        }
    });
}
