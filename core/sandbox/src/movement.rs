//! Carries out standing orders: follows routes, steers past others, and turns.

use glam::DVec2;
use greenroom_engine::{NodeId, ObjectId, Place, World};
use smallvec::smallvec;

use crate::Stage;
use crate::orders::{Goal, Orders, Walk, Way};
use crate::traits::{DEFAULT_RADIUS, Physique};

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

/// One tick of movement. Variables are read beforehand in one pass, which is several times faster
/// than fetching each from afar when it is needed.
struct Tick {
    seconds: f64,
    /// In spawn order.
    movers: Vec<Mover>,
    /// By `ObjectId::index`: the radius of each whom walkers go round.
    obstacles: Vec<Option<f64>>,
    /// The largest radius.
    widest: f64,
}

#[derive(Clone, Copy)]
struct Mover {
    id: ObjectId,
    position: DVec2,
    speed: f64,
    radius: f64,
}

impl Stage {
    fn survey(&self, world: &World<Self>, seconds: f64) -> Tick {
        let (movers, obstacles) =
            (Vec::with_capacity(self.orders.len()), vec![None; self.orders.len()]);
        let mut tick = Tick { seconds, movers, obstacles, widest: DEFAULT_RADIUS };
        for (id, Physique { is_dead, speed, radius }) in self.traits.physiques(world) {
            if radius > tick.widest {
                tick.widest = radius;
            }
            let Some(body) = self.body(id).filter(|_| !is_dead) else { continue };
            tick.obstacles[id.index()] = body.shape.is_none().then_some(radius);
            if body.may_have_orders {
                tick.movers.push(Mover { id, position: body.position, speed, radius });
            }
        }
        tick
    }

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
    #[inline(always)]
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

    /// Returns who has just given up for lack of headway, and the node that sent each.
    pub(crate) fn move_bodies(
        &mut self,
        world: &World<Self>,
        seconds: f64,
    ) -> Vec<(ObjectId, NodeId)> {
        let mut stuck = Vec::new();
        let turn = (TURN_RADIANS_PER_SECOND * seconds).min(std::f64::consts::PI);
        let widest_turn_cosine = turn.cos();
        let tick = self.survey(world, seconds);
        let mut orders = std::mem::take(&mut self.orders);
        for mover in &tick.movers {
            let (id, from) = (mover.id, mover.position);
            let Orders { walk, aim, steering } = &mut orders[id.index()];
            if walk.is_none() && aim.is_none() && steering.is_none() {
                self.body_mut(id).into_iter().for_each(|body| body.may_have_orders = false);
                continue;
            }
            let steered = steering.map(|way| {
                self.map.slide(self.map.nearest_free(from), way * mover.speed * seconds)
            });
            let walked = || {
                let walk = walk.as_mut().filter(|walk| !walk.has_failed)?;
                let to = self.advance(&tick, mover, walk);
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
            if let Some((body, look)) = self.body_mut(id).zip(look.try_normalize()) {
                // Most walkers turn a little or not at all, which needs no trigonometry.
                let is_slight = look.dot(body.facing) >= widest_turn_cosine;
                body.facing = if is_slight {
                    look
                } else {
                    body.facing.rotate_towards(look, turn).normalize()
                };
            }
        }
        self.orders = orders;
        stuck
    }

    /// Where the walker is after this tick, if it moves.
    fn advance(&self, tick: &Tick, mover: &Mover, walk: &mut Walk) -> Option<DVec2> {
        let (from, seconds) = (mover.position, tick.seconds);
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
        let swerve = if is_polite {
            self.swerve(tick, mover, walk.goal.target, heading, left)
        } else {
            DVec2::ZERO
        };
        let swerved = position + (heading + swerve).normalize_or(heading) * stride;
        // Giving way must never cost it the line to its waypoint, or it would catch on a corner.
        let is_safe = swerve != DVec2::ZERO
            && self.map.can_walk(position, swerved)
            && self.map.can_walk(swerved, next);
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
            let known = way.in_the_way.filter(|wall| wall.crossing(position, after).is_some());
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
            way.waypoints = self.map.route(position, *end).unwrap_or_default().into();
        }
    }

    /// A push to the side, away from those ahead. Only the walker gives way: others stay put.
    fn swerve(&self, tick: &Tick, me: &Mover, target: Place, heading: DVec2, left: f64) -> DVec2 {
        let (radius, right) = (me.radius, heading.perp());
        let widest_berth = radius + tick.widest + ELBOW;
        let (farthest, mut push) = (widest_berth + LOOK_AHEAD, 0.0);
        self.whereabouts.everyone().within(
            me.position + heading * (farthest - radius) / 2.0,
            DVec2::new((farthest + radius) / 2.0, widest_berth).length(),
            |other, position| {
                let offset = position - me.position;
                let (ahead, aside) = (offset.dot(heading), offset.dot(right));
                let Some(Some(theirs)) = tick.obstacles.get(other.index()) else { return };
                let berth = radius + theirs + ELBOW;
                // `&` spares the processor four guesses that it would often get wrong.
                let is_in_the_way = (other != me.id)
                    & (ahead >= -radius)
                    & (ahead <= left)
                    & (ahead < berth + LOOK_AHEAD)
                    & (aside.abs() < berth);
                if is_in_the_way && Place::Object(other) != target {
                    // Head on, both keep right; two in one spot are told apart by their ids.
                    let is_level = offset.length_squared() < 1e-9;
                    let side = if aside > 0.05 || (is_level && other < me.id) { -1.0 } else { 1.0 };
                    push += side * (berth - aside.abs()) / (ahead - 0.5 * berth).max(0.2) * 1.5;
                }
            },
        );
        right * push.clamp(-2.5, 2.5)
    }
}
