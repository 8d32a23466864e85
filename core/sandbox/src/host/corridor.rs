//! The walls beside a walker's line, so that giving way needs no search for them in every tick.

use glam::DVec2;
use smallvec::SmallVec;

use crate::space::{Map, Rect};

/// How far to either side of the line it reaches, and beyond its start.
const HALF_WIDTH: f64 = 0.7;
/// A wall that is farther from the line than this is surely outside, even at its corners.
const REACH: f64 = 1.5 * HALF_WIDTH;
/// Round a longer slanted line there are too many walls to go through.
const WIDEST_BOX: f64 = 24.0;

#[derive(Clone, Debug, Default)]
pub(crate) struct Corridor {
    end: DVec2,
    /// A unit vector from the end to the start.
    back: DVec2,
    /// 0 if it holds nothing.
    length: f64,
    /// At least those that reach into it, grown by the clearance.
    walls: SmallVec<[Rect; 6]>,
}

impl Corridor {
    /// As [`Map::can_walk_by`]. It moves to the line from `from` to `to` if they have left it.
    #[inline(never)]
    pub(crate) fn can_walk_by(&mut self, map: &Map, from: DVec2, by: DVec2, to: DVec2) -> bool {
        let holds_all = |it: &Self| (it.end == to) & it.holds(from) & it.holds(by);
        if !holds_all(self) {
            self.move_to(map, from, to);
            if !holds_all(self) {
                return map.can_walk_by(from, by, to);
            }
        }
        !self.walls.iter().any(|wall| wall.blocks(from, by) | wall.blocks(by, to))
    }

    fn holds(&self, point: DVec2) -> bool {
        let offset = point - self.end;
        let (along, aside) = (offset.dot(self.back), offset.perp_dot(self.back));
        (along > 0.0) & (along < self.length) & (aside.abs() < HALF_WIDTH)
    }

    fn move_to(&mut self, map: &Map, start: DVec2, end: DVec2) {
        let line = start - end;
        self.walls.clear();
        (self.end, self.back, self.length) = (end, line.normalize_or_zero(), 0.0);
        if line.abs().min_element() < WIDEST_BOX {
            self.length = line.length() + HALF_WIDTH;
            map.each_in_the_way_of(Rect::between(start, end).grown(REACH), |wall| {
                if wall.grown(REACH).blocks(start, end) && !self.walls.contains(&wall) {
                    self.walls.push(wall);
                }
            });
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;
    use crate::space::Wall;

    proptest! {
        #![proptest_config(ProptestConfig { cases: 1000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn it_answers_as_the_map_does(
            walls in prop::collection::vec(((0.0..40.0, 0.0..40.0), (0.0..4.0, 0.0..4.0)), 0..20),
            [start, end] in prop::array::uniform2((0.0..40.0, 0.0..40.0)),
            steps in prop::collection::vec((-0.6..0.6, -0.6..0.6), 1..40),
        ) {
            let wall = |(from, size): &(_, _)| Wall { from: *from, to: (DVec2::from(*from) + DVec2::from(*size)).into() };
            let map = Map::new(walls.iter().map(wall).collect());
            let (mut corridor, mut from, to) = (Corridor::default(), DVec2::from(start), end.into());
            for step in steps {
                let by = from.move_towards(to, 0.3) + DVec2::from(step);
                prop_assert_eq!(corridor.can_walk_by(&map, from, by, to), map.can_walk_by(from, by, to));
                from = by;
            }
        }
    }
}
