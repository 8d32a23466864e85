//! The walls of a level: what they block, and the ways round them.

use std::sync::{Arc, OnceLock};

use glam::DVec2;

use super::level::Wall;
use super::rect::Rect;
use super::regions::Regions;
use super::route;
use super::visibility_cache::VisibilityCache;
use super::walls::Walls;

/// How close a walker's centre may come to a wall.
pub(crate) const CLEARANCE: f64 = 0.4;
/// More than any rounding error in a position, in metres.
pub(super) const ROUNDING: f64 = 1e-6;

#[derive(Debug, Default)]
pub(crate) struct Map {
    pub(crate) walls: Vec<Wall>,
    /// Made when first needed, since the walls may change many times before that.
    grids: OnceLock<Grids>,
}

#[derive(Debug)]
pub(super) struct Grids {
    /// As drawn: these block sight and shots.
    pub(super) solid: Walls,
    /// Grown by the clearance: these block a walker's centre.
    pub(super) padded: Walls,
    pub(super) visibility_cache: VisibilityCache,
    /// Parted only where no line can pass.
    pub(super) sealed: Regions,
    /// Parted also where a gap is too narrow for a waypoint.
    pub(super) roomy: Regions,
}

/// A change to the walls during a run.
#[derive(Clone, Debug)]
pub(crate) enum WallStep {
    Add(Wall),
    /// Those that lie wholly inside this area.
    Remove(Wall),
}

impl Wall {
    fn rect(&self) -> Rect {
        Rect::between(self.from.into(), self.to.into())
    }
}

impl Map {
    pub(crate) fn new(walls: Vec<Wall>) -> Self {
        Self { walls, grids: OnceLock::new() }
    }

    #[inline]
    pub(super) fn grids(&self) -> &Grids {
        self.grids.get_or_init(|| {
            let rects = || self.walls.iter().map(Wall::rect);
            Grids {
                // Grown by a hair, so that a wall without thickness, and the seam between two, is tight.
                solid: Walls::new(rects().map(|rect| rect.grown(1e-4)).collect()),
                padded: Walls::new(rects().map(|rect| rect.grown(CLEARANCE)).collect()),
                visibility_cache: VisibilityCache::new(4 * self.walls.len()),
                sealed: Regions::new(-ROUNDING),
                roomy: Regions::new(route::MARGIN / 2.0 + ROUNDING),
            }
        })
    }

    pub(crate) fn after<'s>(
        self: Arc<Self>,
        steps: impl IntoIterator<Item = &'s WallStep>,
    ) -> Self {
        let mut walls =
            Arc::try_unwrap(self).map_or_else(|shared| shared.walls.clone(), |own| own.walls);
        for step in steps {
            match step {
                WallStep::Add(wall) => walls.push(wall.clone()),
                WallStep::Remove(area) => {
                    let area = area.rect().grown(1e-6);
                    walls.retain(|it| !it.rect().corners().into_iter().all(|at| area.contains(at)));
                }
            }
        }
        Self::new(walls)
    }

    pub(crate) fn can_see(&self, from: DVec2, to: DVec2) -> bool {
        self.grids().solid.is_clear([from, to])
    }

    /// The share of the way that a look or a shot gets.
    pub(crate) fn visible_share(&self, from: DVec2, to: DVec2) -> f64 {
        self.grids().solid.first_hit(from, to).map_or(1.0, |hit| hit.share)
    }

    pub(crate) fn can_walk(&self, from: DVec2, to: DVec2) -> bool {
        self.grids().padded.is_clear([from, to])
    }

    #[inline(never)]
    pub(crate) fn can_walk_by(&self, from: DVec2, by: DVec2, to: DVec2) -> bool {
        self.grids().padded.is_clear([from, by, to])
    }

    /// The first wall that a walker would meet, grown by the clearance.
    pub(crate) fn in_the_way(&self, from: DVec2, to: DVec2) -> Option<Rect> {
        self.grids()
            .padded
            .first_hit(from, to)
            .map(|hit| self.grids().padded.rects[hit.wall as usize])
    }

    /// Visits at least the walls that keep a walker out of some of `area`, grown by the clearance.
    pub(crate) fn each_in_the_way_of(&self, area: Rect, visit: impl FnMut(Rect)) {
        self.grids().padded.each_touching(area, visit);
    }

    /// The share of the way that a walker gets in a straight line.
    pub(crate) fn walkable_share(&self, from: DVec2, to: DVec2) -> f64 {
        self.grids().padded.first_hit(from, to).map_or(1.0, |hit| hit.share)
    }

    /// Where a step ends, sliding along the wall that it runs into.
    pub(crate) fn slide(&self, from: DVec2, step: DVec2) -> DVec2 {
        let along = [step * DVec2::X, step * DVec2::Y];
        let (longer, shorter) = if step.x.abs() >= step.y.abs() { (0, 1) } else { (1, 0) };
        let mut ends = [step, along[longer], along[shorter]].into_iter().map(|step| from + step);
        ends.find(|to| self.can_walk(from, *to)).unwrap_or(from)
    }

    /// The nearest place where a walker can stand, on this side of the wall if there is one.
    pub(crate) fn nearest_free(&self, point: DVec2) -> DVec2 {
        if self.grids().padded.containing(point).is_none() {
            return point;
        }
        let mut frontier = vec![point];
        // Leaving one wall may end in the next, as in the corner of a room.
        for _ in 0..4 {
            let mut next = Vec::new();
            let mut free = Vec::new();
            for spot in frontier {
                match self.grids().padded.containing(spot) {
                    Some(rect) => next.extend(rect.grown(route::MARGIN).exits(spot)),
                    None => free.push(spot),
                }
            }
            let cost = |spot: &DVec2| (!self.can_see(point, *spot), spot.distance(point));
            let best = free
                .into_iter()
                .min_by(|a, b| cost(a).partial_cmp(&cost(b)).unwrap_or(std::cmp::Ordering::Equal));
            let is_inside_wall = self.grids().solid.containing(point).is_some();
            match best {
                Some(spot) if is_inside_wall || self.can_see(point, spot) => return spot,
                _ => frontier = next,
            }
        }
        point
    }
}
