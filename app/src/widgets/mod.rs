//! The small parts that every panel is made of. They know nothing of projects.

pub(crate) mod curve;
mod expression;
pub(crate) mod picker;
mod tab_selects;
pub(crate) mod theme;

use std::sync::Arc;

use egui::text::{LayoutJob, TextWrapping};
use egui::{
    Align, Align2, Button, Color32, FontId, Galley, Id, Key, Layout, Margin, Painter, Rect,
    Response, RichText, Sense, TextEdit, Ui, WidgetInfo, WidgetType, pos2, vec2,
};

pub(crate) use expression::{ExpressionField, highlighted};
pub(crate) use picker::{Choice, Picker};
pub(crate) use theme::{BODY, Colors, ROW_HEIGHT, SMALL, colors};

pub(crate) use egui_phosphor::regular as icon;

pub(crate) const FIELD_MARGIN: Margin = Margin::symmetric(6, 4);

/// Names a widget that has no text of its own, for screen readers and tests.
pub(crate) fn label_for_access(response: &Response, label: &str) {
    response.ctx.accesskit_node_builder(response.id, |node| node.set_label(label));
}

/// To hundredths, without the zeros at its end.
pub(crate) fn short_number(number: f64) -> String {
    ((number * 100.0).round() / 100.0 + 0.0).to_string()
}

/// A button that shows only an icon. Its label is its tooltip.
pub(crate) fn icon_button(ui: &mut Ui, glyph: &str, label: &str) -> Response {
    icon_toggle(ui, glyph, label, false).on_hover_text(label)
}

/// An icon that can be lit, without a tooltip.
pub(crate) fn icon_toggle(ui: &mut Ui, glyph: &str, label: &str, is_on: bool) -> Response {
    let (rect, response) = ui.allocate_exact_size(vec2(ROW_HEIGHT, ROW_HEIGHT), Sense::click());
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, ui.is_enabled(), label));
    let colors = colors(ui);
    let is_near = response.hovered() || response.has_focus();
    let (fill, tint) = match (is_on, is_near) {
        (true, _) => (ui.visuals().selection.bg_fill, colors.accent),
        (_, true) => (colors.hover, colors.text),
        _ => (Color32::TRANSPARENT, colors.weak),
    };
    ui.painter().rect_filled(rect, 5.0, fill);
    ui.painter().text(
        rect.center(),
        Align2::CENTER_CENTER,
        glyph,
        FontId::proportional(15.0),
        tint,
    );
    response
}

/// The one button that a dialog or bar is about.
pub(crate) fn primary_button(ui: &mut Ui, text: &str) -> Response {
    let colors = colors(ui);
    let text = RichText::new(text).font(theme::strong(BODY)).color(colors.on_accent);
    ui.add(
        Button::new(text).fill(colors.accent).stroke(egui::Stroke::NONE).min_size(vec2(76.0, 0.0)),
    )
}

/// Text on one line, cut short with an ellipsis if it is wider than `width`.
pub(crate) fn one_line(
    painter: &Painter,
    text: &str,
    font: FontId,
    color: Color32,
    width: f32,
) -> Arc<Galley> {
    let mut job = LayoutJob::simple_singleline(text.to_owned(), font, color);
    job.wrap = TextWrapping::truncate_at_width(width.max(1.0));
    painter.layout_job(job)
}

/// One line of a list.
#[derive(Clone, Default)]
pub(crate) struct Row {
    pub glyph: &'static str,
    pub tint: Option<Color32>,
    pub label: String,
    /// Small print after the label.
    pub detail: String,
    /// Small print at the right edge.
    pub trailing: String,
    pub trailing_tint: Option<Color32>,
    pub indent: f32,
    pub selected: bool,
}

impl Row {
    pub(crate) fn new(glyph: &'static str, tint: Color32, label: impl Into<String>) -> Self {
        Self { glyph, tint: Some(tint), label: label.into(), ..Self::default() }
    }

    pub(crate) fn show(&self, ui: &mut Ui, sense: Sense) -> Response {
        let (rect, response) =
            ui.allocate_exact_size(vec2(ui.available_width(), ROW_HEIGHT), sense);
        response.widget_info(|| {
            WidgetInfo::selected(WidgetType::Button, true, self.selected, &self.label)
        });
        if !ui.is_rect_visible(rect) {
            return response;
        }
        let (colors, painter) = (colors(ui), ui.painter());
        if self.selected {
            painter.rect_filled(rect, 5.0, ui.visuals().selection.bg_fill);
        } else if response.hovered() && sense.interactive() {
            painter.rect_filled(rect, 5.0, colors.hover);
        }
        let put = |x: f32, galley: Arc<Galley>| {
            painter.galley(pos2(x, rect.center().y - galley.size().y / 2.0), galley, colors.text);
        };
        let mut left = rect.left() + 6.0 + self.indent;
        if !self.glyph.is_empty() {
            let (at, font) = (pos2(left + 7.0, rect.center().y), FontId::proportional(14.0));
            painter.text(
                at,
                Align2::CENTER_CENTER,
                self.glyph,
                font,
                self.tint.unwrap_or(colors.weak),
            );
            left += 21.0;
        }
        let small = FontId::proportional(SMALL);
        let tint = self.trailing_tint.unwrap_or(colors.weak);
        let trailing = one_line(painter, &self.trailing, small.clone(), tint, rect.width() * 0.5);
        let right = rect.right() - 6.0 - trailing.size().x;
        put(right, trailing);
        let label = one_line(
            painter,
            &self.label,
            FontId::proportional(BODY),
            colors.text,
            right - left - 4.0,
        );
        let after_label = left + label.size().x + 8.0;
        put(left, label);
        if right - after_label > 30.0 {
            put(
                after_label,
                one_line(painter, &self.detail, small, colors.weak, right - after_label - 6.0),
            );
        }
        response
    }
}

/// A heading over a part of a panel, with room for buttons at its right.
pub(crate) fn heading<R>(
    ui: &mut Ui,
    title: &str,
    help: &str,
    buttons: impl FnOnce(&mut Ui) -> R,
) -> R {
    let line = ui.horizontal(|ui| {
        let title = ui.label(RichText::new(title).font(theme::strong(12.0)));
        if !help.is_empty() {
            title.on_hover_text(help);
        }
        ui.with_layout(Layout::right_to_left(Align::Center), buttons).inner
    });
    line.inner
}

/// What an empty panel shows: what to do next.
pub(crate) fn empty_state(ui: &mut Ui, glyph: &str, advice: &str) {
    let area = ui.available_rect_before_wrap();
    let size = vec2((area.width() - 24.0).clamp(10.0, 320.0), 84.0_f32.min(area.height()).max(0.0));
    ui.scope_builder(
        egui::UiBuilder::new().max_rect(Rect::from_center_size(area.center(), size)),
        |ui| {
            ui.vertical_centered(|ui| {
                ui.label(RichText::new(glyph).size(26.0).color(colors(ui).wire));
                ui.weak(advice);
            });
        },
    );
}

/// With an outline, without which an empty box is lost on a menu.
pub(crate) fn checkbox(ui: &mut Ui, is_ticked: &mut bool, label: &str) -> Response {
    let outlined = |ui: &mut Ui| {
        ui.visuals_mut().widgets.inactive.bg_stroke = egui::Stroke::new(1.0, colors(ui).wire);
        ui.checkbox(is_ticked, label)
    };
    ui.scope(outlined).inner
}

/// For content that changes all the time, so that what is below it holds still.
pub(crate) fn never_shrinking(ui: &mut Ui, id: Id, content: impl FnOnce(&mut Ui)) {
    let area = ui.vertical(|ui| {
        ui.set_min_height(ui.data(|data| data.get_temp(id)).unwrap_or(0.0));
        content(ui);
    });
    ui.data_mut(|data| data.insert_temp(id, area.response.rect.height()));
}

/// What an empty field shows. It slants, so that nobody takes it for the field's text.
pub(crate) fn placeholder(text: &str) -> RichText {
    RichText::new(text).size(12.0).italics()
}

/// Wrapped small print.
pub(crate) fn hint(ui: &mut Ui, text: &str) -> Response {
    ui.add(egui::Label::new(RichText::new(text).small().weak()).wrap())
}

pub(crate) fn search_field(ui: &mut Ui, query: &mut String, label: &str) -> Response {
    let field = TextEdit::singleline(query)
        .hint_text(format!("{}  {label}", icon::MAGNIFYING_GLASS))
        .margin(FIELD_MARGIN)
        .desired_width(ui.available_width());
    let response = ui.add(field);
    label_for_access(&response, label);
    response
}

/// Free text that wraps and grows.
pub(crate) fn text_field(
    ui: &mut Ui,
    id: Id,
    text: &mut String,
    label: &str,
    hint: &str,
) -> Response {
    let field = TextEdit::multiline(text).id(id).desired_rows(1).hint_text(placeholder(hint));
    let response = ui.add(field.margin(FIELD_MARGIN).desired_width(ui.available_width()));
    label_for_access(&response, label);
    response
}

/// A name. Half of one would break its references, so it is given only once typing has ended.
pub(crate) fn name_field(
    ui: &mut Ui,
    id: Id,
    name: &str,
    label: &str,
    hint: &str,
) -> Option<String> {
    let was_focused = ui.memory(|memory| memory.had_focus_last_frame(id));
    let typed = ui.data_mut(|data| data.remove_temp::<String>(id)).filter(|_| was_focused);
    let mut text = typed.unwrap_or_else(|| name.to_owned());
    let field = TextEdit::singleline(&mut text).id(id).hint_text(placeholder(hint));
    let response = ui.add(field.margin(FIELD_MARGIN).desired_width(ui.available_width()));
    label_for_access(&response, label);
    if response.has_focus() {
        ui.data_mut(|data| data.insert_temp(id, text.clone()));
    }
    let is_cancelled = ui.input(|input| input.key_pressed(Key::Escape));
    (response.lost_focus() && !is_cancelled && text.trim() != name).then(|| text.trim().to_owned())
}

/// "1 file", "2 files".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// To three significant digits, or to a whole number if that has more.
pub fn figure(number: f64) -> String {
    let decimals = (2.0 - number.abs().log10().floor()).clamp(0.0, 12.0) as usize;
    format!("{number:.decimals$}").parse().map_or(number, |it: f64| it + 0.0).to_string()
}

/// A share from 0 to 1, to a tenth of a percent.
pub fn percent(share: f64) -> String {
    format!("{}%", (share * 1000.0).round() / 10.0 + 0.0)
}
