//! Follows `extends` from a file to those that it starts from.

use std::sync::Arc;

use super::file::{Content, File, Kind};
use super::set::Project;
use crate::base::{Address, Finding, limits};
use crate::project::model::Actor;

impl Project {
    /// The files that `file` extends, nearest first, as far as they can be followed. `parent_of` gives a
    /// file's `extends`, or `None` if it cannot be read. The finding is a fault of `file`'s own.
    pub fn ancestors(
        &self,
        file: &File,
        parent_of: impl Fn(&File) -> Option<String>,
    ) -> (Vec<&Arc<File>>, Option<Finding>) {
        let (mut found, address): (Vec<&Arc<File>>, _) =
            (Vec::new(), Address::TOP.field("extends"));
        while let Some(name) =
            parent_of(found.last().map_or(file, |last| last)).filter(|it| !it.is_empty())
        {
            let fault = match self.find(file.kind(), &name) {
                None => found.is_empty().then(|| {
                    let finding = Finding::error(
                        &address,
                        format!("there is no {} `{name}`", file.kind().ending()),
                    );
                    finding.suggest(&name, self.files_of(file.kind()).map(|it| it.name()))
                }),
                Some(parent) if parent.name() == file.name() => {
                    let names = [file.name()]
                        .into_iter()
                        .chain(found.iter().map(|it| it.name()))
                        .chain([file.name()]);
                    let message = format!(
                        "`{}` extends itself: {}",
                        file.name(),
                        Vec::from_iter(names).join(" -> ")
                    );
                    Some(
                        Finding::error(&address, message).help("take `extends` out of one of them"),
                    )
                }
                // The files of that circle report it.
                Some(parent) if found.iter().any(|it| Arc::ptr_eq(it, parent)) => None,
                Some(_) if found.len() + 1 >= limits::EXTENDS_DEPTH => Some(Finding::error(
                    &address,
                    format!(
                        "the chain of `extends` passes the limit of {} files",
                        limits::EXTENDS_DEPTH
                    ),
                )),
                Some(parent) => {
                    found.push(parent);
                    continue;
                }
            };
            return (found, fault);
        }
        (found, None)
    }

    /// The actor in `file` after those that it extends, the farthest first.
    pub fn lineage<'a>(&'a self, file: &'a File) -> Lineage<'a> {
        let (ancestors, fault) = self.ancestors(file, |file| Some(actor_in(file)?.extends.clone()));
        let files = ancestors.into_iter().rev().map(|it| &**it).chain([file]);
        Lineage { actors: files.filter_map(|file| Some((file, actor_in(file)?))).collect(), fault }
    }

    /// As [`lineage`](Self::lineage), by the actor's name.
    pub fn lineage_of(&self, actor: &str) -> Option<Lineage<'_>> {
        Some(self.lineage(self.find(Kind::Actor, actor)?))
    }
}

fn actor_in(file: &File) -> Option<&Actor> {
    if let Content::Actor(actor) = file.best_guess()? { Some(actor) } else { None }
}

/// An actor with all that it inherits.
pub struct Lineage<'a> {
    /// The actor itself is the last.
    pub(crate) actors: Vec<(&'a File, &'a Actor)>,
    pub(crate) fault: Option<Finding>,
}

impl<'a> Lineage<'a> {
    /// False if a file on the way is missing or cannot be read, and so might have held anything.
    pub fn is_complete(&self) -> bool {
        self.actors.first().is_some_and(|(_, first)| first.extends.is_empty())
    }

    /// How many entries it inherits. Each costs a check as much as one that is written out.
    pub(crate) fn inherited(&self) -> usize {
        let ancestors = self.actors.iter().rev().skip(1);
        let entries = ancestors.map(|(_, it)| {
            let maps = it.vars.0.len() + it.drift.0.len() + it.items.0.len() + it.overrides.0.len();
            maps + it.tags.len() + it.offers.len() + it.aliases.len()
        });
        entries.sum()
    }

    /// The nearest actor that gives a field which replaces its parent's, such as `run` or `look`.
    pub fn giver(&self, field: &str) -> Option<(&'a File, &'a Actor)> {
        self.actors.iter().rfind(|(_, actor)| actor.gives(field)).copied()
    }

    /// Its offers, after those that it inherits.
    pub fn offers(&self) -> impl Iterator<Item = &'a crate::project::model::Offer> {
        self.actors.iter().flat_map(|(_, actor)| &actor.offers)
    }

    /// The entries of a map that is merged by key, each with its file. One that replaces another has its place.
    pub fn merged<V>(
        &self,
        map: impl Fn(&'a Actor) -> &'a crate::project::model::Map<V>,
    ) -> Vec<(&'a File, &'a str, &'a V)> {
        let mut all: Vec<(&'a File, &'a str, &'a V)> = Vec::new();
        let mut inherited = std::collections::BTreeMap::<&str, usize>::new();
        for (file, actor) in &self.actors {
            let known = inherited.len();
            inherited.extend(all[known..].iter().map(|(_, key, _)| *key).zip(known..));
            for (key, value) in map(actor).iter() {
                match crate::base::get(&inherited, key) {
                    Some(position) => all[*position] = (*file, key, value),
                    None => all.push((*file, key, value)),
                }
            }
        }
        all
    }
}
