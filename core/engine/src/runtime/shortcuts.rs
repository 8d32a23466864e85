//! Uses the program's gates and lulls to spare tests whose result is plain.
//!
//! A watched agent takes no shortcut, so that it can say why. Comparing it with an unwatched one
//! shows that the shortcuts change nothing.

use super::Think;
use super::mind::Frame;
use crate::expression::Scope;
use crate::program::{Kind, Tripwires};
use crate::{Host, NodeId};

impl<H: Host> Think<'_, H> {
    #[inline]
    fn trips(&self, wires: &Tripwires, word: impl Fn(usize) -> u64) -> bool {
        wires.trips_on_words(word)
            || (wires.trips_on_events && !self.me.inbox.is_empty())
            || (wires.trips_on_jobs && !self.eval.own_jobs().jobs.is_empty())
    }

    /// False only if a test would not give Ready.
    #[inline]
    pub(super) fn may_be_ready(&self, id: NodeId) -> bool {
        let is_open = |gate: &Tripwires| self.trips(gate, |offset| self.eval.own.word(offset));
        self.node(id).gate.as_ref().is_none_or(is_open) || self.observer.is_some()
    }

    /// Does the whole think if nothing would start or end in it, and says whether it did.
    #[inline]
    pub(super) fn think_in_a_lull(&mut self) -> bool {
        let Some(leaf) = self.me.active.last().copied() else { return false };
        let (node, words) = (self.node(leaf), self.eval.shared.words_of(self.me));
        let Some(lull) = node
            .lull
            .as_deref()
            .filter(|_| self.observer.is_none() && self.eval.profiler.is_none())
        else {
            return false;
        };
        let is_due =
            matches!(node.kind, Kind::Wait(_)) && self.clock().now >= self.frame(leaf).since;
        if is_due || self.trips(&lull.alarms, |offset| words[offset]) {
            return false;
        }
        for id in &lull.updates {
            let (node, frame) =
                (self.node(*id), if lull.reads_frames { self.frame(*id) } else { &Frame::FREE });
            let scope =
                Scope { args: &[], stimulus: frame.stimulus, since: frame.since, salt: node.salt };
            if let Kind::Behavior(behavior) = &node.kind {
                self.perform(*id, &behavior.rules.on_update, &scope);
            }
        }
        true
    }
}
