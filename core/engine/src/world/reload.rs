//! Swaps the program of a running world, keeping all that the edit did not touch.

use std::sync::Arc;

use super::objects::World;
use super::registry::{BindError, Registry};
use super::report::Report;
use crate::base::on_own_stack;
use crate::program::{Layout, Matching, NodeId, Program, matching_offer};
use crate::runtime::{
    AgentState, AnyHost, BoundHost, Claim, Edit, Frame, Host, Memory, Object, Output, TickContext,
    WorldState, first_values, into_batches,
};

/// What [`World::reload`] did.
pub struct Reloaded<C> {
    old: Arc<Program>,
    report: Report<C>,
    matching: Matching,
}

impl<C> Reloaded<C> {
    /// The program that was replaced.
    pub fn old_program(&self) -> &Arc<Program> {
        &self.old
    }

    /// The endings of the nodes that could not go on. Its nodes are those of the old program.
    pub fn report(&self) -> &Report<C> {
        &self.report
    }

    /// The node of the new program that stands where `old` stood.
    pub fn node(&self, old: NodeId) -> Option<NodeId> {
        self.matching.counterpart(old)
    }
}

impl<H: Host> World<H> {
    /// Goes on with an edited program, between two ticks. On an error, nothing changes.
    ///
    /// An active node that is gone, or would now start with other inputs, is interrupted under the
    /// old program. All others go on, by their new rules. Variables, items, cooldowns, jobs and
    /// events are kept, and so are [`ActorId`] and [`Variable`](crate::Variable) handles.
    pub fn reload(
        &mut self,
        host: &H,
        program: Arc<Program>,
        registry: &Registry<H>,
    ) -> Result<Reloaded<H::Command>, BindError> {
        self.reload_lent(host, program, registry)
    }
}

impl<H: AnyHost> World<H> {
    /// As [`reload`](Self::reload), for any host.
    pub fn reload_lent(
        &mut self,
        host: &H::Lent<'_>,
        program: Arc<Program>,
        registry: &Registry<H>,
    ) -> Result<Reloaded<H::Command>, BindError> {
        let bindings = Arc::new(registry.bind(&program)?);
        self.stack.admit(&program)?;
        let matching = on_own_stack(|| Matching::new(&self.program, &program));
        self.world_state.compact(&mut self.agent_states);
        self.has_removals = false;
        let need = self.program.stack_need.bytes();
        self.stack.run(need, || self.end_what_cannot_go_on(host, &program, &matching));

        let report = std::mem::replace(&mut self.report, Report::new(Output::default()));
        let old = std::mem::replace(&mut self.program, program);
        self.bindings = bindings;
        self.carry_over(&old, &matching);
        Ok(Reloaded { old, report, matching })
    }

    fn end_what_cannot_go_on(&mut self, host: &H::Lent<'_>, new: &Program, matching: &Matching) {
        let host_access = BoundHost::new(host, &self.bindings);
        let (program, world_state, reports_everything) =
            (&*self.program, &self.world_state, self.reports_everything);
        let context =
            TickContext { program, world_state, host_access, watched: None, reports_everything };
        for (position, agent_state) in self.agent_states.iter_mut().enumerate() {
            // This is no think, so the next one's `dt` must still reach back to the last.
            let previous_think = agent_state.previous_think;
            context.as_agent(position, agent_state, &mut self.remover, |think, root| {
                think.end_what_cannot_go_on(root, new, matching, &think.eval.outermost(0));
            });
            agent_state.previous_think = previous_think;
        }
        let (clock, tick) = (self.world_state.clock, self.world_state.tick);
        for everyone in into_batches(&mut self.world_state, usize::MAX) {
            self.remover.publish(everyone, &self.program, clock, tick);
        }
        self.report = Report::new(std::mem::take(&mut self.remover.output));
        self.report.output.sort_by_spawn_order();
        self.apply_effects(host);
        self.report.warnings.extend(self.flood.take());
    }

    fn carry_over(&mut self, old: &Program, matching: &Matching) {
        let new = self.program.clone();
        for position in 0..self.agent_states.len() {
            self.agent_states[position] = self.carried_state(position, old, matching);
        }
        let former: Vec<_> = self
            .world_state
            .objects
            .iter()
            .map(|it| (old.actor_at(it.actor), it.first_word))
            .collect();
        let words = std::mem::take(&mut self.world_state.words);
        for (position, (before, _)) in former.iter().enumerate() {
            self.carry_object(position, old, matching);
            let Object { id, actor, .. } = self.world_state.objects[position];
            let think_every = new.actor_at(actor).think_every;
            if before.think_every != think_every {
                self.set_think_every(id, think_every);
            }
        }
        self.world_state.regroup(&new);
        for ((agent, node), resource) in std::mem::take(&mut self.world_state.claims).all() {
            if let Some(node) = matching.successor(node) {
                self.world_state.claims.grant((agent, node), resource);
            }
        }
        // What is no longer kept up would be wrong if a later edit asked for it again.
        if !self.follows_assets && !new.reads_assets {
            self.world_state.playing = Default::default();
        }

        // Only now, since a first value may read any object.
        let world_words = std::mem::take(&mut self.world_state.world_words);
        first_values(&new, &mut self.world_state, None);
        keep_values(
            &new,
            (&old.world, &world_words),
            (&new.world, &mut self.world_state.world_words),
        );
        let keep = |world_state: &mut WorldState, position: usize| {
            let (before, first_word) = former[position];
            let after = &new.actor_at(world_state.objects[position].actor).layout;
            let from = (&before.layout, &words[first_word..]);
            keep_values(&new, from, (after, world_state.words_at(position)));
        };
        // Once for the first values of others to read, and again over the object's own.
        (0..former.len()).for_each(|position| keep(&mut self.world_state, position));
        for position in 0..former.len() {
            first_values(&new, &mut self.world_state, Some(position));
            keep(&mut self.world_state, position);
        }
    }

    /// Gives the object its new actor, nodes and claims, and room for its variables.
    fn carry_object(&mut self, position: usize, old: &Program, matching: &Matching) {
        let (new, WorldState { objects, words, .. }) = (&*self.program, &mut self.world_state);
        let object = &mut objects[position];
        let actor = object.actor;
        (object.actor, object.first_word) = (new.current_actor(actor), words.len());
        words.resize(words.len() + new.actor_at(actor).layout.words, 0);
        object.active =
            self.agent_states[position].frames.iter().filter_map(Frame::occupant).collect();
        if new.actor_at(actor).root().is_none() {
            object.inbox.clear();
        }
        if !object.belongings().claims.is_empty() {
            let carried = |claim: &Claim| {
                let offer = matching_offer(old, new, actor, claim.offer)?;
                Some(Claim { offer, node: matching.successor(claim.node)?, ..*claim })
            };
            object.belongings_mut().claims =
                object.belongings().claims.iter().filter_map(carried).collect();
        }
    }

    fn carried_state(&self, position: usize, old: &Program, matching: &Matching) -> AgentState {
        let (new, before) = (&*self.program, &self.agent_states[position]);
        let mut agent_state = AgentState::new(
            new.actor_at(self.world_state.objects[position].actor),
            before.previous_think,
        );
        (agent_state.think_every, agent_state.phase) = (before.think_every, before.phase);
        let memories = before.memories.iter().filter_map(|memory| {
            let note = memory.note.carried(|node| matching.counterpart(node))?;
            Some(Memory { node: matching.counterpart(memory.node)?, note, ..*memory })
        });
        memories.for_each(|memory| agent_state.remember(memory));

        for frame in &before.frames {
            let Some(node) = frame.occupant() else { continue };
            let edit = Edit { old, new, matching, world_state: &self.world_state, node };
            let Some((successor, carried)) = matching.successor(node).zip(edit.carry(frame)) else {
                continue;
            };
            let (was, is) = (old.node_at(node), new.node_at(successor));
            agent_state.frames[is.room.frame as usize] = carried;
            let values = &before.values[was.room.value as usize..][..was.kind.value_count()];
            agent_state.values[is.room.value as usize..][..values.len()].copy_from_slice(values);
        }
        agent_state
    }
}

/// A variable that `to` lacks, or has with another type, is dropped.
fn keep_values(new: &Program, from: (&Layout, &[u64]), to: (&Layout, &mut [u64])) {
    for (variable, _) in &from.0.first_values {
        let value = from.0.read(from.1, *variable);
        let _ = new.current(*variable).map(|counterpart| to.0.write(to.1, counterpart, value));
    }
}
