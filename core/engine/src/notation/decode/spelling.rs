//! Notices spellings that are standard RON for some types, but not for the one that is wanted.

use std::cell::RefCell;
use std::collections::BTreeSet;

use serde::de::DeserializeOwned;

use crate::base::Finding;
use crate::notation::syntax::{Departures, Document, Key, Value, reads_as};

const RUN_FMT: &str = "`greenroom fmt` rewrites it";

pub(super) struct Spelling<'a> {
    text: &'a str,
    document: &'a Document,
    departures: RefCell<Departures>,
    /// Where the values start that may stand inside a `Some(...)`.
    optional: RefCell<BTreeSet<usize>>,
}

impl<'a> Spelling<'a> {
    pub(crate) fn new(text: &'a str, document: &'a Document) -> Self {
        Self { text, document, departures: RefCell::default(), optional: RefCell::default() }
    }

    /// `'a'` is an expression, as in `ron`, but no name.
    pub(super) fn is_character(&self, start: usize) -> bool {
        self.text[start..].starts_with('\'')
    }

    pub(crate) fn number<T: DeserializeOwned>(&self, value: &Value, is_whole: bool) {
        let written = &self.text[value.bytes.clone()];
        let is_plain = |c: char| c.is_ascii_digit() || !is_whole && matches!(c, '.' | '-');
        if !written.chars().all(is_plain) && !reads_as::<T>(written) {
            self.depart(value, "in this place, this way to write a number");
        }
    }

    pub(crate) fn key(&self, key: &Key, is_field: bool) {
        let what = match (self.text[key.bytes.clone()].ends_with(['"', '#', '\'']), is_field) {
            (true, true) => "a field's name in quotes",
            (false, false) => "a key without quotes",
            _ if self.is_character(key.bytes.start) => "a key in single quotes",
            _ => return,
        };
        self.departures.borrow_mut().add(key.bytes.clone(), what, RUN_FMT);
    }

    pub(super) fn depart(&self, value: &Value, what: &str) {
        self.departures.borrow_mut().add(value.bytes.clone(), what, RUN_FMT);
    }

    pub(super) fn allow_some(&self, value: &Value) {
        if !self.document.somes.is_empty() || value.group().is_some_and(|it| it.name == "Some") {
            self.optional.borrow_mut().insert(value.bytes.start);
        }
    }

    /// `Some` shares its brackets with a struct inside it, as a variant does. Says whether `value`
    /// is optional.
    pub(super) fn forbid_some(&self, value: &Value) -> bool {
        self.optional.borrow_mut().remove(&value.bytes.start)
    }

    /// Only a whole reading tells where `Some` is out of place.
    pub(super) fn into_warnings(self, is_read: bool) -> Vec<Finding> {
        let (mut departures, mut optional) = (self.departures.take(), self.optional.take());
        for (bytes, inner) in self.document.somes.iter().filter(|_| is_read) {
            if !optional.remove(inner) {
                departures.add(bytes.clone(), "`Some` in this place", RUN_FMT);
            }
        }
        departures.0
    }
}
