//! Finds who is near a point. Nearly everyone moves in every tick, so this is a hashed grid that
//! is refilled by a counting sort, which is cheaper than mending or rebuilding a tree.

use glam::{DVec2, I64Vec2};
use greenroom_engine::ObjectId;

const CELL_SIZE: f64 = 4.0;

#[derive(Clone, Debug, Default)]
pub(crate) struct Neighbours {
    /// Bucket `b` is `entries[starts[b]..starts[b + 1]]`.
    starts: Vec<u32>,
    entries: Vec<(ObjectId, DVec2)>,
}

fn cell_of(point: DVec2) -> I64Vec2 {
    (point / CELL_SIZE).floor().as_i64vec2()
}

impl Neighbours {
    pub(crate) fn refill(&mut self, everyone: impl Iterator<Item = (ObjectId, DVec2)> + Clone) {
        self.entries.clear();
        self.entries.extend(everyone.clone());
        self.starts.clear();
        self.starts.resize((2 * self.entries.len()).next_power_of_two() + 1, 0);
        for (_, position) in everyone.clone() {
            let bucket = self.bucket(cell_of(position));
            self.starts[bucket] += 1;
        }
        let mut total = 0;
        for start in &mut self.starts {
            total += *start;
            *start = total;
        }
        for entry in everyone {
            let bucket = self.bucket(cell_of(entry.1));
            self.starts[bucket] -= 1;
            self.entries[self.starts[bucket] as usize] = entry;
        }
    }

    fn bucket(&self, cell: I64Vec2) -> usize {
        let hash = cell.x.wrapping_add(cell.y.wrapping_mul(92_837_111));
        hash as usize & (self.starts.len() - 2)
    }

    /// Calls `visit` once for everyone within `radius`, in an order that depends only on the state.
    pub(crate) fn within(
        &self,
        center: DVec2,
        radius: f64,
        mut visit: impl FnMut(ObjectId, DVec2),
    ) {
        let is_near = |position: DVec2| position.distance_squared(center) <= radius * radius;
        let cells_across = 2.0 * radius / CELL_SIZE + 1.0;
        if radius < 0.0 || self.entries.is_empty() {
            return;
        }
        if cells_across * cells_across > self.entries.len() as f64 {
            let near = self.entries.iter().filter(|(_, position)| is_near(*position));
            return near.for_each(|(id, position)| visit(*id, *position));
        }
        let (first, last) = (cell_of(center - radius), cell_of(center + radius));
        for cell in
            (first.y..=last.y).flat_map(|y| (first.x..=last.x).map(move |x| I64Vec2::new(x, y)))
        {
            let bucket = self.bucket(cell);
            for (id, position) in
                &self.entries[self.starts[bucket] as usize..self.starts[bucket + 1] as usize]
            {
                // Other cells share the bucket, and may be visited too.
                if is_near(*position) && cell_of(*position) == cell {
                    visit(*id, *position);
                }
            }
        }
    }
}
