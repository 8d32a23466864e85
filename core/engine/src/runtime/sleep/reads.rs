//! What one think has read, while it is being recorded.

use super::signals::Signals;
use super::span::Span;
use crate::base::{ObjectId, Place, Symbol};
use crate::program::NodeId;

/// Something that a condition outside any tree reads, and that comes to one word.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Source {
    Clock,
    WorldWord(usize),
    /// By its position among all words.
    Word(usize),
    /// The object at that position among those that have names.
    Named(usize),
    /// Whether the object is in a behavior of that name.
    Active(ObjectId, Symbol),
    /// Whether the object plays an asset of that name.
    Playing(ObjectId, Symbol),
    /// Infinite if there is none.
    Distance([PlaceKey; 2]),
    /// Whether one of them has been raised.
    Signals(Signals),
}

/// A place that can be sorted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum PlaceKey {
    Object(ObjectId),
    Point([u64; 3]),
}

impl From<Place> for PlaceKey {
    fn from(place: Place) -> Self {
        match place {
            Place::Object(id) => Self::Object(id),
            Place::Point(point) => Self::Point(point.map(f64::to_bits)),
        }
    }
}

impl From<PlaceKey> for Place {
    fn from(key: PlaceKey) -> Self {
        match key {
            PlaceKey::Object(id) => Self::Object(id),
            PlaceKey::Point(point) => Self::Point(point.map(f64::from_bits)),
        }
    }
}

/// One thread uses the same for agent after agent.
#[derive(Clone, Debug, Default)]
pub(crate) struct Reads {
    /// Beside the agent's words.
    pub(crate) own: Vec<Span>,
    /// Each with its offset among the words of `world`. One may come more than once.
    pub(crate) world: Vec<(usize, Span)>,
    /// The same for a few words of other objects, by their position among all words.
    pub(crate) others: Vec<(usize, Span)>,
    /// Only outside any tree, and only of the kinds that no other field has.
    pub(crate) sources: Vec<(Source, Span)>,
    pub(crate) signals: Signals,
    /// The first clock at which the think may come out differently.
    pub(crate) until: i64,
    /// The behaviors whose `on_update` it has performed, in order.
    pub(crate) updates: Vec<NodeId>,
    /// They are those of the next think, as far as this one can tell.
    pub(crate) is_ahead: bool,
    /// Whether a debugger still wants `why_awake`.
    pub(crate) wants_reason: bool,
    /// The first thing that no sleep could allow for.
    pub(crate) why_awake: Option<String>,
}

impl Reads {
    /// A sleeper looks at so many words of others in each of its thinks. Signals serve for more.
    pub(crate) const MOST_OF_OTHERS: usize = 4;

    /// False if there is no room for it.
    pub(crate) fn add_word_of_another(&mut self, at: usize, span: Span) -> bool {
        match self.others.iter().position(|(other, _)| *other == at) {
            Some(known) => self.others[known].1.narrow_to(span),
            None if self.others.len() < Self::MOST_OF_OTHERS => self.others.push((at, span)),
            None => return false,
        }
        true
    }

    pub(crate) fn begin(&mut self, own_words: usize, wants_reason: bool) {
        self.own.clear();
        self.own.resize(own_words, Span::ALL);
        self.world.clear();
        self.others.clear();
        self.updates.clear();
        (self.signals, self.until) = (Signals::NONE, i64::MAX);
        (self.is_ahead, self.wants_reason, self.why_awake) = (false, wants_reason, None);
    }
}
