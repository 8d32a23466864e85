//! `path_follow`: walks to a target, round walls.

use greenroom_engine::project::{CodeSpec, Input};
use greenroom_engine::{Status, Type};

use super::{Act, BodyBehavior, keep_walking, number, pace_input};
use crate::host::Goal;
use crate::space::Body;

pub(super) fn spec() -> CodeSpec {
    let inputs = [
        Input::required("target", Type::Place, "Where to go. An object is followed as it moves."),
        Input::optional("within", Type::Number, "1", "How near is near enough, in metres."),
        pace_input("1"),
    ];
    CodeSpec::new(
        "path_follow",
        "Walks to the target, round walls. Fails if there is no way.",
        inputs,
    )
}

pub(super) struct PathFollow;

impl BodyBehavior for PathFollow {
    fn update(&self, call: &mut Act<'_, '_>, me: &Body) -> Option<Status> {
        let ask = call.ask();
        let goal = Goal {
            target: ask.input(0).place()?,
            within: number(&ask, 1),
            pace: number(&ask, 2),
            along: None,
        };
        Some(keep_walking(call, me, goal))
    }
}
