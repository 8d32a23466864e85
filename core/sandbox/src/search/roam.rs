//! Steers an agent about as a player would: to a place, to a thing, a few steps aside, or not at all.

use fastrand::Rng;
use glam::DVec2;
use greenroom_engine::{ObjectId, accents};

use super::variation::{on_any_scale, rounded};
use crate::run::Simulation;
use crate::scenario::{Area, Position};
use crate::space::Cancel;

pub(super) const STANDING: Position = (0.0, 0.0);

/// The one who plays a `Roam`.
pub(super) struct Walker {
    /// Into `vary`.
    pub(super) source: usize,
    /// Before this tick, the variation's own cues steer.
    pub(super) takes_over: u64,
    /// The waypoints, last first. The last is being walked to.
    route: Vec<DVec2>,
    /// `None` until it has steered.
    way: Option<Position>,
    /// The tick at which a rest ends, or a leg is given up.
    until: u64,
}

impl Walker {
    pub(super) fn new(source: usize, takes_over: u64) -> Self {
        Self { source, takes_over, route: Vec::new(), way: None, until: 0 }
    }

    /// The new direction, if it changes before this tick. `cue` is the one that the variation has for it.
    pub(super) fn steer(
        &mut self,
        run: &Simulation,
        area: &Area,
        cue: Option<Position>,
        rng: &mut Rng,
    ) -> Option<Position> {
        let (id, tick) = (run.roamer(area)?, run.tick());
        let (at, stride) = (run.host.positions.position(id)?, run.stride_of(id));
        let rect = area.rect().grown(0.01);
        let leaves =
            |way: DVec2| rect.contains(at) && !rect.contains(at + way.normalize_or_zero() * stride);
        // Cues that were made for another run may lead out of the rectangle.
        if cue
            .map(DVec2::from)
            .or(run.host.orders(id).and_then(|it| it.steering.as_deref().copied()))
            .is_some_and(leaves)
        {
            (self.takes_over, self.until) = (self.takes_over.min(tick), tick);
        }
        let has_arrived = |(goal, way): (&DVec2, Position)| (*goal - at).dot(way.into()) < stride;
        if tick < self.takes_over
            || tick < self.until && !self.route.last().zip(self.way).is_some_and(has_arrived)
        {
            return None;
        }
        self.route.pop();
        let rate = f64::from(run.scenario().tick_rate);
        if self.route.is_empty() && (self.way == Some(STANDING) || rng.f64() > 0.3) {
            self.route = route_within(area, run, at, goal(run, area, at, rng));
        }
        while self.route.pop_if(|goal| goal.distance(at) < stride).is_some() {}
        let (way, ticks) =
            match self.route.last().filter(|goal| stride > 0.0 && !leaves(**goal - at)) {
                Some(goal) => (direction(at, *goal), 1.5 * goal.distance(at) / stride),
                None => (STANDING, on_any_scale(0.2, 8.0, rng) * rate),
            };
        self.until = tick.saturating_add(ticks.ceil() as u64);
        (self.way.replace(way) != Some(way)).then_some(way)
    }
}

fn goal(run: &Simulation, area: &Area, at: DVec2, rng: &mut Rng) -> DVec2 {
    let (rect, anywhere) = (area.rect(), area.draw(&run.host.map, rng));
    let aside = (anywhere - at).clamp_length_max(on_any_scale(0.3, 10.0, rng));
    let thing = run.arrivals[rng.u64(0..run.arrivals.len() as u64) as usize];
    let thing = thing.and_then(|id| run.host.positions.position(id));
    match rng.u8(0..3) {
        0 => at + DVec2::from_angle(rng.f64() * std::f64::consts::TAU) * aside.length(),
        1 => thing.filter(|it| rect.grown(1.0).contains(*it)).unwrap_or(anywhere),
        _ => anywhere,
    }
    .clamp(rect.min, rect.max)
}

/// Last first. Where the way round the walls leaves the rectangle, it heads straight for the goal.
pub(super) fn route_within(area: &Area, run: &Simulation, from: DVec2, to: DVec2) -> Vec<DVec2> {
    let (map, rect) = (&run.host.map, area.rect().grown(0.01));
    let route = map.route(map.nearest_free(from), map.nearest_free(to), &Cancel::default());
    let is_within =
        |route: &Vec<DVec2>| !rect.contains(from) || route.iter().all(|it| rect.contains(*it));
    route.filter(is_within).unwrap_or_else(|| vec![to])
}

/// To thousandths, so that what is played can be written.
pub(super) fn direction(from: DVec2, to: DVec2) -> Position {
    let way = (to - from).normalize_or_zero();
    (rounded(way.x, 3), rounded(way.y, 3))
}

impl Simulation {
    /// Whom a `Roam` steers, once it has arrived.
    pub(super) fn roamer(&self, area: &Area) -> Option<ObjectId> {
        self.arrivals[*accents::find(&area.id, |form| self.plan.arrivals.by_name.get(form))?]
    }

    /// In metres a tick.
    pub(super) fn stride_of(&self, id: ObjectId) -> f64 {
        self.host.traits.of(&self.world, id).speed() / f64::from(self.scenario().tick_rate)
    }
}
