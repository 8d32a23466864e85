//! Finds the walls that were added after a level's grid was made. It is slower than that grid, but
//! one more wall costs the same however many there are.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::geometry::{Rect, cell_of};

const CELL: f64 = 8.0;
/// A wall or an area on more cells than this is not worth going through them.
const MOST_CELLS: u64 = 256;

/// It knows walls by their numbers.
#[derive(Debug, Default)]
pub(super) struct AddedWalls {
    /// Those that have been removed too.
    all: Vec<u32>,
    by_cell: FxHashMap<[u64; 2], Vec<u32>>,
    large: Vec<u32>,
}

impl AddedWalls {
    #[inline(always)]
    pub(super) fn is_empty(&self) -> bool {
        self.all.is_empty()
    }

    pub(super) fn add(&mut self, wall: u32, rect: Rect) {
        self.all.push(wall);
        match cells_under(rect) {
            Some(cells) => cells.for_each(|cell| self.by_cell.entry(cell).or_default().push(wall)),
            None => self.large.push(wall),
        }
    }

    pub(super) fn remove(&mut self, wall: u32, rect: Rect) {
        let drop_from = |walls: &mut Vec<u32>| walls.retain(|it| *it != wall);
        let Some(cells) = cells_under(rect) else { return drop_from(&mut self.large) };
        cells.for_each(|cell| self.by_cell.get_mut(&cell).into_iter().for_each(drop_from));
    }

    /// At least those that touch `area`, each once and in order.
    pub(super) fn near(&self, area: Rect) -> SmallVec<[u32; 32]> {
        let Some(cells) = cells_under(area) else { return self.all[..].into() };
        let small = cells.filter_map(|cell| self.by_cell.get(&cell)).flatten();
        let mut walls: SmallVec<_> = small.chain(&self.large).copied().collect();
        walls.sort_unstable();
        walls.dedup();
        walls
    }
}

/// `None` if they are too many.
fn cells_under(rect: Rect) -> Option<impl Iterator<Item = [u64; 2]>> {
    let (first, last) = (cell_of(rect.min, CELL), cell_of(rect.max, CELL));
    let size = last.saturating_sub(first) + 1;
    (size.x.saturating_mul(size.y) <= MOST_CELLS)
        .then(|| (first.y..=last.y).flat_map(move |y| (first.x..=last.x).map(move |x| [x, y])))
}
