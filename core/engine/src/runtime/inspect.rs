//! What a debugger asks of a world. Nothing here changes a run.

use super::World;
use super::mind::{Hold, Mind};
use crate::program::Kind;
use crate::{Host, NodeId, ObjectId, Symbol, Value};

/// An event in an agent's memory.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Event {
    /// Its name.
    pub name: Symbol,
    /// Who sent it.
    pub sender: ObjectId,
    /// The seconds since it arrived.
    pub age: f64,
    /// Whether the agent has yet to think about it.
    pub is_new: bool,
}

impl<H: Host> World<H> {
    /// Has every step of one agent's thinks recorded in [`Report::moments`](super::Report::moments).
    pub fn watch(&mut self, agent: Option<ObjectId>) {
        self.watched = agent;
    }

    /// Has [`Report::happenings`](super::Report::happenings) hold the starts and endings of unnamed
    /// nodes too, and the events that agents hear, for breakpoints and coverage.
    pub fn report_everything(&mut self, everything: bool) {
        self.reports_everything = everything;
    }

    pub(super) fn mind(&self, agent: ObjectId) -> Option<&Mind> {
        Some(&self.minds[self.shared.position(agent)?])
    }

    /// Whether the agent thought in the latest tick. One that thinks less often may not have.
    pub fn has_just_thought(&self, agent: ObjectId) -> bool {
        self.mind(agent)
            .zip(self.shared.tick.checked_sub(1))
            .is_some_and(|(mind, tick)| mind.thinks_in(tick))
    }

    /// The seconds since an active behavior or code behavior started.
    pub fn elapsed(&self, agent: ObjectId, node: NodeId) -> Option<f64> {
        let definition =
            self.active_nodes(agent).contains(&node).then(|| self.program.node_at(node))?;
        let since = self.mind(agent)?.frames[definition.room.frame as usize].since;
        matches!(definition.kind, Kind::Behavior(_) | Kind::Code(_))
            .then(|| self.shared.clock.seconds_since(since))
    }

    /// What an active node was started with: its arguments or inputs, and its `stimulus`.
    pub fn arguments(&self, agent: ObjectId, node: NodeId) -> Vec<(&str, Value)> {
        let Some(mind) = self.mind(agent).filter(|_| self.active_nodes(agent).contains(&node))
        else {
            return Vec::new();
        };
        let definition = self.program.node_at(node);
        let values = mind.locals[definition.room.local as usize..]
            .iter()
            .map(|value| self.shared.living(*value));
        let object = |name| {
            mind.frames[definition.room.frame as usize]
                .stimulus
                .map(|id| (name, self.shared.living(id.into())))
        };
        match &definition.kind {
            Kind::Behavior(behavior) => {
                let names = behavior
                    .parameters()
                    .iter()
                    .map(|parameter| self.text(parameter.name).unwrap_or_default());
                names.zip(values).chain(object("stimulus")).collect()
            }
            Kind::Code(code) => self.program.vocabulary.code[code.index]
                .inputs
                .iter()
                .map(|input| &*input.name)
                .zip(values)
                .collect(),
            Kind::States(_) => object("stimulus").into_iter().collect(),
            Kind::Satisfy(_) => object("provider").into_iter().collect(),
            _ => Vec::new(),
        }
    }

    /// The agent's nodes that are cooling down, each with the seconds left.
    pub fn cooldowns(&self, agent: ObjectId) -> impl Iterator<Item = (NodeId, f64)> {
        let timers = self
            .mind(agent)
            .into_iter()
            .flat_map(|mind| &mind.timers)
            .filter(|timer| timer.hold == Hold::Cooldown);
        timers
            .map(|timer| (timer.node, -self.shared.clock.seconds_since(timer.until)))
            .filter(|(_, left)| *left > 0.0)
    }

    /// The events that the agent has yet to hear or still remembers, oldest first.
    pub fn events(&self, agent: ObjectId) -> impl Iterator<Item = Event> {
        self.shared.object(agent).into_iter().flat_map(|object| &object.inbox).map(|heard| Event {
            name: heard.event,
            sender: heard.sender,
            age: self.shared.clock.seconds_since(heard.arrived),
            is_new: heard.is_new,
        })
    }
}
