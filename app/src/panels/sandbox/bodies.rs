//! Paints what moves: agents with their facing, health and captions, and shots.

use std::collections::BTreeMap;

use egui::{Align2, Color32, FontId, Mesh, Painter, Pos2, Rect, Shape, Stroke, Vec2, vec2};
use greenroom_engine::project::AssetKind;
use greenroom_sandbox::{BodyView, Caption, Simulation};

use super::camera::Camera;
use super::overlays::Overlays;
use crate::commands::Env;
use crate::panels::common::look_of;
use crate::widgets::{Colors, icon, theme};

/// With more than so many in view, agents are plain dots.
const MOST_IN_DETAIL: usize = 250;
/// With more than so many in view, only the hurt show their health.
const MOST_WITH_FULL_BARS: usize = 60;
/// In points for a metre. Farther out, words would bury the agents.
const LEAST_SCALE_FOR_WORDS: f32 = 7.0;
const INK: Color32 = Color32::from_rgb(16, 19, 24);

/// In points. Far out, a body is drawn larger than agent_log so that its icon can be seen.
pub(crate) fn visible_radius(metres: f64, camera: Camera) -> f32 {
    (metres as f32 * camera.scale).max((camera.scale * 1.2).clamp(2.0, 8.5))
}

pub(crate) fn token(painter: &Painter, at: Pos2, radius: f32, glyph: &str, color: Color32) {
    painter.circle(at, radius, color, (1.0, INK.gamma_multiply(0.6)));
    if radius >= 5.0 {
        let ink = if color.intensity() < 0.35 { Color32::WHITE } else { INK };
        painter.text(
            at,
            Align2::CENTER_CENTER,
            glyph,
            theme::solid((radius * 1.35).min(96.0).round()),
            ink,
        );
    }
}

/// Room for so many plain rectangles. Thousands of shapes would take too long to tessellate.
pub(crate) fn boxes(count: usize) -> Mesh {
    let mut mesh = Mesh::default();
    mesh.reserve_vertices(4 * count);
    mesh.reserve_triangles(2 * count);
    mesh
}

pub(crate) struct Bodies<'a> {
    pub painter: &'a Painter,
    pub camera: Camera,
    pub colors: &'a Colors,
    pub simulation: &'a Simulation,
    pub selected: Option<BodyView<'a>>,
}

/// A body in view.
#[derive(Clone, Copy)]
struct Token<'a> {
    body: BodyView<'a>,
    glyph: &'static str,
    color: Color32,
    is_agent: bool,
    is_dead: bool,
}

impl Bodies<'_> {
    pub(crate) fn paint(&self, env: &Env, overlays: &Overlays) {
        let program = self.simulation.world().program();
        let look =
            |actor| (look_of(env.document, program.actor_name(actor)), program.is_agent(actor));
        let looks: BTreeMap<_, _> = program.actors().map(|actor| (actor, look(actor))).collect();
        let view = self.camera.viewport.expand(40.0);
        let selected = self.selected.map(BodyView::id);
        // Props and the dead lie under the living, and the selected one on top.
        let mut layers = [Vec::new(), Vec::new(), Vec::new()];
        for body in self.simulation.bodies().filter(|body| view.contains(self.place(*body))) {
            let ((glyph, color), is_agent) = looks[&body.actor()];
            let token = Token { body, glyph, color, is_agent, is_dead: body.is_dead() };
            let is_living = usize::from(is_agent && !token.is_dead);
            layers[if Some(body.id()) == selected { 2 } else { is_living }].push(token);
        }
        let (tokens, count) = (|| layers.iter().flatten(), layers.iter().map(Vec::len).sum());
        let is_crowded = count > MOST_IN_DETAIL;
        let detailed: Vec<_> = tokens().take_while(|_| !is_crowded).map(|it| it.body).collect();
        overlays.paint(self, &detailed, env);
        if is_crowded {
            self.dots(tokens(), count);
        } else {
            tokens().for_each(|token| self.body(token, count <= MOST_WITH_FULL_BARS));
        }
        self.shots();
        let mut taken = Vec::new();
        if let Some(agent) = self.selected {
            self.painter.circle_stroke(
                self.place(agent),
                self.radius(agent) + 3.5,
                (2.0, self.colors.active),
            );
            self.words(agent, true, &mut taken);
        }
        let others = detailed.iter().rev().filter(|body| Some(body.id()) != selected);
        others
            .filter(|_| self.camera.scale >= LEAST_SCALE_FOR_WORDS)
            .for_each(|body| self.words(*body, false, &mut taken));
    }

    pub(crate) fn place(&self, body: BodyView) -> Pos2 {
        self.camera.to_window(body.position())
    }

    pub(crate) fn radius(&self, body: BodyView) -> f32 {
        visible_radius(body.radius(), self.camera)
    }

    fn dots<'t>(&self, tokens: impl Iterator<Item = &'t Token<'t>>, count: usize) {
        let (mut dots, size) = (boxes(count), Vec2::splat((0.7 * self.camera.scale).max(1.5)));
        for token in tokens {
            let color = if token.is_dead { self.colors.wire } else { token.color };
            dots.add_colored_rect(Rect::from_center_size(self.place(token.body), size), color);
        }
        self.painter.add(dots);
    }

    fn body(
        &self,
        &Token { body, glyph, color, is_agent, is_dead }: &Token,
        shows_full_health: bool,
    ) {
        let (at, radius) = (self.place(body), self.radius(body));
        if is_dead {
            let font = theme::solid((radius * 1.6).min(96.0).round());
            self.painter.text(
                at,
                Align2::CENTER_CENTER,
                icon::SKULL,
                font,
                color.gamma_multiply(0.45),
            );
            return;
        }
        // What has never turned or moved may well be a building.
        if is_agent && (body.facing() != 0.0 || body.path().next().is_some()) {
            let corner = |turn: f32, reach: f32| {
                at + Vec2::angled(body.facing() as f32 + turn) * radius * reach
            };
            let nose = vec![corner(0.0, 1.6), corner(0.65, 0.95), corner(-0.65, 0.95)];
            self.painter.add(Shape::convex_polygon(nose, color, Stroke::NONE));
        }
        token(self.painter, at, radius, glyph, color);
        let stock = self
            .simulation
            .world()
            .items(body.id())
            .map(|(_, count)| count)
            .fold(0, u64::saturating_add);
        if !is_agent && stock > 0 && radius >= 5.0 {
            self.painter.text(
                at + vec2(radius + 2.0, 0.0),
                Align2::LEFT_CENTER,
                stock,
                theme::strong(10.0),
                self.colors.text,
            );
        }
        if let Some((health, full)) = body.health().filter(|(health, full)| {
            radius >= 5.0 && (is_agent && shows_full_health || health < full)
        }) {
            let share = (health / full).clamp(0.0, 1.0) as f32;
            let bar = Rect::from_center_size(
                at - vec2(0.0, radius + 5.0),
                vec2((radius * 2.2).min(44.0), 2.5),
            );
            self.painter.rect_filled(bar, 1.0, self.colors.line);
            let color = if share > 0.35 { self.colors.green } else { self.colors.red };
            self.painter.rect_filled(bar.with_max_x(bar.left() + bar.width() * share), 1.0, color);
        }
    }

    fn shots(&self) {
        for shot in self.simulation.projectiles() {
            let (at, (x, y)) = (self.camera.to_window(shot.position()), shot.direction());
            let tail = vec2(x as f32, y as f32) * (self.camera.scale * 0.7).max(6.0);
            self.painter.line_segment([at - tail, at], (2.0, self.colors.yellow));
        }
    }

    /// What it is doing, below it, and the assets that it plays, above it. Words that would lie on
    /// top of others are left out.
    fn words(&self, body: BodyView, is_selected: bool, taken: &mut Vec<Rect>) {
        let (at, radius, colors) = (self.place(body), self.radius(body), self.colors);
        if radius < 5.0 && !is_selected {
            return;
        }
        let mut label = |text: String, anchor: Align2, at: Pos2, ink: Color32, plate: Color32| {
            let text = self.painter.layout_no_wrap(text, FontId::proportional(10.5), ink);
            let rect = anchor.anchor_size(at, text.size());
            if !taken.iter().any(|other| other.intersects(rect)) {
                self.painter.rect_filled(rect.expand2(vec2(4.0, 0.5)), 5.0, plate);
                self.painter.galley(rect.min, text, ink);
                taken.push(rect.expand2(vec2(3.0, 0.0)));
            }
        };
        let below = at + vec2(0.0, radius + 5.0);
        let held = body.in_hand().and_then(|item| self.simulation.world().text(item));
        let held = held.map(|item| format!("  {} {item}", icon::HAND_GRABBING)).unwrap_or_default();
        match body.doing().filter(|_| !body.is_dead()).map(|doing| format!("{doing}{held}")) {
            Some(doing) if is_selected => label(
                format!("{}: {doing}", body.name()),
                Align2::CENTER_TOP,
                below,
                colors.canvas,
                colors.active,
            ),
            None if is_selected => label(
                body.name().to_owned(),
                Align2::CENTER_TOP,
                below,
                colors.canvas,
                colors.active,
            ),
            Some(doing) => label(
                doing,
                Align2::CENTER_TOP,
                below,
                colors.weak,
                colors.canvas.gamma_multiply(0.6),
            ),
            None => {}
        }
        for (row, caption) in body.captions().iter().rev().enumerate() {
            let (glyph, tint) = match caption.kind {
                AssetKind::Sound => (icon::SPEAKER_HIGH, colors.teal),
                AssetKind::Effect => (icon::SPARKLE, colors.yellow),
                _ => (icon::PERSON_SIMPLE_RUN, colors.pink),
            };
            let fade = ((Caption::SECONDS - (self.simulation.seconds() - caption.since)) * 3.0)
                .clamp(0.0, 1.0) as f32;
            let text = format!(
                "{glyph} {}",
                self.simulation.world().text(caption.asset).unwrap_or_default()
            );
            let above = at - vec2(0.0, radius + 9.0 + 15.0 * row as f32);
            label(
                text,
                Align2::CENTER_BOTTOM,
                above,
                tint.gamma_multiply(fade),
                colors.raised.gamma_multiply(0.9 * fade),
            );
        }
    }
}
