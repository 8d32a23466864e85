//! Between metres in the level and points in the window.

use egui::{PointerButton, Pos2, Rangef, Rect, Response, Vec2, pos2};
use greenroom_sandbox::scenario::{Position, Scenario, Spawn};

const POINTS_PER_METRE: Rangef = Rangef { min: 0.2, max: 160.0 };
const SMALLEST_VIEW_METRES: f32 = 12.0;

#[derive(Clone, Copy)]
pub(crate) struct Camera {
    centre: Pos2,
    /// Points for one metre.
    pub scale: f32,
    pub viewport: Rect,
    /// Until the designer pans, zooms or edits, the whole level is kept in view.
    pub is_automatic: bool,
}

impl Default for Camera {
    fn default() -> Self {
        Self { centre: Pos2::ZERO, scale: 16.0, viewport: Rect::ZERO, is_automatic: true }
    }
}

fn point((x, y): Position) -> Pos2 {
    pos2(x as f32, y as f32)
}

impl Camera {
    pub(crate) fn to_window(self, position: Position) -> Pos2 {
        self.viewport.center() + (point(position) - self.centre) * self.scale
    }

    pub(crate) fn to_level(self, at: Pos2) -> Position {
        let metres = self.centre + (at - self.viewport.center()) / self.scale;
        (f64::from(metres.x), f64::from(metres.y))
    }

    /// To the nearest half metre, so that files hold tidy numbers.
    pub(crate) fn snapped(self, at: Pos2) -> Position {
        let (x, y) = self.to_level(at);
        ((x * 2.0).round() / 2.0 + 0.0, (y * 2.0).round() / 2.0 + 0.0)
    }

    pub(crate) fn rect(self, from: Position, to: Position) -> Rect {
        Rect::from_two_pos(self.to_window(from), self.to_window(to))
    }

    pub(crate) fn frame(&mut self, scenario: &Scenario) {
        let walls =
            scenario.walls.iter().map(|wall| Rect::from_two_pos(point(wall.from), point(wall.to)));
        let spawns = scenario
            .spawns
            .iter()
            .map(|spawn| Rect::from_pos(point(spawn.at)).expand(spread(spawn) + 1.5));
        let zones =
            scenario.zones.iter().map(|zone| Rect::from_two_pos(point(zone.from), point(zone.to)));
        let paths = scenario
            .paths
            .iter()
            .flat_map(|path| &path.points)
            .map(|it| Rect::from_pos(point(*it)).expand(1.0));
        let mut bounds =
            walls.chain(spawns).chain(zones).chain(paths).reduce(Rect::union).unwrap_or(Rect::ZERO);
        if let Some(tiles) = &scenario.tiles {
            let copies = Vec2::new(
                tiles.columns.saturating_sub(1) as f32,
                tiles.rows.saturating_sub(1) as f32,
            );
            bounds = bounds.union(bounds.translate(copies * point(tiles.size).to_vec2()));
        }
        if !bounds.is_finite() {
            return;
        }
        let size = bounds.size().max(Vec2::splat(SMALLEST_VIEW_METRES));
        self.scale =
            POINTS_PER_METRE.clamp(((self.viewport.size() - Vec2::splat(12.0)) / size).min_elem());
        self.centre = bounds.center();
    }

    pub(crate) fn look_at(&mut self, position: Position) {
        (self.centre, self.is_automatic) = (point(position), false);
    }

    pub(crate) fn pan(&mut self, points: Vec2) {
        (self.centre, self.is_automatic) = (self.centre - points / self.scale, false);
    }

    /// The wheel zooms towards the pointer, and the right and middle buttons pan.
    pub(crate) fn steer(&mut self, view: &Response) {
        if view.dragged_by(PointerButton::Middle) || view.dragged_by(PointerButton::Secondary) {
            self.pan(view.drag_delta());
        }
        let factor = view
            .ctx
            .input(|input| input.zoom_delta() * (input.smooth_scroll_delta.y * 0.004).exp());
        if let Some(pointer) = view.hover_pos().filter(|_| factor != 1.0) {
            let under_pointer = self.to_level(pointer);
            self.scale = POINTS_PER_METRE.clamp(self.scale * factor);
            self.pan(pointer - self.to_window(under_pointer));
        }
    }
}

/// How far a crowd reaches, where that is a plain number.
pub(crate) fn spread(spawn: &Spawn) -> f32 {
    spawn.spread.as_ref().and_then(|spread| spread.0.parse().ok()).map_or(0.0, f32::abs)
}
