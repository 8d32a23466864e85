//! `path_follow`: walks to a target, round walls.

use greenroom_engine::project::{CodeSpec, Input};
use greenroom_engine::{Status, Type};

use super::{Act, BodyBehavior, number, pace_input};
use crate::body::{Body, Goal};
use crate::stage::Command;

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
        let goal =
            Goal { target: ask.input(0).place()?, within: number(&ask, 1), pace: number(&ask, 2) };
        if call.host().has_arrived(me, &goal) {
            return Some(Status::Success);
        }
        // There is none at first, or if another node has borrowed the legs and given them back.
        match me.walk_of(call.node()).filter(|_| call.elapsed() > 0.0) {
            Some(walk) if walk.has_failed => return Some(Status::Failure),
            Some(_) => {}
            None => call.command(Command::Walk(call.node(), goal)),
        }
        Some(Status::Running)
    }
}
