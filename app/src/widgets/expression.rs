//! The field in which an expression is typed: coloured, wrapped, and completed as one types.

use std::ops::Range;

use egui::text::{CCursor, CCursorRange, LayoutJob};
use egui::{
    Area, Color32, EventFilter, FontId, Frame, Id, Key, Modifiers, Order, Response, Sense,
    StrokeKind, TextBuffer, TextEdit, TextFormat, Ui, vec2,
};
use greenroom_engine::analysis::{Suggestion, TokenKind, tokens};

use super::theme::{Colors, colors};
use super::{Row, hint, label_for_access};

const MOST_SUGGESTIONS: usize = 7;

/// Gives the bytes to replace, and what could replace them, for a text and a cursor in it.
pub(crate) type Complete<'a> = &'a dyn Fn(&str, usize) -> (Range<usize>, Vec<Suggestion>);

pub(crate) struct ExpressionField<'a> {
    pub id: Id,
    pub label: &'a str,
    pub hint: &'a str,
    /// Marks the field as being at fault.
    pub outline: Option<Color32>,
    pub complete: Complete<'a>,
}

/// What a field remembers while it has the focus.
#[derive(Clone, Default)]
struct Typing {
    /// A file leaves defaults out, so the `1` on the way to `10` would not come back from there.
    text: String,
    replaced: Range<usize>,
    suggestions: Vec<Suggestion>,
    /// Set by the arrow keys. Until then Enter ends the typing.
    chosen: Option<usize>,
}

impl ExpressionField<'_> {
    pub(crate) fn show(self, ui: &mut Ui, text: &mut String) -> Response {
        let id = self.id;
        let had_focus = ui.memory(|memory| memory.had_focus_last_frame(id));
        let earlier = ui.data_mut(|data| data.remove_temp::<Typing>(id)).filter(|_| had_focus);
        let mut typing =
            earlier.unwrap_or_else(|| Typing { text: text.clone(), ..Typing::default() });
        let before = typing.text.clone();
        let accepted = had_focus.then(|| take_keys(ui, id, &mut typing)).flatten();

        let palette = colors(ui);
        let mut layouter = |ui: &Ui, text: &dyn TextBuffer, width: f32| {
            let mut job = highlighted(text.as_str(), FontId::monospace(12.0), palette);
            job.wrap.max_width = width;
            ui.painter().layout_job(job)
        };
        // Fainter than a label, so that a default is not taken for a value.
        let usual_weak = ui.visuals_mut().weak_text_color.replace(palette.wire);
        let is_offering = !typing.suggestions.is_empty();
        let keys = EventFilter {
            tab: is_offering,
            horizontal_arrows: true,
            vertical_arrows: true,
            escape: false,
        };
        let output = TextEdit::multiline(&mut typing.text)
            .id(id)
            .font(FontId::monospace(12.0))
            .desired_rows(1)
            .desired_width(ui.available_width())
            .margin(egui::Margin::symmetric(6, 5))
            .return_key(None)
            .event_filter(keys)
            .hint_text(super::placeholder(self.hint))
            .layouter(&mut layouter)
            .show(ui);
        ui.visuals_mut().weak_text_color = usual_weak;
        let response = output.response.response;
        label_for_access(&response, self.label);
        if let Some(color) = self.outline {
            ui.painter().rect_stroke(response.rect, 5.0, (1.0, color), StrokeKind::Inside);
        }

        let mut cursor =
            output.cursor_range.map(|range| byte_of(&typing.text, range.primary.index.0));
        let clicked = show_suggestions(ui, &response, &typing);
        let pick = accepted.or(clicked).and_then(|index| typing.suggestions.get(index));
        if let Some(pick) = pick.filter(|_| typing.text == before) {
            typing.text.replace_range(typing.replaced.clone(), &pick.text);
            let end = typing.replaced.start + pick.text.len();
            place_cursor(ui, id, typing.text[..end].chars().count());
            response.request_focus();
            cursor = None;
            typing.suggestions.clear();
        }
        if let Some(cursor) = cursor.filter(|_| typing.text != before) {
            (typing.replaced, typing.suggestions) = (self.complete)(&typing.text, cursor);
            typing.suggestions.truncate(if typing.text.is_empty() { 0 } else { MOST_SUGGESTIONS });
            typing.chosen = None;
        }
        if typing.text != before {
            *text = typing.text.replace(['\n', '\r'], " ");
        }
        if response.has_focus() {
            ui.data_mut(|data| data.insert_temp(id, typing));
        }
        response
    }
}

/// Handles the keys that steer the suggestions, and returns the one that was accepted.
fn take_keys(ui: &Ui, id: Id, typing: &mut Typing) -> Option<usize> {
    let pressed = |key| ui.input_mut(|input| input.consume_key(Modifiers::NONE, key));
    if pressed(Key::Enter) {
        if typing.chosen.is_none() {
            ui.memory_mut(|memory| memory.surrender_focus(id));
            typing.suggestions.clear();
        }
        return typing.chosen.take();
    }
    let count = typing.suggestions.len();
    if count == 0 {
        return None;
    }
    if pressed(Key::ArrowDown) {
        typing.chosen = Some(typing.chosen.map_or(0, |index| (index + 1) % count));
    }
    if pressed(Key::ArrowUp) {
        typing.chosen = Some((typing.chosen.unwrap_or(0) + count - 1) % count);
    }
    pressed(Key::Tab).then(|| typing.chosen.take().unwrap_or(0))
}

fn show_suggestions(ui: &Ui, field: &Response, typing: &Typing) -> Option<usize> {
    let current = typing.chosen.unwrap_or(0);
    let note = &typing.suggestions.get(current)?.note;

    let area = Area::new(field.id.with("suggestions")).order(Order::Foreground);
    let shown = area.fixed_pos(field.rect.left_bottom() + vec2(0.0, 2.0)).show(ui.ctx(), |ui| {
        let list = Frame::popup(ui.style()).show(ui, |ui| {
            ui.set_width(field.rect.width().max(230.0) - 14.0);
            ui.spacing_mut().item_spacing.y = 0.0;
            let mut clicked = None;
            for (index, suggestion) in typing.suggestions.iter().enumerate() {
                let (label, selected) = (suggestion.text.clone(), index == current);
                let trailing = if selected { "Tab" } else { "" }.to_owned();
                let row = Row { label, trailing, selected, ..Row::default() };
                clicked = clicked.or(row.show(ui, Sense::CLICK).clicked().then_some(index));
            }
            if !note.is_empty() {
                ui.add_space(4.0);
                hint(ui, note);
            }
            clicked
        });
        list.inner
    });
    shown.inner
}

fn byte_of(text: &str, character: usize) -> usize {
    text.char_indices().nth(character).map_or(text.len(), |(byte, _)| byte)
}

fn place_cursor(ui: &Ui, id: Id, character: usize) {
    let mut state = TextEdit::load_state(ui.ctx(), id).unwrap_or_default();
    state.cursor.set_char_range(Some(CCursorRange::one(CCursor::new(character))));
    state.store(ui.ctx(), id);
}

/// An expression in its colours.
pub(crate) fn highlighted(source: &str, font: FontId, colors: &Colors) -> LayoutJob {
    let mut job = LayoutJob::default();
    let mut done = 0;
    for token in tokens(source) {
        let color = match token.kind {
            TokenKind::Keyword => colors.violet,
            TokenKind::Name => colors.text,
            TokenKind::Variable => colors.teal,
            TokenKind::Number => colors.yellow,
            TokenKind::Text => colors.green,
            TokenKind::Sign => colors.weak,
        };
        job.append(&source[done..token.bytes.end], 0.0, TextFormat::simple(font.clone(), color));
        done = token.bytes.end;
    }
    job.append(&source[done..], 0.0, TextFormat::simple(font, colors.text));
    job
}
