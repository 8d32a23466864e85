//! The whole diagram in a corner, while it does not fit the view. A click or drag goes there.

use egui::emath::RectTransform;
use egui::{Id, Mesh, Rect, Sense, StrokeKind, Ui, Vec2, vec2};

use super::canvas::{Camera, Canvas};
use super::diagram::Diagram;
use super::paint::CardState;
use crate::debugger::Light;

const LARGEST: Vec2 = vec2(150.0, 84.0);

pub(crate) fn show(
    ui: &Ui,
    canvas: &Canvas,
    diagram: &Diagram,
    states: &[CardState],
    camera: &mut Camera,
) {
    if canvas.view.contains_rect(diagram.bounds) {
        return;
    }
    let (colors, point) = (canvas.colors, 1.0 / canvas.zoom);
    let size = (diagram.bounds.size() * (LARGEST / diagram.bounds.size()).min_elem())
        .max(Vec2::splat(24.0))
        * point;
    let area = Rect::from_min_size(canvas.view.max - size - Vec2::splat(14.0 * point), size);
    let to_map = RectTransform::from_to(diagram.bounds, area);
    let plate = area.expand(6.0 * point);
    canvas.painter.rect(
        plate,
        5.0 * point,
        colors.panel.gamma_multiply(0.94),
        (point, colors.line),
        StrokeKind::Inside,
    );
    let mut boxes = Mesh::default();
    for (card, state) in diagram.cards.iter().zip(states) {
        let color = match state.light {
            _ if state.is_selected => colors.accent,
            Some(Light::Active) => colors.active,
            Some(Light::Pending) => colors.pending,
            None => colors.wire,
        };
        let rect = to_map.transform_rect(card.rect);
        boxes.add_colored_rect(
            Rect::from_center_size(rect.center(), rect.size().max(Vec2::splat(point))),
            color,
        );
    }
    canvas.painter.add(boxes);
    let seen = to_map.transform_rect(canvas.view).intersect(plate);
    if seen.is_positive() {
        canvas.painter.rect_stroke(seen, 0.0, (point, colors.weak), StrokeKind::Inside);
    }
    if let Some(pointer) =
        ui.interact(plate, Id::new("minimap"), Sense::CLICK | Sense::DRAG).interact_pointer_pos()
    {
        camera.look_at(to_map.inverse().transform_pos_clamped(pointer));
        ui.ctx().request_repaint();
    }
}
