//! `fire_weapon`: one burst of shots at a target.

use glam::DVec2;
use greenroom_engine::project::{CodeSpec, Input};
use greenroom_engine::{Ask, Status, Type};

use super::{Act, BodyBehavior, aim_at_target, number};
use crate::host::{Command, GUNSHOT, Projectile, SHOT_AT, SandboxHost, target_position};
use crate::space::Body;

const SHOT_METRES_PER_SECOND: f64 = 22.0;
const SHOTS_FIRED: usize = 0;

pub(super) fn spec() -> CodeSpec {
    let inputs = [
        Input::required("target", Type::Place, "What to shoot at. An object hears `shot_at`."),
        Input::optional("burst", Type::Number, "1", "Shots in the burst."),
        Input::optional("delay", Type::Number, "0.2", "Seconds after each shot."),
        Input::optional("damage", Type::Number, "10", "Taken from the `health` of whoever is hit."),
        Input::optional("range", Type::Number, "20", "How far a shot flies, in metres."),
        Input::optional(
            "spread",
            Type::Number,
            "0",
            "How far a shot may stray to either side, in degrees.",
        ),
        Input::optional("noise", Type::Number, "20", "How far `gunshot` is heard, in metres."),
    ];
    CodeSpec::new(
        "fire_weapon",
        "Fires one burst. Needs the target in range, with no wall between.",
        inputs,
    )
}

pub(super) struct FireWeapon;

/// The way to the target, if a shot could get there.
fn line_of_fire(ask: &Ask<'_, SandboxHost>, me: &Body) -> Option<DVec2> {
    let target = target_position(ask)?;
    let is_open = target.distance(me.position) <= number(ask, 4)
        && ask.host().map.can_see(me.position, target);
    is_open.then(|| (target - me.position).normalize_or(me.facing))
}

impl BodyBehavior for FireWeapon {
    fn can_start(&self, ask: &Ask<'_, SandboxHost>, me: &Body) -> bool {
        line_of_fire(ask, me).is_some()
    }

    fn start(&self, call: &mut Act<'_, '_>, _: &Body) {
        aim_at_target(call);
    }

    fn update(&self, call: &mut Act<'_, '_>, me: &Body) -> Option<Status> {
        let fired = call.memory()[SHOTS_FIRED].number().unwrap_or(0.0);
        let ask = call.ask();
        if !call.has_lasted(fired * number(&ask, 2)) {
            return Some(Status::Running);
        }
        if fired + 1.0 > number(&ask, 1) {
            return Some(Status::Success);
        }
        let stray = DVec2::from_angle((number(&ask, 5) * (2.0 * ask.random(0) - 1.0)).to_radians());
        let shot = Projectile {
            shooter: me.id,
            faction: ask.host().traits.of(&ask, me.id).faction(),
            position: me.position,
            direction: stray.rotate(line_of_fire(&ask, me)?),
            speed: SHOT_METRES_PER_SECOND,
            damage: number(&ask, 3),
            metres_left: number(&ask, 4),
        };
        let (target, noise) = (ask.input(0).object(), number(&ask, 6));
        call.command(Command::Fire(shot));
        target.into_iter().for_each(|target| call.send(SHOT_AT, target));
        call.broadcast(GUNSHOT, noise);
        call.memory()[SHOTS_FIRED] = (fired + 1.0).into();
        Some(Status::Running)
    }
}
