//! Where long lists have removed objects, so that reading one by position need not go through it.

use std::ops::Range;

use super::table::{AsItIs, Table};
use crate::base::{List, Value};

#[derive(Clone, Debug, Default)]
pub(crate) struct Gaps {
    /// The tick and the count of removals for which the rest holds.
    found_at: (u64, u64),
    /// Into `all`.
    by_list: Table<List, Range<usize>, AsItIs>,
    all: Vec<usize>,
}

impl Gaps {
    /// For each removed object among the `items` of `list`, how many living ones come before it.
    pub(crate) fn of(
        &mut self,
        list: List,
        items: &[Value],
        now: (u64, u64),
        is_there: impl Fn(Value) -> bool,
    ) -> &[usize] {
        self.drop_if_stale(now);
        let range = self.by_list.entry(list).or_insert_with(|| {
            let start = self.all.len();
            let removed = (0..items.len()).filter(|at| !is_there(items[*at]));
            self.all.extend(removed.enumerate().map(|(earlier, at)| at - earlier));
            start..self.all.len()
        });
        &self.all[range.clone()]
    }

    pub(crate) fn note_none_in(&mut self, list: List, now: (u64, u64)) {
        self.drop_if_stale(now);
        self.by_list.insert(list, 0..0);
    }

    fn drop_if_stale(&mut self, now: (u64, u64)) {
        if std::mem::replace(&mut self.found_at, now) != now {
            self.clear();
        }
    }

    pub(crate) fn clear(&mut self) {
        self.by_list.clear();
        self.all.clear();
    }
}
