//! Where the items of lists lie. A list never changes, and its handle is a hash of its items, so
//! threads can make lists side by side and nothing has to be renumbered when those are gathered.
//!
//! The fields of a message are kept in the same way, as a name and a value in turn.

use std::collections::BTreeMap;
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::agent::Memory;
use super::claims::Resource;
use super::store::{FieldIndex, Gaps, Store, Table};
use crate::base::{List, Symbol, Value};
use crate::program::NodeId;

/// A candidate of a `Utility`, or of a precondition that picks.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Weighed {
    pub(crate) worth: f64,
    /// The positions of its choice and of its item. Of equals, the lower wins.
    pub(crate) rank: (u32, u32),
    /// `none` for a choice without a list.
    pub(crate) item: Value,
}

/// The lists that one thread has made since they were last gathered, and its buffers.
#[derive(Clone, Debug, Default)]
pub(crate) struct Scratch {
    pub(crate) store: Store,
    pub(crate) gaps: Gaps,
    pub(crate) field_index: FieldIndex,
    /// The items of the lists that are being made, the innermost last.
    pub(crate) pending: Vec<Value>,
    /// Likewise for `every`, each after its distance and spawn number; and the terms of a `sum`.
    pub(crate) ranked: Vec<(f64, u64, Value)>,
    /// Likewise for `Shuffled`, each child after the keys that order it.
    pub(crate) turns: Vec<([f64; 2], NodeId)>,
    /// Likewise for `Parallel`, the branches that have ended in this update.
    pub(crate) ended: Vec<Memory>,
    /// How many places the agent has given up in this think.
    pub(crate) freed: Table<Resource, u32>,
    /// Vectors for rows of values that are too long for the stack.
    pub(crate) spare: Vec<Vec<Value>>,
    /// Likewise for candidates.
    pub(crate) spare_candidates: Vec<Vec<Weighed>>,
    pub(crate) spare_jobs: super::jobs::SpareJobs,
    /// While a watched agent thinks: the latest arguments of each precondition that has picked.
    pub(crate) picks: Option<BTreeMap<String, Vec<Value>>>,
    /// The salt of a place at which a list was cut at its limit.
    pub(crate) overflow: Option<u64>,
    /// Of a think's searches without a radius through large groups: the first one's salt and tag, and all their objects.
    pub(crate) wide_search: Option<(u64, Symbol, usize)>,
}

/// Those of a world.
#[derive(Debug, Default)]
pub(crate) struct Lists {
    /// Only read while agents think.
    pub(crate) kept: Store,
    /// Evaluating takes a world by shared reference, and may make a list.
    outside: Mutex<Outside>,
    /// Of `kept`, at which it is next cleared of what nothing holds.
    collection_size: usize,
}

#[derive(Clone, Debug, Default)]
struct Outside {
    store: Store,
    spare: Option<Box<Scratch>>,
    has_overflowed: bool,
}

impl Clone for Lists {
    fn clone(&self) -> Self {
        Self { kept: self.kept.clone(), outside: self.outside().clone().into(), ..*self }
    }
}

impl Lists {
    fn outside(&self) -> MutexGuard<'_, Outside> {
        self.outside.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// One that is not known reads as empty. `read` must not read another.
    pub(crate) fn read<R>(&self, list: List, read: impl FnOnce(&[Value]) -> R) -> R {
        match self.kept.get(list) {
            None if list != List::EMPTY => read(self.outside().store.get(list).unwrap_or_default()),
            items => read(items.unwrap_or_default()),
        }
    }

    pub(crate) fn lend(&self) -> Box<Scratch> {
        self.outside().spare.take().unwrap_or_default()
    }

    /// After an evaluation outside any think.
    pub(crate) fn take_back(&self, mut scratch: Box<Scratch>) {
        let outside = &mut *self.outside();
        outside.store.take_all(&mut scratch.store);
        outside.has_overflowed |= scratch.overflow.take().is_some();
        scratch.wide_search = None;
        outside.spare = Some(scratch);
    }

    pub(crate) fn gather(&mut self, scratch: &mut Option<Box<Scratch>>) {
        if let Some(scratch) = scratch {
            self.kept.take_all(&mut scratch.store);
            scratch.gaps.clear();
        }
    }

    pub(crate) fn gather_outside(&mut self) {
        self.kept
            .take_all(&mut self.outside.get_mut().unwrap_or_else(PoisonError::into_inner).store);
    }

    /// Whether a list was cut outside any think since this was last asked.
    pub(crate) fn take_overflow(&mut self) -> bool {
        std::mem::take(&mut self.outside().has_overflowed)
    }

    pub(crate) fn needs_collecting(&self) -> bool {
        self.kept.item_count() > self.collection_size
    }

    /// Drops all but the `held` lists, and mends the `numbers` of those in inboxes. The next
    /// collection waits for as much garbage as this one had work.
    pub(crate) fn collect<'n>(
        &mut self,
        held: &[List],
        numbers: impl Iterator<Item = &'n mut u32>,
        objects: usize,
    ) {
        self.kept.collect(held, numbers);
        self.collection_size = 2 * self.kept.item_count() + objects + 256;
    }
}
