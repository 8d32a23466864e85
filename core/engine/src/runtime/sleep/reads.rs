//! What one think has read, while it is being recorded.

use super::signals::Signals;
use super::span::Span;
use crate::program::NodeId;

/// One thread uses the same for agent after agent.
#[derive(Clone, Debug, Default)]
pub(crate) struct Reads {
    /// By offset among the agent's words. One may come more than once.
    pub(crate) own: Vec<(usize, Span)>,
    /// The same for `world`.
    pub(crate) world: Vec<(usize, Span)>,
    pub(crate) signals: Signals,
    /// The first clock at which the think may come out differently.
    pub(crate) until: i64,
    /// The behaviors whose `on_update` it has performed, in order.
    pub(crate) updates: Vec<NodeId>,
    /// Whether a debugger wants `why_awake`.
    pub(crate) wants_words: bool,
    /// The first thing that no sleep could allow for.
    pub(crate) why_awake: Option<String>,
}

impl Reads {
    pub(crate) fn begin(&mut self, wants_words: bool) {
        self.own.clear();
        self.world.clear();
        self.updates.clear();
        (self.signals, self.until) = (Signals::NONE, i64::MAX);
        (self.wants_words, self.why_awake) = (wants_words, None);
    }
}
