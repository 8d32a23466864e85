//! `equip`: takes an item from the inventory into the hand.

use greenroom_engine::project::{CodeSpec, Input};
use greenroom_engine::{Ask, Status, Type};

use super::{Act, BodyBehavior, number};
use crate::host::{Command, SandboxHost};
use crate::space::Body;

pub(super) fn spec() -> CodeSpec {
    let inputs = [
        Input::optional(
            "item",
            Type::Text,
            "none",
            "An item that the agent has; left out, it empties its hands.",
        ),
        Input::optional("seconds", Type::Number, "0.5", "How long it takes."),
    ];
    CodeSpec::new("equip", "Takes an item in hand, so that `holding` is true of it.", inputs)
}

pub(crate) struct Equip;

impl BodyBehavior for Equip {
    fn can_start(&self, ask: &Ask<'_, SandboxHost>, me: &Body) -> bool {
        ask.input(0).text().is_none_or(|item| ask.count(me.id, item) > 0)
    }

    fn update(&self, call: &mut Act<'_, '_>, me: &Body) -> Option<Status> {
        let item = call.input(0).text();
        if !self.can_start(&call.ask(), me) {
            return Some(Status::Failure);
        }
        // It succeeds a think after the command, when `holding` agrees.
        if call.host().in_hand.get(&me.id).copied() == item {
            return Some(Status::Success);
        }
        if call.has_lasted(number(&call.ask(), 1)) {
            call.command(Command::Equip(item));
        }
        Some(Status::Running)
    }
}
