//! Takes the program's shortcuts, which spare tests whose result is plain.
//!
//! A watched agent takes none, so that it can say why. Comparing it with an unwatched one shows that
//! the shortcuts change nothing.

use super::agent_think::{Think, TickContext};
use super::any_host::AnyHost;
use crate::program::{Kind, NodeId, Readings, Sleep};
use crate::runtime::eval::Scope;
use crate::runtime::state::{Activation, AgentState, Deadline, Object};

/// An agent before its think.
struct Waiting<'a> {
    me: &'a Object,
    words: &'a [u64],
}

impl Readings for Waiting<'_> {
    #[inline]
    fn word(&self, offset: usize) -> u64 {
        self.words[offset]
    }

    #[inline]
    fn has_events(&self) -> bool {
        !self.me.inbox.is_empty()
    }

    #[inline]
    fn has_jobs(&self) -> bool {
        !self.me.belongings().jobs.jobs.is_empty()
    }
}

impl<H: AnyHost> Readings for Think<'_, H> {
    #[inline]
    fn word(&self, offset: usize) -> u64 {
        self.eval.own_variables.word(offset)
    }

    #[inline]
    fn has_events(&self) -> bool {
        !self.me.inbox.is_empty()
    }

    #[inline]
    fn has_jobs(&self) -> bool {
        !self.eval.own_jobs().jobs.is_empty()
    }
}

impl<'a, H: AnyHost> TickContext<'a, H> {
    /// The agent's sleep, if nothing would start or end in its next think.
    #[inline]
    pub(crate) fn sleep_of(&self, me: &Object, agent_state: &AgentState) -> Option<&'a Sleep> {
        let leaf = *me.active.last().filter(|_| self.watched != Some(me.id))?;
        let sleep = self
            .program
            .shortcuts
            .sleep(leaf, &Waiting { me, words: self.world_state.words_of(me) })?;
        let is_due = |frame: u32| {
            self.world_state.clock.now >= agent_state.frames[frame as usize].get::<Deadline>().at
        };
        (!sleep.waits_in.is_some_and(is_due)).then_some(sleep)
    }
}

impl<H: AnyHost> Think<'_, H> {
    /// False only if a test would not give Ready.
    #[inline]
    pub(crate) fn may_be_ready(&self, id: NodeId) -> bool {
        self.eval.program.shortcuts.may_be_ready(id, self)
            || self.observer.is_some()
            || self.eval.follows_margins()
    }

    /// Does the whole think of an agent that sleeps.
    #[inline]
    pub(crate) fn think_in(&mut self, sleep: &Sleep) {
        for id in &sleep.updates {
            let (node, Activation { since, stimulus }) = (self.node(*id), self.state(*id));
            if let Kind::Behavior(behavior) = &node.kind {
                let scope =
                    Scope { args: &[], entry: None, layer: None, stimulus, since, salt: node.salt };
                self.perform(*id, &behavior.rules.on_update, &scope);
            }
        }
    }
}
