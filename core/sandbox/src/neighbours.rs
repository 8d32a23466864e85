//! Finds who is near a point. Nearly everyone moves in every tick, so this is a hashed grid that
//! is refilled by a counting sort, which is cheaper than mending or rebuilding a tree.

use glam::{DVec2, IVec2};
use greenroom_engine::ObjectId;

/// Its cells are `CELL` metres wide.
#[derive(Clone, Debug, Default)]
pub(crate) struct Neighbours<const CELL: u8> {
    /// Bucket `b` is `entries[starts[b]..starts[b + 1]]`.
    starts: Vec<u32>,
    entries: Vec<Entry>,
    /// Empty between refills; kept for its room.
    unsorted: Vec<Entry>,
}

#[derive(Clone, Copy, Debug)]
struct Entry {
    id: ObjectId,
    position: DVec2,
    cell: IVec2,
}

impl<const CELL: u8> Neighbours<CELL> {
    pub(crate) fn refill(&mut self, everyone: impl Iterator<Item = (ObjectId, DVec2)>) {
        self.unsorted.clear();
        self.unsorted.extend(everyone.map(|(id, position)| Entry {
            id,
            position,
            cell: Self::cell_of(position),
        }));
        self.entries.clone_from(&self.unsorted);
        self.starts.clear();
        self.starts.resize(self.entries.len().next_power_of_two() + 1, 0);
        let mask = self.starts.len() - 2;
        self.unsorted.iter().for_each(|entry| self.starts[hash(entry.cell) & mask] += 1);
        let mut total = 0;
        for start in &mut self.starts {
            total += *start;
            *start = total;
        }
        for entry in self.unsorted.drain(..) {
            let start = &mut self.starts[hash(entry.cell) & mask];
            *start -= 1;
            self.entries[*start as usize] = entry;
        }
    }

    fn cell_of(point: DVec2) -> IVec2 {
        // Moved to where cutting off the fraction rounds down: `floor` is a library call.
        (point / f64::from(CELL) + f64::from(1 << 24)).as_ivec2()
    }

    /// Calls `visit` once for everyone within `radius`, in an order that depends only on the state.
    pub(crate) fn within(
        &self,
        center: DVec2,
        radius: f64,
        mut visit: impl FnMut(ObjectId, DVec2),
    ) {
        let is_near = |position: DVec2| position.distance_squared(center) <= radius * radius;
        let cells_across = 2.0 * radius / f64::from(CELL) + 1.0;
        if radius < 0.0 || self.entries.is_empty() {
            return;
        }
        if cells_across * cells_across > self.entries.len() as f64 {
            let near = self.entries.iter().filter(|entry| is_near(entry.position));
            return near.for_each(|entry| visit(entry.id, entry.position));
        }
        let (first, last) = (Self::cell_of(center - radius), Self::cell_of(center + radius));
        for y in first.y..=last.y {
            for cell in (first.x..=last.x).map(|x| IVec2::new(x, y)) {
                let bucket = hash(cell) & (self.starts.len() - 2);
                for entry in
                    &self.entries[self.starts[bucket] as usize..self.starts[bucket + 1] as usize]
                {
                    // Other cells share the bucket, and may be visited too.
                    if is_near(entry.position) & (entry.cell == cell) {
                        visit(entry.id, entry.position);
                    }
                }
            }
        }
    }
}

fn hash(cell: IVec2) -> usize {
    cell.x.wrapping_add(cell.y.wrapping_mul(92_837_111)) as usize
}
