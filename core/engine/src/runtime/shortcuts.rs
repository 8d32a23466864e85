//! Uses the program's gates and lulls to spare tests whose result is plain.
//!
//! A watched agent takes no shortcut, so that it can say why. Comparing it with an unwatched one
//! shows that the shortcuts change nothing.

use super::mind::{Frame, Mind};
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
        let (words, alarms) = (self.shared.words_of(me), &lull.alarms);
        let is_over = alarms.trips_on_words(|offset| words[offset])
            || (alarms.trips_on_events && !me.inbox.is_empty())
            || (alarms.trips_on_jobs && !me.belongings().jobs.jobs.is_empty())
            || (matches!(leaf.kind, Kind::Wait(_))
                && self.shared.clock.now >= mind.frames[leaf.room.frame as usize].since);
        (!is_over).then_some(lull)
    }
}

impl<H: Host> Think<'_, H> {
    /// False only if a test would not give Ready.
    #[inline]
    pub(super) fn may_be_ready(&self, id: NodeId) -> bool {
        let is_open = |gate: &Tripwires| {
            gate.trips_on_words(|offset| self.eval.own.word(offset))
                || (gate.trips_on_events && !self.me.inbox.is_empty())
                || (gate.trips_on_jobs && !self.eval.own_jobs().jobs.is_empty())
        };
        self.node(id).gate.as_ref().is_none_or(is_open) || self.observer.is_some()
    }

    /// Does the whole think.
    #[inline]
    pub(super) fn think_in(&mut self, lull: &Lull) {
        for id in &lull.updates {
            let (node, frame) =
                (self.node(*id), if lull.reads_frames { self.frame(*id) } else { &Frame::FREE });
            let scope =
                Scope { args: &[], stimulus: frame.stimulus, since: frame.since, salt: node.salt };
            if let Kind::Behavior(behavior) = &node.kind {
                self.perform(*id, &behavior.rules.on_update, &scope);
            }
        }
    }
}
