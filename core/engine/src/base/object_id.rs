//! The id of an object.

use std::cmp::Ordering;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::num::{NonZeroU32, NonZeroU64};

/// An agent or a prop. The id of a removed one never comes to mean another.
// One word, with the generation above the slot. Reading two halves as one would stall the processor.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct ObjectId(NonZeroU64);

impl ObjectId {
    pub(crate) fn new(slot: u32, generation: NonZeroU32) -> Self {
        Self(NonZeroU64::from(generation).saturating_mul(NEXT_GENERATION) | u64::from(slot))
    }

    #[inline]
    pub(crate) fn slot(self) -> u32 {
        self.0.get() as u32
    }

    #[inline]
    pub(crate) fn generation(self) -> u32 {
        (self.0.get() >> 32) as u32
    }

    /// A small number that no other living object has, for a host's own arrays.
    #[inline]
    pub fn index(self) -> usize {
        self.slot() as usize
    }

    /// The id as a number that is never 0, for a game's own saves. It survives a restore.
    #[inline]
    pub fn to_bits(self) -> u64 {
        self.0.get()
    }

    /// The id that [`to_bits`](Self::to_bits) gave. Any other reads as a removed object, or `None`.
    #[inline]
    pub fn from_bits(bits: u64) -> Option<Self> {
        NonZeroU64::new(bits).filter(|bits| *bits >= NEXT_GENERATION).map(Self)
    }
}

const NEXT_GENERATION: NonZeroU64 = NonZeroU64::new(1 << 32).unwrap();

impl Ord for ObjectId {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        (self.slot(), self.generation()).cmp(&(other.slot(), other.generation()))
    }
}

impl PartialOrd for ObjectId {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Hash for ObjectId {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.slot(), self.generation()).hash(state);
    }
}

impl fmt::Debug for ObjectId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (slot, generation) = (self.slot(), self.generation());
        f.debug_struct("ObjectId").field("slot", &slot).field("generation", &generation).finish()
    }
}
