//! Finds the text that an address stands for.

use std::cell::OnceCell;
use std::ops::Range;

use crate::base::{Address, Focus, Step, nearest};
use crate::notation::syntax::{Document, Item, Scanner, Value};

pub(crate) struct Positions<'a> {
    text: &'a str,
    document: OnceCell<Option<Document>>,
}

impl<'a> Positions<'a> {
    pub(crate) fn new(text: &'a str) -> Self {
        Self { text, document: OnceCell::new() }
    }

    /// For a field that was left out, this is the nearest value above it.
    pub(crate) fn bytes(&self, address: &Address, focus: &Focus) -> Range<usize> {
        if let Focus::Bytes(bytes) = focus {
            return bytes.clone();
        }
        let Some(document) = self.document.get_or_init(|| super::parse::document(self.text).ok())
        else {
            return 0..0;
        };
        let mut item = &document.root;
        for step in address.steps() {
            let found = match step {
                Step::Field(Address::ONLY_CHILD) => item.value.group().and_then(|it| it.wrapped()),
                _ => part(unwrapped(&item.value), step),
            };
            match found {
                Some(found) => item = found,
                None => return item.value.bytes.clone(),
            }
        }
        match (focus, &item.key) {
            (Focus::Key, Some(key)) => key.bytes.clone(),
            (Focus::Within(bytes), _) => self.inside(unwrapped(&item.value), bytes),
            _ => item.value.bytes.clone(),
        }
    }

    /// Escapes make a string longer in the file than it is once read.
    fn inside(&self, value: &Value, wanted: &Range<usize>) -> Range<usize> {
        let mut scanner = Scanner::new(self.text);
        scanner.at = value.bytes.start;
        if !scanner.at_string() {
            return value.bytes.clone();
        }
        let closing_quote = value.bytes.end - 1;
        let (mut start, mut end, mut offset) = (closing_quote, closing_quote, 0);
        let scanned = scanner.string(|in_file, next| {
            if offset == wanted.start {
                start = in_file;
            }
            if offset == wanted.end {
                end = in_file;
            }
            offset += next.len_utf8();
        });
        scanned.map_or(value.bytes.clone(), |()| start..end)
    }
}

fn unwrapped(value: &Value) -> &Value {
    value.group().and_then(|group| group.wrapped()).map_or(value, |only| &only.value)
}

fn part<'a>(value: &'a Value, step: &Step) -> Option<&'a Item> {
    let items = &value.group()?.items;
    let named = |name: &str| items.iter().find(|item| item.key_name() == Some(name));
    match step {
        Step::Index(index) => items.get(*index),
        Step::Key(key) => named(key),
        // A misspelt field is read as the one that it resembles.
        Step::Field(name) => {
            named(name).or_else(|| named(nearest(name, items.iter().filter_map(Item::key_name))?))
        }
    }
}
