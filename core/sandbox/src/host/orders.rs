//! The standing orders that move a body between thinks.

use glam::DVec2;
use greenroom_engine::{NodeId, ObjectId, Place};

use super::corridor::Corridor;
use super::waypoints::Waypoints;
use crate::space::Rect;
use crate::space::map::CLEARANCE;

/// Every tick reads them, so what few have is boxed.
#[derive(Clone, Debug, Default)]
pub(crate) struct Orders {
    pub(crate) walk: Option<Walk>,
    /// What it turns to, instead of the way that it walks, and the node that asked for it.
    pub(crate) aim: Option<Box<(NodeId, Place)>>,
    /// A direction from the keyboard, which wins over any walk.
    pub(crate) steering: Option<Box<DVec2>>,
}

/// An order to go somewhere.
#[derive(Clone, Copy, Debug)]
pub struct Goal {
    pub(crate) target: Place,
    /// How near is near enough.
    pub(crate) within: f64,
    /// A multiple of the walker's speed.
    pub(crate) pace: f64,
    /// If the target is a path to follow: the next point of its curve.
    pub(crate) along: Option<usize>,
}

#[derive(Clone, Debug)]
pub(crate) struct Walk {
    /// The node that gave the order, which alone can take it back.
    pub(crate) owner: NodeId,
    pub(crate) goal: Goal,
    pub(crate) way: Way,
    /// Its latest step got there, though a target that moves may have left again since.
    pub(crate) has_caught_up: bool,
    pub(crate) has_failed: bool,
    /// Where it last made headway, and the seconds since.
    pub(crate) headway: (DVec2, f64),
}

/// What a walker has worked out from the walls. What it has not is NaN, which equals and blocks
/// nothing, and takes less room than an `Option`.
#[derive(Clone, Debug)]
pub(crate) struct Way {
    pub(crate) waypoints: Waypoints,
    /// Where the target was when the way was planned.
    pub(crate) planned_for: DVec2,
    /// A line that is known to be free, which spares a straight walk its looks at walls.
    pub(crate) free_line: [DVec2; 2],
    /// The wall that last hid the waypoint after the next.
    pub(crate) in_the_way: Rect,
    /// Absent until it first gives way.
    pub(crate) corridor: Option<Box<Corridor>>,
}

impl Default for Way {
    fn default() -> Self {
        Self {
            waypoints: Waypoints::default(),
            planned_for: DVec2::NAN,
            free_line: [DVec2::NAN; 2],
            in_the_way: Rect { min: DVec2::NAN, max: DVec2::NAN },
            corridor: None,
        }
    }
}

impl Way {
    /// True only if no wall is between them, which is so beside the ends of the free line.
    #[inline]
    pub(crate) fn shows_a_view(&self, from: DVec2, to: DVec2) -> bool {
        let [start, end] = self.free_line;
        let is_beside =
            |a: DVec2, b: DVec2| (a - b).abs().cmplt(DVec2::splat(0.9 * CLEARANCE)).all();
        is_beside(from, start) & is_beside(to, end)
    }
}

impl Walk {
    pub(crate) fn new(owner: NodeId, goal: Goal, from: DVec2) -> Self {
        let (way, headway) = (Way::default(), (from, 0.0));
        Self { owner, goal, way, has_caught_up: false, has_failed: false, headway }
    }
}

impl Orders {
    /// Whether it walks or turns to an object of which that holds.
    #[inline]
    pub(crate) fn has_target(&self, holds: impl Fn(ObjectId) -> bool) -> bool {
        let holds = |target| matches!(target, Place::Object(id) if holds(id));
        self.walk.as_ref().is_some_and(|walk| holds(walk.goal.target))
            || self.aim.as_ref().is_some_and(|aim| holds(aim.1))
    }

    pub(crate) fn release(&mut self, owner: NodeId) {
        self.walk.take_if(|walk| walk.owner == owner);
        self.aim.take_if(|aim| aim.0 == owner);
    }

    /// After a reload, the nodes that gave the orders have other ids.
    pub(crate) fn renumber(&mut self, counterpart: impl Fn(NodeId) -> Option<NodeId>) {
        self.aim = self.aim.take().and_then(|aim| Some(Box::new((counterpart(aim.0)?, aim.1))));
        self.walk =
            self.walk.take().and_then(|it| Some(Walk { owner: counterpart(it.owner)?, ..it }));
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;
    use crate::space::{Map, Wall};

    proptest! {
        #![proptest_config(ProptestConfig { cases: 5000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn a_free_line_shows_only_views_that_the_map_has(
            ends in prop::array::uniform2((-1.5..1.5, -1.5..1.5)),
            offsets in prop::array::uniform2((-0.5..0.5, -0.5..0.5)),
        ) {
            let map = Map::new(vec![Wall { from: (0.0, 0.0), to: (0.1, 2.0) }]);
            let way = Way { free_line: ends.map(DVec2::from), ..Way::default() };
            let [from, to] = [0, 1].map(|end| way.free_line[end] + DVec2::from(offsets[end]));
            if map.can_walk(way.free_line[0], way.free_line[1]) && way.shows_a_view(from, to) {
                prop_assert!(map.can_see(from, to));
            }
        }
    }
}
