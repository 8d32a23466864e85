//! Finds who is near a point. Nearly everyone moves in every tick, so this is a grid that is
//! refilled by a counting sort, which is cheaper than mending or rebuilding a tree.

use std::ops::Range;

use glam::{DVec2, UVec2};
use greenroom_engine::ObjectId;
use greenroom_engine::prefetch::prefetch;

use super::geometry::{Rect, cell_of};

/// A wider level wraps round, so that far cells share a bucket.
const MOST_BUCKETS_EACH: usize = 2;
const FEWEST_ACROSS: u32 = 8;

/// Its cells are `CELL` metres wide.
#[derive(Clone, Debug, Default)]
pub(crate) struct Neighbours<const CELL: u8> {
    /// In buckets; each side is a power of two.
    size: UVec2,
    /// Bucket `b` is `entries[starts[b]..starts[b + 1]]`, and buckets go row by row.
    starts: Vec<u32>,
    entries: Vec<(ObjectId, DVec2)>,
}

impl<const CELL: u8> Neighbours<CELL> {
    pub(crate) fn refill(&mut self, everyone: impl Iterator<Item = (ObjectId, DVec2)> + Clone) {
        self.entries.clear();
        self.entries.extend(everyone.clone());
        self.size = self.size_for_entries();
        self.starts.clear();
        self.starts.resize(self.size.element_product() as usize + 1, 0);
        for (_, position) in &self.entries {
            let bucket = self.bucket_of(*position);
            self.starts[bucket] += 1;
        }
        let mut total = 0;
        for start in &mut self.starts {
            total += *start;
            *start = total;
        }
        for (id, position) in everyone {
            let bucket = self.bucket_of(position);
            self.starts[bucket] -= 1;
            self.entries[self.starts[bucket] as usize] = (id, position);
        }
    }

    /// Any size finds the same neighbours, so a sample will do.
    fn size_for_entries(&self) -> UVec2 {
        let sample = self.entries.iter().step_by(1 + self.entries.len() / 64);
        let (min, max) = sample
            .fold((DVec2::MAX, DVec2::MIN), |(min, max), (_, it)| (min.min(*it), max.max(*it)));
        let cells = ((max - min) / f64::from(CELL) + 1.0).as_uvec2();
        let mut size = cells.map(|side| side.clamp(FEWEST_ACROSS, 1 << 15).next_power_of_two());
        while size.max_element() > FEWEST_ACROSS
            && size.element_product() as usize > MOST_BUCKETS_EACH * self.entries.len()
        {
            size /= if size.x >= size.y { UVec2::new(2, 1) } else { UVec2::new(1, 2) };
        }
        size
    }

    fn bucket_of(&self, point: DVec2) -> usize {
        let cell = cell_of(point, CELL.into()).as_uvec2() & self.size.wrapping_sub(UVec2::ONE);
        (cell.y * self.size.x + cell.x) as usize
    }

    /// Calls `visit` once for everyone within `radius`, in an order that depends only on the state.
    #[inline]
    pub(crate) fn within(
        &self,
        center: DVec2,
        radius: f64,
        mut visit: impl FnMut(ObjectId, DVec2),
    ) {
        // Noting them without a branch spares the processor guesses that it would often get wrong.
        let (mut near, mut count) = ([0_u32; 32], 0);
        let mut visit_all = |near: &[u32]| {
            near.iter().map(|at| self.entries[*at as usize]).for_each(|(id, at)| visit(id, at))
        };
        if radius >= 0.0 {
            self.each_run(Rect { min: center - radius, max: center + radius }, |run| {
                for ((_, position), at) in self.entries[run.clone()].iter().zip(run.start..) {
                    if count >= near.len() {
                        visit_all(&near);
                        count = 0;
                    }
                    near[count] = at as u32;
                    count += usize::from(position.distance_squared(center) <= radius * radius);
                }
            });
        }
        visit_all(&near[..count]);
    }

    /// Fetches what [`each_run`](Self::each_run) reads of the two rows nearest to `point`.
    #[inline(always)]
    pub(crate) fn prefetch_rows(&self, point: DVec2) {
        let upper = self.bucket_of(point - DVec2::new(0.0, f64::from(CELL) / 2.0));
        for bucket in [upper, upper + self.size.x as usize] {
            self.starts.get(bucket).into_iter().for_each(prefetch);
        }
    }

    /// Bucket by bucket.
    pub(crate) fn entries(&self) -> &[(ObjectId, DVec2)] {
        &self.entries
    }

    /// Visits the [`entries`](Self::entries) in `area` and some that are not, a row of cells at a time.
    #[inline(always)]
    pub(crate) fn each_run(&self, area: Rect, mut visit: impl FnMut(Range<usize>)) {
        if self.entries.is_empty() {
            return;
        }
        let (first, last) = (cell_of(area.min, CELL.into()), cell_of(area.max, CELL.into()));
        let (mask, width) = (self.size - 1, self.size.x as usize);
        let (more, first) =
            (last.saturating_sub(first).min(mask.into()).as_uvec2(), first.as_uvec2() & mask);
        let (left, right) = (first.x as usize, (first.x + more.x + 1) as usize);
        for y in first.y..first.y + more.y + 1 {
            let row = &self.starts[(y & mask.y) as usize * width..][..=width];
            // A row that wraps round is two runs of buckets.
            let (mut from, mut to) = (left, right);
            loop {
                visit(row[from] as usize..row[to.min(width)] as usize);
                if to <= width {
                    break;
                }
                (from, to) = (0, to - width);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn finds_each_of_those_that_measuring_finds_once(
            points in prop::collection::vec((-1.0..1.0, -1.0..1.0), 1..200),
            scale in prop::sample::select(vec![1.0, 30.0, 1000.0, 1e12]),
            reach in prop::sample::select(vec![0.0, 0.05, 0.4, 3.0, f64::INFINITY]),
        ) {
            let id = |index: u64| ObjectId::from_bits(1 << 32 | index).unwrap();
            let everyone = (0..).zip(&points).map(|(index, at)| (id(index), DVec2::from(*at) * scale));
            let (center, radius) = (DVec2::from(points[0]) * scale, reach * scale);
            let mut neighbours = Neighbours::<4>::default();
            neighbours.refill(everyone.clone());
            let mut found = Vec::new();
            neighbours.within(center, radius, |id, _| found.push(id));
            found.sort();
            let near = everyone.filter(|(_, at)| at.distance_squared(center) <= radius * radius);
            prop_assert_eq!(found, near.map(|(id, _)| id).collect::<Vec<_>>());
        }
    }
}
