//! Dragging a file from a list.

use egui::{Id, LayerId, Order, Response, Ui};

use crate::document::stem;
use crate::widgets::theme;

/// A file on its way from a list to a canvas.
pub(crate) struct DraggedFile(pub String);

impl DraggedFile {
    /// Lets the row start such a drag, and shows the name at the pointer meanwhile.
    pub(crate) fn offer(ui: &Ui, row: &Response, path: &str) {
        row.dnd_set_drag_payload(Self(path.to_owned()));
        if let Some(pointer) = ui.ctx().pointer_latest_pos().filter(|_| row.dragged()) {
            let painter =
                ui.ctx().layer_painter(LayerId::new(Order::Tooltip, Id::new("dragged file")));
            let colors = theme::colors(ui);
            let text = painter.layout_no_wrap(
                stem(path).to_owned(),
                theme::strong(12.0),
                colors.on_accent,
            );
            let at = pointer + egui::vec2(18.0, 16.0);
            painter.rect_filled(
                egui::Rect::from_min_size(at, text.size()).expand(5.0),
                5.0,
                colors.accent,
            );
            painter.galley(at, text, colors.on_accent);
        }
    }
}
