//! Steers a walker past those in its way. Only the walker gives way: others stay put.

use glam::DVec2;
use greenroom_engine::Place;

use super::movement::{Mover, Tick};
use crate::host::SandboxHost;
use crate::space::Rect;

/// How far ahead of itself a walker begins to give way.
const LOOK_AHEAD: f64 = 1.4;
/// The gap that it likes to leave.
const ELBOW: f64 = 0.15;

/// Of those in one row of the grid. Far more than fit there side by side, but it keeps a crowd on one spot
/// from costing the square of its size.
const MOST_HEEDED: usize = 200;

/// Where a walker is, and where it is going.
#[derive(Clone, Copy)]
pub(crate) struct Course {
    pub(crate) position: DVec2,
    /// A unit vector.
    pub(crate) heading: DVec2,
    /// The metres to its next waypoint.
    pub(crate) left: f64,
}

impl SandboxHost {
    /// A push to the side, away from those ahead.
    #[inline(never)]
    pub(crate) fn avoid_others(
        &self,
        tick: &Tick,
        me: &Mover,
        target: &Place,
        course: Course,
    ) -> DVec2 {
        let Course { position, heading, left } = course;
        let (radius, right) = (me.radius, heading.perp());
        let widest_berth = radius + tick.widest + ELBOW;
        let (farthest, mut push) = (left.min(widest_berth + LOOK_AHEAD), 0.0);
        let middle = position + heading * (farthest - radius) / 2.0;
        let reach = heading.abs() * (farthest + radius) / 2.0 + right.abs() * widest_berth + 1e-6;
        let lane = Rect { min: middle - reach, max: middle + reach };
        self.positions.everyone().around(lane, MOST_HEEDED, |other, theirs| {
            let offset = theirs - position;
            let (ahead, aside) = (offset.dot(heading), offset.dot(right));
            // One comparison spares the processor guesses that it would often get wrong.
            let beyond_ends = larger(-radius - ahead, ahead - farthest);
            let beyond_lane = larger(beyond_ends, aside.abs() - widest_berth);
            if (beyond_lane > 0.0) | (other.index() == me.id.index()) {
                return;
            }
            let berth = radius + tick.obstacles[other.index()] + ELBOW;
            if ahead < berth + LOOK_AHEAD && aside.abs() < berth && Place::Object(other) != *target
            {
                // Head on, both keep right; two in one spot are told apart by their ids.
                let is_level = offset.length_squared() < 1e-9;
                let side = if aside > 0.05 || (is_level && other < me.id) { -1.0 } else { 1.0 };
                push += side * (berth - aside.abs()) / (ahead - 0.5 * berth).max(0.2) * 1.5;
            }
        });
        right * push.clamp(-2.5, 2.5)
    }
}

/// One instruction, which `f64::max` is not for its care about NaN.
#[inline(always)]
fn larger(a: f64, b: f64) -> f64 {
    if a > b { a } else { b }
}
