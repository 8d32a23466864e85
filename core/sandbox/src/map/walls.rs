//! Rectangles in a grid, so that a ray meets only those along its way.

use glam::{DVec2, UVec2};

use super::Rect;

const SMALLEST_CELL: f64 = 4.0;
/// Keeps the grid small for any size of level.
const MOST_CELLS_ACROSS: f64 = 256.0;

#[derive(Debug)]
pub(super) struct Walls {
    pub(super) rects: Vec<Rect>,
    bounds: Rect,
    cell_size: f64,
    size: UVec2,
    cells: Vec<Vec<u32>>,
}

#[derive(Clone, Copy)]
pub(super) struct Hit {
    pub(super) wall: usize,
    /// Of the way from the ray's start to its end.
    pub(super) share: f64,
}

impl Walls {
    pub(super) fn new(rects: Vec<Rect>) -> Self {
        let union = |a: Rect, b: Rect| Rect { min: a.min.min(b.min), max: a.max.max(b.max) };
        let bounds =
            rects.iter().copied().reduce(union).unwrap_or(Rect::between(DVec2::ZERO, DVec2::ZERO));
        let extent = bounds.max - bounds.min;
        let cell_size = (extent.max_element() / MOST_CELLS_ACROSS).max(SMALLEST_CELL);
        let size = (extent / cell_size).as_uvec2() + 1;
        let mut walls = Self { rects, bounds, cell_size, size, cells: Vec::new() };
        let mut cells = vec![Vec::new(); size.element_product() as usize];
        for (rect, index) in walls.rects.iter().zip(0..) {
            walls.cells_under(*rect).for_each(|cell| cells[cell].push(index));
        }
        walls.cells = cells;
        walls
    }

    fn cells_under(&self, rect: Rect) -> impl Iterator<Item = usize> + use<> {
        let cell = |point: DVec2| {
            ((point - self.bounds.min) / self.cell_size).as_uvec2().min(self.size - 1)
        };
        let (first, last, width) = (cell(rect.min), cell(rect.max), self.size.x);
        (first.y..=last.y)
            .flat_map(move |y| (first.x..=last.x).map(move |x| (y * width + x) as usize))
    }

    fn near(&self, rect: Rect) -> impl Iterator<Item = usize> {
        self.cells_under(rect).flat_map(|cell| &self.cells[cell]).map(|index| *index as usize)
    }

    pub(super) fn containing(&self, point: DVec2) -> Option<Rect> {
        self.near(Rect::between(point, point))
            .map(|wall| self.rects[wall])
            .find(|rect| rect.contains(point))
    }

    pub(super) fn first_hit(&self, from: DVec2, to: DVec2) -> Option<Hit> {
        let (enters, leaves) = self.bounds.crossing(from, to)?;
        let pieces = (from.distance(to) * (leaves - enters) / self.cell_size)
            .ceil()
            .clamp(1.0, 2.0 * MOST_CELLS_ACROSS);
        let mut first: Option<Hit> = None;
        for piece in 0..pieces as u32 {
            let share_at = |piece: u32| enters + (leaves - enters) * f64::from(piece) / pieces;
            let (start, end) = (share_at(piece), share_at(piece + 1));
            for wall in self.near(Rect::between(from.lerp(to, start), from.lerp(to, end))) {
                if let Some((share, _)) = self.rects[wall].crossing(from, to)
                    && first.is_none_or(|first| share < first.share)
                {
                    first = Some(Hit { wall, share });
                }
            }
            if first.is_some_and(|hit| hit.share <= end) {
                break;
            }
        }
        first
    }
}
