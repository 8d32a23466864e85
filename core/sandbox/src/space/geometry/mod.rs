//! Rectangles, and the cells of grids.

mod cells;
mod rect;

pub(super) use cells::{cell_number, cell_of};
pub(crate) use rect::Rect;
