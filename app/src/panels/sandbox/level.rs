//! Paints what stands still: the ground and all on it, and the spawns while they can be edited.

use std::collections::BTreeMap;

use egui::{Align2, Color32, FontId, Painter, Rect, Shape, Stroke, StrokeKind, Vec2};
use greenroom_engine::project::Kind;
use greenroom_sandbox::Simulation;
use greenroom_sandbox::scenario::{Path, Scenario, Spawn};

use super::camera::Camera;
use super::{bodies, shapes};
use crate::commands::Part;
use crate::document::Document;
use crate::panels::common::look_of;
use crate::widgets::{Colors, icon, one_line};

pub(crate) struct Level<'a> {
    pub document: &'a Document,
    pub painter: &'a Painter,
    pub camera: Camera,
    pub colors: &'a Colors,
    pub scenario: &'a Scenario,
    /// With all that it inherits, if it extends another. Only its own parts can be edited here.
    pub joined: Option<&'a Scenario>,
    pub selected: Option<&'a Part>,
}

impl Level<'_> {
    /// A run's walls and zones are shown as they stand now, in every tile.
    pub(crate) fn paint(&self, run: Option<&Simulation>) {
        self.ground();
        match run {
            Some(run) => {
                let program = run.world().program();
                let mut looks = BTreeMap::new();
                for (zone, from, to) in run.zones() {
                    let look = looks
                        .entry(zone.actor())
                        .or_insert_with(|| self.zone_look(program.actor_name(zone.actor())));
                    self.zone(zone.name(), *look, self.camera.rect(from, to));
                }
            }
            None => {
                for zone in &self.scenario.zones {
                    self.zone(
                        &zone.id,
                        self.zone_look(&zone.actor),
                        self.camera.rect(zone.from, zone.to),
                    );
                }
            }
        }
        let is_inherited = |path: &&Path| self.scenario.paths.iter().all(|own| own.id != path.id);
        let inherited = self.joined.iter().flat_map(|it| &it.paths).filter(is_inherited);
        inherited.chain(&self.scenario.paths).for_each(|path| self.path(path));
        let fill = self.colors.canvas.lerp_to_gamma(self.colors.wire, 0.6);
        let walls = run.map_or(&self.scenario.walls[..], Simulation::walls);
        let mut mesh = bodies::boxes(walls.len());
        let rects = walls.iter().map(|wall| self.camera.rect(wall.from, wall.to).expand(0.5));
        (rects.filter(|rect| self.camera.viewport.intersects(*rect)))
            .for_each(|rect| mesh.add_colored_rect(rect, fill));
        self.painter.add(mesh);
    }

    fn zone_look(&self, actor: &str) -> (&'static str, Color32) {
        match self.document.path_of(Kind::Actor, actor) {
            Some(_) => {
                let (glyph, color) = look_of(self.document, actor);
                (glyph, self.colors.legible(color))
            }
            None => (icon::SELECTION, self.colors.teal),
        }
    }

    fn zone(&self, name: &str, (glyph, color): (&str, Color32), rect: Rect) {
        if !self.camera.viewport.intersects(rect) || rect.size().max_elem() < 12.0 {
            return;
        }
        self.painter.rect(
            rect,
            3.0,
            color.gamma_multiply(0.09),
            (1.0, color.gamma_multiply(0.4)),
            StrokeKind::Inside,
        );
        if self.camera.scale >= 4.0 {
            let text = one_line(
                self.painter,
                &format!("{glyph} {name}"),
                FontId::proportional(10.5),
                color.gamma_multiply(0.85),
                (rect.width() - 6.0).max(64.0),
            );
            self.painter.galley(rect.min + Vec2::new(4.0, 3.0), text, color);
        }
    }

    fn path(&self, path: &Path) {
        let mut line: Vec<_> =
            path.curve().into_iter().map(|point| self.camera.to_window(point)).collect();
        line.extend(line.first().copied().filter(|_| path.closed));
        self.painter.line(line, Stroke::new(1.5, self.colors.teal.gamma_multiply(0.45)));
    }

    /// The selected part's outline, and the handles by which it is reshaped.
    fn handles(&self, part: &Part) {
        let points: Vec<_> = shapes::handles(self.scenario, part)
            .into_iter()
            .map(|it| self.camera.to_window(it))
            .collect();
        if matches!(part, Part::Wall(_) | Part::Zone(_)) {
            self.painter
                .add(Shape::closed_line(points.clone(), Stroke::new(1.5, self.colors.accent)));
        }
        points.into_iter().for_each(|at| {
            _ = self.painter.circle(at, 3.5, self.colors.canvas, (1.5, self.colors.accent))
        });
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

    /// The spawns and the selection. With `has_bodies`, the agents are drawn already.
    pub(crate) fn paint_editable(&self, has_bodies: bool) {
        self.selected.into_iter().for_each(|part| self.handles(part));
        for (index, spawn) in self.scenario.spawns.iter().enumerate() {
            let (at, (glyph, color)) =
                (self.camera.to_window(spawn.at), look_of(self.document, &spawn.actor));
            let radius = bodies::visible_radius(0.4, self.camera);
            if spawn.count.is_some() {
                self.crowd(spawn, color);
            } else if !has_bodies || spawn.tick > 0 {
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

    fn crowd(&self, spawn: &Spawn, color: Color32) {
        let at = self.camera.to_window(spawn.at);
        let radius = (super::camera::spread(spawn) * self.camera.scale).clamp(10.0, 4000.0);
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
