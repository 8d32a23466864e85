//! The items of many lists in one vector. A list that was made by a `Push` or `Pull` may share the
//! items of the one that it was made from.

use std::ops::Range;

use super::table::{AsItIs, Table};
use crate::base::{List, Value};

#[derive(Clone, Debug, Default)]
pub(crate) struct Store {
    items: Vec<Value>,
    entries: Vec<Entry>,
    positions: Table<List, u32, AsItIs>,
}

#[derive(Clone, Debug)]
struct Entry {
    list: List,
    items: Range<usize>,
    /// How many places after its items are free for it to grow into.
    room: u32,
    /// During a collection: the number that it will have, or 0 while nothing is known to hold it.
    successor: u32,
}

impl Store {
    pub(crate) fn get(&self, list: List) -> Option<&[Value]> {
        Some(&self.items[self.entries[*self.positions.get(&list)? as usize].items.clone()])
    }

    fn has(&self, list: List) -> bool {
        self.positions.contains_key(&list)
    }

    #[inline(always)]
    fn add(&mut self, entry: Entry) {
        self.positions.insert(entry.list, self.entries.len() as u32);
        self.entries.push(entry);
    }

    pub(crate) fn insert(&mut self, list: List, items: &[Value]) {
        if list != List::EMPTY && !self.has(list) {
            let range = self.items.len()..self.items.len() + items.len();
            self.add(Entry { list, items: range, room: 0, successor: 0 });
            self.items.extend_from_slice(items);
        }
    }

    /// Adds the list that has `item` after those of `shorter`. `None` if that is not here.
    pub(crate) fn push(&mut self, shorter: List, item: Value) -> Option<List> {
        let entry = &mut self.entries[*self.positions.get(&shorter)? as usize];
        let (mut items, list) = (entry.items.clone(), shorter.followed_by(item));
        if self.positions.contains_key(&list) {
            return Some(list);
        }
        let room = std::mem::take(&mut entry.room).checked_sub(1).unwrap_or_else(|| {
            let room = self.move_to_end(&mut items);
            self.items.resize(items.end + 1 + room, Value::None);
            room as u32
        });
        self.items[items.end] = item;
        items.end += 1;
        self.add(Entry { list, items, room, successor: 0 });
        Some(list)
    }

    /// Adds the list that lacks the item at `position` of `longer`. `None` if that is not here.
    pub(crate) fn pull(&mut self, longer: List, position: usize) -> Option<List> {
        let entry = &mut self.entries[*self.positions.get(&longer)? as usize];
        let Range { start, end } = entry.items;
        let list = longer.without(&self.items[start..end], position);
        if list == List::EMPTY || self.positions.contains_key(&list) {
            return Some(list);
        }
        let (items, room) = match start + position {
            at if at == start => (start + 1..end, std::mem::take(&mut entry.room)),
            at if at == end - 1 => (start..at, 0),
            at => {
                let first = self.items.len();
                self.items.extend_from_within(start..at);
                self.items.extend_from_within(at + 1..end);
                (first..self.items.len(), 0)
            }
        };
        self.add(Entry { list, items, room, successor: 0 });
        Some(list)
    }

    /// Copies the items there unless they are there, and says how much room makes that worth it.
    fn move_to_end(&mut self, items: &mut Range<usize>) -> usize {
        let end = self.items.len();
        if items.end == end {
            return 0;
        }
        self.items.extend_from_within(items.clone());
        *items = end..self.items.len();
        items.len() / 2
    }

    pub(crate) fn count(&self) -> usize {
        self.entries.len()
    }

    pub(crate) fn item_count(&self) -> usize {
        self.items.len()
    }

    /// Drops all but the first so many lists. None of the dropped may share its items.
    pub(crate) fn truncate(&mut self, count: usize) {
        if let Some(first) = self.entries.get(count) {
            self.items.truncate(first.items.start);
            self.entries.drain(count..).for_each(|entry| _ = self.positions.remove(&entry.list));
        }
    }

    /// The items are taken as one block, so that what is shared stays so.
    pub(crate) fn take_all(&mut self, other: &mut Self) {
        let (count, shift) = (self.count(), self.items.len());
        for entry in other.entries.drain(..) {
            if !self.has(entry.list) {
                let items = entry.items.start + shift..entry.items.end + shift;
                self.add(Entry { items, ..entry });
            }
        }
        if self.count() > count {
            self.items.extend_from_slice(&other.items);
        }
        other.items.clear();
        other.positions.clear();
    }

    /// A list in four bytes, which is what an inbox has room for. 0 is the empty one.
    pub(crate) fn number_of(&self, list: List) -> u32 {
        self.positions.get(&list).map_or(0, |position| position + 1)
    }

    pub(crate) fn by_number(&self, number: u32) -> List {
        number.checked_sub(1).map_or(List::EMPTY, |position| self.entries[position as usize].list)
    }

    /// Drops all but the `held` lists, and mends the `numbers` of those in inboxes.
    pub(crate) fn collect<'n>(
        &mut self,
        held: &[List],
        numbers: impl Iterator<Item = &'n mut u32>,
    ) {
        held.iter().for_each(|list| self.hold(*list));
        self.entries
            .iter_mut()
            .filter(|entry| entry.successor > 0)
            .zip(1..)
            .for_each(|(entry, number)| entry.successor = number);
        numbers
            .filter(|number| **number > 0)
            .for_each(|number| *number = self.entries[*number as usize - 1].successor);
        self.entries.retain(|entry| entry.successor > 0);
        self.close_up_items();
        self.entries.sort_unstable_by_key(|entry| entry.successor);
        self.positions.clear();
        for (entry, position) in self.entries.iter_mut().zip(0..) {
            entry.successor = 0;
            self.positions.insert(entry.list, position);
        }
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

    /// Drops the items that no entry has. It leaves the entries in the order of their items.
    fn close_up_items(&mut self) {
        self.entries.sort_unstable_by_key(|entry| entry.items.start);
        // Of the items before `passed`, so many have been dropped.
        let (mut passed, mut dropped) = (0, 0);
        for entry in &mut self.entries {
            let Range { start, end } = entry.items;
            let unmoved = start.max(passed)..end.max(passed);
            (dropped, passed) = (dropped + unmoved.start - passed, unmoved.end);
            self.items.copy_within(unmoved.clone(), unmoved.start - dropped);
            (entry.items, entry.room) = (start - dropped..end - dropped, 0);
        }
        self.items.truncate(passed - dropped);
    }
}
