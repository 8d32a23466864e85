//! Where the items of lists lie. A list never changes, and its handle is a hash of its items, so
//! threads can make lists side by side and nothing has to be renumbered when those are gathered.
//!
//! The fields of a message are kept in the same way, as a name and a value in turn.

use std::collections::BTreeMap;
use std::hash::{BuildHasherDefault, Hasher};
use std::ops::Range;
use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::base::{List, Symbol, Value};
use crate::program::NodeId;

/// A handle is a hash already.
#[derive(Default)]
struct AsItIs(u64);

impl Hasher for AsItIs {
    fn write(&mut self, bytes: &[u8]) {
        self.0 = bytes.iter().fold(self.0, |bits, byte| bits << 8 | u64::from(*byte));
    }

    fn write_u64(&mut self, bits: u64) {
        self.0 = bits >> 3 ^ bits << 32;
    }

    fn finish(&self) -> u64 {
        self.0
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Store {
    items: Vec<Value>,
    entries: Vec<Entry>,
    #[expect(clippy::disallowed_types, reason = "it has no seed, and is never iterated")]
    positions: std::collections::HashMap<List, u32, BuildHasherDefault<AsItIs>>,
}

#[derive(Clone, Debug)]
struct Entry {
    list: List,
    items: Range<usize>,
    /// During a collection: the number that it will have, or 0 while nothing is known to hold it.
    successor: u32,
}

impl Store {
    pub(crate) fn get(&self, list: List) -> Option<&[Value]> {
        Some(&self.items[self.entries[*self.positions.get(&list)? as usize].items.clone()])
    }

    pub(crate) fn insert(&mut self, list: List, items: &[Value]) {
        if list != List::EMPTY && !self.positions.contains_key(&list) {
            self.positions.insert(list, self.entries.len() as u32);
            self.entries.push(Entry {
                list,
                items: self.items.len()..self.items.len() + items.len(),
                successor: 0,
            });
            self.items.extend_from_slice(items);
        }
    }

    pub(crate) fn count(&self) -> usize {
        self.entries.len()
    }

    /// Drops all but the first so many lists.
    pub(crate) fn truncate(&mut self, count: usize) {
        if let Some(first) = self.entries.get(count) {
            self.items.truncate(first.items.start);
            self.entries.drain(count..).for_each(|entry| _ = self.positions.remove(&entry.list));
        }
    }

    fn take_all(&mut self, other: &mut Self) {
        other
            .entries
            .iter()
            .for_each(|entry| self.insert(entry.list, &other.items[entry.items.clone()]));
        other.items.clear();
        other.entries.clear();
        other.positions.clear();
    }

    /// A list in four bytes, which is what an inbox has room for. 0 is the empty one.
    pub(crate) fn number_of(&self, list: List) -> u32 {
        self.positions.get(&list).map_or(0, |position| position + 1)
    }

    pub(crate) fn by_number(&self, number: u32) -> List {
        number.checked_sub(1).map_or(List::EMPTY, |position| self.entries[position as usize].list)
    }

    /// Keeps the list through this collection, with those among its items, as a message has.
    fn hold(&mut self, list: List) {
        let Some(entry) =
            self.positions.get(&list).map(|position| &mut self.entries[*position as usize])
        else {
            return;
        };
        if std::mem::replace(&mut entry.successor, 2) < 2 {
            for inner in self.items[entry.items.clone()]
                .iter()
                .filter_map(|item| self.positions.get(&item.list()?))
            {
                self.entries[*inner as usize].successor |= 1;
            }
        }
    }
}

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
    /// The items of the lists that are being made, the innermost last.
    pub(crate) pending: Vec<Value>,
    /// Likewise for `every`, each after its distance and spawn number; and the terms of a `sum`.
    pub(crate) ranked: Vec<(f64, u64, Value)>,
    /// Likewise for `Shuffled`, each child after the keys that order it.
    pub(crate) turns: Vec<([f64; 2], NodeId)>,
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
        scratch.iter_mut().for_each(|scratch| self.kept.take_all(&mut scratch.store));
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
        self.kept.items.len() > self.collection_size
    }

    /// Drops all but the `held` lists, and mends the `numbers` of those in inboxes. The next
    /// collection waits for as much garbage as this one had work.
    pub(crate) fn collect<'n>(
        &mut self,
        held: &[List],
        numbers: impl Iterator<Item = &'n mut u32>,
        objects: usize,
    ) {
        let store = &mut self.kept;
        held.iter().for_each(|list| store.hold(*list));
        store
            .entries
            .iter_mut()
            .filter(|entry| entry.successor > 0)
            .zip(1..)
            .for_each(|(entry, number)| entry.successor = number);
        numbers
            .filter(|number| **number > 0)
            .for_each(|number| *number = store.entries[*number as usize - 1].successor);
        store.entries.retain(|entry| entry.successor > 0);
        store.positions.clear();
        let mut end = 0;
        for (entry, position) in store.entries.iter_mut().zip(0..) {
            store.items.copy_within(entry.items.clone(), end);
            (entry.items, entry.successor) = (end..end + entry.items.len(), 0);
            end = entry.items.end;
            store.positions.insert(entry.list, position);
        }
        store.items.truncate(end);
        self.collection_size = 2 * end + objects + 256;
    }
}
