//! `remove`: takes an object out of the world.

use greenroom_engine::project::{CodeSpec, Input};
use greenroom_engine::{CodeBehavior, Status, Type};

use super::Act;
use crate::host::{Command, SandboxHost};

pub(super) fn spec() -> CodeSpec {
    let inputs = [Input::required("target", Type::Object, "What to remove; it may be `self`.")];
    CodeSpec::new(
        "remove",
        "Takes the target out of the world at the start of the next tick.",
        inputs,
    )
}

pub(crate) struct Remove;

impl CodeBehavior<SandboxHost> for Remove {
    fn update(&self, call: &mut Act<'_, '_>) -> Status {
        call.input(0).object().into_iter().for_each(|target| call.command(Command::Remove(target)));
        // Had it succeeded, the tree of an agent that removes itself would start over first.
        if call.input(0).object() == Some(call.agent()) { Status::Running } else { Status::Success }
    }
}
