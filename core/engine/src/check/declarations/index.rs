//! The files of a project by kind and name.

use crate::project::Lineage;
use std::collections::{BTreeMap, BTreeSet};

use super::notes::Notes;
use crate::base::limits::{INHERITED, grouped};
use crate::base::{Address, Finding, Problem, accents};
use crate::expression::Vocabulary;
use crate::notation::locate;
use crate::project::{
    self, Actor, Aliases, Behavior, Catalog, Content, File, Kind, Manifest, Node, Precondition,
    Project,
};

/// A file, and what it says if it could be read.
pub(crate) type Entry<'a, T> = (&'a File, Option<&'a T>);
pub(super) type Files<'a, T> = BTreeMap<&'a str, Entry<'a, T>>;

#[derive(Default)]
pub(crate) struct Index<'a> {
    pub(crate) suggestions: crate::base::Suggestions,
    pub(crate) manifest: Option<Entry<'a, Manifest>>,
    pub(crate) behaviors: Files<'a, Behavior>,
    pub(crate) preconditions: Files<'a, Precondition>,
    pub(super) maps: Files<'a, Aliases>,
    pub(crate) actors: Files<'a, Actor>,
    /// Of each actor that can be read.
    pub(crate) lineages: BTreeMap<&'a str, Lineage<'a>>,
    pub(crate) catalogs: Files<'a, Catalog>,
    /// The keys of every map and override.
    pub(crate) aliases: BTreeSet<&'a str>,
    /// The aliases of the offers for each need.
    pub(crate) offers: BTreeMap<&'a str, BTreeSet<&'a str>>,
    jobs: BTreeSet<&'a str>,
    claims: BTreeSet<&'a str>,
    inline_names: BTreeSet<&'a str>,
    /// The states that some transition enters from outside their machine.
    pub(crate) inner_targets: BTreeSet<&'a str>,
    unread: BTreeSet<Kind>,
}

impl<'a> Index<'a> {
    pub(crate) fn new(project: &'a Project, notes: &mut Notes) -> Self {
        let mut index = Self::default();
        let mut taken: BTreeMap<(Kind, String), &File> = BTreeMap::new();
        for file in project.files().filter(|file| file.kind() != Kind::Layout) {
            if let Some(first) = taken.insert((file.kind(), file.name().to_lowercase()), file) {
                let case = if first.name() == file.name() { "" } else { ", letter case aside" };
                let message = format!("this file has the same name as {}{case}", first.path());
                notes.add(file, Finding::error(&Address::TOP, message).help("rename one of them"));
            }
            index.add(file);
        }
        for (name, (file, _)) in index.actors.iter().filter(|(_, (_, actor))| actor.is_some()) {
            let mut lineage = project.lineage(file);
            lineage.fault.take().into_iter().for_each(|fault| notes.add(file, fault));
            index.lineages.insert(name, lineage);
        }
        index.limit_inheritance(notes);
        index
    }

    /// Past the limit, each actor is checked without those that it extends.
    fn limit_inheritance(&mut self, notes: &mut Notes) {
        let mut inherited = 0;
        let past_limit = self.lineages.iter().find(|(_, lineage)| {
            inherited += lineage.inherited();
            inherited > INHERITED
        });
        let Some((name, _)) = past_limit else { return };
        let limit = grouped(INHERITED);
        let message = format!("the actors pass the limit of {limit} inherited entries together");
        notes.add(self.actors[name].0, Finding::error(&Address::TOP.field("extends"), message));
        for Lineage { actors, .. } in self.lineages.values_mut() {
            actors.drain(..actors.len().saturating_sub(1));
        }
    }

    fn add(&mut self, file: &'a File) {
        macro_rules! entry {
            ($variant:ident) => {
                match file.best_guess() {
                    Some(Content::$variant(content)) => {
                        (file, Some(std::borrow::Borrow::borrow(content)))
                    }
                    _ => {
                        self.unread.insert(file.kind());
                        (file, None)
                    }
                }
            };
        }
        let name = file.name();
        match file.kind() {
            Kind::Manifest => self.manifest = Some(entry!(Manifest)),
            Kind::Behavior => drop(self.behaviors.insert(name, entry!(Behavior))),
            Kind::Precondition => drop(self.preconditions.insert(name, entry!(Precondition))),
            Kind::Aliases => drop(self.maps.insert(name, entry!(Aliases))),
            Kind::Actor => drop(self.actors.insert(name, entry!(Actor))),
            Kind::Catalog => drop(self.catalogs.insert(name, entry!(Catalog))),
            Kind::Scenario | Kind::Layout => {}
        }
        match file.best_guess() {
            Some(Content::Behavior(behavior)) => self.note_behavior(behavior),
            Some(Content::Aliases(aliases)) => self.aliases.extend(aliases.map.keys()),
            Some(Content::Catalog(catalog)) => {
                let stand_ins = catalog.behaviors.iter().flat_map(|spec| &spec.stand_in);
                stand_ins.for_each(|node| self.note_node(node));
            }
            Some(Content::Actor(actor)) => {
                self.aliases.extend(actor.overrides.keys());
                for offer in &actor.offers {
                    self.offers.entry(&offer.need).or_default().insert(&offer.alias);
                }
                actor.run.iter().for_each(|run| self.note_node(run));
            }
            _ => {}
        }
    }

    fn note_behavior(&mut self, behavior: &'a Behavior) {
        self.aliases.extend(behavior.overrides.keys());
        behavior.non_blocking.iter().chain([&behavior.run]).for_each(|node| self.note_node(node));
    }

    fn note_node(&mut self, top: &'a Node) {
        for node in top.descendants() {
            if let Node::Behavior(behavior) = node {
                self.inline_names.insert(&behavior.name);
                self.aliases.extend(behavior.overrides.keys());
            } else if let Node::States(machine) = node {
                self.inner_targets
                    .extend(machine.transitions.iter().flat_map(|it| it.to.split('/').skip(1)));
            } else if let Node::Jobs(jobs) = node {
                self.jobs.extend(jobs.accepts.iter().map(String::as_str));
            } else if let Node::Claim(claim) = node {
                self.claims.insert(&claim.name);
            }
        }
    }

    /// Whether `alias` means anything to any actor.
    pub(crate) fn knows(&self, alias: &str) -> bool {
        self.declared_form(alias).is_some()
    }

    /// `alias` as the name of a file or the key of a map spells it.
    pub(crate) fn declared_form(&self, alias: &str) -> Option<&'a str> {
        accents::find(alias, |form| {
            let stem = self.behaviors.get_key_value(form).map(|(stem, _)| stem);
            stem.or(self.aliases.get(form)).copied()
        })
    }

    /// Every name that a `Use` could mean.
    pub(super) fn usable_names(&self) -> impl Iterator<Item = &'a str> {
        self.behaviors.keys().chain(&self.aliases).copied()
    }

    /// The names that are known before any expression is checked.
    pub(crate) fn vocabulary(&self) -> Vocabulary {
        let behaviors = self.usable_names().chain(self.inline_names.iter().copied());
        let actors = self.actors.values().filter_map(|(_, actor)| *actor);
        let choices = self.manifest.and_then(|(_, it)| it).into_iter().flat_map(|it| &it.choices.0);
        Vocabulary {
            behaviors: behaviors.filter(|name| !name.is_empty()).map(str::to_owned).collect(),
            tags: actors.flat_map(|actor| &actor.tags).cloned().collect(),
            jobs: self.jobs.iter().map(|alias| (*alias).to_owned()).collect(),
            claims: self.claims.iter().map(|name| (*name).to_owned()).collect(),
            choices: choices
                .map(|(name, all)| (name.clone(), (all.clone(), all.iter().cloned().collect())))
                .collect(),
            unread: self.unread.clone(),
            ..Vocabulary::default()
        }
    }

    pub(crate) fn missing_manifest(&self) -> Vec<Problem> {
        let finding = Finding::error(&Address::TOP, "the project has no manifest")
            .help(format!("create this file with `Project(format: {})`", project::FORMAT));
        locate(
            project::MANIFEST,
            "",
            self.manifest.is_none().then_some(finding).into_iter().collect(),
        )
    }
}
