//! Paints a diagram, with less detail the farther out the view is.

use egui::{Align2, Color32, FontId, Pos2, Rect, Shape, Stroke, StrokeKind, Vec2, pos2, vec2};

use super::canvas::{Canvas, FAR, MIDDLE};
use super::diagram::{Arrangement, Arrow, Card, Diagram, FRAME_TITLE_HEIGHT};
use super::face::{HEADER_HEIGHT, LINE_HEIGHT, LINE_LETTER, PADDING, TITLE_INSET};
use crate::commands::{Part, Selection};
use crate::debugger::{Debugger, Light};
use crate::document::stem;
use crate::panels::common::look_of_severity;
use crate::widgets::{SMALL, icon, theme};

const ROUNDING: f32 = 7.0;

/// How one card stands in this frame.
#[derive(Clone, Copy, Default)]
pub(crate) struct CardState {
    pub light: Option<Light>,
    pub is_selected: bool,
    pub is_hovered: bool,
    pub has_breakpoint: bool,
    /// How often it started in the tests, while coverage is shown.
    pub starts: Option<u64>,
    /// Its share of all thinking, while a profile is shown.
    pub cost: Option<f32>,
    /// How far it is being dragged.
    pub shift: Option<Vec2>,
}

pub(crate) struct Picture<'a> {
    pub canvas: &'a Canvas,
    pub diagram: &'a Diagram,
    pub states: &'a [CardState],
    pub selection: &'a Selection,
    pub debugger: &'a Debugger,
}

impl Picture<'_> {
    pub(crate) fn paint(&self) {
        let cards = || self.diagram.cards.iter().enumerate();
        self.frames();
        cards().for_each(|(index, card)| self.enclosure(index, card));
        // Lit wires last, since siblings share the first stretch.
        for is_lit in [false, true] {
            let wired = cards()
                .filter(|(index, _)| (self.states[*index].light == Some(Light::Active)) == is_lit);
            wired.for_each(|(index, card)| self.wire(index, card, is_lit));
        }
        self.diagram.arrows.iter().for_each(|arrow| self.arrow(arrow));
        self.diagram.arrows.iter().for_each(|arrow| self.arrow_label(arrow));
        for is_dragged in [false, true] {
            let layer =
                cards().filter(|(index, _)| self.states[*index].shift.is_some() == is_dragged);
            layer.for_each(|(index, card)| self.card(index, card));
        }
    }

    fn rect(&self, index: usize) -> Rect {
        self.diagram.cards[index].rect.translate(self.states[index].shift.unwrap_or_default())
    }

    fn frames(&self) {
        let Canvas { painter, colors, .. } = self.canvas;
        for frame in &self.diagram.frames {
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

    /// The box that holds a machine's states.
    fn enclosure(&self, index: usize, card: &Card) {
        if matches!(card.arrangement, Arrangement::Machine { .. }) && !card.children.is_empty() {
            let tint = (card.face.tint)(self.canvas.colors);
            let rect = card.branch_rect.with_min_y(card.rect.center().y);
            let rect = rect.translate(self.states[index].shift.unwrap_or_default());
            let stroke = Stroke::new(self.canvas.stroke_width(1.0), tint.gamma_multiply(0.3));
            self.canvas.painter.rect(
                rect,
                12.0,
                tint.gamma_multiply(0.035),
                stroke,
                StrokeKind::Inside,
            );
        }
    }

    fn wire(&self, index: usize, card: &Card, is_lit: bool) {
        let Canvas { painter, colors, view, zoom, .. } = self.canvas;
        let Some(parent) = card.parent else { return };
        let (from, to) = (self.rect(parent), self.rect(index));
        if !view.intersects(from.union(to)) {
            return;
        }
        let (width, color) = if is_lit { (2.5, colors.active) } else { (1.5, colors.wire) };
        let stroke =
            Stroke::new(self.canvas.stroke_width(width), color.gamma_multiply(opacity(card)));
        match self.diagram.arrangement_of(card) {
            Arrangement::Machine { .. } => {}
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

    /// The arrow's colour and how far it is being dragged, unless it is out of sight.
    fn arrow_look(&self, arrow: &Arrow) -> Option<(Color32, Vec2)> {
        let machine = &self.diagram.cards[arrow.machine];
        let is_selected = self.selection.path == machine.graph.path
            && self.selection.part == Part::Transition { machine: machine.id, index: arrow.index };
        let color = if is_selected { self.canvas.colors.accent } else { self.canvas.colors.weak };
        let shift = self.states[arrow.machine].shift.unwrap_or_default();
        self.canvas.view.intersects(machine.branch_rect.translate(shift)).then_some((color, shift))
    }

    fn arrow(&self, arrow: &Arrow) {
        let Some((color, shift)) = self.arrow_look(arrow) else { return };
        let painter = &self.canvas.painter;
        let mut points: Vec<_> = arrow.points.iter().map(|point| *point + shift).collect();
        let (start, last) = (points[0], points.len() - 1);
        let tip = points[last] - vec2(0.0, 1.0);
        points[last].y -= 8.0;
        painter.line(points, Stroke::new(self.canvas.stroke_width(1.3), color));
        painter.add(Shape::convex_polygon(
            vec![tip, tip + vec2(-4.5, -9.0), tip + vec2(4.5, -9.0)],
            color,
            Stroke::NONE,
        ));
        if arrow.from_any {
            self.pill(
                Rect::from_center_size(start, vec2(32.0, 16.0)),
                "any",
                color,
                self.canvas.colors.canvas,
                color,
            );
        }
    }

    fn arrow_label(&self, arrow: &Arrow) {
        if let Some((color, shift)) = self.arrow_look(arrow) {
            let colors = self.canvas.colors;
            self.pill(
                arrow.label_rect.translate(shift),
                &arrow.label,
                colors.panel,
                colors.text,
                color,
            );
        }
    }

    fn pill(&self, rect: Rect, text: &str, fill: Color32, ink: Color32, outline: Color32) {
        self.canvas.painter.rect(
            rect,
            rect.height() / 2.0,
            fill,
            (1.0, outline),
            StrokeKind::Inside,
        );
        if self.canvas.zoom >= MIDDLE {
            let font = FontId::proportional(11.0);
            self.canvas.text(
                rect.center(),
                Align2::CENTER_CENTER,
                font,
                rect.width() - 4.0,
                &[(text, ink)],
            );
        }
    }

    fn card(&self, index: usize, card: &Card) {
        let Canvas { painter, colors, view, zoom, .. } = self.canvas;
        let (rect, state) = (self.rect(index), self.states[index]);
        if !view.intersects(rect.expand(24.0)) {
            return;
        }
        let fade = opacity(card) * if state.shift.is_some() { 0.75 } else { 1.0 };
        let tint = (card.face.tint)(colors);
        if *zoom < FAR {
            let color = match state.light {
                _ if state.is_selected => colors.text,
                _ if card.problems.iter().any(|problem| problem.is_error()) => colors.red,
                _ if state.starts == Some(0) => colors.red,
                Some(Light::Active) => colors.active,
                Some(Light::Pending) => colors.pending,
                None => colors.raised.lerp_to_gamma(tint, 0.45),
            };
            painter.rect_filled(rect, 0.0, color.gamma_multiply(fade));
            return;
        }
        let is_active = state.light == Some(Light::Active);
        let fill =
            if is_active { colors.raised.lerp_to_gamma(colors.active, 0.2) } else { colors.raised };
        let fill = state.starts.map_or(fill, |starts| heat_color(starts, colors));
        let fill = state
            .cost
            .map_or(fill, |share| colors.raised.lerp_to_gamma(colors.red, share.sqrt() * 0.5));
        let outline = match (state.light, state.is_hovered) {
            (Some(Light::Active), _) => Stroke::new(2.0, colors.active),
            (Some(Light::Pending), _) => Stroke::NONE,
            _ if card.problems.iter().any(|problem| problem.is_error()) => {
                Stroke::new(1.5, colors.red)
            }
            (_, true) => Stroke::new(1.0, colors.weak),
            _ => Stroke::new(1.0, colors.line.lerp_to_gamma(tint, 0.25)),
        };
        if is_active {
            painter.rect_filled(
                rect.expand(4.0),
                ROUNDING + 4.0,
                colors.active.gamma_multiply(0.16),
            );
        }
        let fill = if state.shift.is_some() {
            fill.gamma_multiply(fade)
        } else {
            colors.canvas.lerp_to_gamma(fill, fade)
        };
        painter.rect(rect, ROUNDING, fill, outline, StrokeKind::Inside);
        if state.light == Some(Light::Pending) {
            painter.extend(Shape::dashed_line(
                &bevelled(rect.shrink(0.7)),
                Stroke::new(1.5, colors.pending),
                5.0,
                3.5,
            ));
        }
        if state.is_selected {
            let stroke = Stroke::new(self.canvas.stroke_width(2.0), colors.accent);
            painter.rect_stroke(rect.expand(3.0), ROUNDING + 3.0, stroke, StrokeKind::Outside);
        }
        self.face(card, rect, fade);
        if *zoom >= MIDDLE || state.is_hovered || card.hidden > 0 {
            self.sockets(card, rect, state);
        }
        self.badges(card, rect, state);
        if let Some(file) =
            card.running_file(self.debugger).filter(|_| is_active && card.children.is_empty())
        {
            let label = format!("{} {}", icon::PLAY, stem(&file));
            let size = vec2(label.chars().count() as f32 * LINE_LETTER + 22.0, 18.0);
            self.pill(
                Rect::from_center_size(rect.center_bottom() + vec2(0.0, 13.0), size),
                &label,
                colors.active,
                colors.canvas,
                colors.active,
            );
        }
    }

    fn face(&self, card: &Card, rect: Rect, fade: f32) {
        let Canvas { painter, colors, zoom, .. } = self.canvas;
        let [tint, ink, weak] =
            [(card.face.tint)(colors), colors.text, colors.weak].map(|it| it.gamma_multiply(fade));
        let title = [(card.face.summary.title.as_str(), ink)];
        if *zoom < MIDDLE {
            let title = [(card.face.summary.title.as_str(), tint)];
            return self.canvas.text(
                rect.center(),
                Align2::CENTER_CENTER,
                theme::strong(19.0),
                rect.width() - 6.0,
                &title,
            );
        }
        let middle = rect.top() + HEADER_HEIGHT / 2.0;
        let chip = Rect::from_center_size(pos2(rect.left() + 17.0, middle), Vec2::splat(20.0));
        painter.rect_filled(chip, 5.0, tint.gamma_multiply(0.18));
        self.canvas.glyph(chip.center(), FontId::proportional(14.0), card.face.glyph, tint);
        let at = pos2(rect.left() + TITLE_INSET, middle);
        self.canvas.text(
            at,
            Align2::LEFT_CENTER,
            theme::strong(13.0),
            rect.width() - TITLE_INSET - 4.0,
            &title,
        );

        let (font, width) = (FontId::proportional(SMALL), rect.width() - PADDING - 4.0);
        for (index, row) in card.face.rows.iter().enumerate() {
            let at = rect.min + vec2(PADDING, HEADER_HEIGHT + (index as f32 + 0.45) * LINE_HEIGHT);
            let space = if row.label.is_empty() { "" } else { " " };
            let pieces = [(row.label.as_str(), weak), (space, weak), (&row.text, ink)];
            self.canvas.text(at, Align2::LEFT_CENTER, font.clone(), width, &pieces);
        }
    }

    fn sockets(&self, card: &Card, rect: Rect, state: CardState) {
        let Canvas { painter, colors, .. } = self.canvas;
        let is_near = state.is_hovered || state.is_selected;
        let has_side =
            card.children.iter().any(|child| self.diagram.cards[*child].item().non_blocking);
        let side = card.side_socket().filter(|_| is_near || has_side);
        for at in [card.socket(), side, self.diagram.knob(card)].into_iter().flatten() {
            let at = at + (rect.min - card.rect.min);
            if is_near {
                painter.circle_filled(at, 6.0, colors.accent);
                self.canvas.glyph(at, FontId::proportional(9.0), icon::PLUS, colors.on_accent);
            } else {
                painter.circle(at, 3.5, colors.canvas, (1.5, colors.wire));
            }
        }
        if card.hidden > 0 {
            let label = format!("+{}", card.hidden);
            self.pill(fold_badge(rect), &label, colors.hover, colors.text, colors.wire);
        }
    }

    fn badges(&self, card: &Card, rect: Rect, state: CardState) {
        let Canvas { painter, colors, zoom, .. } = self.canvas;
        if let Some(rank) = card.rank.filter(|_| *zoom >= MIDDLE) {
            let label = match (self.diagram.arrangement_of(card), rank) {
                (Arrangement::Ladder, 1) => "goal".to_owned(),
                (Arrangement::Machine { .. }, 1) => "start".to_owned(),
                _ => rank.to_string(),
            };
            let size = vec2(10.0 + 6.0 * label.len() as f32, 16.0);
            let badge = Rect::from_center_size(rect.min + vec2(1.0, -1.0), size);
            self.pill(badge, &label, colors.panel, colors.text, colors.wire);
        }
        let heat = match (state.cost, state.starts) {
            (Some(share), _) => Some((format!("{:.0}%", share * 100.0), colors.text)),
            (_, Some(0)) => Some(("never ran".to_owned(), colors.red)),
            (_, starts) => starts.map(|starts| (format!("{starts}×"), colors.text)),
        };
        if let Some((label, ink)) = heat.filter(|_| *zoom >= MIDDLE) {
            let size = vec2(14.0 + 6.0 * label.chars().count() as f32, 16.0);
            self.pill(
                Rect::from_min_size(rect.right_bottom() - vec2(size.x - 12.0, 5.0), size),
                &label,
                colors.panel,
                ink,
                colors.wire,
            );
        }
        if state.has_breakpoint {
            painter.circle(
                rect.left_center().min(rect.min + vec2(0.0, 17.0)),
                6.0,
                colors.red,
                (1.5, colors.canvas),
            );
        }
        let light = state.light.map(|light| match light {
            Light::Active => (icon::PLAY, colors.active),
            Light::Pending => (icon::HOURGLASS_SIMPLE, colors.pending),
        });
        let worst = card.problems.iter().map(|problem| problem.severity).min();
        let marks = light.into_iter().chain(worst.map(|it| ("!", look_of_severity(it, colors).1)));
        for (position, (glyph, color)) in marks.enumerate() {
            let at = rect.right_top() - vec2(2.0 + 19.0 * position as f32, 0.0);
            painter.circle_filled(at, 8.5, color);
            let font = if glyph == "!" { theme::strong(13.0) } else { theme::solid(10.5) };
            self.canvas.glyph(at, font, glyph, colors.canvas);
        }
    }
}

/// What is clicked to expand a collapsed card.
pub(crate) fn fold_badge(card: Rect) -> Rect {
    Rect::from_center_size(card.center_bottom() + vec2(0.0, 5.0), vec2(36.0, 17.0))
}

/// Red for never, and greener with each power of ten.
fn heat_color(starts: u64, colors: &theme::Colors) -> Color32 {
    let (tint, share) = if starts == 0 {
        (colors.red, 0.25)
    } else {
        (colors.green, 0.1 + 0.08 * (starts as f32).log10())
    };
    colors.raised.lerp_to_gamma(tint, share.min(0.4))
}

fn opacity(card: &Card) -> f32 {
    if card.is_dormant { 0.5 } else { 1.0 }
}

/// The outline of a rectangle with its corners cut off.
fn bevelled(rect: Rect) -> [Pos2; 9] {
    let (inner, Rect { min, max }) = (rect.shrink(ROUNDING * 0.6), rect);
    let start = pos2(inner.min.x, min.y);
    [
        start,
        pos2(inner.max.x, min.y),
        pos2(max.x, inner.min.y),
        pos2(max.x, inner.max.y),
        pos2(inner.max.x, max.y),
        pos2(inner.min.x, max.y),
        pos2(min.x, inner.max.y),
        pos2(min.x, inner.min.y),
        start,
    ]
}
