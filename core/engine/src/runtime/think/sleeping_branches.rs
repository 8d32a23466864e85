//! Branches that sleep while their agent is awake, as it is for a code behavior or a question to the game.
//!
//! A pending one that could not start, or an active one whose conditions called for nothing, is not
//! looked at again until something that was read has changed.

use std::cell::{Cell, RefCell};

use super::agent_think::Think;
use crate::program::NodeId;
use crate::runtime::eval::Scope;
use crate::runtime::host::AnyHost;
use crate::runtime::sleep::Reads;

/// Each set has the bits that the program gives its nodes.
#[derive(Clone, Copy, Default)]
enum Mode {
    #[default]
    Awake,
    /// With those that could sleep, so far.
    Recording(u32),
    Asleep(u32),
}

#[derive(Default)]
pub(super) struct Branches {
    mode: Cell<Mode>,
    /// Of those that could sleep and no others, so that nothing else wakes them.
    reads: RefCell<Reads>,
    /// Those of them that have locals in sight, which any change to a local wakes.
    with_locals: Cell<u32>,
    /// In this think.
    pub(super) has_local_changed: bool,
}

/// The branches that could sleep after a think.
#[derive(Clone, Copy)]
pub(super) struct Recorded {
    pub(super) bits: u32,
    pub(super) see_locals: bool,
}

impl<H: AnyHost> Think<'_, H> {
    /// What `look` finds, or `None` while the node `id` sleeps. It may be called twice.
    #[inline(always)]
    pub(crate) fn unless_asleep<T>(
        &self,
        id: NodeId,
        scope: &Scope<'_>,
        look: impl Fn() -> Option<T>,
    ) -> Option<T> {
        match self.branches.mode.get() {
            Mode::Awake => look(),
            mode => self.look_or_sleep(mode, id, scope, &look),
        }
    }

    #[inline(never)]
    fn look_or_sleep<T>(
        &self,
        mode: Mode,
        id: NodeId,
        scope: &Scope<'_>,
        look: &dyn Fn() -> Option<T>,
    ) -> Option<T> {
        let bit = self.eval.program.branch_bits.of(id);
        let recorded = match mode {
            Mode::Asleep(asleep) if asleep & bit != 0 && self.is_as_it_slept() => return None,
            Mode::Recording(recorded) if bit != 0 => recorded,
            _ => return look(),
        };
        let was_recording = self.eval.is_recording.replace(true);
        let (found, is_recorded) = (look(), self.eval.is_recording());
        if let Some(reads) = self.eval.reads.filter(|_| is_recorded && found.is_none()) {
            reads.swap(&self.branches.reads);
            let warnings = self.eval.exchange_warnings((None, None));
            look();
            self.eval.exchange_warnings(warnings);
            reads.swap(&self.branches.reads);
            self.branches.mode.set(Mode::Recording(recorded | bit));
            self.branches
                .with_locals
                .update(|it| if scope.layer.is_some() { it | bit } else { it });
        }
        self.eval.is_recording.set(was_recording && is_recorded);
        found
    }

    /// Does a think that is recorded, and gives the branches that could sleep. It leaves their reads
    /// in `before`.
    pub(super) fn run_recording_branches(&mut self, root: NodeId) -> Recorded {
        let is_wanted = self.me.inbox.is_empty() && !self.is_plain;
        self.before.branch_reads.begin(self.eval.own_variables.layout.words, false);
        std::mem::swap(self.branches.reads.get_mut(), &mut self.before.branch_reads);
        self.branches.mode.set(if is_wanted { Mode::Recording(0) } else { Mode::Awake });
        self.branches.has_local_changed = false;
        self.run_alone(root, &self.eval.outermost(0));
        std::mem::swap(self.branches.reads.get_mut(), &mut self.before.branch_reads);
        let bits = if let Mode::Recording(bits) = self.branches.mode.take() { bits } else { 0 };
        let with_locals = self.branches.with_locals.take();
        match self.branches.has_local_changed {
            true => Recorded { bits: bits & !with_locals, see_locals: false },
            false => Recorded { bits, see_locals: with_locals != 0 },
        }
    }

    /// Does a think in which those branches sleep.
    pub(super) fn run_beside(&mut self, asleep: u32, root: NodeId) {
        self.branches.mode.set(Mode::Asleep(asleep));
        self.branches.has_local_changed = false;
        self.run_alone(root, &self.eval.outermost(0));
        self.branches.mode.set(Mode::Awake);
        if !self.is_as_it_slept() {
            self.agent_state.sleep.end();
        }
    }

    /// Whether the think has so far done nothing that a sleeping branch could tell.
    #[inline(never)]
    fn is_as_it_slept(&self) -> bool {
        let allows = |(offset, old, new)| self.agent_state.sleep.allows(offset, old, new);
        let is_local_seen = self.branches.has_local_changed && self.agent_state.sleep.needs.locals;
        !(self.has_changed || is_local_seen)
            && self.eval.own_jobs.is_none()
            && self.eval.own_variables.writes().all(allows)
    }
}
