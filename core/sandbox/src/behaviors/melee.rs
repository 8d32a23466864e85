//! `melee`: one swing at a target.

use greenroom_engine::project::{CodeSpec, Input};
use greenroom_engine::{Ask, Status, Type};

use super::{Act, BodyBehavior, aim_at_target, number};
use crate::host::{HIT, SandboxHost, target_position};
use crate::space::Body;

/// A swing that has begun carries a little farther, so that shuffling does not spoil it.
const LUNGE: f64 = 0.5;

pub(super) fn spec() -> CodeSpec {
    let inputs = [
        Input::required("target", Type::Object, "Whom to strike."),
        Input::optional("damage", Type::Number, "15", "Taken from the target's `health`."),
        Input::optional(
            "reach",
            Type::Number,
            "2",
            "In metres. Beyond it, the swing cannot start.",
        ),
        Input::optional("windup", Type::Number, "0.5", "Seconds until the blow lands."),
    ];
    CodeSpec::new(
        "melee",
        "Swings once. The target hears `hit`; if it has got away, this fails.",
        inputs,
    )
}

pub(super) struct Melee;

fn reaches(ask: &Ask<'_, SandboxHost>, me: &Body, extra: f64) -> bool {
    target_position(ask).is_some_and(|target| {
        target.distance(me.position) <= number(ask, 2) + extra
            && ask.host().map.can_see(me.position, target)
    })
}

impl BodyBehavior for Melee {
    fn can_start(&self, ask: &Ask<'_, SandboxHost>, me: &Body) -> bool {
        reaches(ask, me, 0.0)
    }

    fn start(&self, call: &mut Act<'_, '_>, _: &Body) {
        aim_at_target(call);
    }

    fn update(&self, call: &mut Act<'_, '_>, me: &Body) -> Option<Status> {
        let (traits, ask) = (&call.host().traits, call.ask());
        if !call.has_lasted(number(&ask, 3)) {
            return Some(Status::Running);
        }
        let (target, damage) =
            (ask.input(0).object().filter(|_| reaches(&ask, me, LUNGE))?, number(&ask, 1));
        if let Some(health) = traits.health.filter(|_| traits.of(&ask, target).health().is_some()) {
            call.add(target, health, -damage);
        }
        call.send(HIT, target);
        Some(Status::Success)
    }
}
