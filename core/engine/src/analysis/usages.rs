//! Where each name of a project is mentioned.

use std::collections::{BTreeMap, BTreeSet};

use super::mentions::Mention;
use crate::base::{Address, accents};
use crate::project::model::Sort;

/// One place where a name stands.
#[derive(Clone, Debug, PartialEq)]
pub struct Usage {
    /// The file.
    pub path: String,
    /// The place in it.
    pub address: Address,
    /// See [`Mention::alias`].
    pub alias: String,
}

/// Mentions by sort and name.
#[derive(Default)]
pub struct Index(BTreeMap<Sort, BTreeMap<String, Vec<Usage>>>);

impl Index {
    /// Notes a mention in the file at `path`.
    pub fn add(&mut self, path: &str, Mention { sort, name, address, alias }: Mention<'_>) {
        let usage =
            Usage { path: path.to_owned(), address: address.clone(), alias: alias.to_owned() };
        self.0
            .entry(sort)
            .or_default()
            .entry(accents::composed(name).into_owned())
            .or_default()
            .push(usage);
    }

    /// Drops all mentions in the file at `path`.
    pub fn forget(&mut self, path: &str) {
        for names in self.0.values_mut() {
            names.retain(|_, usages| {
                usages.retain(|usage| usage.path != path);
                !usages.is_empty()
            });
        }
    }

    /// Where a name of that sort stands.
    pub fn mentions(&self, sort: Sort, name: &str) -> &[Usage] {
        self.0
            .get(&sort)
            .and_then(|names| names.get(&*accents::composed(name)))
            .map_or(&[], Vec::as_slice)
    }

    /// In how many places.
    pub fn count(&self, sort: Sort, name: &str) -> usize {
        self.mentions(sort, name).len()
    }

    /// The names of one sort, in alphabetical order.
    pub fn names(&self, sort: Sort) -> impl Iterator<Item = &str> {
        self.0.get(&sort).into_iter().flat_map(|names| names.keys().map(String::as_str))
    }

    /// Every mention of a name that contains `part`, which must be in lower case.
    pub fn search(&self, part: &str) -> Vec<(&str, &Usage)> {
        let names =
            self.0.values().flatten().filter(|(name, _)| name.to_lowercase().contains(part));
        names
            .flat_map(|(name, usages)| usages.iter().map(move |usage| (name.as_str(), usage)))
            .collect()
    }

    /// The stems of all the files that an alias may turn out to mean.
    pub fn meanings<'a>(&'a self, alias: &'a str) -> BTreeSet<&'a str> {
        let is_meant =
            |file: &&str| self.mentions(Sort::AliasTarget, file).iter().any(|it| it.alias == alias);
        self.names(Sort::AliasTarget).filter(is_meant).chain([alias]).collect()
    }
}
