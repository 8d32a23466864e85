//! Swaps the program of a running world, keeping all that the edit did not touch.

use std::sync::Arc;

use super::mind::{Frame, Mind, Timer};
use super::nodes::states::FRESH;
use super::outbox::Outbox;
use super::outside::first_values;
use super::think::Surroundings;
use super::worker;
use super::{Claim, Ending, Object, Report, Shared, Think, World};
use crate::expression::{Args, Scope};
use crate::host::HostSenses;
use crate::program::{Kind, Layout, Matching};
use crate::stack::on_own_stack;
use crate::{ActorId, BindError, Host, NodeId, Program, Registry};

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
        self.matching.twin(old)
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
        let bindings = Arc::new(registry.bind(&program)?);
        self.stack.admit(&program)?;
        let matching = on_own_stack(|| Matching::new(&self.program, &program));
        self.shared.compact(&mut self.minds);
        self.has_removals = false;
        let need = self.program.stack_need.bytes();
        self.stack.run(need, || self.end_what_cannot_go_on(host, &program, &matching));

        let report = std::mem::replace(&mut self.report, Report::new(Outbox::default()));
        let old = std::mem::replace(&mut self.program, program);
        self.bindings = bindings;
        self.carry_over(&old, &matching);
        Ok(Reloaded { old, report, matching })
    }

    fn end_what_cannot_go_on(&mut self, host: &H, new: &Program, matching: &Matching) {
        let senses = HostSenses { host, bindings: &self.bindings };
        let (program, shared, reports_everything) =
            (&*self.program, &self.shared, self.reports_everything);
        let surroundings =
            Surroundings { program, shared, senses, watched: None, reports_everything };
        for (position, mind) in self.minds.iter_mut().enumerate() {
            // This is no think, so the next one's `dt` must still reach back to the last.
            let previous_think = mind.previous_think;
            surroundings.as_agent(position, mind, &mut self.remover, None, |think, root| {
                think.prune(root, new, matching, &think.eval.outermost(0));
            });
            mind.previous_think = previous_think;
        }
        let clock = self.shared.clock;
        for everyone in worker::batches(&mut self.shared, usize::MAX) {
            self.remover.publish(everyone, &self.program, clock);
        }
        self.report = Report::new(std::mem::take(&mut self.remover.outbox));
        self.report.outbox.sort_by_spawn_order();
        self.land_effects(host);
        self.report.warnings.extend(self.flood.take());
    }

    fn carry_over(&mut self, old: &Program, matching: &Matching) {
        let new = self.program.clone();
        for position in 0..self.minds.len() {
            self.minds[position] = self.carried_mind(position, old, matching);
        }
        let former: Vec<_> =
            self.shared.objects.iter().map(|it| (old.actor_at(it.actor), it.first_word)).collect();
        let words = std::mem::take(&mut self.shared.words);
        for (position, (before, _)) in former.iter().enumerate() {
            self.carry_object(position, old, matching);
            let Object { id, actor, .. } = self.shared.objects[position];
            let think_every = new.actor_at(actor).think_every;
            if before.think_every != think_every {
                self.set_think_every(id, think_every);
            }
        }
        self.shared.regroup(&new);

        // Only now, since a first value may read any object.
        let world_words = std::mem::take(&mut self.shared.world_words);
        first_values(&new, &mut self.shared, None);
        keep_values(&new, (&old.world, &world_words), (&new.world, &mut self.shared.world_words));
        let keep = |shared: &mut Shared, position: usize| {
            let (before, first_word) = former[position];
            let after = &new.actor_at(shared.objects[position].actor).layout;
            let from = (&before.layout, &words[first_word..]);
            keep_values(&new, from, (after, shared.words_at(position)));
        };
        // Once for the first values of others to read, and again over the object's own.
        (0..former.len()).for_each(|position| keep(&mut self.shared, position));
        for position in 0..former.len() {
            first_values(&new, &mut self.shared, Some(position));
            keep(&mut self.shared, position);
        }
    }

    /// Gives the object its new actor, nodes and claims, and room for its variables.
    fn carry_object(&mut self, position: usize, old: &Program, matching: &Matching) {
        let (new, Shared { objects, words, .. }) = (&*self.program, &mut self.shared);
        let object = &mut objects[position];
        let actor = object.actor;
        (object.actor, object.first_word) = (new.current_actor(actor), words.len());
        words.resize(words.len() + new.actor_at(actor).layout.words, 0);
        object.active = self.minds[position].frames.iter().filter_map(Frame::occupant).collect();
        if new.actor_at(actor).root().is_none() {
            object.inbox.clear();
        }
        if !object.belongings().claims.is_empty() {
            let carried = |claim: &Claim| {
                let offer = twin_offer(old, new, actor, claim.offer)?;
                Some(Claim { offer, node: matching.heir(claim.node)?, ..*claim })
            };
            object.belongings_mut().claims =
                object.belongings().claims.iter().filter_map(carried).collect();
        }
    }

    fn carried_mind(&self, position: usize, old: &Program, matching: &Matching) -> Mind {
        let (new, before) = (&*self.program, &self.minds[position]);
        let mut mind = Mind::new(
            new.actor_at(self.shared.objects[position].actor).room,
            before.previous_think,
        );
        (mind.think_every, mind.phase) = (before.think_every, before.phase);
        let timers = before
            .timers
            .iter()
            .filter_map(|timer| Some(Timer { node: matching.twin(timer.node)?, ..*timer }));
        timers.for_each(|timer| mind.add_timer(timer));

        for frame in &before.frames {
            let Some((id, heir)) = frame.occupant().and_then(|id| Some((id, matching.heir(id)?)))
            else {
                continue;
            };
            let (was, is) = (old.node_at(id), new.node_at(heir));
            let now_at = |child: &NodeId| {
                is.children.iter().position(|twin| Some(*twin) == matching.twin(*child))
            };
            let current = was.children.get(frame.cursor as usize).and_then(now_at);
            let mut carried = Frame::new(heir, frame.since, frame.stimulus);
            carried.cursor = match &is.kind {
                Kind::Sequential | Kind::Selector => {
                    // If the current child is gone, it goes on with whatever now follows the one before.
                    let done =
                        was.children.iter().take(frame.cursor as usize).filter_map(now_at).max();
                    current.unwrap_or(done.map_or(0, |done| done + 1)) as u32
                }
                Kind::States(_) => current.map_or(FRESH, |state| state as u32),
                Kind::Satisfy(_) => self.twin_claim(frame, old, new).unwrap_or(frame.cursor),
                _ => frame.cursor,
            };
            mind.frames[is.room.frame as usize] = carried;
            let locals = &before.locals[was.room.local as usize..][..was.kind.locals()];
            mind.locals[is.room.local as usize..][..locals.len()].copy_from_slice(locals);
        }
        mind
    }

    fn twin_claim(&self, frame: &Frame, old: &Program, new: &Program) -> Option<u32> {
        twin_offer(old, new, self.actor_of(frame.stimulus?)?, frame.cursor)
    }
}

/// A variable that `to` lacks, or has with another type, is dropped.
fn keep_values(new: &Program, from: (&Layout, &[u64]), to: (&Layout, &mut [u64])) {
    for (variable, _) in &from.0.first_values {
        let value = from.0.read(from.1, *variable);
        let _ = new.current(*variable).map(|twin| to.0.write(to.1, twin, value));
    }
}

/// The position in `new` of the offer with the same need and alias.
fn twin_offer(old: &Program, new: &Program, provider: ActorId, position: u32) -> Option<u32> {
    let before = &old.actor_at(provider).offers;
    let offer = before.get(position as usize)?;
    let is_alike =
        |other: &crate::program::Offer| (other.need, other.alias) == (offer.need, offer.alias);
    let rank = before[..position as usize].iter().filter(|other| is_alike(other)).count();
    let after = new.actor_at(provider).offers.iter().zip(0..);
    after.filter(|(other, _)| is_alike(other)).nth(rank).map(|(_, position)| position)
}

impl<H: Host> Think<'_, H> {
    fn prune(&mut self, id: NodeId, new: &Program, matching: &Matching, outer: &Scope<'_>) {
        if !self.is_active(id) {
            return;
        }
        let (node, frame) = (self.node(id), *self.frame(id));
        let provider = frame
            .stimulus
            .filter(|_| matches!(node.kind, Kind::Satisfy(_)))
            .and_then(|id| self.eval.shared.object(id));
        let has_lost_offer = provider.is_some_and(|provider| {
            twin_offer(self.eval.program, new, provider.actor, frame.cursor).is_none()
        });
        if matching.heir(id).is_none() || has_lost_offer {
            return self.end(id, Ending::Interrupted, outer);
        }
        let Kind::Behavior(behavior) = &node.kind else {
            return self
                .active_child(id)
                .into_iter()
                .for_each(|child| self.prune(child, new, matching, outer));
        };
        let buffer = &mut Args::new();
        let args = self.saved_arguments(id, behavior, buffer);
        let scope = &self.active_scope(id, behavior, args, outer);
        node.children.iter().for_each(|child| self.prune(*child, new, matching, scope));
    }
}
