//! One walker's step towards its goal: along its route, and past those in its way.

use std::hint::select_unpredictable;

use glam::DVec2;
use greenroom_engine::Place;

use super::avoidance::Course;
use super::movement::{Mover, Tick};
use crate::host::{Goal, SandboxHost, Walk, Way, Waypoints};

/// How far ahead on a path a walker aims, which rounds off the curve's pieces.
const PATH_LEAD: f64 = 0.6;
/// To the side, as a multiple of the step ahead.
const HARDEST_PUSH: f64 = 2.5;
/// A walker that has not got this far for so long has failed.
const HEADWAY: f64 = 0.3;
const PATIENCE_SECONDS: f64 = 3.0;
/// After this long without headway it pushes straight through a crowd.
const POLITENESS_SECONDS: f64 = 0.6;

/// What a walker means to do in this tick, before it looks at the others.
pub(super) enum Intent {
    StayArrived,
    MoveTo(DVec2),
    Stride(Stride),
}

/// A whole step towards the next waypoint, which others may turn aside.
#[derive(Clone, Copy)]
pub(super) struct Stride {
    pub(super) course: Course,
    metres: f64,
    next: DVec2,
    destination: DVec2,
}

impl SandboxHost {
    /// Where the stride ends with that push to the right, and whether the walker has arrived.
    #[inline(always)]
    pub(super) fn take_stride(&self, walk: &mut Walk, stride: &Stride, push: f64) -> (DVec2, bool) {
        let Stride { course: Course { position, heading, .. }, metres, next, destination } =
            *stride;
        let mut to = position + heading * metres;
        let push = heading.perp() * push.clamp(-HARDEST_PUSH, HARDEST_PUSH);
        if push != DVec2::ZERO {
            let swerved = position + (heading + push).normalize_or(heading) * metres;
            // Giving way must never cost it the line to its waypoint, or it would catch on a corner.
            let corridor = walk.way.corridor.get_or_insert_default();
            if corridor.can_walk_by(&self.map, position, swerved, next) {
                to = swerved;
            }
        }
        walk.way.free_line = [to, next];
        (to, self.has_reached(walk, to, destination))
    }

    /// Where a walker with this goal is heading at the moment.
    #[inline(always)]
    fn destination(&self, goal: &Goal) -> Option<DVec2> {
        let position = self.position(goal.target)?;
        let Some(next) = goal.along else { return Some(position) };
        Some(self.map.nearest_free(position + *self.curve_of(goal)?.0.get(next)?))
    }

    fn curve_of(&self, goal: &Goal) -> Option<(&[DVec2], bool)> {
        if let Place::Object(path) = goal.target { self.curve(path) } else { None }
    }

    /// Whether the body is near enough, and not on the far side of a wall; or at its path's end.
    #[inline(always)]
    pub(crate) fn has_arrived(&self, position: DVec2, goal: &Goal) -> bool {
        if let Some(next) = goal.along {
            return self.curve_of(goal).is_some_and(|(curve, _)| next >= curve.len());
        }
        self.position(goal.target).is_some_and(|target| {
            is_within(position, target, goal.within) && self.map.can_see(position, target)
        })
    }

    /// As [`has_arrived`](Self::has_arrived), for a walker that has a destination, and so is not at
    /// the end of a path.
    #[inline(always)]
    fn has_reached(&self, walk: &Walk, position: DVec2, destination: DVec2) -> bool {
        walk.goal.along.is_none()
            && is_within(position, destination, walk.goal.within)
            && (walk.way.shows_a_view(position, destination)
                || self.map.can_see(position, destination))
    }

    /// Moves a path's next point on, to one that is still some way ahead.
    #[inline(never)]
    fn look_along(&self, goal: &mut Goal, position: DVec2, stride: f64) {
        let Some((curve, is_closed)) = self.curve_of(goal) else {
            return;
        };
        for _ in curve {
            if self
                .destination(goal)
                .is_none_or(|next| next.distance(position) > PATH_LEAD.max(stride))
            {
                return;
            }
            goal.along =
                goal.along.map(|next| if is_closed { (next + 1) % curve.len() } else { next + 1 });
        }
    }

    /// Plans the walker's way. `None` if it stays where it is.
    #[inline(always)]
    pub(super) fn intend(
        &self,
        tick: &Tick,
        mover: &Mover,
        from: DVec2,
        walk: &mut Walk,
    ) -> Option<Intent> {
        let seconds = tick.seconds;
        let stride = mover.speed * walk.goal.pace.max(0.0) * seconds;
        if walk.goal.along.is_some() {
            self.look_along(&mut walk.goal, from, stride);
        }
        let target = self.destination(&walk.goal)?;
        if stride <= 0.0 {
            return None;
        }
        if self.has_reached(walk, from, target) {
            return Some(Intent::StayArrived);
        }
        let is_on_free_line = walk.way.free_line[0] == from;
        let position = if is_on_free_line { from } else { self.map.nearest_free(from) };
        if position != from {
            return Some(Intent::MoveTo(from.move_towards(position, stride)));
        }
        self.plan(&mut walk.way, position, target);
        let (next, is_last) = (walk.way.waypoints.ahead(0), walk.way.waypoints.count() == 1);
        // At the end of the way and still not near enough: the target is inside a wall.
        walk.has_failed |= next.is_none_or(|next| is_last & (next == position));
        let is_headway = position.distance(walk.headway.0) > HEADWAY.min(stride / seconds);
        let (since, waited) = *select_unpredictable(is_headway, &(position, 0.0), &walk.headway);
        walk.headway = (since, waited + seconds);

        let next = next?;
        let distance = (next - position).length();
        // Stopping a hair inside the wanted distance, however fast it goes.
        let short = (distance - walk.goal.within + 1e-6).max(0.0).min(distance);
        let left = *select_unpredictable(is_last & (next == target), &short, &distance);
        if left <= stride {
            return Some(Intent::MoveTo(position.move_towards(next, left)));
        }
        let course = Course { position, heading: (next - position).normalize_or_zero(), left };
        Some(Intent::Stride(Stride { course, metres: stride, next, destination: target }))
    }

    /// Keeps the waypoints true as the walker and its target move.
    #[inline(always)]
    fn plan(&self, way: &mut Way, position: DVec2, target: DVec2) {
        if way.planned_for != target {
            self.move_end(&mut way.waypoints, target);
            way.planned_for = target;
        }
        while (way.waypoints.count() > 1)
            & !way.in_the_way.blocks(position, way.waypoints.second_or_any())
        {
            if let Some(wall) = self.map.in_the_way(position, way.waypoints.second_or_any()) {
                way.in_the_way = wall;
                break;
            }
            way.waypoints.drop_next();
        }
        if let Some(next) = way.waypoints.ahead(0)
            && way.free_line != [position, next]
            && !self.map.can_walk(position, next)
        {
            self.route_again(&mut way.waypoints, position);
        }
    }

    #[inline(never)]
    fn move_end(&self, waypoints: &mut Waypoints, target: DVec2) {
        let end = self.map.nearest_free(target);
        match waypoints.before_end(0).zip(waypoints.before_end(1)) {
            Some((last, before)) if last.distance(end) < 1.0 && self.map.can_walk(before, end) => {
                waypoints.move_end(end)
            }
            _ => *waypoints = Waypoints::only(end),
        }
    }

    #[inline(never)]
    fn route_again(&self, waypoints: &mut Waypoints, position: DVec2) {
        let route = |end| self.map.route(position, end, &self.cancel);
        *waypoints = Waypoints::of(waypoints.before_end(0).and_then(route).unwrap_or_default());
    }
}

#[inline(always)]
fn is_within(position: DVec2, target: DVec2, within: f64) -> bool {
    let within = within.max(1e-6);
    // Most walkers are far off, which shows without a square root.
    let is_far = position.distance_squared(target) > 1.01 * within * within;
    !is_far && position.distance(target) <= within
}

impl Walk {
    /// Whether it gives way to others.
    pub(super) fn is_polite(&self) -> bool {
        self.headway.1 < POLITENESS_SECONDS
    }

    /// Ends its step, and returns whether it has just given up.
    #[inline]
    pub(super) fn take_stock(&mut self, has_arrived: bool) -> bool {
        let gives_up = self.headway.1 > PATIENCE_SECONDS;
        self.has_caught_up = has_arrived;
        self.has_failed |= gives_up;
        gives_up
    }
}
