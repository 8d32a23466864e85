//! One agent's think: what it can see, its own state, and where its effects go.

use std::cell::RefCell;

use super::bindings::{Bindings, CodeHost};
use super::observer::Observer;
use super::sleeping_branches::Branches;
use crate::program::{Node, NodeId};
use crate::runtime::eval::{Eval, Layer, Scope};
use crate::runtime::host::AnyHost;
use crate::runtime::sleep::Wakers;
use crate::runtime::state::{
    AgentState, Before, Change, Changes, Clock, Effect, Frame, KeptTests, Mail, NodeState, Object,
    Output, Status,
};

/// Methods that take `&self` are tests: they cannot change the run.
pub(crate) struct Think<'a, H: AnyHost> {
    pub(crate) eval: Eval<'a>,
    /// Of the agent, among the objects.
    pub(super) position: usize,
    pub(crate) me: &'a Object,
    pub(crate) host: CodeHost<'a, H>,
    pub(crate) bindings: &'a Bindings<H>,
    pub(crate) agent_state: &'a mut AgentState,
    pub(crate) output: &'a mut Output<H::Command>,
    /// For each parent on the way down, the children that it has started in this think.
    pub(crate) started: &'a mut Vec<NodeId>,
    pub(crate) kept_tests: KeptTests<'a>,
    pub(crate) mail: &'a mut Mail,
    pub(super) changes: &'a mut Changes,
    pub(super) before: &'a mut Before,
    pub(super) wakers: &'a mut Wakers,
    /// A node has started or ended, or a machine has taken a transition.
    pub(crate) has_changed: bool,
    /// How the next node to be updated has already come out.
    pub(super) child_ending: Option<Status>,
    pub(super) branches: Branches,
    /// Something follows the think, and needs every node to be updated.
    pub(super) is_plain: bool,
    /// Absent unless someone is watching this agent.
    pub(super) observer: Option<&'a RefCell<Observer>>,
    pub(crate) reports_everything: bool,
}

impl<'a, H: AnyHost> Think<'a, H> {
    pub(crate) fn node(&self, id: NodeId) -> &'a Node {
        self.eval.program.node_at(id)
    }

    pub(crate) fn clock(&self) -> &'a Clock {
        &self.eval.world_state.clock
    }

    #[inline(always)]
    pub(crate) fn frame(&self, id: NodeId) -> &Frame {
        &self.agent_state.frames[self.node(id).room.frame as usize]
    }

    #[inline(always)]
    pub(super) fn frame_mut(&mut self, id: NodeId) -> &mut Frame {
        let index = self.node(id).room.frame as usize;
        &mut self.agent_state.frames[index]
    }

    #[inline]
    pub(crate) fn state<S: NodeState>(&self, id: NodeId) -> S {
        self.frame(id).get()
    }

    #[inline]
    pub(crate) fn set_state<S: NodeState>(&mut self, id: NodeId, state: S) {
        self.frame_mut(id).set(state);
    }

    #[inline(always)]
    pub(crate) fn is_active(&self, id: NodeId) -> bool {
        self.frame(id).occupant() == Some(id)
    }

    #[inline(always)]
    pub(crate) fn active_child(&self, id: NodeId) -> Option<NodeId> {
        self.active_child_of(self.node(id))
    }

    /// Siblings share a frame, so that of the first child holds whichever is active.
    #[inline(always)]
    pub(crate) fn active_child_of(&self, node: &Node) -> Option<NodeId> {
        node.children.first()?;
        self.agent_state.frames[node.room.frame as usize + 1].occupant()
    }

    /// What the active node brings into sight, as it was last written.
    pub(crate) fn saved_layer<'s>(&self, id: NodeId, outer: &Scope<'s>) -> Layer<'s>
    where
        'a: 's,
    {
        let (node, mut layer) = (self.node(id), outer.new_layer(&self.eval));
        let traits = node.kind.traits();
        let first = node.room.value as usize + traits.value_count - traits.local_count;
        layer.extend(self.agent_state.values[first..][..traits.local_count].iter().copied());
        layer.first_slot = Some(first);
        layer
    }

    /// Lets `work` see the locals of the active node.
    #[inline(never)]
    pub(crate) fn in_saved_layer<R>(
        &mut self,
        id: NodeId,
        outer: &Scope<'_>,
        work: impl FnOnce(&mut Self, &Scope<'_>) -> R,
    ) -> R {
        let layer = self.saved_layer(id, outer);
        work(self, &outer.with(&layer))
    }

    /// The position of the child at which a list or machine is to begin.
    #[inline]
    pub(crate) fn entry(&self, id: NodeId, scope: &Scope<'_>) -> usize {
        scope.entry.and_then(|entry| self.eval.program.way_to(id, *entry)).unwrap_or(0)
    }

    #[inline]
    pub(super) fn report_events(&mut self, root: NodeId) {
        if self.reports_everything {
            let new = self.me.inbox.new_ones().iter();
            new.for_each(|heard| self.trace(root, Change::Heard(heard.event, heard.sender)));
        }
    }

    #[inline(always)]
    pub(crate) fn emit(&mut self, effect: Effect) {
        self.output.effects.push(self.me.signed(effect));
    }

    pub(crate) fn trace(&mut self, node: NodeId, change: Change) {
        self.output.changes.push(self.me.signed((node, change)));
    }
}
