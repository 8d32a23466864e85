//! The walls of a level: what they block, and the ways round them.

use std::collections::BTreeSet;
use std::sync::{Arc, OnceLock};

use glam::DVec2;

use super::geometry::Rect;
use super::level::Wall;
use super::regions::Regions;
use super::route;
use super::visibility_cache::VisibilityCache;
use super::walls::Walls;

/// How close a walker's centre may come to a wall.
pub(crate) const CLEARANCE: f64 = 0.4;
/// Solid walls are grown by this, so that one without thickness, and the seam between two, is tight.
const HAIR: f64 = 1e-4;
/// More than any rounding error in a position, in metres.
pub(super) const ROUNDING: f64 = 1e-6;
/// For so few walls, new grids cost little.
const FEW_WALLS: usize = 64;

#[derive(Debug, Default)]
pub(crate) struct Map {
    /// By number, and with those that have been removed since the last renumbering.
    walls: Vec<Wall>,
    removed: BTreeSet<u32>,
    /// The others, if some have been removed.
    standing: OnceLock<Vec<Wall>>,
    /// The grids are made with so many of them, and the rest are added. That decides which of two
    /// flush walls a ray meets, so it depends only on the steps, not on when the grids were needed.
    first_walls: usize,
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

impl Grids {
    fn new(walls: &[Wall]) -> Self {
        let grown = |by: f64| Walls::new(walls.iter().map(|it| it.rect().grown(by)).collect());
        Self {
            solid: grown(HAIR),
            padded: grown(CLEARANCE),
            visibility_cache: VisibilityCache::new(4 * walls.len()),
            sealed: Regions::new(-ROUNDING),
            roomy: Regions::new(route::MARGIN / 2.0 + ROUNDING),
        }
    }

    fn add(&mut self, wall: &Wall) {
        self.solid.add(wall.rect().grown(HAIR));
        self.padded.add(wall.rect().grown(CLEARANCE));
        self.forget();
    }

    fn remove(&mut self, wall: u32) {
        self.solid.remove(wall);
        self.padded.remove(wall);
        self.forget();
    }

    fn forget(&mut self) {
        self.visibility_cache.forget(4 * self.padded.rects.len());
        self.sealed.forget();
        self.roomy.forget();
    }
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
        Self { first_walls: walls.len(), walls, ..Self::default() }
    }

    /// Those that stand, in the order in which they came.
    pub(crate) fn walls(&self) -> &[Wall] {
        if self.removed.is_empty() {
            return &self.walls;
        }
        let standing = self.walls.iter().zip(0..).filter(|(_, it)| !self.removed.contains(it));
        self.standing.get_or_init(|| standing.map(|(wall, _)| wall.clone()).collect())
    }

    #[inline]
    pub(super) fn grids(&self) -> &Grids {
        self.grids.get_or_init(|| {
            let (first, added) = self.walls.split_at(self.first_walls);
            let mut grids = Grids::new(first);
            added.iter().for_each(|wall| grids.add(wall));
            self.removed.iter().for_each(|wall| grids.remove(*wall));
            grids
        })
    }

    pub(crate) fn after<'s>(
        self: Arc<Self>,
        steps: impl IntoIterator<Item = &'s WallStep>,
    ) -> Self {
        let map = Arc::try_unwrap(self).unwrap_or_else(|shared| Self {
            walls: shared.walls.clone(),
            removed: shared.removed.clone(),
            first_walls: shared.first_walls,
            ..Self::default()
        });
        steps.into_iter().fold(map, |map, step| match step {
            WallStep::Add(wall) => map.with(wall),
            WallStep::Remove(area) => map.without(area),
        })
    }

    fn with(mut self, wall: &Wall) -> Self {
        self.walls.push(wall.clone());
        self.grids.get_mut().into_iter().for_each(|grids| grids.add(wall));
        self.renumbered_if_due()
    }

    fn without(mut self, area: &Wall) -> Self {
        let area = area.rect().grown(1e-6);
        let is_inside = |wall: &Wall| wall.rect().corners().into_iter().all(|at| area.contains(at));
        if self.walls.len() <= FEW_WALLS {
            self.walls.retain(|wall| !is_inside(wall));
            return Self::new(self.walls);
        }
        let mut inside = BTreeSet::new();
        self.grids().solid.each_number_touching(area, |wall| {
            inside.extend(is_inside(&self.walls[wall as usize]).then_some(wall));
        });
        for wall in inside {
            self.removed.insert(wall);
            self.grids.get_mut().into_iter().for_each(|grids| grids.remove(wall));
        }
        self.renumbered_if_due()
    }

    /// After a change. New grids pay once the walls have doubled or halved.
    fn renumbered_if_due(mut self) -> Self {
        self.standing.take();
        let count = self.walls.len();
        if count <= FEW_WALLS || count > 2 * self.first_walls || 2 * self.removed.len() > count {
            return Self::new(self.walls().to_vec());
        }
        self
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
