//! Paints cards, and the boxes that some of them head.

use egui::{
    Align2, Color32, CornerRadius, FontId, Pos2, Rect, Stroke, StrokeKind, Vec2, pos2, vec2,
};
use greenroom_engine::Problem;
use greenroom_engine::project::Node;

use super::{CardState, Picture, ROUNDING, opacity};
use crate::debugger::Light;
use crate::document::stem;
use crate::panels::common::look_of_severity;
use crate::panels::graph::canvas::{Canvas, FAR, LEAST_TEXT, MIDDLE};
use crate::panels::graph::diagram::face::{
    Face, HEADER_HEIGHT, LINE_SIZE, PADDING, TITLE_INSET, TITLE_SIZE,
};
use crate::panels::graph::diagram::{Arrangement, Card, Hit, Shape, fold_badge};
use crate::widgets::{icon, theme};

const STATE_ROUNDING: f32 = 12.0;
/// On the screen. Fewer letters than fit into this say nothing.
const NARROWEST_TITLE: f32 = 34.0;

impl Picture<'_> {
    /// The ground of a box, on which its branch lies.
    pub(super) fn body(&self, index: usize, card: &Card) {
        let Canvas { painter, colors, view, .. } = self.canvas;
        let rect = card.branch_rect.translate(self.shift(index));
        if card.shape == Shape::Box && view.intersects(rect.expand(12.0)) {
            self.glow(index, rect, STATE_ROUNDING);
            let depth = self
                .diagram
                .ancestors(index)
                .filter(|it| self.diagram.cards[*it].shape == Shape::Box)
                .count();
            let fill =
                colors.canvas.lerp_to_gamma(colors.raised, if depth % 2 == 1 { 0.4 } else { 0.05 });
            painter.rect_filled(rect, STATE_ROUNDING, fill);
        }
    }

    fn glow(&self, index: usize, rect: Rect, rounding: f32) {
        let (Canvas { painter, colors, .. }, card) = (self.canvas, &self.diagram.cards[index]);
        if self.states[index].light == Some(Light::Active) {
            let rings: &[f32] = if card.is_state { &[3.0, 6.0, 10.0] } else { &[4.0] };
            for ring in rings {
                painter.rect_filled(
                    rect.expand(*ring),
                    rounding + ring,
                    colors.active.gamma_multiply(0.14),
                );
            }
        }
    }

    pub(super) fn card(&self, index: usize, card: &Card) {
        let Canvas { painter, colors, view, zoom, .. } = self.canvas;
        let (rect, state) = (self.rect(index), self.states[index]);
        let outline = card.outline().translate(self.shift(index));
        if !view.intersects(outline.expand(24.0)) {
            return;
        }
        let fade = opacity(card) * if state.shift.is_some() { 0.75 } else { 1.0 };
        if card.shape == Shape::Chip {
            return self.chip(card, rect, state);
        }
        if *zoom < FAR && card.shape == Shape::Plain {
            return self.distant_card(card, rect, state, fade);
        }
        let rounding =
            if card.is_state || card.shape == Shape::Box { STATE_ROUNDING } else { ROUNDING };
        let rounding =
            if card.shape == Shape::Box { rounding } else { self.canvas.rounding(rounding) };
        let mut corners = CornerRadius::from(rounding);
        match card.shape {
            Shape::Box => (corners.sw, corners.se) = (0, 0),
            Shape::Plain | Shape::Chip => self.glow(index, rect, rounding),
        }
        painter.rect_filled(rect, corners, colors.canvas.lerp_to_gamma(self.fill(state), fade));
        if state.light == Some(Light::Pending) && *zoom >= FAR && !card.is_state {
            let stroke = Stroke::new(1.5, colors.pending);
            painter.extend(egui::Shape::dashed_line(
                &bevelled(outline.shrink(0.7)),
                stroke,
                5.0,
                3.5,
            ));
        } else {
            painter.rect_stroke(outline, rounding, self.border(card, state), StrokeKind::Inside);
        }
        if state.is_selected {
            let stroke = Stroke::new(self.canvas.stroke_width(2.0), colors.accent);
            painter.rect_stroke(outline.expand(3.0), rounding + 3.0, stroke, StrokeKind::Outside);
        }
        self.face(&card.face, rect, card.shape, fade);
        if *zoom < FAR {
            return;
        }
        if card.shape == Shape::Box {
            let button = card.button(0).translate(self.shift(index));
            self.button(button, icon::CARET_UP, self.hovered == Hit::Fold(index));
        }
        if *zoom >= MIDDLE || state.is_hovered || card.hidden > 0 {
            self.sockets(card, rect, state);
        }
        self.badges(card, rect, state);
        self.needs(card, rect);
        match card.item().node {
            Node::Jobs(_) => self.jobs(card, rect, state.light.is_some()),
            Node::Utility(_) => self.worths(card, rect, state.light),
            Node::Choice(_) => self.worth(card, rect, state.light),
            _ => {}
        }
        let is_running = state.light == Some(Light::Active) && card.children.is_empty();
        if let Some(file) = card.running_file(self.debugger).filter(|_| is_running) {
            let label = format!("{} {} ", icon::PLAY, stem(&file));
            self.pill(
                rect.center_bottom() + vec2(0.0, 13.0),
                &label,
                colors.active,
                colors.canvas,
                colors.active,
            );
        }
    }

    fn fill(&self, state: CardState) -> Color32 {
        let colors = self.canvas.colors;
        match (state.cost, state.starts, state.light) {
            (Some(share), ..) => colors.raised.lerp_to_gamma(colors.red, share.sqrt() * 0.5),
            (_, Some(starts), _) => heat_color(starts, colors),
            (.., Some(Light::Active)) => colors.raised.lerp_to_gamma(colors.active, 0.2),
            (.., Some(Light::Pending) | None) => colors.raised,
        }
    }

    fn border(&self, card: &Card, state: CardState) -> Stroke {
        let colors = self.canvas.colors;
        let (width, color) = match () {
            () if state.light == Some(Light::Active) => (2.0, colors.active),
            () if card.problems.iter().any(Problem::is_error) => (1.5, colors.red),
            () if state.light == Some(Light::Pending) => {
                (1.3, colors.wire.lerp_to_gamma(colors.pending, 0.6))
            }
            () if state.is_hovered => (1.0, colors.weak),
            () if card.is_state => (1.3, colors.wire),
            () => (1.0, colors.line.lerp_to_gamma((card.face.tint)(colors), 0.25)),
        };
        Stroke::new(self.canvas.stroke_width(width), color)
    }

    fn distant_card(&self, card: &Card, rect: Rect, state: CardState, fade: f32) {
        let Canvas { painter, colors, zoom, .. } = self.canvas;
        let (color, ink) = match state.light {
            _ if state.is_selected => (colors.text, colors.canvas),
            _ if card.problems.iter().any(Problem::is_error) || state.starts == Some(0) => {
                (colors.red, colors.canvas)
            }
            Some(Light::Active) => (colors.active, colors.canvas),
            Some(Light::Pending) => (colors.pending, colors.canvas),
            None => (colors.raised.lerp_to_gamma((card.face.tint)(colors), 0.35), colors.text),
        };
        painter.rect_filled(rect, 0.0, color.gamma_multiply(fade));
        if card.is_state
            && rect.height() * zoom > LEAST_TEXT
            && rect.width() * zoom > NARROWEST_TITLE
        {
            let title = [(card.face.summary.title.as_str(), ink)];
            self.canvas.text(
                rect.center(),
                Align2::CENTER_CENTER,
                theme::strong(TITLE_SIZE),
                rect.width(),
                &title,
            );
        }
    }

    fn chip(&self, card: &Card, rect: Rect, state: CardState) {
        let Canvas { painter, colors, zoom, .. } = self.canvas;
        if *zoom < FAR {
            return;
        }
        let tint = (card.face.tint)(colors);
        let outline =
            if state.is_selected { Stroke::new(2.0, colors.accent) } else { Stroke::NONE };
        let fill = tint.gamma_multiply(if state.is_hovered { 0.35 } else { 0.18 });
        painter.rect(rect, 5.0, fill, outline, StrokeKind::Outside);
        self.canvas.glyph(rect.center(), FontId::proportional(14.0), card.face.glyph, tint);
        self.marks(rect.right_top() - vec2(0.0, 4.0), None, &card.problems);
    }

    pub(super) fn button(&self, rect: Rect, glyph: &str, is_hovered: bool) {
        let Canvas { painter, colors, .. } = self.canvas;
        if is_hovered {
            painter.rect_filled(rect, 5.0, colors.hover);
        }
        let ink = if is_hovered { colors.text } else { colors.weak };
        self.canvas.glyph(rect.center(), FontId::proportional(14.0), glyph, ink);
    }

    pub(super) fn offers(&self) {
        let Canvas { painter, colors, zoom, view, .. } = self.canvas;
        let (actor, stroke) =
            (self.rect(0), Stroke::new(self.canvas.stroke_width(1.5), colors.wire));
        for offer in self.diagram.offers.iter().filter(|it| view.intersects(it.rect | actor)) {
            let (y, corner) = (offer.rect.top() + HEADER_HEIGHT / 2.0, offer.rect.left() - 24.0);
            let start = actor.right_top() + vec2(0.0, HEADER_HEIGHT / 2.0);
            painter.line(
                vec![start, pos2(corner, start.y), pos2(corner, y), pos2(offer.rect.left(), y)],
                stroke,
            );
            let border = (self.canvas.stroke_width(1.0), colors.teal.gamma_multiply(0.6));
            painter.rect(offer.rect, ROUNDING, colors.panel, border, StrokeKind::Inside);
            if *zoom >= FAR {
                self.face(&offer.face, offer.rect, Shape::Plain, 1.0);
            }
        }
    }

    fn face(&self, face: &Face, rect: Rect, shape: Shape, fade: f32) {
        let Canvas { painter, colors, zoom, .. } = self.canvas;
        let [tint, ink, weak] =
            [(face.tint)(colors), colors.text, colors.weak].map(|it| it.gamma_multiply(fade));
        let title = face.summary.title.as_str();
        if *zoom < MIDDLE {
            let (at, anchor) = match shape {
                Shape::Box => (rect.left_center() + vec2(PADDING, 0.0), Align2::LEFT_CENTER),
                Shape::Plain | Shape::Chip => (rect.center(), Align2::CENTER_CENTER),
            };
            if rect.width() * zoom > NARROWEST_TITLE {
                self.canvas.text(
                    at,
                    anchor,
                    theme::strong(17.0),
                    rect.width() - 6.0,
                    &[(title, tint)],
                );
            }
            return;
        }
        let middle = rect.top() + face.inset(rect) + HEADER_HEIGHT / 2.0;
        let chip = Rect::from_center_size(pos2(rect.left() + 17.0, middle), Vec2::splat(20.0));
        painter.rect_filled(chip, 5.0, tint.gamma_multiply(0.18));
        self.canvas.glyph(chip.center(), FontId::proportional(14.0), face.glyph, tint);
        let (at, width) = (pos2(rect.left() + TITLE_INSET, middle), face.size.x - TITLE_INSET);
        self.canvas.text(
            at,
            Align2::LEFT_CENTER,
            theme::strong(TITLE_SIZE),
            width,
            &[(title, ink)],
        );

        let (font, width) = (FontId::proportional(LINE_SIZE), rect.width() - PADDING - 2.0);
        for (index, row) in face.rows.iter().enumerate() {
            let at = face.row_at(rect, index);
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
        for at in [card.socket().filter(|_| is_near || !card.is_state), side].into_iter().flatten()
        {
            let at = at + (rect.min - card.rect.min);
            if is_near {
                painter.circle_filled(at, 6.5 * self.canvas.growth(11.0), colors.accent);
                self.canvas.glyph(at, FontId::proportional(9.0), icon::PLUS, colors.on_accent);
            } else {
                painter.circle(at, 3.5, colors.canvas, (1.5, colors.wire));
            }
        }
        if card.hidden > 0 {
            let label = format!("+{}", card.hidden);
            self.pill(fold_badge(rect).center(), &label, colors.hover, colors.text, colors.wire);
        }
    }

    fn badges(&self, card: &Card, rect: Rect, state: CardState) {
        let Canvas { painter, colors, zoom, .. } = self.canvas;
        if let Some(rank) = card.rank.filter(|_| *zoom >= MIDDLE) {
            let label = match (self.diagram.arrangement_of(card), rank) {
                (Arrangement::Ladder, 1) => "goal".to_owned(),

                _ => rank.to_string(),
            };
            self.pill(rect.min + vec2(1.0, -1.0), &label, colors.panel, colors.text, colors.wire);
        }
        let cost = state.cost.map(|share| (format!("{:.0}%", share * 100.0), colors.text));
        let heat = cost.or(state.starts.map(|starts| self.describe_count(starts)));
        if let Some((label, ink)) = heat.filter(|_| *zoom >= MIDDLE) {
            self.pill(
                rect.right_bottom() + vec2(-8.0, 3.0),
                &label,
                colors.panel,
                ink,
                colors.wire,
            );
        }
        self.unnoticed(rect.left_bottom() + vec2(14.0, 3.0), state.unnoticed);
        if state.has_breakpoint {
            painter.circle(
                rect.left_center().min(rect.min + vec2(0.0, 17.0)),
                6.0,
                colors.red,
                (1.5, colors.canvas),
            );
        }
        // Most states are pending at any time, and their badges would drown the current one.
        let light = state.light.filter(|it| *it == Light::Active || !card.is_state);
        self.marks(rect.right_top(), light, &card.problems);
    }

    /// Round badges, from `corner` leftwards: whether it runs, and its worst problem.
    pub(super) fn marks(&self, corner: Pos2, light: Option<Light>, problems: &[Problem]) {
        let (Canvas { painter, colors, .. }, growth) = (self.canvas, self.canvas.growth(13.0));
        let light = light.map(|light| match light {
            Light::Active => (icon::PLAY, colors.active),
            Light::Pending => (icon::HOURGLASS_SIMPLE, colors.pending),
        });
        let worst = problems.iter().map(|problem| problem.severity).min();
        let marks = light.into_iter().chain(worst.map(|it| ("!", look_of_severity(it, colors).1)));
        for (position, (glyph, color)) in marks.enumerate() {
            let at = corner - vec2(2.0 + 19.0 * growth * position as f32, 0.0);
            painter.circle_filled(at, 8.5 * growth, color);
            let font = if glyph == "!" { theme::strong(13.0) } else { theme::solid(10.5) };
            self.canvas.glyph(at, font, glyph, colors.canvas);
        }
    }

    /// How many changes to a node or a transition no scenario has noticed.
    pub(super) fn unnoticed(&self, at: Pos2, count: usize) {
        let colors = self.canvas.colors;
        if count > 0 {
            self.pill(
                at,
                &format!("{} {count}", icon::DNA),
                colors.yellow,
                colors.canvas,
                colors.canvas,
            );
        }
    }

    /// How often something ran in the tests, in words and colour.
    pub(super) fn describe_count(&self, count: u64) -> (String, Color32) {
        let colors = self.canvas.colors;
        if count == 0 {
            ("never".to_owned(), colors.red)
        } else {
            (format!("{count}×"), colors.text)
        }
    }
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
