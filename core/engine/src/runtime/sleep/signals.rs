//! Changes outside an agent, which wake all who have read something of the kind.

use std::ops::{BitOr, BitOrAssign};

use super::span::Span;
use crate::base::{Symbol, Variable};

// Each of these sorts shares so many signals. A shared one only wakes an agent for nothing.
const OBJECT_SIGNALS: usize = 32;
const WORLD_SIGNALS: usize = 16;
const VARIABLE_SIGNALS: usize = OBJECT_SIGNALS + WORLD_SIGNALS;
const QUERY_SIGNALS: u64 = 7;

/// A set of kinds of change.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Signals(u64);

impl Signals {
    pub(crate) const NONE: Self = Self(0);
    pub(crate) const ALL: Self = Self(u64::MAX);
    /// The agent itself has begun or ceased to play something. It reaches that agent alone.
    pub(crate) const OWN_ASSETS: Self = Self(1 << 55);
    /// A place at some offer has been taken or freed.
    pub(crate) const OFFERS: Self = Self(1 << 56);
    /// The host has said that something has moved.
    pub(crate) const PLACES: Self = Self(1 << 57);
    pub(crate) const SPAWNS: Self = Self(1 << 58);
    pub(crate) const REMOVALS: Self = Self(1 << 59);
    /// Some agent has started or ended a node, or an asset.
    pub(crate) const ACTIVITY: Self = Self(1 << 60);
    pub(crate) const JOBS: Self = Self(1 << 61);
    pub(crate) const ITEMS: Self = Self(1 << 62);
    pub(crate) const CLAIMS: Self = Self(1 << 63);

    /// That of a variable, whoever has it.
    #[inline]
    pub(crate) fn of(variable: Variable) -> Self {
        Self(1 << signal_number(variable))
    }

    /// The same for one that is known not to be of `world`.
    #[inline]
    pub(crate) fn of_own(variable: Variable) -> Self {
        Self::of(Variable { of_world: false, ..variable })
    }

    /// The host has said that the query of that name may answer differently.
    pub(crate) fn of_query(name: Symbol) -> Self {
        Self(1 << (VARIABLE_SIGNALS as u64 + name.0 % QUERY_SIGNALS))
    }

    pub(super) fn without_world(self) -> Self {
        Self(self.0 & !(((1 << WORLD_SIGNALS) - 1) << OBJECT_SIGNALS))
    }

    #[inline]
    pub(crate) fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }
}

#[inline]
fn signal_number(variable: Variable) -> usize {
    match variable.of_world {
        true => OBJECT_SIGNALS + variable.index as usize % WORLD_SIGNALS,
        false => variable.index as usize % OBJECT_SIGNALS,
    }
}

impl BitOr for Signals {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitOrAssign for Signals {
    #[inline]
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}

/// What has changed since the last tick began, and what sleepers care about. A world has one, and each
/// thread one for its own agents, which is merged into that after the thinks.
#[derive(Clone, Debug, Default)]
pub(crate) struct Wakers {
    raised: Signals,
    /// What had been raised when this tick began.
    earlier: Signals,
    /// All that some agent has slept on.
    awaited: Signals,
    /// By word of `world`: values that wake nobody.
    world_spans: Vec<Span>,
    /// By signal: how often a write to such a variable has woken its owner, lately.
    wakings: Wakings,
}

#[derive(Clone, Debug)]
struct Wakings([u16; VARIABLE_SIGNALS]);

impl Default for Wakings {
    fn default() -> Self {
        Self([0; VARIABLE_SIGNALS])
    }
}

impl Wakers {
    #[inline]
    pub(crate) fn raise(&mut self, signals: Signals) {
        self.raised |= signals;
    }

    pub(crate) fn begin_tick(&mut self) {
        self.earlier = std::mem::take(&mut self.raised);
    }

    /// After a tick: at least what has been raised since the one before it ended.
    pub(crate) fn recent(&self) -> Signals {
        self.earlier | self.raised
    }

    /// The signals that end sleeps in this tick, if anyone may be waiting for them.
    #[inline]
    pub(crate) fn waking(&self) -> Option<Signals> {
        Some(self.earlier).filter(|earlier| earlier.meets(self.awaited))
    }

    pub(super) fn await_changes(
        &mut self,
        signals: Signals,
        of_world: impl Iterator<Item = (usize, Span)>,
    ) {
        self.awaited |= signals;
        for (offset, span) in of_world {
            self.world_spans.resize(self.world_spans.len().max(offset + 1), Span::ALL);
            self.world_spans[offset].narrow_to(span);
        }
    }

    /// Leaves `other` empty.
    pub(crate) fn merge(&mut self, other: &mut Self) {
        self.raise(std::mem::take(&mut other.raised));
        self.await_changes(
            std::mem::take(&mut other.awaited),
            other.world_spans.drain(..).enumerate(),
        );
    }

    pub(crate) fn world_word_is_written(&mut self, variable: Variable, offset: usize, word: u64) {
        if let Some(span) = self.world_spans.get_mut(offset).filter(|span| !span.contains(word)) {
            // All who had narrowed it will think again.
            *span = Span::ALL;
            self.raise(Signals::of(variable));
            self.count_waking(variable);
        }
    }

    pub(crate) fn count_waking(&mut self, variable: Variable) {
        let (counts, number) = (&mut self.wakings.0, signal_number(variable));
        if counts[number] == u16::MAX {
            counts.iter_mut().for_each(|count| *count /= 2);
        }
        counts[number] += 1;
    }

    #[inline]
    pub(crate) fn wakings_by(&self, variable: Variable) -> u16 {
        self.wakings.0[signal_number(variable)]
    }
}
