//! Paints what a statechart has besides its states: arrows, labels, the start and any state.

use egui::{Align2, Color32, FontId, Pos2, Rect, Shape, Stroke, StrokeKind, Vec2, vec2};
use greenroom_engine::Problem;

use super::{ArrowState, Picture, opacity};
use crate::commands::Part;
use crate::panels::graph::canvas::{Canvas, FAR, MIDDLE};
use crate::panels::graph::diagram::face::LINE_SIZE;
use crate::panels::graph::diagram::{Arrow, Hit, Machine, Source, first_state};
use crate::widgets::{icon, theme};

/// Below this zoom a label is too low for readable text, and is left out.
const LEAST_FOR_LABELS: f32 = 0.5;
const CORNER_RADIUS: f32 = 8.0;
const TIP: Vec2 = vec2(10.0, 4.5);

/// An arrow as it stands in this frame.
pub(super) struct SeenArrow<'a> {
    arrow: &'a Arrow,
    state: ArrowState,
    /// How far each of its ends is being dragged.
    shifts: [Option<Vec2>; 2],
    is_selected: bool,
    /// It, or one of its states, is pointed at or selected.
    is_in_focus: bool,
    is_hovered: bool,
}

impl SeenArrow<'_> {
    pub(super) fn is_dragged(&self) -> bool {
        self.shifts != [None; 2]
    }
}

impl<'a> Picture<'a> {
    /// Those that stand out come last, and so lie on top.
    pub(super) fn arrows_in_view(&self) -> Vec<SeenArrow<'a>> {
        let see = |(index, arrow): (usize, &'a Arrow)| {
            let shifts = [arrow.from.card(), arrow.to].map(|card| self.states[card].shift);
            if shifts == [None; 2] && !self.canvas.view.intersects(arrow.bounds.expand(20.0)) {
                return None;
            }
            let machine = &self.diagram.cards[arrow.machine];
            let is_selected = self.selection.part
                == Part::Transition { machine: machine.id, index: arrow.index }
                && self.selection.path == machine.graph.path;
            let is_hovered = self.hovered.arrow() == Some(index);
            let is_near = |card: usize| {
                self.diagram.cards[card].is_state
                    && (self.states[card].is_hovered || self.states[card].is_selected)
            };
            let is_in_focus =
                is_selected || is_hovered || is_near(arrow.from.card()) || is_near(arrow.to);
            Some(SeenArrow {
                arrow,
                state: self.arrow_states[index],
                shifts,
                is_selected,
                is_in_focus,
                is_hovered,
            })
        };
        let mut seen = Vec::from_iter(self.diagram.arrows.iter().enumerate().filter_map(see));
        seen.sort_by_key(|it| (it.is_selected, it.state.flash > 0.0, it.is_in_focus));
        seen
    }

    fn opacity_of(&self, arrow: &Arrow) -> f32 {
        let [from, to] = [arrow.from.card(), arrow.to].map(|it| opacity(&self.diagram.cards[it]));
        from.min(to)
    }

    fn stroke_of(&self, seen: &SeenArrow) -> Stroke {
        let colors = self.canvas.colors;
        let (width, color) = match () {
            () if seen.is_selected => (2.2, colors.accent),
            () if seen.arrow.problems.iter().any(Problem::is_error)
                || seen.state.taken == Some(0) =>
            {
                (1.6, colors.red)
            }
            () if seen.state.held.is_some() => (1.8, colors.pending),
            () if seen.is_in_focus => (1.8, colors.text),
            () => (1.4, colors.wire.lerp_to_gamma(colors.weak, 0.5)),
        };
        let (width, color) = (
            width + 1.6 * seen.state.flash,
            color.lerp_to_gamma(colors.active, seen.state.flash.sqrt()),
        );
        let fade = self.opacity_of(seen.arrow);
        Stroke::new(self.canvas.stroke_width(width), color.gamma_multiply(fade))
    }

    pub(super) fn arrow(&self, seen: &SeenArrow) {
        let (arrow, [from, to]) = (seen.arrow, seen.shifts.map(Option::unwrap_or_default));
        let points = if from == to {
            arrow.route.points.iter().map(|point| *point + to).collect()
        } else {
            // Its way is found anew when the state is let go.
            let from = self.diagram.outline_of(arrow.from).translate(from);
            let to = self.diagram.cards[arrow.to].outline().translate(to);
            vec![from.clamp(to.center()), to.clamp(from.center())]
        };
        self.line_with_tip(points, self.stroke_of(seen));
        if seen.is_selected || seen.is_hovered {
            let Canvas { painter, colors, .. } = self.canvas;
            for handle in arrow.handles() {
                painter.circle_stroke(handle, 6.0, (self.canvas.stroke_width(1.2), colors.accent));
            }
        }
    }

    fn line_with_tip(&self, mut points: Vec<Pos2>, stroke: Stroke) {
        let Canvas { painter, zoom, view, .. } = self.canvas;
        let [.., before, last] = &mut points[..] else { return };
        let (tip, heading) = (*last, (*last - *before).normalized());
        let size = TIP * (0.6 / zoom).clamp(1.0, 1.8);
        *last -= heading * size.x.min(tip.distance(*before) - 1.0);
        let (base, across) = (tip - heading * size.x, heading.rot90() * size.y);
        let view = view.expand(2.0 * TIP.x);
        for part in parts_in_view(&points, view) {
            painter.line(if *zoom < MIDDLE { part.to_vec() } else { rounded(part) }, stroke);
        }
        if view.contains(tip) {
            let corners = vec![tip, base + across, base - across];
            painter.add(Shape::convex_polygon(corners, stroke.color, Stroke::NONE));
        }
    }

    pub(super) fn arrow_label(&self, seen: &SeenArrow) {
        let (Canvas { painter, colors, zoom, view, .. }, arrow) = (self.canvas, seen.arrow);
        let rect = arrow.route.label.translate(seen.shifts[1].unwrap_or_default());
        if seen.shifts[0] != seen.shifts[1] || !view.intersects(rect.expand(20.0)) {
            return;
        }
        if *zoom >= LEAST_FOR_LABELS {
            let (stroke, rounding) =
                (self.stroke_of(seen), self.canvas.rounding(rect.height() / 2.0));
            let rank = rect.with_max_x(rect.left() + Arrow::rank_width(arrow.index));
            let fill = colors.panel.lerp_to_gamma(colors.active, 0.4 * seen.state.flash);
            let border = (self.canvas.stroke_width(1.0), stroke.color);
            painter.rect(rect, rounding, fill, border, StrokeKind::Outside);
            if let Some(share) = seen.state.held {
                let filled = rect.with_max_x(rank.right() + share * (rect.right() - rank.right()));
                painter.rect_filled(
                    filled,
                    rounding,
                    colors.panel.lerp_to_gamma(colors.pending, 0.45),
                );
            }
            painter.rect_filled(rank, rounding, colors.panel.lerp_to_gamma(stroke.color, 0.35));
            self.canvas.glyph(
                rank.center(),
                theme::strong(11.5),
                &(arrow.index + 1).to_string(),
                colors.text,
            );
            let words = rect.with_min_x(rank.right()).shrink2(vec2(3.0, 0.0));
            self.canvas.text(
                words.center(),
                Align2::CENTER_CENTER,
                FontId::proportional(LINE_SIZE),
                words.width(),
                &[(&arrow.label, colors.text.gamma_multiply(self.opacity_of(arrow)))],
            );
        }
        self.unnoticed(rect.left_bottom() + vec2(6.0, 6.0), seen.state.unnoticed);
        if let Some((count, ink)) =
            seen.state.taken.filter(|_| *zoom >= MIDDLE).map(|it| self.describe_count(it))
        {
            self.pill(
                rect.right_bottom() + vec2(-6.0, 5.0),
                &count,
                colors.panel,
                ink,
                colors.wire,
            );
        }
        if seen.state.has_breakpoint {
            painter.circle(rect.left_top() + vec2(1.0, 1.0), 5.5, colors.red, (1.5, colors.canvas));
        }
        if *zoom >= FAR {
            self.marks(rect.right_top() + vec2(4.0, -2.0), None, &arrow.problems);
        }
    }

    pub(super) fn machine(&self, machine: &Machine) {
        let Canvas { painter, colors, zoom, view, .. } = self.canvas;
        let (shift, card) = (self.shift(machine.card), &self.diagram.cards[machine.card]);
        if !view.intersects(card.branch_rect.translate(shift)) {
            return;
        }
        if let Some((start, first)) =
            machine.start.zip(first_state(&self.diagram.cards, machine.card))
        {
            let start = start.translate(self.shift(card.children[first]));
            let ink =
                if self.hovered == Hit::Start(machine.card) { colors.accent } else { colors.text };
            let dot = start.center_top() + vec2(0.0, 6.0);
            self.line_with_tip(
                vec![dot, start.center_bottom()],
                Stroke::new(self.canvas.stroke_width(1.4), ink),
            );
            painter.circle_filled(dot, 5.5, ink);
        }
        if machine.any_at.is_some() || *zoom >= MIDDLE {
            self.any_state(machine, machine.any_state.translate(shift));
        }
        if *zoom >= FAR {
            self.button(
                machine.add_button.translate(shift),
                icon::PLUS,
                self.hovered == Hit::AddState(machine.card),
            );
        }
        if card.children.is_empty() && *zoom >= MIDDLE {
            let body = card
                .branch_rect
                .with_min_y(self.diagram.cards[machine.holder].rect.bottom())
                .translate(shift);
            let advice = [("Double-click to add a state", colors.weak)];
            self.canvas.text(
                body.center(),
                Align2::CENTER_CENTER,
                FontId::proportional(LINE_SIZE),
                body.width(),
                &advice,
            );
        }
    }

    fn any_state(&self, machine: &Machine, rect: Rect) {
        let Canvas { painter, colors, zoom, .. } = self.canvas;
        let is_hovered = [Hit::AnyState(machine.card), Hit::Border(Source::Any(machine.card))]
            .contains(&self.hovered);
        let (text, fill, ink) = match machine.any_at {
            Some(_) => {
                ("any state", colors.canvas.lerp_to_gamma(colors.violet, 0.2), colors.violet)
            }
            None => ("any", Color32::TRANSPARENT, colors.weak),
        };
        let outline = if is_hovered { colors.text } else { ink.gamma_multiply(0.6) };
        painter.rect(
            rect,
            rect.height() / 2.0,
            fill,
            (self.canvas.stroke_width(1.0), outline),
            StrokeKind::Inside,
        );
        if *zoom >= FAR {
            let text = if *zoom < MIDDLE { "any" } else { text };
            self.canvas.glyph(rect.center(), FontId::proportional(LINE_SIZE), text, ink);
        }
    }

    /// Shows that a transition can be dragged from the border of the state that is pointed at.
    pub(super) fn border_handle(&self) {
        let Canvas { painter, colors, zoom, .. } = self.canvas;
        let (source, pointer) = match self.hovered {
            Hit::Border(source) => (source, self.canvas.pointer()),
            Hit::AnyState(machine) => (Source::Any(machine), None),
            Hit::Card(card) if self.diagram.cards[card].is_state => (Source::State(card), None),
            _ => return,
        };
        if *zoom >= FAR {
            let rect = self.diagram.outline_of(source);
            let at = pointer
                .map_or(rect.right_center().min(rect.right_top() + vec2(0.0, 25.0)), |it| {
                    rect.clamp(it)
                });
            painter.circle_filled(at, 8.0 * self.canvas.growth(11.0), colors.accent);
            self.canvas.glyph(at, theme::solid(11.0), icon::ARROW_RIGHT, colors.on_accent);
        }
    }
}

/// The runs of a line's stretches that may show. In a large machine most of an arrow does not.
fn parts_in_view(points: &[Pos2], view: Rect) -> impl Iterator<Item = &[Pos2]> {
    let runs = points.chunk_by(move |a, b| view.intersects(Rect::from_two_pos(*a, *b)));
    runs.filter(|run| run.len() > 1)
}

/// Each corner becomes a short curve.
fn rounded(points: &[Pos2]) -> Vec<Pos2> {
    let curve = |three: &[Pos2]| {
        let (before, corner, after) = (three[0], three[1], three[2]);
        let radius =
            CORNER_RADIUS.min(corner.distance(before) / 2.0).min(corner.distance(after) / 2.0);
        let [back, on] = [before, after].map(|it| (it - corner).normalized() * radius);
        [0.0, 0.33, 0.67, 1.0_f32]
            .map(|share| corner + back * (1.0 - share).powi(2) + on * share.powi(2))
    };
    let (first, last) = (points.first().copied(), points.last().copied());
    let mut line =
        Vec::from_iter(first.into_iter().chain(points.windows(3).flat_map(curve)).chain(last));
    line.dedup_by(|a, b| a.distance_sq(*b) < 0.01);
    line
}
