//! The texts behind symbols, and those that share one.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use crate::base::{Address, Finding, Severity, Symbol};
use crate::project::File;

#[derive(Clone, Debug, Default)]
pub(crate) struct Texts {
    pub(crate) by_symbol: BTreeMap<Symbol, String>,
    /// Those that came when another text had their symbol.
    colliding: BTreeSet<String>,
}

impl Texts {
    pub(crate) fn add(&mut self, text: &str) -> Symbol {
        let symbol = Symbol::new(text);
        if self.by_symbol.entry(symbol).or_insert_with(|| text.to_owned()) != text {
            self.colliding.insert(text.to_owned());
        }
        symbol
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = &str> {
        self.by_symbol.values().chain(&self.colliding).map(String::as_str)
    }

    pub(crate) fn collisions(&self) -> impl Iterator<Item = Collision<'_>> {
        self.colliding.iter().map(|text| Collision(&self.by_symbol[&Symbol::new(text)], text))
    }
}

/// Two texts with one symbol, the earlier first.
pub(crate) struct Collision<'a>(pub(crate) &'a str, pub(crate) &'a str);

impl Collision<'_> {
    /// Only a warning, since two names that never meet, such as a sound and a tag, run well.
    pub(crate) fn finding(&self, file: &File) -> Finding {
        let written = |name: &str| file.text().find(name).map(|at| at..at + name.len());
        let finding = match written(self.1).or_else(|| written(self.0)) {
            Some(bytes) => Finding::at_bytes(bytes, self.to_string()),
            None => Finding::error(&Address::TOP, self.to_string()),
        };
        Finding { severity: Severity::Warning, ..finding.help("rename one of them") }
    }
}

impl fmt::Display for Collision<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "`{}` and `{}` have the same hash, so one may be taken for the other",
            self.0, self.1
        )
    }
}
