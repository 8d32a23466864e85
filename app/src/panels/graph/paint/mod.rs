//! Paints a diagram, with less detail the farther out the view is.

mod cards;
mod chart;
mod live;
pub(super) mod minimap;
mod worths;

use egui::{Align2, Color32, FontId, Rect, Shape, Stroke, StrokeKind, Vec2, pos2, vec2};

use super::canvas::{Canvas, FAR};
use super::diagram::face::{HEADER_HEIGHT, LINE_LETTER, breadth};
use super::diagram::{self, Arrangement, Card, Diagram, FRAME_TITLE_HEIGHT, Hit};
use crate::commands::{Part, Selection};
use crate::debugger::{Debugger, Light, Live};
use crate::widgets::theme;

const ROUNDING: f32 = 7.0;
const BADGE_TEXT: f32 = 11.5;

/// How one card stands in this frame.
#[derive(Clone, Copy, Default)]
pub(crate) struct CardState {
    pub light: Option<Light>,
    pub is_selected: bool,
    pub is_hovered: bool,
    pub has_breakpoint: bool,
    /// How often it started in the tests, while coverage is shown.
    pub starts: Option<u64>,
    /// How many changes to it no scenario has noticed.
    pub unnoticed: usize,
    /// Its share of all thinking, while a profile is shown.
    pub cost: Option<f32>,
    /// How far it is being dragged.
    pub shift: Option<Vec2>,
}

/// How one transition stands in this frame.
#[derive(Clone, Copy)]
pub(crate) struct ArrowState {
    /// 1 when it has just been taken, fading to 0.
    pub flash: f32,
    /// The share of its `held` that has passed.
    pub held: Option<f32>,
    pub has_breakpoint: bool,
    /// How often in the tests, while coverage is shown.
    pub taken: Option<u64>,
    /// How many changes to it no scenario has noticed.
    pub unnoticed: usize,
}

pub(crate) struct Picture<'a> {
    pub canvas: &'a Canvas,
    pub diagram: &'a Diagram,
    pub states: &'a [CardState],
    pub arrow_states: &'a [ArrowState],
    pub live: &'a Live,
    pub hovered: Hit,
    pub selection: &'a Selection,
    pub debugger: &'a Debugger,
}

impl Picture<'_> {
    pub(crate) fn paint(&self) {
        self.frames();
        self.offers();
        let arrows = self.arrows_in_view();
        for is_dragged in [false, true] {
            let in_layer = |index: usize| self.states[index].shift.is_some() == is_dragged;
            let cards =
                || self.diagram.cards.iter().enumerate().filter(|(index, _)| in_layer(*index));
            let arrows = || arrows.iter().filter(|it| it.is_dragged() == is_dragged);
            cards().for_each(|(index, card)| self.body(index, card));
            // Lit wires last, since siblings share the first stretch.
            for is_lit in [false, true] {
                let wired = cards().filter(|(index, _)| {
                    (self.states[*index].light == Some(Light::Active)) == is_lit
                });
                wired.for_each(|(index, card)| self.wire(index, card, is_lit));
            }
            cards().for_each(|(index, card)| self.card(index, card));
            self.diagram
                .machines
                .iter()
                .filter(|it| in_layer(it.card))
                .for_each(|it| self.machine(it));
            arrows().for_each(|arrow| self.arrow(arrow));
            arrows().for_each(|arrow| self.arrow_label(arrow));
        }
        self.border_handle();
    }

    fn shift(&self, index: usize) -> Vec2 {
        self.states[index].shift.unwrap_or_default()
    }

    fn rect(&self, index: usize) -> Rect {
        self.diagram.cards[index].rect.translate(self.shift(index))
    }

    fn frames(&self) {
        let Canvas { painter, colors, .. } = self.canvas;
        for frame in self.diagram.frames.iter().filter(|it| self.canvas.view.intersects(it.rect)) {
            let is_selected = self.selection.part == Part::Frame(frame.index);
            let outline =
                if is_selected { colors.accent } else { colors.yellow.gamma_multiply(0.35) };
            let stroke = Stroke::new(self.canvas.stroke_width(1.0), outline);
            painter.rect(
                frame.rect,
                9.0,
                colors.yellow.gamma_multiply(0.06),
                stroke,
                StrokeKind::Inside,
            );
            let at = frame.rect.min + vec2(10.0, FRAME_TITLE_HEIGHT / 2.0 + 2.0);
            let text = [(frame.text.lines().next().unwrap_or("Comment"), colors.yellow)];
            self.canvas.text(
                at,
                Align2::LEFT_CENTER,
                theme::strong(12.0),
                frame.rect.width() - 20.0,
                &text,
            );
        }
    }

    fn wire(&self, index: usize, card: &Card, is_lit: bool) {
        let Canvas { painter, colors, view, zoom, .. } = self.canvas;
        let Some(parent) = card.parent else { return };
        let (from, to) = (self.rect(parent), self.rect(index));
        if card.shape == diagram::Shape::Chip || !view.intersects(from.union(to)) {
            return;
        }
        let (width, color) = if is_lit { (2.5, colors.active) } else { (1.5, colors.wire) };
        let stroke =
            Stroke::new(self.canvas.stroke_width(width), color.gamma_multiply(opacity(card)));
        match self.diagram.arrangement_of(card) {
            Arrangement::Machine => {}
            Arrangement::Row if self.diagram.cards[parent].shape == diagram::Shape::Box => {
                if card.item().non_blocking {
                    let line = [pos2(to.center().x, from.bottom()), to.center_top()];
                    painter.extend(Shape::dashed_line(&line, stroke, 4.0, 3.0));
                }
            }
            Arrangement::Ladder => {
                let (x, rung) = (from.center().x, to.top() + HEADER_HEIGHT / 2.0);
                for rail in [x - 7.0, x + 7.0] {
                    painter.vline(rail, from.bottom()..=rung + 9.0, stroke);
                }
                painter.hline(x - 7.0..=to.left(), rung, stroke);
            }
            Arrangement::Row if card.item().non_blocking => {
                let points = self.canvas.route(from.right_center(), Vec2::X, to.center_top());
                if *zoom < FAR {
                    painter.line(points, stroke);
                } else {
                    painter.extend(Shape::dashed_line(&points, stroke, 6.0, 4.0));
                }
            }
            Arrangement::Row => {
                painter.line(
                    self.canvas.route(from.center_bottom(), Vec2::Y, to.center_top()),
                    stroke,
                );
            }
        }
    }

    /// A few letters on a rounded ground, which grows as the view zooms out so that they stay readable.
    fn pill(&self, centre: egui::Pos2, text: &str, fill: Color32, ink: Color32, outline: Color32) {
        let size = vec2(10.0 + breadth(text) * LINE_LETTER, 16.0) * self.canvas.growth(BADGE_TEXT);
        let rect = Rect::from_center_size(centre, size);
        self.canvas.painter.rect(rect, size.y / 2.0, fill, (1.0, outline), StrokeKind::Inside);
        self.canvas.glyph(centre, FontId::proportional(BADGE_TEXT), text, ink);
    }
}

fn opacity(card: &Card) -> f32 {
    if card.is_dormant { 0.5 } else { 1.0 }
}
