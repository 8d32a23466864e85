//! Warns of what this reader takes and the `ron` crate does not. In doubt, the crate is asked.

use std::ops::Range;

use serde::de::DeserializeOwned;

use crate::base::{Finding, Severity};

/// A file from a generator may have the same slip in every line.
const MOST_WARNINGS: usize = 100;

#[derive(Debug, Default)]
pub(crate) struct Departures(pub(crate) Vec<Finding>);

impl Departures {
    #[cold]
    pub(crate) fn add(&mut self, bytes: Range<usize>, what: &str, help: &str) {
        if self.0.len() < MOST_WARNINGS {
            let finding = Finding::at_bytes(bytes, format!("{what} is not standard RON"));
            self.0.push(Finding { severity: Severity::Warning, ..finding.help(help) });
        }
    }
}

/// Whether the `ron` crate reads `text` as a `T`.
pub(crate) fn reads_as<T: DeserializeOwned>(text: &str) -> bool {
    ron::from_str::<T>(text).is_ok()
}

/// Rust's white space. It lacks the no-break space, for one, and has the two direction marks.
pub(super) fn is_blank(c: char) -> bool {
    matches!(c, ' ' | '\t'..='\r' | '\u{85}' | '\u{200e}' | '\u{200f}' | '\u{2028}' | '\u{2029}')
}
