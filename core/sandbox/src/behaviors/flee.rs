//! `flee`: runs away, and fails when cornered.

use glam::DVec2;
use greenroom_engine::project::{CodeSpec, Input};
use greenroom_engine::{Ask, Status, Type};

use super::{Act, BodyBehavior, is_walk_over, number, pace_input, walk_to};
use crate::host::{SandboxHost, target_position};
use crate::space::Body;

/// Ways to try, as turns from straight away. None leads closer to the threat.
const TURNS_DEGREES: [f64; 9] = [0.0, 25.0, -25.0, 50.0, -50.0, 70.0, -70.0, 90.0, -90.0];
const DASH: f64 = 6.0;
/// A way with less room than this is no way out.
const SHORTEST_DASH: f64 = 1.5;
const RETHINK_SECONDS: f64 = 0.5;
const NEXT_RETHINK: usize = 0;

pub(super) fn spec() -> CodeSpec {
    let inputs = [
        Input::required("target", Type::Place, "What to get away from."),
        Input::optional("distance", Type::Number, "20", "How far away is safe, in metres."),
        pace_input("1"),
    ];
    CodeSpec::new(
        "flee",
        "Runs away until it is safe. When cornered it fails, and cannot start.",
        inputs,
    )
}

pub(super) struct Flee;

/// The spot to run to that is farthest from the threat.
fn way_out(ask: &Ask<'_, SandboxHost>, me: &Body) -> Option<DVec2> {
    let (map, threat) = (&ask.host().map, target_position(ask)?);
    let from = map.nearest_free(me.position);
    let away = (from - threat).normalize_or(me.facing);
    let turned = TURNS_DEGREES.map(|degrees| DVec2::from_angle(degrees.to_radians()).rotate(away));
    // Walls are upright, so these are the ways along them.
    let along_walls = [DVec2::X, DVec2::NEG_X, DVec2::Y, DVec2::NEG_Y]
        .into_iter()
        .filter(|way| way.dot(away) >= 0.0);
    let spots = turned.into_iter().chain(along_walls).filter_map(|way| {
        let room = DASH * map.walkable_share(from, from + way * DASH);
        (room >= SHORTEST_DASH).then(|| from + way * (room - 0.05))
    });
    spots.max_by(|a, b| a.distance(threat).total_cmp(&b.distance(threat)))
}

fn is_safe(ask: &Ask<'_, SandboxHost>, me: &Body) -> bool {
    target_position(ask).is_some_and(|threat| threat.distance(me.position) >= number(ask, 1))
}

impl BodyBehavior for Flee {
    fn can_start(&self, ask: &Ask<'_, SandboxHost>, me: &Body) -> bool {
        is_safe(ask, me) || way_out(ask, me).is_some()
    }

    fn update(&self, call: &mut Act<'_, '_>, me: &Body) -> Option<Status> {
        if is_safe(&call.ask(), me) {
            return Some(Status::Success);
        }
        let next_rethink = call.memory()[NEXT_RETHINK].number().unwrap_or(0.0);
        let is_over = is_walk_over(call, me);
        if is_over || call.has_lasted(next_rethink) {
            match way_out(&call.ask(), me) {
                Some(spot) => walk_to(call, spot, number(&call.ask(), 2)),
                None if is_over => return Some(Status::Failure),
                None => {}
            }
            call.memory()[NEXT_RETHINK] = (call.elapsed() + RETHINK_SECONDS).into();
        }
        Some(Status::Running)
    }
}
