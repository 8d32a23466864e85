//! Rectangles, and the cells of grids.

mod cells;
mod rect;

pub(super) use cells::cell_number;
pub(crate) use rect::Rect;
