//! `wander`: strolls from spot to spot, and never ends.

use std::f64::consts::TAU;

use glam::DVec2;
use greenroom_engine::project::{CodeSpec, Input};
use greenroom_engine::{Status, Type, Value};

use super::{Act, BodyBehavior, is_walk_over, number, pace_input, walk_to};
use crate::host::{position_of, target_position};
use crate::space::Body;

const START: usize = 0;
/// The `elapsed` at which it moves on; `none` while it walks.
const PAUSE_END: usize = 1;

pub(super) fn spec() -> CodeSpec {
    let inputs = [
        Input::optional(
            "around",
            Type::Place,
            "none",
            "The centre, or a zone to stay in; where it starts if left out.",
        ),
        Input::optional("radius", Type::Number, "5", "How far it strays, in metres."),
        pace_input("0.5"),
        Input::optional(
            "pause",
            Type::Number,
            "1",
            "About how many seconds it stands at each spot.",
        ),
    ];
    CodeSpec::new("wander", "Strolls from spot to spot. Never ends.", inputs)
}

pub(super) struct Wander;

impl BodyBehavior for Wander {
    fn start(&self, call: &mut Act<'_, '_>, me: &Body) {
        call.memory()[START] = me.position.extend(0.0).to_array().into();
        call.memory()[PAUSE_END] = Value::Number(0.0);
    }

    fn update(&self, call: &mut Act<'_, '_>, me: &Body) -> Option<Status> {
        let (start, pause_end) = (call.memory()[START], call.memory()[PAUSE_END].number());
        let (host, ask) = (call.host(), call.ask());
        match pause_end {
            None if is_walk_over(call, me) => {
                let pause = number(&ask, 3) * (0.5 + ask.random(0));
                call.memory()[PAUSE_END] = (call.elapsed() + pause).into();
            }
            Some(end) if call.has_lasted(end) => {
                let centre =
                    host.map.nearest_free(target_position(&ask).or(position_of(host, start))?);
                let zone = ask.input(0).object().and_then(|id| host.zone(id));
                let in_disc =
                    DVec2::from_angle(TAU * ask.random(1)) * number(&ask, 1) * ask.random(2).sqrt();
                let reach =
                    zone.map_or(in_disc, |zone| zone.spot(ask.random(1), ask.random(2)) - centre);
                // Short of any wall, so that it stays in the room with the centre.
                let spot = centre + reach * 0.95 * host.map.walkable_share(centre, centre + reach);
                let pace = number(&ask, 2);
                walk_to(call, spot, pace);
                call.memory()[PAUSE_END] = Value::None;
            }
            _ => {}
        }
        Some(Status::Running)
    }
}
