//! Carries out standing orders: follows routes, steers past others, and turns.

use glam::DVec2;
use greenroom_engine::{NodeId, ObjectId, Place, World};

use crate::Stage;
use crate::body::{Body, Goal, Walk};
use crate::traits::DEFAULT_RADIUS;

const TURN_RADIANS_PER_SECOND: f64 = 10.0;
/// How far ahead of itself a walker begins to give way.
const LOOK_AHEAD: f64 = 1.4;
/// The gap that it likes to leave.
const ELBOW: f64 = 0.15;
/// How far ahead on a path a walker aims, which rounds off the curve's pieces.
const PATH_LEAD: f64 = 0.6;
/// A walker that has not got this far for so long has failed.
const HEADWAY: f64 = 0.3;
const PATIENCE_SECONDS: f64 = 3.0;
/// After this long without headway it pushes straight through a crowd.
const POLITENESS_SECONDS: f64 = 0.6;

impl Stage {
    /// Where a walker with this goal is heading at the moment.
    fn destination(&self, goal: &Goal) -> Option<DVec2> {
        let position = self.position(goal.target)?;
        let Some(next) = goal.along else { return Some(position) };
        Some(self.map.nearest_free(position + *self.curve_of(goal)?.0.get(next)?))
    }

    fn curve_of(&self, goal: &Goal) -> Option<(&[DVec2], bool)> {
        if let Place::Object(path) = goal.target { self.body(path)?.curve() } else { None }
    }

    /// Whether the body is near enough, and not on the far side of a wall; or at its path's end.
    pub(crate) fn has_arrived(&self, position: DVec2, goal: &Goal) -> bool {
        if let Some(next) = goal.along {
            return self.curve_of(goal).is_some_and(|(curve, _)| next >= curve.len());
        }
        self.position(goal.target).is_some_and(|target| {
            position.distance(target) <= goal.within.max(1e-6) && self.map.can_see(position, target)
        })
    }

    /// Moves a path's next point on, to one that is still some way ahead.
    fn look_along(&self, goal: &mut Goal, position: DVec2, stride: f64) {
        let Some((curve, is_closed)) = self.curve_of(goal).filter(|_| goal.along.is_some()) else {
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

    /// Returns who has just given up for lack of headway, and the node that sent each.
    pub(crate) fn move_bodies(
        &mut self,
        world: &World<Self>,
        seconds: f64,
    ) -> Vec<(ObjectId, NodeId)> {
        let mut stuck = Vec::new();
        let turn = (TURN_RADIANS_PER_SECOND * seconds).min(std::f64::consts::PI);
        let widest_turn_cosine = turn.cos();
        let radii = self.sized.iter().map(|id| self.traits.of(world, *id).radius());
        let widest = radii.fold(DEFAULT_RADIUS, f64::max);
        for id in world.objects() {
            let has_orders =
                |body: &&Body| body.walk.is_some() || body.aim.is_some() || body.steering.is_some();
            let sheet = self.traits.of(world, id);
            let Some(body) = self.body(id).filter(has_orders).filter(|_| !sheet.is_dead()) else {
                continue;
            };
            let (from, aim) = (body.position, body.aim);
            let steered = body.steering.map(|way| {
                self.map.slide(self.map.nearest_free(from), way * sheet.speed() * seconds)
            });
            let mut walk = self.body_mut(id).and_then(|body| body.walk.take());
            let walked = || {
                let walk = walk.as_mut().filter(|walk| !walk.has_failed)?;
                let to = self.advance(world, id, walk, seconds, widest);
                walk.has_caught_up = self.has_arrived(to.unwrap_or(from), &walk.goal);
                if walk.headway.1 > PATIENCE_SECONDS {
                    walk.has_failed = true;
                    stuck.push((id, walk.owner));
                }
                to
            };
            let to = steered.or_else(walked).unwrap_or(from);
            let look = aim
                .and_then(|(_, place)| self.position(place))
                .map_or(to - from, |target| target - to);
            if to != from {
                self.put(id, to);
            }
            if let Some(body) = self.body_mut(id) {
                body.walk = walk;
                if let Some(look) = look.try_normalize() {
                    // Most walkers turn a little or not at all, which needs no trigonometry.
                    let is_slight = look.dot(body.facing) >= widest_turn_cosine;
                    body.facing = if is_slight {
                        look
                    } else {
                        body.facing.rotate_towards(look, turn).normalize()
                    };
                }
            }
        }
        stuck
    }

    /// Where the walker is after this tick, if it moves.
    fn advance(
        &self,
        world: &World<Self>,
        id: ObjectId,
        walk: &mut Walk,
        seconds: f64,
        widest: f64,
    ) -> Option<DVec2> {
        let body = self.body(id)?;
        let stride = self.traits.of(world, id).speed() * walk.goal.pace.max(0.0) * seconds;
        self.look_along(&mut walk.goal, body.position, stride);
        let target = self.destination(&walk.goal)?;
        if stride <= 0.0 || self.has_arrived(body.position, &walk.goal) {
            return None;
        }
        let is_on_free_line = walk.free_line.is_some_and(|[from, _]| from == body.position);
        let position =
            if is_on_free_line { body.position } else { self.map.nearest_free(body.position) };
        if position != body.position {
            return Some(body.position.move_towards(position, stride));
        }
        self.plan(walk, position, target);
        let (since, waited) = &mut walk.headway;
        if position.distance(*since) > HEADWAY.min(stride / seconds) {
            (*since, *waited) = (position, 0.0);
        }
        *waited += seconds;
        let is_polite = *waited < POLITENESS_SECONDS;

        let next = *walk.waypoints.last()?;
        // Stopping a hair inside the wanted distance, however fast it goes.
        let left = match walk.waypoints.len() {
            1 if next == target => (position.distance(next) - walk.goal.within + 1e-6)
                .clamp(0.0, position.distance(next)),
            _ => position.distance(next),
        };
        let heading = (next - position).normalize_or_zero();
        if left <= stride {
            return Some(position.move_towards(next, left));
        }
        let swerve = if is_polite {
            self.swerve(world, body, walk.goal.target, heading, left, widest)
        } else {
            DVec2::ZERO
        };
        let swerved = position + (heading + swerve).normalize_or(heading) * stride;
        // Giving way must never cost it the line to its waypoint, or it would catch on a corner.
        let is_safe = swerve != DVec2::ZERO
            && self.map.can_walk(position, swerved)
            && self.map.can_walk(swerved, next);
        let to = if is_safe { swerved } else { position + heading * stride };
        walk.free_line = Some([to, next]);
        Some(to)
    }

    /// Keeps the waypoints true as the walker and its target move.
    fn plan(&self, walk: &mut Walk, position: DVec2, target: DVec2) {
        if walk.planned_for != Some(target) {
            let end = self.map.nearest_free(target);
            match &mut walk.waypoints[..] {
                [last, before, ..]
                    if self.map.can_walk(*before, end) && last.distance(end) < 1.0 =>
                {
                    *last = end
                }
                _ => walk.waypoints = vec![end],
            }
            walk.planned_for = Some(target);
        }
        while let [.., after, _] = walk.waypoints[..] {
            let known = walk.in_the_way.filter(|wall| wall.crossing(position, after).is_some());
            walk.in_the_way = known.or_else(|| self.map.in_the_way(position, after));
            if walk.in_the_way.is_some() {
                break;
            }
            walk.waypoints.pop();
        }
        if let (Some(end), Some(next)) = (walk.waypoints.first(), walk.waypoints.last())
            && walk.free_line != Some([position, *next])
            && !self.map.can_walk(position, *next)
        {
            walk.waypoints = self.map.route(position, *end).unwrap_or_default();
        }
        // At the end of the way and still not near enough: the target is inside a wall.
        walk.has_failed |= matches!(walk.waypoints[..], []) || walk.waypoints == [position];
    }

    fn radius_of(&self, world: &World<Self>, id: ObjectId) -> f64 {
        let is_sized = self.body(id).is_some_and(|body| body.is_sized);
        if is_sized { self.traits.of(world, id).radius() } else { DEFAULT_RADIUS }
    }

    /// A push to the side, away from those ahead. Only the walker gives way: others stay put.
    fn swerve(
        &self,
        world: &World<Self>,
        body: &Body,
        target: Place,
        heading: DVec2,
        left: f64,
        widest: f64,
    ) -> DVec2 {
        let (radius, right) = (self.radius_of(world, body.id), heading.perp());
        let widest_berth = radius + widest + ELBOW;
        let (farthest, mut push) = (widest_berth + LOOK_AHEAD, 0.0);
        self.neighbours.within(
            body.position + heading * (farthest - radius) / 2.0,
            DVec2::new((farthest + radius) / 2.0, widest_berth).length(),
            |other, position| {
                let offset = position - body.position;
                let (ahead, aside) = (offset.dot(heading), offset.dot(right));
                if other == body.id
                    || Place::Object(other) == target
                    || ahead < -radius
                    || ahead > left
                    || aside.abs() >= widest_berth
                {
                    return;
                }
                let sheet = self.traits.of(world, other);
                let berth = radius + self.radius_of(world, other) + ELBOW;
                if aside.abs() < berth
                    && ahead < berth + LOOK_AHEAD
                    && !sheet.is_dead()
                    && self.body(other).is_some_and(|other| other.shape.is_none())
                {
                    // Head on, both keep right; two in one spot are told apart by their ids.
                    let is_level = offset.length_squared() < 1e-9;
                    let side =
                        if aside > 0.05 || (is_level && other < body.id) { -1.0 } else { 1.0 };
                    push += side * (berth - aside.abs()) / (ahead - 0.5 * berth).max(0.2) * 1.5;
                }
            },
        );
        right * push.clamp(-2.5, 2.5)
    }
}
