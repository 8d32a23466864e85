//! What a debugger asks of a world. Nothing here changes a run.

use crate::base::{ObjectId, Symbol, Value};
use crate::program::{Kind, NodeId, each_kind};
use crate::runtime::{AgentState, AnyHost, Heard, Note, Run, Shown};
use crate::world::World;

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

impl<H: AnyHost> World<H> {
    /// Has every step of one agent's thinks recorded in [`Report::moments`](super::Report::moments).
    pub fn watch(&mut self, agent: Option<ObjectId>) {
        self.watched = agent;
    }

    /// Has [`Report::happenings`](super::Report::happenings) hold the starts and endings of unnamed
    /// nodes too, and the events that agents hear, for breakpoints and coverage.
    pub fn report_everything(&mut self, everything: bool) {
        self.reports_everything = everything;
    }

    /// Whether the agent has gone to sleep: until something that it has read changes, its thinks only
    /// perform its `on_update`s.
    #[cfg(feature = "tooling")]
    pub fn is_asleep(&self, agent: ObjectId) -> bool {
        let (now, words) = (self.world_state.clock.now, &self.world_state.words);
        self.world_state.position(agent).is_some_and(|position| {
            let agent_state @ AgentState { sleep, .. } = &self.agent_states[position];
            sleep.is_whole()
                && sleep.lasts_at(now)
                && sleep.is_undisturbed_by(words, self.world_state.objects[position].first_word)
                && !self.unnoticed.will_wake(position, agent_state)
        })
    }

    pub(crate) fn agent_state(&self, agent: ObjectId) -> Option<&AgentState> {
        Some(&self.agent_states[self.world_state.position(agent)?])
    }

    /// Whether the agent thought in the latest tick. One that thinks less often may not have.
    pub fn has_just_thought(&self, agent: ObjectId) -> bool {
        self.agent_state(agent)
            .zip(self.world_state.tick.checked_sub(1))
            .is_some_and(|(agent_state, tick)| agent_state.thinks_in(tick))
    }

    /// The seconds since an active behavior or code behavior started.
    pub fn elapsed(&self, agent: ObjectId, node: NodeId) -> Option<f64> {
        Some(self.world_state.clock.seconds_since(self.shown(agent, node)?.since?))
    }

    /// What an active node was started with: its arguments or inputs, and its `stimulus`.
    pub fn arguments(&self, agent: ObjectId, node: NodeId) -> Vec<(&str, Value)> {
        let Some((shown, state)) = self.shown(agent, node).zip(self.agent_state(agent)) else {
            return Vec::new();
        };
        let values = state.values[self.program.node_at(node).room.value as usize..].iter().copied();
        let object = shown.object.map(|(name, object)| (name, object.into()));
        let all = shown.value_names.into_iter().zip(values).chain(object);
        all.map(|(name, value)| (name, self.world_state.living(value))).collect()
    }

    #[expect(clippy::unit_arg, reason = "the state of some kinds is `()`")]
    pub(super) fn shown(&self, agent: ObjectId, id: NodeId) -> Option<Shown<'_>> {
        let node = self.active_nodes(agent).contains(&id).then(|| self.program.node_at(id))?;
        let frame = &self.agent_state(agent)?.frames[node.room.frame as usize];
        Some(each_kind!(&node.kind, kind => kind.shown(frame.get(), &self.program)))
    }

    /// The agent's nodes that are cooling down, each with the seconds left.
    pub fn cooldowns(&self, agent: ObjectId) -> impl Iterator<Item = (NodeId, f64)> {
        let memories = self
            .agent_state(agent)
            .into_iter()
            .flat_map(|agent_state| &agent_state.memories)
            .filter(|memory| memory.note == Note::Cooldown);
        memories
            .map(|memory| (memory.node, -self.world_state.clock.seconds_since(memory.until)))
            .filter(|(_, left)| *left > 0.0)
    }

    /// Its inbox, without those that had run out by its previous think.
    pub(super) fn inbox(&self, agent: ObjectId) -> impl Iterator<Item = &Heard> {
        self.world_state.position(agent).into_iter().flat_map(move |position| {
            let then = self.world_state.clock.at(self.agent_states[position].previous_think);
            self.world_state.objects[position].inbox.iter().filter(move |heard| {
                heard.is_remembered(self.program.seconds_to_remember(heard.event), &then)
            })
        })
    }

    /// The events that the agent has yet to hear or still remembers, oldest first.
    pub fn events(&self, agent: ObjectId) -> impl Iterator<Item = Event> {
        self.inbox(agent).map(|heard| Event {
            name: heard.event,
            sender: heard.sender,
            age: self.world_state.clock.seconds_since(heard.arrived),
            is_new: heard.is_new,
        })
    }
}
