//! Turns a coordinate into the number of a grid's cell.

use glam::{DVec2, U64Vec2};

/// From 2^24 to 2^25, the lowest 28 bits of a float are its fraction.
const MIDDLE: f64 = 1.5 * (1 << 24) as f64;
const FRACTION_BITS: u32 = 28;

/// In a grid without bounds, whose cells are so many metres wide.
#[inline]
pub(crate) fn cell_of(point: DVec2, metres: f64) -> U64Vec2 {
    let cells = point / metres;
    U64Vec2::new(cell_number(cells.x), cell_number(cells.y))
}

/// The floor of `cells`, plus a constant. It is several times faster than `floor` or a cast.
/// Millions of cells from the origin, cells grow wider, but a larger input never gives less.
#[inline]
pub(crate) fn cell_number(cells: f64) -> u64 {
    let moved = cells + MIDDLE;
    (if moved > f64::MIN_POSITIVE { moved } else { f64::MIN_POSITIVE }).to_bits() >> FRACTION_BITS
}
