//! Starting, updating and ending, for every kind of node. Each start gets its one ending here.

use super::mind::{Frame, Hold};
use super::verdict::Tested;
use super::{Change, MomentKind, Profiler, Think, Verdict};
use crate::expression::{Args, Scope};
use crate::program::Kind;
use crate::{Host, NodeId, Why};

/// The result of an update.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// It goes on at the next think.
    Running,
    /// It did what it was for.
    Success,
    /// It could not.
    Failure,
}

/// How a node ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Ending {
    /// It did what it was for.
    Succeeded,
    /// It could not.
    Failed,
    /// A rival took over, an ancestor ended, or the agent was removed.
    Interrupted,
}

impl<H: Host> Think<'_, H> {
    /// Starts a node that has just tested Ready, in place of its active sibling if there is one.
    #[inline(never)]
    pub(super) fn start(&mut self, id: NodeId, tested: Tested, outer: &Scope<'_>) {
        let node = self.node(id);
        let scope = &Scope { salt: node.salt, ..*outer };
        // Before the sibling's `on_deactivate` runs, so that these are the values that were tested.
        let buffer = &mut Args::new();
        let fixed = match &node.kind {
            Kind::Behavior(behavior) => self.arguments(behavior, scope, buffer),
            Kind::Code(code) => self.inputs(code, scope, buffer),
            _ => &[],
        };
        if let Some(sibling) = self.frame(id).occupant() {
            self.because(|| format!("{} took over", self.label(id)));
            self.end(sibling, Ending::Interrupted, outer);
        }

        *self.frame_mut(id) = Frame::new(id, self.clock().now, tested.stimulus);
        self.mind.locals[node.room.local as usize..][..fixed.len()].copy_from_slice(fixed);
        self.has_changed = true;
        let test = || self.latest(id, |kind| matches!(kind, MomentKind::Tested(_)));
        self.observe(id, MomentKind::Started, || test().map(|test| test.why).unwrap_or_default());
        self.trace_if_wanted(id, Change::Activate);
        match &node.kind {
            Kind::Behavior(behavior) => self.start_behavior(id, behavior, scope),
            Kind::Code(code) => self.start_code(id, code),
            Kind::Wait(seconds) => self.start_wait(id, seconds, scope),
            Kind::States(_) => self.start_states(id, scope),
            Kind::Transfer(legs) => self.start_transfer(id, legs, scope),
            _ => {}
        }
    }

    /// Updates an active node, and ends it if it is finished.
    #[inline]
    pub(super) fn update(&mut self, id: NodeId, outer: &Scope<'_>) -> Status {
        match self.eval.profiler {
            None => self.update_by_kind(id, outer),
            Some(profiler) => Profiler::node(profiler, id, || self.update_by_kind(id, outer)),
        }
    }

    fn update_by_kind(&mut self, id: NodeId, outer: &Scope<'_>) -> Status {
        let node = self.node(id);
        let scope = &Scope { salt: node.salt, ..*outer };
        let status = match &node.kind {
            Kind::Behavior(behavior) => self.update_behavior(id, behavior, scope),
            Kind::Code(code) => self.update_code(id, code),
            Kind::Do(actions) => self.update_do(id, actions, scope),
            Kind::Wait(_) => self.update_wait(id),
            // A `Check` is never Ready, so it never gets here.
            Kind::Idle | Kind::Check(_) => Status::Running,
            Kind::Prioritized => self.update_prioritized(id, scope),
            Kind::Acts => self.update_acts(id, scope),
            Kind::Sequential => self.update_in_order(id, Status::Success, scope),
            Kind::Selector => self.update_in_order(id, Status::Failure, scope),
            Kind::Random => self.update_random(id, scope),
            Kind::Repeat { times } => self.update_repeat(id, *times, scope),
            Kind::States(transitions) => self.update_states(id, transitions, scope),
            Kind::Jobs { accepts } => self.update_jobs(id, accepts, scope),
            Kind::Satisfy(satisfy) => self.update_satisfy(id, satisfy, scope),
            Kind::Transfer(_) => self.update_transfer(id),
        };
        match status {
            Status::Running => {}
            Status::Success => self.end(id, Ending::Succeeded, outer),
            Status::Failure => self.end(id, Ending::Failed, outer),
        }
        status
    }

    /// Tests and starts the node if it is pending, then updates it.
    pub(super) fn run(&mut self, id: NodeId, scope: &Scope<'_>) -> Status {
        if !self.is_active(id) {
            let tested = self.test(id, scope);
            match tested.verdict {
                Verdict::Ready => self.start(id, tested, scope),
                Verdict::Done => return Status::Success,
                Verdict::Blocked => return Status::Failure,
            }
        }
        self.update(id, scope)
    }

    #[inline(never)]
    pub(super) fn end(&mut self, id: NodeId, ending: Ending, outer: &Scope<'_>) {
        let cause = self.take_cause();
        match &self.node(id).kind {
            Kind::Behavior(behavior) => self.end_behavior(id, behavior, outer),
            Kind::Code(code) => self.end_code(id, code, ending),
            _ => {
                if let Some(child) = self.active_child(id) {
                    self.end(child, Ending::Interrupted, outer);
                }
            }
        }
        match &self.node(id).kind {
            Kind::Jobs { .. } => self.keep_time_left(id),
            Kind::Satisfy(_) => self.end_satisfy(id),
            _ => {}
        }
        self.forget_rests(id);
        *self.frame_mut(id) = Frame::FREE;
        self.has_changed = true;
        self.trace_if_wanted(id, Change::End(ending));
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

    fn trace_if_wanted(&mut self, id: NodeId, change: Change) {
        let is_named = matches!(&self.node(id).kind, Kind::Behavior(behavior) if behavior.rules.name.is_some());
        if is_named || self.reports_everything {
            self.trace(id, change);
        }
    }

    /// Gives `status`, and to an observer the reason for it.
    #[inline]
    pub(super) fn finish<W: Into<Why>>(&self, status: Status, why: impl FnOnce() -> W) -> Status {
        self.because(why);
        status
    }

    pub(super) fn interrupt_if_active(&mut self, id: NodeId, scope: &Scope<'_>) {
        if self.is_active(id) {
            self.end(id, Ending::Interrupted, scope);
        }
    }

    pub(super) fn forget_rests(&mut self, parent: NodeId) {
        if self.mind.timers.is_empty() {
            return;
        }
        let program = self.eval.program;
        let is_below = |node| program.node_at(node).parent == Some(parent);
        self.mind.timers.retain(|timer| !(timer.hold == Hold::Rest && is_below(timer.node)));
    }

    /// Lets a parent note the children that it starts, by [`is_first_start`](Self::is_first_start).
    pub(super) fn counting_starts(
        &mut self,
        update: impl FnOnce(&mut Self, Starts) -> Status,
    ) -> Status {
        let first = self.started.len();
        let status = update(self, Starts { first });
        self.started.truncate(first);
        status
    }

    /// False if the parent has started or run `child` in this think already, and so must wait.
    pub(super) fn is_first_start(&mut self, child: NodeId, starts: Starts) -> bool {
        let is_first = !self.started[starts.first..].contains(&child);
        self.started.push(child);
        is_first
    }
}

/// One parent's part of the list of started children.
#[derive(Clone, Copy)]
pub(super) struct Starts {
    first: usize,
}
