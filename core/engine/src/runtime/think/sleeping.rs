//! An agent falling asleep, and its thinks while it sleeps.
//!
//! A watched agent never sleeps. Comparing it with an unwatched one shows that sleep changes nothing.

use super::agent_think::Think;
use super::any_host::AnyHost;
use crate::base::Value;
use crate::program::{Action, NodeId, Writes};
use crate::runtime::eval::{Args, Scope};
use crate::runtime::sleep::Signals;
use crate::runtime::state::{Activation, Before};

impl<H: AnyHost> Think<'_, H> {
    /// Does a whole think, and records it. Says whether the next would be the same.
    #[inline(never)]
    pub(crate) fn think_recording(&mut self, root: NodeId, before: &mut Before) -> bool {
        self.eval.is_recording.set(true);
        let wants_reason = self.is_observed() || self.eval.profiler.is_some();
        self.eval
            .record_read(|reads| reads.begin(self.eval.own_variables.layout().words, wants_reason));
        if !self.me.inbox.is_empty() {
            self.eval.stay_awake(|| "it has heard an event".to_owned());
        }
        before.frames.clear();
        before.frames.extend(&self.agent_state.frames);
        before.memories.clear();
        before.memories.extend(&self.agent_state.memories);

        self.run_alone(root, &self.eval.outermost(0));

        let (state, eval) = (&*self.agent_state, &self.eval);
        if self.has_changed
            || eval.own_jobs.is_some()
            || *state.frames != before.frames
            || state.memories[..] != before.memories
        {
            eval.stay_awake(|| "it has just moved on in its tree".to_owned());
        }
        let mut can_sleep = false;
        eval.record_read(|reads| {
            reads.until = state.memories.iter().fold(reads.until, |until, it| until.min(it.until));
            if state.values.iter().any(|it| matches!(it, Value::Object(_) | Value::List(_))) {
                reads.signals |= Signals::REMOVALS;
            }
            let updates =
                self.me.active.iter().filter(|id| eval.program.updates.of(**id).is_some());
            can_sleep = updates.eq(&reads.updates)
                && eval
                    .own_variables
                    .writes()
                    .all(|(offset, _, new)| reads.own[offset].contains(new));
        });
        if !can_sleep {
            eval.stay_awake(|| {
                "an `on_update` changes a variable that a condition reads".to_owned()
            });
        }
        eval.is_recording.replace(false)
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
        self.eval.record_read(|reads| reads.updates.push(id));
        if actions.iter().any(|it| matches!(it.writes(), Writes::Jobs | Writes::Local))
            || scope.draws() != scope.salt
        {
            let label = self.eval.program.node(id).label();
            self.eval.stay_awake(|| format!("the `on_update` of {label} writes a local or a job, or is for one item of a list"));
        }
        let was_recording = self.eval.is_recording.replace(false);
        self.perform(id, actions, scope);
        self.eval.is_recording.set(was_recording);
    }

    /// Performs the `on_update` of each active behavior. If one of those wakes the agent, this takes
    /// them all back and returns false, since a later condition of this very think may tell.
    #[inline]
    pub(crate) fn think_asleep(&mut self) -> bool {
        let (effects, changes) = (self.output.effects.len(), self.output.changes.len());
        let program = self.eval.program;
        for &id in &self.me.active {
            let Some(update) = program.updates.of(id) else { continue };
            let Activation { since, stimulus } = self.state(id);
            let scope =
                Scope { args: &[], entry: None, layer: None, stimulus, since, salt: update.salt };
            if update.args.is_empty() && update.locals.is_empty() {
                self.perform(id, &update.rules.on_update, &scope);
            } else {
                self.perform_with_values(id, &update.rules.on_update, &scope);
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
    fn perform_with_values(&mut self, id: NodeId, actions: &[Action], scope: &Scope<'_>) {
        let Some(update) = self.eval.program.updates.of(id) else { return };
        let args = &Args::from_slice(&self.agent_state.values[update.args.clone()]);
        if update.locals.is_empty() {
            return self.perform(id, actions, &Scope { args, ..*scope });
        }
        let mut layer = scope.new_layer(&self.eval);
        layer.extend(update.locals.iter().map(|slot| self.agent_state.values[*slot]));
        self.perform(id, actions, &Scope { args, layer: Some(&layer), ..*scope });
    }
}
