//! Paints what stands still: the ground, the walls, and the spawns while they can be edited.

use egui::{Align2, FontId, Painter, Shape, Stroke, StrokeKind, Vec2};
use greenroom_sandbox::scenario::{Scenario, Spawn};

use super::camera::Camera;
use super::{bodies, look_of};
use crate::document::Document;
use crate::panels::Part;
use crate::widgets::theme::Colors;

pub(crate) struct Level<'a> {
    pub painter: &'a Painter,
    pub camera: Camera,
    pub colors: &'a Colors,
    pub scenario: &'a Scenario,
    pub selected: Option<&'a Part>,
}

impl Level<'_> {
    pub(crate) fn paint(&self) {
        self.ground();
        for (index, wall) in self.scenario.walls.iter().enumerate() {
            let is_selected = self.selected == Some(&Part::Wall(index));
            let outline = if is_selected {
                Stroke::new(2.0, self.colors.accent)
            } else {
                Stroke::new(1.0, self.colors.wire)
            };
            let fill = self.colors.canvas.lerp_to_gamma(self.colors.wire, 0.55);
            self.painter.rect(
                self.camera.rect(wall.from, wall.to),
                1.5,
                fill,
                outline,
                StrokeKind::Middle,
            );
        }
    }

    /// A grid whose squares are 1, 5, 25 or more metres, whichever is large enough to see.
    fn ground(&self) {
        let view = self.camera.viewport;
        self.painter.rect_filled(view, 0.0, self.colors.canvas);
        let step =
            self.camera.scale * 5.0_f32.powf((18.0 / self.camera.scale).log(5.0).ceil().max(0.0));
        let origin = self.camera.to_window((0.0, 0.0));
        let stroke = Stroke::new(1.0, self.colors.line.gamma_multiply(0.4));
        let lines = |origin: f32, start: f32, length: f32| {
            (0..=(length / step) as u32)
                .map(move |index| start + (origin - start).rem_euclid(step) + index as f32 * step)
        };
        lines(origin.x, view.left(), view.width())
            .for_each(|x| _ = self.painter.vline(x, view.y_range(), stroke));
        lines(origin.y, view.top(), view.height())
            .for_each(|y| _ = self.painter.hline(view.x_range(), y, stroke));
    }

    /// With `has_bodies`, the simulation has drawn the agents themselves.
    pub(crate) fn paint_spawns(&self, document: &Document, has_bodies: bool) {
        for (index, spawn) in self.scenario.spawns.iter().enumerate() {
            let (at, (glyph, color)) =
                (self.camera.to_window(spawn.at), look_of(document, &spawn.actor));
            let radius = bodies::visible_radius(0.4, self.camera);
            if spawn.count.is_some() {
                self.crowd(spawn, color);
            } else if !has_bodies {
                bodies::token(self.painter, at, radius, glyph, color);
                let font = FontId::proportional(11.0);
                self.painter.text(
                    at + Vec2::Y * (radius + 3.0),
                    Align2::CENTER_TOP,
                    &spawn.id,
                    font,
                    self.colors.weak,
                );
            }
            if self.selected == Some(&Part::Spawn(index)) {
                self.painter.circle_stroke(at, radius + 4.0, (2.0, self.colors.accent));
            }
        }
    }

    fn crowd(&self, spawn: &Spawn, color: egui::Color32) {
        let at = self.camera.to_window(spawn.at);
        let spread =
            spawn.spread.as_ref().and_then(|spread| spread.0.parse().ok()).unwrap_or(0.0_f32);
        let radius = (spread * self.camera.scale).clamp(10.0, 4000.0);
        let rim: Vec<_> = (0..=48_u8)
            .map(|step| at + Vec2::angled(f32::from(step) / 48.0 * std::f32::consts::TAU) * radius)
            .collect();
        self.painter.extend(Shape::dashed_line(
            &rim,
            Stroke::new(1.0, color.gamma_multiply(0.7)),
            4.0,
            4.0,
        ));
        self.painter.circle(at, 4.0, self.colors.canvas, (1.5, color));
    }
}
