//! One walker's step towards its goal: along its route, and past those in its way.

use glam::DVec2;
use greenroom_engine::Place;
use smallvec::smallvec;

use super::avoidance::Course;
use super::movement::{Mover, Tick};
use crate::host::{Goal, SandboxHost, Walk, Way};

/// How far ahead on a path a walker aims, which rounds off the curve's pieces.
const PATH_LEAD: f64 = 0.6;
/// A walker that has not got this far for so long has failed.
const HEADWAY: f64 = 0.3;
const PATIENCE_SECONDS: f64 = 3.0;
/// After this long without headway it pushes straight through a crowd.
const POLITENESS_SECONDS: f64 = 0.6;

impl SandboxHost {
    /// Where the walker is after this tick, and whether it has just given up.
    #[inline]
    pub(crate) fn walk(
        &self,
        tick: &Tick,
        mover: &Mover,
        from: DVec2,
        walk: &mut Walk,
    ) -> (DVec2, bool) {
        let to = self.advance(tick, mover, from, walk).unwrap_or(from);
        walk.has_caught_up = self.has_arrived(to, &walk.goal);
        let gives_up = walk.headway.1 > PATIENCE_SECONDS;
        walk.has_failed |= gives_up;
        (to, gives_up)
    }

    /// Where a walker with this goal is heading at the moment.
    #[inline(always)]
    fn destination(&self, goal: &Goal) -> Option<DVec2> {
        let position = self.position(goal.target)?;
        let Some(next) = goal.along else { return Some(position) };
        Some(self.map.nearest_free(position + *self.curve_of(goal)?.0.get(next)?))
    }

    fn curve_of(&self, goal: &Goal) -> Option<(&[DVec2], bool)> {
        if let Place::Object(path) = goal.target { self.body(path)?.curve() } else { None }
    }

    /// Whether the body is near enough, and not on the far side of a wall; or at its path's end.
    #[inline(always)]
    pub(crate) fn has_arrived(&self, position: DVec2, goal: &Goal) -> bool {
        if let Some(next) = goal.along {
            return self.curve_of(goal).is_some_and(|(curve, _)| next >= curve.len());
        }
        self.position(goal.target).is_some_and(|target| {
            let within = goal.within.max(1e-6);
            // Most walkers are far off, which shows without a square root.
            let is_far = (target - position).abs().max_element() > 2.0 * within;
            !is_far && position.distance(target) <= within && self.map.can_see(position, target)
        })
    }

    /// Moves a path's next point on, to one that is still some way ahead.
    fn look_along(&self, goal: &mut Goal, position: DVec2, stride: f64) {
        let Some((curve, is_closed)) = goal.along.and_then(|_| self.curve_of(goal)) else {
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

    /// `None` if it stays where it is.
    fn advance(&self, tick: &Tick, mover: &Mover, from: DVec2, walk: &mut Walk) -> Option<DVec2> {
        let seconds = tick.seconds;
        let stride = mover.speed * walk.goal.pace.max(0.0) * seconds;
        self.look_along(&mut walk.goal, from, stride);
        let target = self.destination(&walk.goal)?;
        if stride <= 0.0 || self.has_arrived(from, &walk.goal) {
            return None;
        }
        let is_on_free_line = walk.way.free_line.is_some_and(|[start, _]| start == from);
        let position = if is_on_free_line { from } else { self.map.nearest_free(from) };
        if position != from {
            return Some(from.move_towards(position, stride));
        }
        self.plan(&mut walk.way, position, target);
        // At the end of the way and still not near enough: the target is inside a wall.
        walk.has_failed |= walk.way.waypoints.is_empty() || walk.way.waypoints[..] == [position];
        let (since, waited) = &mut walk.headway;
        if position.distance(*since) > HEADWAY.min(stride / seconds) {
            (*since, *waited) = (position, 0.0);
        }
        *waited += seconds;
        let is_polite = *waited < POLITENESS_SECONDS;

        let next = *walk.way.waypoints.last()?;
        // Stopping a hair inside the wanted distance, however fast it goes.
        let left = match walk.way.waypoints.len() {
            1 if next == target => (position.distance(next) - walk.goal.within + 1e-6)
                .clamp(0.0, position.distance(next)),
            _ => position.distance(next),
        };
        let heading = (next - position).normalize_or_zero();
        if left <= stride {
            return Some(position.move_towards(next, left));
        }
        let avoid_others = if is_polite {
            self.avoid_others(tick, mover, &walk.goal.target, Course { position, heading, left })
        } else {
            DVec2::ZERO
        };
        let swerved = position + (heading + avoid_others).normalize_or(heading) * stride;
        // Giving way must never cost it the line to its waypoint, or it would catch on a corner.
        let is_safe = avoid_others != DVec2::ZERO && self.map.can_walk_by(position, swerved, next);
        let to = if is_safe { swerved } else { position + heading * stride };
        walk.way.free_line = Some([to, next]);
        Some(to)
    }

    /// Keeps the waypoints true as the walker and its target move.
    fn plan(&self, way: &mut Way, position: DVec2, target: DVec2) {
        if way.planned_for != Some(target) {
            let end = self.map.nearest_free(target);
            match &mut way.waypoints[..] {
                [last, before, ..]
                    if self.map.can_walk(*before, end) && last.distance(end) < 1.0 =>
                {
                    *last = end
                }
                _ => way.waypoints = smallvec![end],
            }
            way.planned_for = Some(target);
        }
        while let [.., after, _] = way.waypoints[..] {
            let known = way.in_the_way.filter(|wall| wall.blocks(position, after));
            way.in_the_way = known.or_else(|| self.map.in_the_way(position, after));
            if way.in_the_way.is_some() {
                break;
            }
            way.waypoints.pop();
        }
        if let (Some(end), Some(next)) = (way.waypoints.first(), way.waypoints.last())
            && way.free_line != Some([position, *next])
            && !self.map.can_walk(position, *next)
        {
            way.waypoints = self.map.route(position, *end, &self.cancel).unwrap_or_default().into();
        }
    }
}
