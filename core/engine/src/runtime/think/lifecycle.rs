//! Starting, updating and ending, for every kind of node. Each start gets its one ending here.

use std::cell::RefCell;

use super::agent_think::Think;
use super::run::{Edit, Run, in_own_scope};
use crate::base::{Value, Why};
use crate::program::{Kind, Matching, Node, NodeId, Program, each_kind};
use crate::runtime::eval::{Args, Buffer, Scope};
use crate::runtime::host::AnyHost;
use crate::runtime::state::{Change, Ending, Frame, MomentKind, Profiler, Status, Tested, Verdict};

impl<H: AnyHost> Think<'_, H> {
    /// Starts a node that has just tested Ready, in place of its active sibling if there is one.
    #[inline]
    pub(crate) fn start(&mut self, id: NodeId, tested: Tested, outer: &Scope<'_>) {
        self.start_after(id, tested, outer, None);
    }

    /// As [`start`](Self::start), with something to do between the sibling's ending and that.
    #[inline(never)]
    pub(crate) fn start_after(
        &mut self,
        id: NodeId,
        tested: Tested,
        outer: &Scope<'_>,
        between: Option<&dyn Fn(&mut Self)>,
    ) {
        // Before the sibling's `on_deactivate` runs, so that these are the values that were tested.
        let fixed = &mut self.eval.buffer();
        self.fix(id, tested, outer, fixed);
        if let Some(sibling) = self.frame(id).occupant() {
            self.because(|| format!("{} took over", self.label(id)));
            self.end(sibling, Ending::Interrupted, outer);
            // It starts anew, and the nodes below it may now have cooldowns.
            if sibling == id {
                self.kept_tests.clear();
            }
        }

        if let Some(between) = between {
            between(self);
        }
        self.activate(id, tested, outer, fixed.as_slice());
    }

    /// The first half of a start: works out the values that the node keeps.
    #[inline(always)]
    pub(crate) fn fix(
        &self,
        id: NodeId,
        tested: Tested,
        outer: &Scope<'_>,
        fixed: &mut Buffer<'_>,
    ) {
        let node = self.node(id);
        if node.keeps_values {
            each_kind!(&node.kind, kind => {
                in_own_scope(kind, node, outer, |scope| kind.fix(self, tested, scope, fixed))
            });
        }
    }

    /// The second half, once no sibling is active.
    #[inline(always)]
    pub(crate) fn activate(
        &mut self,
        id: NodeId,
        tested: Tested,
        outer: &Scope<'_>,
        fixed: &[Value],
    ) {
        let node = self.node(id);
        self.agent_state.frames[node.room.frame as usize] = Frame::new(id);
        if !fixed.is_empty() {
            self.agent_state.values[node.room.value as usize..][..fixed.len()]
                .copy_from_slice(fixed);
        }
        self.has_changed = true;
        self.kept_tests.go_below(id, tested);
        let test = || self.latest(id, |kind| matches!(kind, MomentKind::Tested(_)));
        self.observe(id, MomentKind::Started, || test().map(|test| test.why).unwrap_or_default());
        self.trace_if_wanted(id, node, Change::Activate);
        each_kind!(&node.kind, kind => {
            in_own_scope(kind, node, outer, |scope| kind.start(self, id, tested, scope))
        });
    }

    /// Updates an active node, and ends it if it is finished.
    #[inline(always)]
    pub(crate) fn update(&mut self, id: NodeId, outer: &Scope<'_>) -> Status {
        if self.is_plain {
            self.update_in_full(id, outer)
        } else {
            self.update_by_previews(id, outer)
        }
    }

    #[inline(always)]
    fn update_in_full(&mut self, id: NodeId, outer: &Scope<'_>) -> Status {
        match self.eval.profiler {
            None => self.update_by_kind(id, outer),
            Some(profiler) => self.update_profiled(profiler, id, outer),
        }
    }

    #[cold]
    #[inline(never)]
    fn update_profiled(
        &mut self,
        profiler: &RefCell<Profiler>,
        id: NodeId,
        outer: &Scope<'_>,
    ) -> Status {
        Profiler::node(profiler, id, || self.update_by_kind(id, outer))
    }

    #[inline(always)]
    pub(super) fn update_by_kind(&mut self, id: NodeId, outer: &Scope<'_>) -> Status {
        let status = self.status_after_update(id, outer);
        self.end_with(id, status, outer)
    }

    /// It leaves the node active.
    #[inline(never)]
    pub(super) fn status_after_update(&mut self, id: NodeId, outer: &Scope<'_>) -> Status {
        let node = self.node(id);
        each_kind!(&node.kind, kind => self.update_as(id, outer, node, kind))
    }

    #[inline(never)]
    fn update_as(&mut self, id: NodeId, outer: &Scope<'_>, node: &Node, kind: &impl Run) -> Status {
        in_own_scope(kind, node, outer, |scope| kind.update(self, id, scope))
    }

    #[inline(always)]
    pub(super) fn end_with(&mut self, id: NodeId, status: Status, outer: &Scope<'_>) -> Status {
        match status {
            Status::Running => {}
            Status::Success => self.end(id, Ending::Succeeded, outer),
            Status::Failure => self.end(id, Ending::Failed, outer),
        }
        status
    }

    /// Tests and starts the node if it is pending, then updates it.
    #[inline(always)]
    pub(crate) fn run(&mut self, id: NodeId, scope: &Scope<'_>) -> Status {
        if self.is_active(id) { self.update(id, scope) } else { self.run_pending(id, scope) }
    }

    #[inline(never)]
    fn run_pending(&mut self, id: NodeId, scope: &Scope<'_>) -> Status {
        let tested = self.test(id, scope);
        match tested.verdict() {
            Verdict::Ready => self.start(id, tested, scope),
            Verdict::Done => return Status::Success,
            Verdict::Blocked => return Status::Failure,
        }
        self.update_in_full(id, scope)
    }

    #[inline(always)]
    pub(crate) fn end(&mut self, id: NodeId, ending: Ending, outer: &Scope<'_>) {
        if self.is_observed() {
            self.end_observed(id, ending, outer)
        } else {
            self.end_by_kind(id, ending, outer)
        }
    }

    #[inline(never)]
    fn end_by_kind(&mut self, id: NodeId, ending: Ending, outer: &Scope<'_>) {
        let node = self.node(id);
        each_kind!(&node.kind, kind => kind.end(self, id, ending, outer));
        if !node.children.is_empty() && !self.agent_state.memories.is_empty() {
            self.forget_notes_below(id);
        }
        self.agent_state.frames[node.room.frame as usize] = Frame::FREE;
        self.has_changed = true;
        self.kept_tests.go_nowhere();
        self.trace_if_wanted(id, node, Change::End(ending));
    }

    #[inline(never)]
    fn end_observed(&mut self, id: NodeId, ending: Ending, outer: &Scope<'_>) {
        let cause = self.take_cause();
        self.end_by_kind(id, ending, outer);
        self.observe(id, MomentKind::Ended(ending), || match (cause, ending) {
            (Some(cause), _) => cause,
            (None, Ending::Interrupted) => format!(
                "{}, above it, ended",
                self.node(id).parent.map_or("the tree", |id| self.label(id))
            )
            .into(),
            (None, _) => self.ending_from_below(id, ending),
        });
    }

    #[inline(always)]
    fn trace_if_wanted(&mut self, id: NodeId, node: &Node, change: Change) {
        let is_named =
            matches!(&node.kind, Kind::Behavior(behavior) if behavior.rules.name.is_some());
        if is_named || self.reports_everything {
            self.trace(id, change);
        }
    }

    /// Gives `status`, and to an observer the reason for it.
    #[inline]
    pub(crate) fn finish<W: Into<Why>>(&self, status: Status, why: impl FnOnce() -> W) -> Status {
        self.because(why);
        status
    }

    pub(crate) fn interrupt_if_active(&mut self, id: NodeId, scope: &Scope<'_>) {
        if self.is_active(id) {
            self.end(id, Ending::Interrupted, scope);
        }
    }

    #[inline(always)]
    pub(crate) fn interrupt_children(&mut self, id: NodeId, scope: &Scope<'_>) {
        let node = self.node(id);
        if node.children_together && node.children.len() > 1 {
            self.interrupt_each(&node.children, scope);
        } else if let Some(child) = self.active_child_of(node) {
            self.end(child, Ending::Interrupted, scope);
        }
    }

    #[inline(never)]
    fn interrupt_each(&mut self, nodes: &[NodeId], scope: &Scope<'_>) {
        nodes.iter().for_each(|id| self.interrupt_if_active(*id, scope));
    }

    /// Interrupts the nodes from `id` down that cannot go on in the program `new`.
    pub(crate) fn end_what_cannot_go_on(
        &mut self,
        id: NodeId,
        new: &Program,
        matching: &Matching,
        outer: &Scope<'_>,
    ) {
        if !self.is_active(id) {
            return;
        }
        let edit = Edit {
            old: self.eval.program,
            new,
            matching,
            world_state: self.eval.world_state,
            node: id,
        };
        if edit.carry(self.frame(id)).is_none() {
            return self.end(id, Ending::Interrupted, outer);
        }
        let (node, buffer) = (self.node(id), &mut Args::new());
        let scope = &each_kind!(&node.kind, kind => kind.scope_below(self, id, outer, buffer));
        let below = |think: &mut Self, scope: &Scope<'_>| {
            node.children
                .iter()
                .for_each(|child| think.end_what_cannot_go_on(*child, new, matching, scope))
        };
        if node.kind.traits().local_count == 0 {
            below(self, scope)
        } else {
            self.in_saved_layer(id, scope, below)
        }
    }

    /// Forgets what a node has noted of its children.
    pub(crate) fn forget_notes_below(&mut self, parent: NodeId) {
        if self.agent_state.memories.is_empty() {
            return;
        }
        let (program, children) = (self.eval.program, &self.node(parent).children);
        let Some((first, last)) = children.first().zip(children.last()) else { return };
        self.agent_state.forget_among(*first..=*last, |memory| {
            memory.note.is_parents() && program.node_at(memory.node).parent == Some(parent)
        });
    }

    /// Lets a parent note the children that it starts, by [`is_first_start`](Self::is_first_start).
    pub(crate) fn counting_starts(
        &mut self,
        update: impl FnOnce(&mut Self, Starts) -> Status,
    ) -> Status {
        let first = self.started.len();
        let status = update(self, Starts { first });
        self.started.truncate(first);
        status
    }

    /// False if the parent has started or run `child` in this think already, and so must wait.
    pub(crate) fn is_first_start(&mut self, child: NodeId, starts: Starts) -> bool {
        let Err(position) = self.started[starts.first..].binary_search(&child) else {
            return false;
        };
        self.started.insert(starts.first + position, child);
        true
    }
}

/// One parent's part of the list of started children, which is in order.
#[derive(Clone, Copy)]
pub(crate) struct Starts {
    first: usize,
}
