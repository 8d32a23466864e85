//! Tells which part of the free space a point is in, without flooding it.
//!
//! A region is known by the outline that encloses it. To find that, go towards `x` until a wall is
//! in the way, and follow the walls' edge all the way round. If that was an island, go on from its
//! far side. Coordinates are only compared and negated, so nothing is rounded.

use std::sync::{PoisonError, RwLock};

use glam::DVec2;
use rustc_hash::FxHashMap;

use super::effort::Effort;
use super::geometry::Rect;
use super::map::ROUNDING;
use super::walls::Walls;

/// How far the first look along an edge reaches, in metres. Each further one reaches twice as far.
const FIRST_REACH: f64 = 8.0;

/// The regions between walls that are all grown by the same amount.
#[derive(Debug)]
pub(super) struct Regions {
    growth: f64,
    /// For each corner of the outlines followed so far. It changes no answer.
    known: RwLock<FxHashMap<Corner, Region>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Region {
    Outside,
    /// With the least corner of its outline.
    Enclosed(Corner),
}

/// The heading and the bits of the position with which an edge begins.
type Corner = (u8, u64, u64);

/// A walk along a straight line, a hair to its left, with walls on the right. It has axes of its
/// own: `x` is ahead and `y` is to the left.
#[derive(Clone, Copy)]
struct Edge {
    /// The quarter turns from the map's axes to its own.
    heading: u8,
    start: DVec2,
    /// The `x` at which the wall on its right ends.
    end: f64,
}

impl Edge {
    fn corner(self) -> Corner {
        // Adding zero makes one number of 0 and -0.
        (self.heading, (self.start.x + 0.0).to_bits(), (self.start.y + 0.0).to_bits())
    }

    /// The edge that begins at `x`, along `wall`. Both are in this one's axes.
    fn turn(self, quarters: u8, x: f64, wall: Rect) -> Self {
        Self {
            heading: (self.heading + quarters) % 4,
            start: turned(self.start.with_x(x), quarters),
            end: turned_rect(wall, quarters).max.x,
        }
    }
}

const LEFT: u8 = 1;
const RIGHT: u8 = 3;

/// A point in axes that are turned to the left by so many quarters.
fn turned(point: DVec2, quarters: u8) -> DVec2 {
    match quarters % 4 {
        0 => point,
        1 => -point.perp(),
        2 => -point,
        _ => point.perp(),
    }
}

fn turned_rect(rect: Rect, quarters: u8) -> Rect {
    Rect::between(turned(rect.min, quarters), turned(rect.max, quarters))
}

impl Regions {
    pub(crate) fn new(growth: f64) -> Self {
        Self { growth, known: RwLock::default() }
    }

    /// When the walls change.
    pub(super) fn forget(&mut self) {
        self.known = RwLock::default();
    }

    /// `None` inside a wall, or if the effort is spent.
    pub(crate) fn at(&self, walls: &Walls, point: DVec2, effort: &Effort<'_>) -> Option<Region> {
        let survey = Survey { walls, growth: self.growth, effort };
        let mut from =
            survey.free_spot(point, 2).filter(|it| *it == point || survey.has_room(point))?;
        let mut corners = Vec::new();
        let region = loop {
            let Some(met) = survey.first_wall(from)? else { break Region::Outside };
            // Unlike the edge that was met halfway, the next one is a whole edge of the outline.
            let first = survey.next(met)?;
            let known = self.known.read().unwrap_or_else(PoisonError::into_inner);
            if let Some(region) = known.get(&first.corner()) {
                break *region;
            }
            drop(known);
            let outline = survey.outline(first)?;
            corners.extend(outline.iter().map(|edge| edge.corner()));
            match far_side(&outline) {
                Some(beyond) => from = beyond,
                None => break Region::Enclosed(outline.iter().map(|edge| edge.corner()).min()?),
            }
        };
        if !corners.is_empty() {
            let mut known = self.known.write().unwrap_or_else(PoisonError::into_inner);
            known.extend(corners.into_iter().map(|corner| (corner, region)));
        }
        Some(region)
    }
}

/// Where an island's last side in `x` has its least `y`; `None` if the outline is no island's.
fn far_side(outline: &[Edge]) -> Option<DVec2> {
    let position = |edge: &Edge| turned(edge.start, 4 - edge.heading);
    let order = |a: &&Edge, b: &&Edge| {
        let (a, b) = (position(a) + 0.0, position(b) + 0.0);
        a.x.total_cmp(&b.x).then(b.y.total_cmp(&a.y))
    };
    // From that corner an island's outline heads back along `x`, and an enclosing one along `y`.
    outline.iter().max_by(order).filter(|edge| edge.heading == 2).map(position)
}

/// Follows edges. Its methods give `None` once the effort is spent.
struct Survey<'a> {
    walls: &'a Walls,
    growth: f64,
    effort: &'a Effort<'a>,
}

impl Survey<'_> {
    /// Visits at least the grown walls that touch `area`. Both are in the axes of `heading`.
    fn each_wall(&self, heading: u8, area: Rect, mut visit: impl FnMut(Rect)) {
        let area = turned_rect(area, 4 - heading).grown(self.growth.max(0.0) + ROUNDING);
        self.walls.each_touching(area, |wall| visit(turned_rect(wall.grown(self.growth), heading)));
    }

    /// The point itself, or one beside it if it is only within the growth of so many walls.
    fn free_spot(&self, point: DVec2, walls_to_leave: u8) -> Option<DVec2> {
        let mut covering = None;
        self.each_wall(0, Rect::between(point, point), |wall| {
            if point.cmpge(wall.min).all() && point.cmple(wall.max).all() {
                covering = Some(wall);
            }
        });
        let Some(wall) = covering else { return Some(point) };
        let walls_to_leave = walls_to_leave.checked_sub(1)?;
        let exits = wall.grown(ROUNDING).exits(point).into_iter();
        exits
            .filter(|exit| exit.distance(point) <= self.growth + 3.0 * ROUNDING)
            .find_map(|exit| self.free_spot(exit, walls_to_leave))
    }

    /// False in the mouth of a slit, which is near the free space but has no view of it.
    fn has_room(&self, point: DVec2) -> bool {
        let squares = Rect::between(point, point).grown(self.growth).corners();
        squares.into_iter().map(|corner| Rect::between(point, corner)).any(|square| {
            let mut is_free = true;
            self.walls.each_touching(square, |wall| {
                is_free &= wall.min.cmpge(square.max).any() || wall.max.cmple(square.min).any();
            });
            is_free
        })
    }

    /// The first wall across the edge, up to its end.
    fn wall_across(&self, edge: Edge) -> Option<Option<Rect>> {
        let (mut from, mut reach) = (edge.start, FIRST_REACH);
        loop {
            self.effort.look().then_some(())?;
            let to = from.with_x((from.x + reach).min(edge.end));
            let mut first: Option<Rect> = None;
            self.each_wall(edge.heading, Rect::between(from, to), |wall| {
                if (wall.min.y..wall.max.y).contains(&from.y)
                    && (edge.start.x..=to.x).contains(&wall.min.x)
                    && first.is_none_or(|first| wall.min.x < first.min.x)
                {
                    first = Some(wall);
                }
            });
            if first.is_some() || to.x >= edge.end {
                return Some(first);
            }
            (from, reach) = (to, 2.0 * reach);
        }
    }

    /// The edge along the first wall towards `x`, if there is one.
    fn first_wall(&self, from: DVec2) -> Option<Option<Edge>> {
        let bounds = self.walls.bounds.grown(1.0);
        let start = from.with_x(from.x.max(bounds.min.x));
        let line = Edge { heading: 0, start, end: bounds.max.x.max(start.x) };
        Some(self.wall_across(line)?.map(|wall| line.turn(LEFT, wall.min.x, wall)))
    }

    /// The edge round the next corner.
    fn next(&self, mut edge: Edge) -> Option<Edge> {
        loop {
            if let Some(wall) = self.wall_across(edge)? {
                return Some(edge.turn(LEFT, wall.min.x, wall));
            }
            // Of the walls that are flush with the edge there, the one that goes on farthest.
            let (tip, mut last) = (edge.start.with_x(edge.end), None::<Rect>);
            self.each_wall(edge.heading, Rect::between(tip, tip), |wall| {
                if wall.max.y == tip.y
                    && (wall.min.x..=wall.max.x).contains(&tip.x)
                    && last.is_none_or(|last| wall.max.x > last.max.x)
                {
                    last = Some(wall);
                }
            });
            let last = last?;
            if last.max.x == tip.x {
                return Some(edge.turn(RIGHT, tip.x, last));
            }
            edge = Edge { start: tip, end: last.max.x, ..edge };
        }
    }

    fn outline(&self, first: Edge) -> Option<Vec<Edge>> {
        let (mut edges, mut edge) = (vec![first], self.next(first)?);
        while edge.corner() != first.corner() {
            edges.push(edge);
            edge = self.next(edge)?;
        }
        Some(edges)
    }
}
