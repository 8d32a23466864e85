//! Finding that there is no way costs about what finding a way does, and changes no route.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use glam::DVec2;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::cancel::Cancel;
use super::effort::Effort;
use super::level::Wall;
use super::map::{Map, WallStep};
use super::route::LOOKS_FOR_A_SLIT;

fn wall(from: (f64, f64), to: (f64, f64)) -> Wall {
    Wall { from, to }
}

/// Blocks of 2 m on a grid of 6 m, a little out of line.
fn blocks(side: u32) -> Vec<Wall> {
    let block = |number: u32| {
        let shift = |factor| f64::from(number * factor % 19) / 10.0;
        let (x, y) = (f64::from(number % side) * 6.0, f64::from(number / side) * 6.0);
        let (x, y) = (x + 5.0 + shift(7), y + 5.0 + shift(11));
        wall((x, y), (x + 2.0, y + 2.0))
    };
    (0..side * side).map(block).collect()
}

/// A square with a door of that width in the side that faces the origin.
fn yard(low: f64, high: f64, door: f64) -> Vec<Wall> {
    vec![
        wall((low, low), (low + 2.0, low)),
        wall((low + 2.0 + door, low), (high, low)),
        wall((low, high), (high, high)),
        wall((low, low), (low, high)),
        wall((high, low), (high, high)),
    ]
}

/// Whether there is a way, and the looks that it took.
fn try_route(map: &Map, start: DVec2, goal: DVec2) -> (bool, u64) {
    let cancel = Cancel::default();
    let effort = Effort::new(&cancel);
    (map.route_with(start, goal, &effort).is_some(), effort.looks())
}

#[test]
fn no_way_takes_no_more_looks_than_a_way() {
    for side in [10, 32, 100] {
        let far = f64::from(side) * 6.0 + 10.0;
        let half = f64::from(side / 2) * 6.0 + 4.0;
        let cases = [
            ("a box", far, far + 6.0, far + 3.0),
            ("a yard round a quarter of the blocks", half, far, far - 1.0),
        ];
        for (name, low, high, goal) in cases {
            let map = |door| Map::new([blocks(side), yard(low, high, door)].concat());
            let ends = [DVec2::new(0.0, 7.0), DVec2::splat(goal)];
            for [start, goal] in [ends, [ends[1], ends[0]]] {
                let (open, shut) = (
                    try_route(&map(9.0_f64.min(high - low - 3.0)), start, goal),
                    try_route(&map(0.0), start, goal),
                );
                assert!(open.0 && !shut.0, "{name}, {side}");
                assert!(shut.1 <= 2 * open.1, "{name}, {side}: {shut:?} against {open:?}");
            }
        }
    }
}

#[test]
fn further_walkers_and_moving_targets_take_a_few_looks_each() {
    let map = Map::new([blocks(32), yard(100.0, 210.0, 0.0)].concat());
    let looks = (0..1000).map(|step| {
        let along = f64::from(step) / 10.0;
        let [start, goal] = [DVec2::new(along, 90.0 - along / 2.0), DVec2::splat(105.0 + along)];
        let (found, looks) = try_route(&map, map.nearest_free(start), map.nearest_free(goal));
        assert!(!found);
        looks
    });
    assert!(looks.sum::<u64>() < 1000 * 30);
}

#[test]
fn an_end_inside_a_wall_takes_no_search() {
    let map = Map::new(blocks(32));
    let ends = [DVec2::ZERO, DVec2::splat(6.0)];
    for [start, goal] in [ends, [ends[1], ends[0]]] {
        let (found, looks) = try_route(&map, start, goal);
        assert!(!found && looks < 30, "{looks}");
    }
}

#[test]
fn a_door_as_wide_as_the_walker_gets_a_short_search() {
    for door in [0.8, 0.801, 0.81] {
        let map = Map::new([blocks(32), yard(210.0, 216.0, door)].concat());
        let (found, looks) = try_route(&map, DVec2::ZERO, DVec2::splat(214.0));
        assert!(!found && looks < LOOKS_FOR_A_SLIT + 200, "{door}: {looks}");
    }
    let map = Map::new(yard(0.0, 6.0, 0.81));
    assert!(try_route(&map, DVec2::new(2.405, -2.0), DVec2::new(2.405, 4.0)).0);
}

#[test]
fn changed_walls_have_regions_of_their_own() {
    let (open, door) = (Map::new(yard(10.0, 16.0, 2.0)), wall((12.0, 10.0), (14.0, 10.0)));
    let has_way = |map: &Map| try_route(map, DVec2::ZERO, DVec2::splat(14.0)).0;
    assert!(has_way(&open));
    let shut = std::sync::Arc::new(open).after([&WallStep::Add(door.clone())]);
    assert!(!has_way(&shut));
    assert!(has_way(&std::sync::Arc::new(shut).after([&WallStep::Remove(door)])));
}

#[test]
fn walls_added_between_routes_give_the_routes_of_a_new_map() {
    let (first, cancel) = ([blocks(9), yard(60.0, 66.0, 2.0)].concat(), Cancel::default());
    let route = |map: &Map| map.route(DVec2::ZERO, DVec2::splat(64.0), &cancel);
    let (mut map, mut steps) = (Map::new(first.clone()), Vec::new());
    // Each lies across a leg of the route so far, and the last shuts the yard.
    for number in 0..=12 {
        let old = route(&map).unwrap();
        let leg = number % (old.len() - 3) + 2;
        let middle = old[leg].midpoint(old[leg + 1]);
        steps.push(WallStep::Add(match number {
            12 => wall((62.0, 60.0), (64.0, 60.0)),
            _ => wall(middle.into(), (middle + 0.1).into()),
        }));
        map = Arc::new(map).after(steps.last());
        let new = route(&map);
        assert_eq!(new.is_some(), number < 12);
        assert_ne!(new, Some(old));
        assert_eq!(new, route(&Map::new(map.walls().to_vec())));
        assert_eq!(new, route(&Arc::new(Map::new(first.clone())).after(&steps)));
    }
}

#[test]
fn walls_removed_between_routes_give_the_routes_of_a_new_map() {
    let (first, cancel) = (blocks(10), Cancel::default());
    let route = |map: &Map| map.route(DVec2::ZERO, DVec2::new(64.0, 61.0), &cancel);
    let (mut map, mut standing, mut steps) = (Map::new(first.clone()), first.clone(), Vec::new());
    let mut changed_routes = 0;
    // Past the point where the walls are numbered anew, and with added ones among them.
    for number in 0..150 {
        let old = route(&map);
        if number % 3 == 0 {
            let corner = DVec2::splat(3.0 + 0.37 * number as f64);
            standing.push(wall(corner.into(), (corner + 0.5).into()));
            steps.push(WallStep::Add(standing[standing.len() - 1].clone()));
        } else {
            let area = standing[number * 37 % standing.len()].clone();
            let is_inside = |(x, y): (f64, f64)| {
                (area.from.0..=area.to.0).contains(&x) && (area.from.1..=area.to.1).contains(&y)
            };
            standing.retain(|it| !is_inside(it.from) || !is_inside(it.to));
            steps.push(WallStep::Remove(area));
        }
        map = Arc::new(map).after(steps.last());
        assert_eq!(map.walls(), standing);
        let plain = Map::new(standing.clone());
        assert_eq!(route(&map), route(&plain), "after step {number}");
        for Wall { from, to } in &first {
            let middle = DVec2::from(*from).midpoint((*to).into());
            assert_eq!(map.nearest_free(middle), plain.nearest_free(middle));
        }
        // A map that another shares makes its grids anew.
        let shared = Arc::new(Arc::new(Map::new(first.clone())).after(&steps));
        assert_eq!(route(&shared.clone().after([])), route(&plain));
        changed_routes += usize::from(number % 3 != 0 && route(&map) != old);
    }
    assert!(changed_routes > 3, "{changed_routes}");
}

#[test]
fn a_cancelled_route_takes_no_look_and_leaves_nothing_behind() {
    let map = Map::new(blocks(10));
    let cancel = Cancel::by(&Arc::new(AtomicBool::new(true)));
    let (effort, goal) = (Effort::new(&cancel), DVec2::splat(70.0));
    assert_eq!(map.route_with(DVec2::ZERO, goal, &effort), None);
    assert_eq!(map.search(DVec2::ZERO, goal, &effort), None);
    assert_eq!(effort.looks(), 0);
    assert!(try_route(&map, DVec2::ZERO, goal).0);
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 1500, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn regions_agree_with_a_search_of_every_corner(
        walls in prop::collection::vec((-8..8, -8..8, 0..9, 0..2, any::<bool>()), 0..40),
        trips in prop::array::uniform3(prop::array::uniform4(-20..20_i32)),
        // Walls that touch, that overlap, that leave slits and that leave narrow doors.
        unit in prop::sample::select(vec![0.4, 0.8, 0.81, 0.84, 1.0, 1.7]),
    ) {
        let walls = walls.iter().map(|&(x, y, length, width, is_level)| {
            let (across, down) = if is_level { (length, width) } else { (width, length) };
            let at = |x: i32, y: i32| (f64::from(x) * unit, f64::from(y) * unit);
            wall(at(x, y), at(x + across, y + down))
        });
        let (map, cancel) = (Map::new(walls.collect()), Cancel::default());
        for ends in trips {
            let [start, goal] = [0, 2].map(|at| {
                map.nearest_free(DVec2::new(ends[at].into(), ends[at + 1].into()) * unit / 2.0)
            });
            let (flood, effort) = (Effort::new(&cancel), Effort::new(&cancel));
            let (expected, route) = (map.search(start, goal, &flood), map.route_with(start, goal, &effort));
            let has_slits = unit < 0.83;
            if !has_slits || flood.looks() < LOOKS_FOR_A_SLIT {
                prop_assert_eq!(&route, &expected);
            }
            let most_looks = 1000 + if has_slits { LOOKS_FOR_A_SLIT } else { 0 };
            prop_assert!(route.is_some() || effort.looks() < most_looks, "{}", effort.looks());
        }
    }
}
