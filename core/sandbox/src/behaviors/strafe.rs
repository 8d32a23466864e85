//! `strafe`: closes in on a target and circles it, facing it all the while.

use glam::DVec2;
use greenroom_engine::project::{CodeSpec, Input};
use greenroom_engine::{Status, Type};

use super::{Act, BodyBehavior, aim_at_target, number, pace_input, walk_to};
use crate::host::target_position;
use crate::space::Body;

/// The length of one leg, in metres.
const SIDESTEP: f64 = 2.5;
const RETHINK_SECONDS: f64 = 0.4;
const CHANCE_TO_REVERSE: f64 = 0.15;
/// 1 or -1.
const SENSE: usize = 0;
const NEXT_RETHINK: usize = 1;

pub(super) fn spec() -> CodeSpec {
    let inputs = [
        Input::required("target", Type::Place, "What to circle."),
        Input::optional("distance", Type::Number, "6", "The radius of the circle, in metres."),
        pace_input("0.7"),
    ];
    CodeSpec::new(
        "strafe",
        "Weaves towards the target and circles it, facing it. Never ends.",
        inputs,
    )
}

pub(super) struct Strafe;

impl BodyBehavior for Strafe {
    fn start(&self, call: &mut Act<'_, '_>, _: &Body) {
        call.memory()[SENSE] = (call.ask().random(0) - 0.5).signum().into();
    }

    fn update(&self, call: &mut Act<'_, '_>, me: &Body) -> Option<Status> {
        let (mut sense, next_rethink) =
            (call.memory()[SENSE].number()?, call.memory()[NEXT_RETHINK].number());
        if !call.has_lasted(next_rethink.unwrap_or(0.0)) {
            return Some(Status::Running);
        }
        let (map, ask) = (&call.host().map, call.ask());
        let target = target_position(&ask)?;
        let distance = target.distance(me.position);
        let outward = (me.position - target).normalize_or(-me.facing);
        let radius = (distance + (number(&ask, 1) - distance).clamp(-SIDESTEP, SIDESTEP)).max(0.5);
        let spot = |sense: f64| {
            target
                + DVec2::from_angle(sense * (SIDESTEP / radius).min(1.0)).rotate(outward) * radius
        };
        let is_good = |spot: DVec2| map.can_walk(me.position, spot) && map.can_see(spot, target);
        if ask.random(1) < CHANCE_TO_REVERSE || !is_good(spot(sense)) {
            sense = -sense;
        }
        // With no good spot on either side, it makes for the target until there is one.
        let next = [spot(sense), spot(-sense)].into_iter().find(|spot| is_good(*spot));
        let fallback = if distance > radius || !map.can_see(me.position, target) {
            target
        } else {
            me.position
        };
        let pace = number(&ask, 2);
        walk_to(call, next.unwrap_or(fallback), pace);
        aim_at_target(call);
        call.memory()[SENSE] = sense.into();
        call.memory()[NEXT_RETHINK] = (call.elapsed() + RETHINK_SECONDS).into();
        Some(Status::Running)
    }
}
