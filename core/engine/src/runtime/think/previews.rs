//! Passes over active nodes that have nothing to decide, in a loop, which is far quicker than
//! updating each. They are updated after all if a node below them ends.

use super::agent_think::Think;
use super::run::{Preview, Run};
use crate::base::Value;
use crate::program::{Kind, NodeId, each_kind};
use crate::runtime::eval::{Args, Scope};
use crate::runtime::host::AnyHost;
use crate::runtime::state::{Activation, Machine, Status};

impl<H: AnyHost> Think<'_, H> {
    /// The first active node from `id` down that has work to do, with its ending if that is all.
    /// `perform` is called for each behavior before that with an `on_update`.
    #[inline(always)]
    pub(super) fn first_with_work(
        &mut self,
        mut id: NodeId,
        outer: &Scope<'_>,
        perform: impl Fn(&mut Self, NodeId, &Scope<'_>),
    ) -> Option<(NodeId, Option<Status>)> {
        loop {
            let node = self.node(id);
            id = match each_kind!(&node.kind, kind => kind.preview(self, id, node, outer)) {
                Preview::Unknown => return Some((id, None)),
                Preview::Ends(status) => return Some((id, Some(status))),
                Preview::Stays => return None,
                Preview::Updates(child) => child,
                Preview::PerformsAndUpdates(child) => {
                    perform(self, id, outer);
                    child
                }
            };
        }
    }

    /// Does what updating `id` in full would do.
    #[inline]
    pub(super) fn update_by_previews(&mut self, id: NodeId, outer: &Scope<'_>) -> Status {
        match if self.has_previewed() { Some(id) } else { self.pass_down(id, outer) } {
            Some(below) => self.update_from(below, id, outer),
            None => Status::Running,
        }
    }

    /// Its frame is large, and stays out of the recursion.
    #[inline(never)]
    fn pass_down(&mut self, id: NodeId, outer: &Scope<'_>) -> Option<NodeId> {
        let below;
        (below, self.child_ending) = self.first_with_work(id, outer, Self::perform_update_of)?;
        Some(below)
    }

    #[inline(never)]
    fn update_from(&mut self, below: NodeId, top: NodeId, outer: &Scope<'_>) -> Status {
        if below != top {
            let parent_of_ended = self.node(below).parent.filter(|_| self.has_previewed());
            return self.update_upwards(parent_of_ended.unwrap_or(below), top, outer);
        }
        match self.child_ending.take() {
            Some(status) => self.end_with(top, status, outer),
            None => self.update_by_kind(top, outer),
        }
    }

    /// Updates `id`, and while that ends it, its parent, as far as `top`. Those have had their previews.
    #[inline(never)]
    fn update_upwards(&mut self, mut id: NodeId, top: NodeId, outer: &Scope<'_>) -> Status {
        while let Some(parent) = self.node(id).parent.filter(|_| id != top) {
            let buffer = &mut Args::new();
            let scope = &self.copied_scope_in(parent, outer, buffer);
            match self.status_after_update(id, scope) {
                Status::Running => return Status::Running,
                status => (self.child_ending, id) = (Some(status), parent),
            }
        }
        self.update_by_kind(top, outer)
    }

    /// Whether the node that is being updated has had its preview. It must then go straight to
    /// updating its active child, which has finished.
    #[inline(always)]
    pub(crate) fn has_previewed(&self) -> bool {
        self.child_ending.is_some()
    }

    #[inline(never)]
    pub(super) fn perform_update_of(&mut self, id: NodeId, outer: &Scope<'_>) {
        let (Some(update), buffer) = (self.eval.program.updates.of(id), &mut Args::new()) else {
            return;
        };
        let scope = &self.copied_scope_in(id, outer, buffer);
        self.perform_update(id, &update.rules.on_update, scope);
    }

    /// The scope of an active node's children. `outer` is that of a node above, with no locals between.
    #[inline(always)]
    pub(crate) fn scope_in<'s>(&'s self, id: NodeId, outer: &Scope<'s>) -> Scope<'s> {
        Scope { args: self.arguments_in(id), ..self.scope_without_arguments(id, outer) }
    }

    #[inline(always)]
    pub(crate) fn arguments_in(&self, id: NodeId) -> &[Value] {
        &self.agent_state.values[self.eval.program.sights.of(id).args()]
    }

    /// As [`scope_in`](Self::scope_in), for work that changes the agent.
    #[inline(always)]
    fn copied_scope_in<'s>(
        &self,
        id: NodeId,
        outer: &Scope<'s>,
        buffer: &'s mut Args,
    ) -> Scope<'s> {
        self.arguments_in(id).iter().for_each(|argument| buffer.push(*argument));
        Scope { args: buffer, ..self.scope_without_arguments(id, outer) }
    }

    #[inline(always)]
    fn scope_without_arguments<'s>(&self, id: NodeId, outer: &Scope<'s>) -> Scope<'s> {
        let (sight, frames) = (self.eval.program.sights.of(id), &self.agent_state.frames);
        let Activation { since, stimulus } = match sight.behavior {
            Some(frame) => frames[frame as usize].get(),
            None => Activation { since: self.clock().now, stimulus: None },
        };
        let of_machine = |frame| frames[frame as usize].get::<Machine>().stimulus;
        let stimulus = sight.machine.map_or(stimulus, of_machine);
        Scope { args: &[], since, stimulus, salt: self.node(id).salt, ..*outer }
    }
}
