//! `create`: brings a new object into the world.

use greenroom_engine::project::{CodeSpec, Input};
use greenroom_engine::{ActorId, Ask, CodeBehavior, Status, Symbol, Type};

use super::Act;
use crate::host::{Command, SandboxHost, position_of};

pub(super) fn spec() -> CodeSpec {
    let inputs = [
        Input::required("actor", Type::Text, "The name of an actor file."),
        Input::optional("at", Type::Place, "none", "Where; at the agent if left out."),
    ];
    let note = "Makes a prop or an agent. Its `owner` is the creator, who hears `created` from it.";
    CodeSpec::new("create", note, inputs)
}

pub(crate) struct Create;

fn actor(ask: &Ask<'_, SandboxHost>) -> Option<ActorId> {
    let (program, name) = (ask.program(), ask.input(0).text()?);
    let as_written = program.actors().find(|actor| Symbol::new(program.actor_name(*actor)) == name);
    as_written.or_else(|| program.actor(ask.text(name)?))
}

impl CodeBehavior<SandboxHost> for Create {
    fn can_start(&self, ask: &Ask<'_, SandboxHost>) -> bool {
        actor(ask).is_some()
    }

    fn update(&self, call: &mut Act<'_, '_>) -> Status {
        let at = [call.input(1), call.agent().into()]
            .into_iter()
            .find_map(|at| position_of(call.host(), at));
        let Some((actor, at)) = actor(&call.ask()).zip(at) else { return Status::Failure };
        call.command(Command::Create(call.node(), actor, at));
        Status::Success
    }
}
