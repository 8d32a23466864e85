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
    let object = Input::required(
        "object",
        Type::Object,
        "What it has made. Asking for this takes one think.",
    );
    CodeSpec::new("create", note, inputs).with_outputs([object])
}

pub(crate) struct Create;

fn actor(ask: &Ask<'_, SandboxHost>) -> Option<ActorId> {
    let (program, name) = (ask.program(), ask.input(0).text()?);
    let as_written = program.actors().find(|actor| Symbol::new(program.actor_name(*actor)) == name);
    as_written.or_else(|| program.actor(ask.text(name)?))
}

/// The object comes to be only after the tick. A reload changes the node, but not the ticket.
fn ticket(call: &mut Act<'_, '_>) -> Option<usize> {
    Some(call.memory()[0].number()? as usize)
}

impl CodeBehavior<SandboxHost> for Create {
    fn can_start(&self, ask: &Ask<'_, SandboxHost>) -> bool {
        actor(ask).is_some()
    }

    fn update(&self, call: &mut Act<'_, '_>) -> Status {
        if let Some(ticket) = ticket(call) {
            let Some(object) = call.host().created.get(&(call.agent(), ticket)) else {
                return Status::Failure;
            };
            call.set_output(0, *object);
            return Status::Success;
        }
        let at = [call.input(1), call.agent().into()]
            .into_iter()
            .find_map(|at| position_of(call.host(), at));
        let Some((actor, at)) = actor(&call.ask()).zip(at) else { return Status::Failure };
        let ticket = call.wants_output(0).then(|| call.node().index());
        call.memory()[0] = ticket.map(|ticket| ticket as f64).into();
        call.command(Command::Create(call.node(), actor, at, ticket));
        if ticket.is_some() { Status::Running } else { Status::Success }
    }

    fn end(&self, call: &mut Act<'_, '_>, _: greenroom_engine::Ending) {
        if let Some(ticket) = ticket(call) {
            call.command(Command::ReturnTicket(ticket));
        }
    }
}
