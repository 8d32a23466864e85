//! Uses the program's gates and lulls to spare tests whose result is plain.
//!
//! A watched agent takes no shortcut, so that it can say why. Comparing it with an unwatched one
//! shows that the shortcuts change nothing.

use super::mind::Mind;
use super::own::OwnWrite;
use super::think::Surroundings;
use super::{Object, Think};
use crate::expression::Scope;
use crate::program::{Kind, Lull, Tripwires};
use crate::{Host, NodeId};

impl<'a, H: Host> Surroundings<'a, H> {
    /// The agent's lull, if nothing would start or end in its next think.
    #[inline]
    pub(super) fn lull_of(&self, me: &Object, mind: &Mind) -> Option<&'a Lull> {
        let leaf = self.program.node_at(*me.active.last()?);
        let lull = leaf.lull.as_deref().filter(|_| self.watched != Some(me.id))?;
        let words = self.shared.words_of(me);
        let is_due = |frame: u32| self.shared.clock.now >= mind.frames[frame as usize].since;
        let is_alarmed = lull.alarms.trips(
            |offset| words[offset],
            || !me.inbox.is_empty(),
            || !me.belongings().jobs.jobs.is_empty(),
        );
        let is_over = is_alarmed || lull.waits_in.is_some_and(is_due);
        (!is_over).then_some(lull)
    }

    /// Does the whole think if it needs no evaluating, and says whether it did.
    #[inline]
    pub(super) fn tally(
        &self,
        lull: &Lull,
        me: &Object,
        mind: &mut Mind,
        writes: &mut Vec<OwnWrite>,
    ) -> bool {
        let Some(tallies) = lull.tallies.as_ref().filter(|_| me.inbox.is_empty()) else {
            return false;
        };
        mind.wake(self.shared.clock.now);
        for tally in tallies {
            let at = me.first_word + tally.offset;
            writes.push(OwnWrite { at, word: tally.applied_to(self.shared.words[at]) });
        }
        true
    }
}

impl<H: Host> Think<'_, H> {
    /// False only if a test would not give Ready.
    #[inline]
    pub(super) fn may_be_ready(&self, id: NodeId) -> bool {
        let is_open = |gate: &Tripwires| {
            gate.trips(
                |offset| self.eval.own.word(offset),
                || !self.me.inbox.is_empty(),
                || !self.eval.own_jobs().jobs.is_empty(),
            )
        };
        self.node(id).gate.as_ref().is_none_or(is_open) || self.observer.is_some()
    }

    /// Does the whole think.
    #[inline]
    pub(super) fn think_in(&mut self, lull: &Lull) {
        for id in &lull.updates {
            let (node, frame) = (self.node(*id), self.frame(*id));
            let scope =
                Scope { args: &[], stimulus: frame.stimulus, since: frame.since, salt: node.salt };
            if let Kind::Behavior(behavior) = &node.kind {
                self.perform(*id, &behavior.rules.on_update, &scope);
            }
        }
    }
}
