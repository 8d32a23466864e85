//! An agent falling asleep, and its thinks while it sleeps.
//!
//! A watched agent never sleeps. Comparing it with an unwatched one shows that sleep changes nothing.

use std::cell::RefCell;

use super::agent_think::Think;
use crate::base::Value;
use crate::program::{Action, NodeId, Writes};
use crate::runtime::eval::Scope;
use crate::runtime::host::AnyHost;
use crate::runtime::sleep::{Actions, Reads, Signals};
use crate::runtime::state::AgentState;

impl<H: AnyHost> Think<'_, H> {
    /// The agent's think in a tick, however much of it sleeps.
    #[inline(always)]
    pub(crate) fn take_turn(&mut self, root: NodeId) {
        if !(self.agent_state.sleep.lasts_at(self.clock().now) && self.think_in_sleep(root)) {
            self.think_awake(root);
        }
        if self.has_changed || !self.me.inbox.is_empty() {
            self.changes.note(self.position, &self.agent_state.frames);
        }
    }

    #[inline(always)]
    fn think_awake(&mut self, root: NodeId) {
        self.report_events(root);
        let mut is_recorded = self.eval.margins.is_none();
        if !self.is_plain {
            is_recorded = self.agent_state.sleep.is_about_to_try();
            self.agent_state.sleep.count_think();
        }
        if is_recorded {
            return self.think_recording(root);
        }
        self.run_alone(root, &self.eval.outermost(0));
        if self.has_changed && self.agent_state.sleep.is_about_to_try() && !self.is_plain {
            self.record_next_think(root);
        }
    }

    /// False, and nothing is done, if the agent has to think awake after all.
    #[inline(never)]
    fn think_in_sleep(&mut self, root: NodeId) -> bool {
        let sleep = &mut self.agent_state.sleep;
        if let Actions::WholeThink(asleep) = sleep.actions {
            // Now and then it tries again to sleep as a whole.
            if !sleep.is_about_to_try() {
                sleep.count_think();
                self.run_beside(asleep, root);
                return true;
            }
        } else if self.perform_updates() {
            self.agent_state.sleep.has_paid();
            return true;
        }
        self.agent_state.sleep.end();
        false
    }

    /// Does a whole think, and lets the agent sleep if the next would be the same, or else those
    /// branches for which it would.
    #[inline(never)]
    fn think_recording(&mut self, root: NodeId) {
        self.begin_recording();
        if !self.me.inbox.is_empty() {
            self.eval.stay_awake(|| "it has heard an event".to_owned());
        }
        self.before.frames.clear();
        self.before.frames.extend(&self.agent_state.frames);
        self.before.memories.clear();
        self.before.memories.extend(&self.agent_state.memories);

        let branches = self.run_recording_branches(root);

        let (state, eval) = (&*self.agent_state, &self.eval);
        let Some(reads) = eval.reads else { return };
        let has_moved_on = self.has_changed
            || eval.own_jobs.is_some()
            || *state.frames != self.before.frames
            || state.memories[..] != self.before.memories;
        let is_repeated_for = |reads: &Reads| {
            !has_moved_on
                && eval
                    .own_variables
                    .writes()
                    .all(|(offset, _, new)| reads.own[offset].contains(new))
        };
        let is_repeated = is_repeated_for(&reads.borrow());
        let updates = self.me.active.iter().filter(|id| eval.program.updates.of(**id).is_some());
        if has_moved_on {
            eval.stay_awake(|| "it has just moved on in its tree".to_owned());
        } else if !is_repeated || eval.is_recording() && !updates.eq(&reads.borrow().updates) {
            eval.stay_awake(|| {
                "an `on_update` changes a variable that a condition reads".to_owned()
            });
        }
        if let Some(profiler) = eval.profiler {
            profiler.borrow_mut().count_think(reads.borrow().why_awake.clone());
        }
        if eval.is_recording.replace(false) {
            self.fall_asleep();
        } else if branches.bits != 0 && is_repeated_for(&self.before.branch_reads) {
            std::mem::swap(&mut *reads.borrow_mut(), &mut self.before.branch_reads);
            self.fall_asleep();
            self.agent_state.sleep.limit_to(branches.bits, branches.see_locals);
        }
    }

    /// Lets an agent that has just moved on sleep at once, if previews show all of its next think.
    #[inline(never)]
    fn record_next_think(&mut self, root: NodeId) {
        if !self.me.inbox.is_empty() || self.eval.own_jobs.is_some() || !self.is_active(root) {
            return;
        }
        let warnings = self.eval.exchange_warnings((None, None));
        self.begin_recording();
        self.eval.record_read(|reads| reads.is_ahead = true);
        let note = |think: &mut Self, id, _: &Scope<'_>| think.note_update(id, false);
        let has_work = self.first_with_work(root, &self.eval.outermost(0), note).is_some();
        // The next think must give its own warnings.
        let has_work = self.eval.exchange_warnings(warnings) != (None, None) || has_work;
        if !self.eval.is_recording.replace(false) {
            self.agent_state.sleep.count_think();
        } else if !has_work && self.have_updates_room() {
            self.agent_state.sleep.count_think();
            self.fall_asleep();
        }
    }

    /// False if an `on_update` would wake the agent by any change that it made.
    fn have_updates_room(&self) -> bool {
        self.eval.reads.map(RefCell::borrow).is_some_and(|reads| {
            let updates = reads.updates.iter().filter_map(|id| self.eval.program.updates.of(*id));
            updates.flat_map(|it| &it.targets).all(|target| reads.own[target.offset].has_room())
        })
    }

    fn begin_recording(&self) {
        self.eval.is_recording.set(true);
        let words = self.eval.own_variables.layout.words;
        self.eval.record_read(|reads| reads.begin(words, self.is_plain));
    }

    fn fall_asleep(&mut self) {
        let Some(mut reads) = self.eval.reads.map(RefCell::borrow_mut) else { return };
        let AgentState { memories, values, sleep, .. } = self.agent_state;
        reads.until = memories.iter().fold(reads.until, |until, it| until.min(it.until));
        if values.iter().any(|it| matches!(it, Value::Object(_) | Value::List(_))) {
            reads.signals |= Signals::REMOVALS;
        }
        let program = self.eval.program;
        sleep.begin(&reads, (self.me.actor_in(program), self.me.first_word), program, self.wakers);
    }

    /// What the actions read is not recorded, since a sleeper performs them too.
    #[inline(always)]
    pub(crate) fn perform_update(&mut self, id: NodeId, actions: &[Action], scope: &Scope<'_>) {
        if self.eval.is_recording() && !actions.is_empty() {
            self.record_update(id, actions, scope)
        } else {
            self.perform(id, actions, scope)
        }
    }

    #[inline(never)]
    fn record_update(&mut self, id: NodeId, actions: &[Action], scope: &Scope<'_>) {
        self.note_update(id, scope.draws() != scope.salt);
        let was_recording = self.eval.is_recording.replace(false);
        self.perform(id, actions, scope);
        self.eval.is_recording.set(was_recording);
    }

    fn note_update(&self, id: NodeId, is_for_an_item: bool) {
        self.eval.record_read(|reads| reads.updates.push(id));
        let Some(update) = self.eval.program.updates.of(id) else { return };
        let mut writes = update.rules.on_update.iter().map(Action::writes);
        let what = if writes.any(|it| matches!(it, Writes::Jobs | Writes::Local)) {
            "writes a local or a job"
        } else if is_for_an_item && update.may_draw {
            "may draw random numbers for one item of a list"
        } else {
            return;
        };
        let label = || self.eval.program.node(id).label();
        self.eval.stay_awake(|| format!("the `on_update` of {} {what}", label()));
    }

    /// Performs the `on_update` of each active behavior. If one of those wakes the agent, this takes
    /// them all back and returns false, since a later condition of this very think may tell.
    #[inline]
    fn perform_updates(&mut self) -> bool {
        let (effects, changes) = (self.output.effects.len(), self.output.changes.len());
        let (program, outer) = (self.eval.program, &self.eval.outermost(0));
        for &id in &self.me.active {
            let Some(update) = program.updates.of(id) else { continue };
            if update.locals.is_empty() {
                self.perform_update_of(id, outer);
            } else {
                self.perform_with_locals(id, &update.locals, outer);
            }
            let sleep = &self.agent_state.sleep;
            if !self
                .eval
                .own_variables
                .writes()
                .all(|(offset, old, new)| sleep.allows(offset, old, new))
            {
                self.eval.own_variables.discard_writes();
                self.output.effects.truncate(effects);
                self.output.changes.truncate(changes);
                return false;
            }
        }
        true
    }

    #[inline(never)]
    fn perform_with_locals(&mut self, id: NodeId, slots: &[usize], outer: &Scope<'_>) {
        let mut layer = outer.new_layer(&self.eval);
        layer.extend(slots.iter().map(|slot| self.agent_state.values[*slot]));
        self.perform_update_of(id, &outer.with(&layer));
    }
}
