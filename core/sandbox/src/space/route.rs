//! Finds a way round walls.
//!
//! A* runs over wall corners, but looks only at walls that are in the way. So a search costs the
//! same in a large level as in a small one, and needs no grid and no bounds.

use std::collections::BTreeSet;

use glam::DVec2;
use pathfinding::directed::astar::astar;
use smallvec::SmallVec;

use super::cancel::Cancel;
use super::effort::Effort;
use super::map::Map;
use super::regions::Regions;
use super::visibility_cache::CornerView;

/// Keeps waypoints just off the walls, so that rounding never puts one inside.
pub(super) const MARGIN: f64 = 0.03;
/// A gap narrower than the margin can be passed only along a line that happens to fit it. Where
/// nothing else joins two places, a search looks for such a line so often and no more.
pub(super) const LOOKS_FOR_A_SLIT: u64 = 4_000;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Stop {
    Start,
    /// Four for each wall, in the order of the walls.
    Corner(u32),
    Goal,
}

/// What a search has yet to look at from one stop.
#[derive(Clone, Copy)]
enum Wanted {
    Wall(u32),
    /// With the first wall on the way to it.
    Corner(u32, Option<u32>),
}

impl Map {
    /// The waypoints from `start` to `goal`, last first.
    pub(crate) fn route(&self, start: DVec2, goal: DVec2, cancel: &Cancel) -> Option<Vec<DVec2>> {
        self.route_with(start, goal, &Effort::new(cancel))
    }

    pub(super) fn route_with(
        &self,
        start: DVec2,
        goal: DVec2,
        effort: &Effort<'_>,
    ) -> Option<Vec<DVec2>> {
        // A search learns that there is no way only by trying every corner, so regions go first.
        let share_a_region = |regions: &Regions| {
            let [here, there] =
                [start, goal].map(|at| regions.at(&self.grids().padded, at, effort));
            here.is_some() && here == there
        };
        if !share_a_region(&self.grids().roomy) {
            if !share_a_region(&self.grids().sealed) {
                return None;
            }
            effort.allow_only(LOOKS_FOR_A_SLIT);
        }
        self.search(start, goal, effort)
    }

    pub(super) fn search(
        &self,
        start: DVec2,
        goal: DVec2,
        effort: &Effort<'_>,
    ) -> Option<Vec<DVec2>> {
        let mut search = Search { map: self, start, goal, effort, met: Vec::new() };
        // The first search heeds only what is in the way from each corner, which rarely misses a
        // way. Later ones heed every wall met so far; once that stops growing, there is none.
        let mut heeded = BTreeSet::new();
        loop {
            if let Some(stops) = search.run(&heeded) {
                return Some(self.straightened(&stops));
            }
            let met = heeded.iter().copied().chain(search.met.drain(..)).collect();
            if effort.is_spent() || met == heeded {
                return None;
            }
            heeded = met;
        }
    }

    /// A search may visit a corner only to learn of a wall; this cuts such detours.
    fn straightened(&self, stops: &[DVec2]) -> Vec<DVec2> {
        let (mut waypoints, mut last) = (Vec::new(), stops.len() - 1);
        while last > 0 {
            waypoints.push(stops[last]);
            let earliest = stops[..last].iter().position(|stop| self.can_walk(*stop, stops[last]));
            last = earliest.unwrap_or(last - 1);
        }
        waypoints
    }
}

struct Search<'a> {
    map: &'a Map,
    start: DVec2,
    goal: DVec2,
    effort: &'a Effort<'a>,
    /// The walls that have been in the way in the latest run, some many times.
    met: Vec<u32>,
}

impl Search<'_> {
    fn run(&mut self, heeded: &BTreeSet<u32>) -> Option<Vec<DVec2>> {
        let mut met = Vec::with_capacity(256);
        let successors = |from: &Stop| self.reachable_from(*from, heeded, &mut met);
        let estimate = |stop: &Stop| millimetres(self.position(*stop), self.goal);
        let found = astar(&Stop::Start, successors, estimate, |stop| *stop == Stop::Goal);
        self.met = met;
        Some(found?.0.into_iter().map(|stop| self.position(stop)).collect())
    }

    #[inline(always)]
    fn position(&self, stop: Stop) -> DVec2 {
        match stop {
            Stop::Start => self.start,
            Stop::Corner(corner) => self.map.grids().padded.rects[corner as usize / 4]
                .grown(MARGIN)
                .corners()[corner as usize % 4],
            Stop::Goal => self.goal,
        }
    }

    /// Heads for the goal; where a wall is in the way, for that wall's corners; and so on. Each stop
    /// comes with the millimetres to it.
    fn reachable_from(
        &self,
        from: Stop,
        heeded: &BTreeSet<u32>,
        met: &mut Vec<u32>,
    ) -> Vec<(Stop, u64)> {
        let (grids, position) = (self.map.grids(), self.position(from));
        let look = |to| Some(grids.padded.first_hit(position, self.position(to))?.wall);
        let leg = |to| (to, millimetres(position, self.position(to)));
        if !self.effort.look() {
            return Vec::new();
        }
        let mut walls: SmallVec<[u32; 32]> = heeded.iter().copied().collect();
        let mut corner_view = CornerView::default();
        if let Stop::Corner(corner) = from {
            walls.extend(Some(corner / 4).filter(|wall| !heeded.contains(wall)));
            corner_view = grids.visibility_cache.from(corner);
        }
        let Some(before_goal) = look(Stop::Goal) else { return vec![leg(Stop::Goal)] };
        if !walls.contains(&before_goal) {
            walls.push(before_goal);
            met.push(before_goal);
        }
        let mut wanted: SmallVec<[_; 32]> = walls.iter().copied().map(Wanted::Wall).collect();
        let mut reachable = Vec::with_capacity(16);
        while let Some(next) = wanted.pop() {
            match next {
                Wanted::Wall(wall) => {
                    let corners = [0, 1, 2, 3].map(|corner| 4 * wall + corner);
                    let in_the_way =
                        corner_view.walls_before(wall, || corners.map(|it| look(Stop::Corner(it))));
                    wanted.extend_from_slice(
                        &[0, 1, 2, 3].map(|it| Wanted::Corner(corners[it], in_the_way[it])),
                    );
                }
                Wanted::Corner(..) if !self.effort.look() => break,
                Wanted::Corner(corner, None) => {
                    grids.visibility_cache.prefetch(corner);
                    reachable.push(leg(Stop::Corner(corner)));
                }
                Wanted::Corner(_, Some(wall)) if !walls.contains(&wall) => {
                    walls.push(wall);
                    met.push(wall);
                    wanted.push(Wanted::Wall(wall));
                }
                Wanted::Corner(..) => {}
            }
        }
        reachable
    }
}

fn millimetres(from: DVec2, to: DVec2) -> u64 {
    (from.distance(to).min(1e9) * 1000.0) as i64 as u64
}

#[cfg(test)]
mod tests {
    use glam::{DVec2, IVec2};
    use pathfinding::directed::bfs::bfs;
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::Map;
    use crate::space::cancel::Cancel;
    use crate::space::level::Wall;

    fn map(walls: &[(i32, i32, i32, bool)]) -> Map {
        let walls = walls.iter().map(|&(x, y, length, is_level)| {
            let (x, y, length) = (f64::from(2 * x), f64::from(2 * y), f64::from(2 * length));
            Wall { from: (x, y), to: if is_level { (x + length, y) } else { (x, y + length) } }
        });
        Map::new(walls.collect())
    }

    /// Walls lie on even lines, so the odd points form a grid with the same passages.
    fn grid_has_a_way(map: &Map, start: IVec2, goal: IVec2) -> bool {
        let steps = |at: &IVec2| {
            let at = *at;
            [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y]
                .into_iter()
                .map(move |step| at + 2 * step)
                .filter(move |to| {
                    to.min_element() >= -1
                        && to.max_element() <= 31
                        && map.can_walk(at.as_dvec2(), to.as_dvec2())
                })
        };
        bfs(&start, steps, |at| *at == goal).is_some()
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 1500, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn a_route_is_found_exactly_when_there_is_a_way(
            walls in prop::collection::vec((0..10, 0..10, 1..5, any::<bool>()), 0..70),
            ends in prop::array::uniform4(0..10),
        ) {
            let map = map(&walls);
            let (start, goal) = (2 * IVec2::new(ends[0], ends[1]) + 1, 2 * IVec2::new(ends[2], ends[3]) + 1);
            let route = map.route(start.as_dvec2(), goal.as_dvec2(), &Cancel::default());
            prop_assert_eq!(route.is_some(), grid_has_a_way(&map, start, goal));
            let mut at = start.as_dvec2();
            for next in route.iter().flatten().rev() {
                prop_assert!(map.can_walk(at, *next));
                at = *next;
            }
            prop_assert!(route.is_none() || at == goal.as_dvec2());
        }

        #[test]
        fn earlier_searches_do_not_change_a_route(
            walls in prop::collection::vec((0..10, 0..10, 1..5, any::<bool>()), 0..30),
            trips in prop::array::uniform3(prop::array::uniform4(0..10)),
        ) {
            let used = map(&walls);
            for ends in trips {
                let [start, goal] = [0, 2].map(|at| (2 * IVec2::new(ends[at], ends[at + 1]) + 1).as_dvec2());
                prop_assert_eq!(used.route(start, goal, &Cancel::default()), map(&walls).route(start, goal, &Cancel::default()));
            }
        }
    }

    #[test]
    fn takes_the_shorter_way_round() {
        let route = map(&[(2, 0, 4, false)])
            .route(DVec2::new(0.0, 1.0), DVec2::new(8.0, 1.0), &Cancel::default())
            .unwrap();
        assert!(route.iter().all(|waypoint| waypoint.y <= 1.0), "{route:?}");
    }
}
