//! Rectangles in a grid, so that a ray meets only those along its way.

use std::ops::{ControlFlow, Range};

use glam::{DVec2, UVec2, Vec4};

use super::added_walls::AddedWalls;
use super::geometry::{Rect, cell_number};

const SMALLEST_CELL: f64 = 4.0;
/// Large walls that overlap get larger cells, so that the lists of all cells stay within this.
const MOST_MEMBERS: f64 = 1e6;
const CELLS_A_PIECE: f64 = 3.0;
/// Keeps the grid small for any size of level.
const MOST_CELLS_ACROSS: f64 = 1024.0;

#[derive(Debug)]
pub(super) struct Walls {
    pub(super) rects: Vec<Rect>,
    /// Beside `rects`.
    outlines: Vec<Outline>,
    pub(super) bounds: Rect,
    /// Of the grid, whose cells are only for the walls that it was made with.
    origin: DVec2,
    cells_per_metre: f64,
    size: UVec2,
    /// The walls of cell `c` are `members[starts[c]..starts[c + 1]]`, and cells go row by row.
    starts: Vec<u32>,
    members: Vec<u32>,
    added: AddedWalls,
}

#[derive(Clone, Copy)]
pub(super) struct Hit {
    pub(crate) wall: u32,
    /// Of the way from the ray's start to its end.
    pub(super) share: f64,
}

/// A rectangle in single precision, of which one instruction tells whether it may touch another.
#[derive(Clone, Copy, Debug)]
struct Outline(Vec4);

impl Outline {
    fn of(rect: Rect) -> Self {
        Self(Vec4::from((rect.min.as_vec2(), -rect.max.as_vec2())))
    }

    /// Rounding keeps the order of numbers, so this holds for all that do touch `rect`.
    #[inline(always)]
    fn may_touch(rect: Rect) -> impl Fn(Self) -> bool {
        let limits = Self::of(Rect { min: rect.max, max: rect.min }).0;
        move |outline| outline.0.cmple(limits).all()
    }
}

impl Walls {
    pub(crate) fn new(rects: Vec<Rect>) -> Self {
        let bounds =
            rects.iter().copied().reduce(union).unwrap_or(Rect::between(DVec2::ZERO, DVec2::ZERO));
        let extent = bounds.max - bounds.min;
        let mut cell_size = (extent.max_element() / MOST_CELLS_ACROSS).max(SMALLEST_CELL);
        let covered = |cell_size: f64| {
            rects
                .iter()
                .map(move |rect| ((rect.max - rect.min) / cell_size + 1.0).element_product())
        };
        while covered(cell_size).sum::<f64>() > MOST_MEMBERS.max(2.0 * rects.len() as f64) {
            cell_size *= 2.0;
        }
        let size = (extent / cell_size).as_uvec2() + 1;
        let (starts, members) = (vec![0], Vec::new());
        let outlines = rects.iter().map(|rect| Outline::of(*rect)).collect();
        let mut walls = Self {
            rects,
            outlines,
            bounds,
            origin: bounds.min,
            cells_per_metre: cell_size.recip(),
            size,
            starts,
            members,
            added: AddedWalls::default(),
        };
        let mut cells = vec![Vec::new(); size.element_product() as usize];
        for (rect, index) in walls.rects.iter().zip(0..) {
            walls.rows_under(*rect).flatten().for_each(|cell| cells[cell].push(index));
        }
        for cell in cells {
            walls.members.extend(cell);
            walls.starts.push(walls.members.len() as u32);
        }
        walls
    }

    pub(super) fn add(&mut self, rect: Rect) {
        self.added.add(self.rects.len() as u32, rect);
        self.rects.push(rect);
        self.outlines.push(Outline::of(rect));
        self.bounds = union(self.bounds, rect);
    }

    /// Its number stays, with a rectangle that touches nothing.
    pub(super) fn remove(&mut self, wall: u32) {
        let nowhere = Rect { min: DVec2::NAN, max: DVec2::NAN };
        self.added.remove(wall, std::mem::replace(&mut self.rects[wall as usize], nowhere));
        self.outlines[wall as usize] = Outline::of(nowhere);
    }

    /// The cells of each row that `rect` touches.
    #[inline(always)]
    fn rows_under(&self, rect: Rect) -> impl Iterator<Item = Range<usize>> + use<> {
        let cell = |point: DVec2| {
            let cells = (point - self.origin) * self.cells_per_metre;
            let inside = cells.max(DVec2::ZERO).min((self.size - 1).as_dvec2());
            [inside.x, inside.y].map(|cells| (cell_number(cells) - cell_number(0.0)) as usize)
        };
        let ([left, top], [right, bottom]) = (cell(rect.min), cell(rect.max));
        let width = self.size.x as usize;
        (top..bottom + 1).map(move |y| y * width + left..y * width + right + 1)
    }

    #[inline(always)]
    fn walls_in(&self, cells: Range<usize>) -> &[u32] {
        &self.members[self.starts[cells.start] as usize..self.starts[cells.end] as usize]
    }

    pub(super) fn containing(&self, point: DVec2) -> Option<Rect> {
        let spot = Rect::between(point, point);
        let among = |walls: &[u32]| {
            walls.iter().map(|wall| self.rects[*wall as usize]).find(|rect| rect.contains(point))
        };
        let found = among(self.walls_in(self.rows_under(spot).next()?));
        if found.is_some() || self.added.is_empty() { found } else { among(&self.added.near(spot)) }
    }

    /// Visits at least the walls that touch `area`, some more than once.
    pub(super) fn each_touching(&self, area: Rect, mut visit: impl FnMut(Rect)) {
        self.each_number_touching(area, |wall| visit(self.rects[wall as usize]));
    }

    #[inline(always)]
    pub(super) fn each_number_touching(&self, area: Rect, mut visit: impl FnMut(u32)) {
        let _ = self.each_near(area, area, |wall, _| {
            visit(wall);
            ControlFlow::Continue(())
        });
    }

    /// Visits the walls of the cells under `area` that may touch `swept`, some more than once.
    #[inline(always)]
    fn each_near(
        &self,
        area: Rect,
        swept: Rect,
        mut visit: impl FnMut(u32, &Rect) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let (may_touch, mut lately_seen) = (Outline::may_touch(swept), [u32::MAX; 16]);
        for row in self.rows_under(area) {
            for &wall in self.walls_in(row) {
                if may_touch(self.outlines[wall as usize])
                    && std::mem::replace(&mut lately_seen[wall as usize % 16], wall) != wall
                {
                    visit(wall, &self.rects[wall as usize])?;
                }
            }
        }
        if !self.added.is_empty() {
            return self.each_added_near(area, swept, visit);
        }
        ControlFlow::Continue(())
    }

    #[cold]
    #[inline(never)]
    fn each_added_near(
        &self,
        area: Rect,
        swept: Rect,
        mut visit: impl FnMut(u32, &Rect) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let may_touch = Outline::may_touch(swept);
        (self.added.near(area).into_iter())
            .filter(|wall| may_touch(self.outlines[*wall as usize]))
            .try_for_each(|wall| visit(wall, &self.rects[wall as usize]))
    }

    /// In how many cells the shorter side of a box lies, roughly.
    fn cells_across(&self, rect: Rect) -> f64 {
        (rect.max - rect.min).min_element() * self.cells_per_metre
    }

    /// Whether no wall is on the line through those points.
    #[inline(always)]
    pub(super) fn is_clear<const N: usize>(&self, points: [DVec2; N]) -> bool {
        let grow = |rect: Rect, at: &DVec2| Rect { min: rect.min.min(*at), max: rect.max.max(*at) };
        let swept = points[1..].iter().fold(Rect { min: points[0], max: points[0] }, grow);
        if self.cells_across(swept) >= CELLS_A_PIECE {
            return points.windows(2).all(|leg| self.first_hit(leg[0], leg[1]).is_none());
        }
        let stop_if_hit = |_, rect: &Rect| {
            let is_hit = points.windows(2).any(|leg| rect.blocks(leg[0], leg[1]));
            if is_hit { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        };
        self.each_near(swept, swept, stop_if_hit).is_continue()
    }

    pub(super) fn first_hit(&self, from: DVec2, to: DVec2) -> Option<Hit> {
        let swept = Rect::between(from, to);
        let cells = self.cells_across(swept);
        if cells < CELLS_A_PIECE {
            return self.first_hit_in(swept, (from, to), None);
        }
        // A slanted ray is cut into pieces, so that their boxes hold few cells that it misses.
        let pieces = 1 + (cells.min(MOST_CELLS_ACROSS) / CELLS_A_PIECE) as u32;
        let (enters, leaves) = self.bounds.crossing(from, to)?;
        let (mut first, mut start) = (None, enters);
        for piece in 1..=pieces {
            let end = enters + (leaves - enters) * f64::from(piece) / f64::from(pieces);
            let area = Rect::between(from.lerp(to, start), from.lerp(to, end));
            (first, start) = (self.first_hit_in(area, (from, to), first), end);
            if first.is_some_and(|hit| hit.share <= end) {
                break;
            }
        }
        first
    }

    /// The earliest of `first` and the ray's hits on the walls of the cells under `area`.
    #[inline(always)]
    fn first_hit_in(
        &self,
        area: Rect,
        (from, to): (DVec2, DVec2),
        mut first: Option<Hit>,
    ) -> Option<Hit> {
        let _ = self.each_near(area, Rect::between(from, to), |wall, rect| {
            if let Some((share, _)) = rect.crossing(from, to)
                && first.is_none_or(|first| share < first.share)
            {
                first = Some(Hit { wall, share });
            }
            ControlFlow::Continue(())
        });
        first
    }
}

fn union(a: Rect, b: Rect) -> Rect {
    Rect { min: a.min.min(b.min), max: a.max.max(b.max) }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { cases: 2000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn a_ray_meets_what_trying_every_wall_finds(
            walls in prop::collection::vec(((0.0..60.0, 0.0..60.0), (0.1..9.0, 0.1..9.0)), 0..40),
            added in prop::collection::vec(((-20.0..80.0, -20.0..80.0), (0.1..9.0, 0.1..9.0)), 0..20),
            growth in prop::sample::select(vec![1.0, 30.0]),
            start in (-5.0..65.0, -5.0..65.0),
            legs in prop::array::uniform2((-1.0..1.0, -1.0..1.0)),
            reach in prop::sample::select(vec![0.5, 8.0, 70.0, 3000.0]),
            // So far out, single precision is coarser than the walls.
            origin in prop::sample::select(vec![0.0, -3e8]),
        ) {
            let at = |point| DVec2::from(point) + origin;
            let rects = walls.iter().map(|(min, size)| Rect::between(at(*min), at(*min) + DVec2::from(*size)));
            let mut walls = Walls::new(rects.collect());
            for (min, size) in added {
                walls.add(Rect::between(at(min), at(min) + growth * DVec2::from(size)));
            }
            let around = walls.rects.iter().copied().find(|rect| rect.contains(at(start)));
            prop_assert_eq!(walls.containing(at(start)), around);
            let by = at(start) + reach * DVec2::from(legs[0]);
            let (from, to) = (at(start), by + reach * DVec2::from(legs[1]));
            let first = |from, to| walls.rects.iter().filter_map(|rect| Some(rect.crossing(from, to)?.0)).reduce(f64::min);
            prop_assert_eq!(walls.first_hit(from, by).map(|hit| hit.share), first(from, by));
            prop_assert_eq!(walls.is_clear([from, by]), first(from, by).is_none());
            prop_assert_eq!(walls.is_clear([from, by, to]), first(from, by).or(first(by, to)).is_none());
        }
    }
}
