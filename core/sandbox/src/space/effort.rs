//! Counts the work of one route, and says when to give up.

use std::cell::Cell;

use super::cancel::Cancel;

pub(super) struct Effort<'a> {
    cancel: &'a Cancel,
    /// Along a line, for the first wall on it.
    looks: Cell<u64>,
    most_looks: Cell<u64>,
}

impl<'a> Effort<'a> {
    pub(crate) fn new(cancel: &'a Cancel) -> Self {
        Self { cancel, looks: Cell::new(0), most_looks: Cell::new(u64::MAX) }
    }

    pub(crate) fn looks(&self) -> u64 {
        self.looks.get()
    }

    /// Counted from now, since the looks so far depend on what earlier routes have cached.
    pub(super) fn allow_only(&self, more_looks: u64) {
        self.most_looks.set(self.looks() + more_looks);
    }

    #[inline]
    pub(super) fn is_spent(&self) -> bool {
        self.looks() >= self.most_looks.get() || self.cancel.is_set()
    }

    /// Counts a look, unless it is time to give up.
    #[inline]
    pub(crate) fn look(&self) -> bool {
        let goes_on = !self.is_spent();
        self.looks.set(self.looks() + u64::from(goes_on));
        goes_on
    }
}
