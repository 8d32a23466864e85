//! The names of a project: where each is mentioned, and how to change one everywhere.

pub(crate) mod completion;
pub(crate) mod lexer;
mod rename;
mod walk;

use std::collections::{BTreeMap, BTreeSet};

use greenroom_engine::Address;
use greenroom_engine::project::{Content, File, Kind, Project, name_of};
use greenroom_engine::{accents, lexemes};
use greenroom_sandbox::scenario::Scenario;

pub(super) use rename::{rename, rename_in_active_calls};
pub(crate) use walk::{Mention, Sort, visit_node};

use super::sheet::layout_path;
use super::{Model, Refusal};

/// In an offer, the object that advertises it.
pub(crate) const PROVIDER: &str = "provider";
const RESERVED: [&str; 6] = ["self", "world", "stimulus", "elapsed", "dt", "time"];

/// Something that has a name by which other things refer to it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Symbol {
    pub space: Space,
    pub name: String,
}

/// Among which names a symbol's is unique.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Space {
    /// Files of one kind. Behaviors share their names with aliases, since an alias that no map has
    /// means the file of that name.
    File(Kind),
    /// The parameters or spawn ids of the file at that path.
    Local(String),
    Variable,
    WorldVariable,
}

impl Symbol {
    pub(crate) fn new(space: Space, name: &str) -> Self {
        Self { space, name: name.to_owned() }
    }

    pub(crate) fn of_file(path: &str) -> Option<Self> {
        Some(Self::new(Space::File(Kind::of(path)?), &name_of(path)))
    }

    fn sorts(&self) -> &'static [Sort] {
        match self.space {
            Space::File(Kind::Behavior) => {
                &[Sort::Alias, Sort::AliasKey, Sort::AliasTarget, Sort::Active]
            }
            Space::File(Kind::Precondition) => &[Sort::Name],
            Space::File(Kind::Aliases) => &[Sort::AliasMap],
            Space::File(Kind::Actor) => &[Sort::Actor],
            Space::File(_) => &[],
            Space::Local(_) => &[Sort::Local],
            Space::Variable => &[Sort::Variable],
            Space::WorldVariable => &[Sort::WorldVariable],
        }
    }
}

/// One place where a name stands.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Usage {
    /// For an unattached node, the file whose canvas it is on.
    pub path: String,
    pub address: Address,
    /// See [`Mention::alias`].
    pub alias: String,
}

/// Every mention in a project, by sort and name.
pub(crate) struct Index(BTreeMap<Sort, BTreeMap<String, Vec<Usage>>>);

impl Index {
    pub(crate) fn new(project: &Project) -> Self {
        let mut index = Self(BTreeMap::new());
        project.files().for_each(|file| index.add(project, file));
        index
    }

    /// Reads one file again, and its layout, whose mentions count as its own.
    pub(crate) fn refresh(&mut self, project: &Project, file: &File) {
        let path = owner(project, file).0;
        for names in self.0.values_mut() {
            names.retain(|_, usages| {
                usages.retain(|usage| usage.path != path);
                !usages.is_empty()
            });
        }
        let paths = [path.to_owned()].into_iter().chain(layout_path(project, path));
        paths.filter_map(|path| project.file(&path)).for_each(|file| self.add(project, file));
    }

    fn add(&mut self, project: &Project, file: &File) {
        let Ok(mut model) = Model::read(file) else { return };
        let (owner, params) = owner(project, file);
        walk::visit_model(&mut model, params, &mut |Mention { sort, name, address, alias }| {
            let usage =
                Usage { path: owner.to_owned(), address: address.clone(), alias: alias.to_owned() };
            self.0
                .entry(sort)
                .or_default()
                .entry(accents::composed(name).into_owned())
                .or_default()
                .push(usage);
            None
        });
    }

    pub(crate) fn mentions(&self, sort: Sort, name: &str) -> &[Usage] {
        self.0
            .get(&sort)
            .and_then(|names| names.get(&*accents::composed(name)))
            .map_or(&[], Vec::as_slice)
    }

    pub(crate) fn count(&self, sort: Sort, name: &str) -> usize {
        self.mentions(sort, name).len()
    }

    /// The names of one sort, in alphabetical order.
    pub(crate) fn names(&self, sort: Sort) -> impl Iterator<Item = &str> {
        self.0.get(&sort).into_iter().flat_map(|names| names.keys().map(String::as_str))
    }

    /// Where a symbol is mentioned, by file.
    pub(crate) fn usages(&self, symbol: &Symbol) -> Vec<&Usage> {
        let all = symbol.sorts().iter().flat_map(|sort| self.mentions(*sort, &symbol.name));
        let in_reach =
            |usage: &&Usage| !matches!(&symbol.space, Space::Local(path) if *path != usage.path);
        let mut usages: Vec<_> = all.filter(in_reach).collect();
        usages.sort_by_key(|usage| &usage.path);
        usages
    }

    /// Every mention of a name that contains `part`, which must be in lower case.
    pub(crate) fn search(&self, part: &str) -> Vec<(&str, &Usage)> {
        let names =
            self.0.values().flatten().filter(|(name, _)| name.to_lowercase().contains(part));
        names
            .flat_map(|(name, usages)| usages.iter().map(move |usage| (name.as_str(), usage)))
            .collect()
    }

    /// The stems of all the files that an alias may turn out to mean.
    pub(crate) fn meanings<'a>(&'a self, alias: &'a str) -> BTreeSet<&'a str> {
        let is_meant =
            |file: &&str| self.mentions(Sort::AliasTarget, file).iter().any(|it| it.alias == alias);
        self.names(Sort::AliasTarget).filter(is_meant).chain([alias]).collect()
    }
}

/// The file that gives this one its parameters, and those. Only a layout has an owner other than
/// itself.
fn owner<'a>(project: &'a Project, file: &'a File) -> (&'a str, Vec<String>) {
    let owner = match file.name().strip_suffix(".actor") {
        _ if file.kind() != Kind::Layout => None,
        Some(actor) => project.find(Kind::Actor, actor),
        None => project.find(Kind::Behavior, file.name()),
    };
    let params = match owner.and_then(|owner| owner.content()) {
        Some(Content::Behavior(top)) => top.params.keys().map(str::to_owned).collect(),
        _ => Vec::new(),
    };
    (owner.map_or(file.path(), |owner| owner.path()), params)
}

/// The ids of a scenario's spawns, zones and paths.
pub(crate) fn ids_in(scenario: &Scenario) -> impl Iterator<Item = &str> {
    let spawns = scenario.spawns.iter().map(|spawn| spawn.id.as_str());
    let zones = scenario.zones.iter().map(|zone| zone.id.as_str());
    spawns.chain(zones).chain(scenario.paths.iter().map(|path| path.id.as_str()))
}

/// A name must work as a file's stem and inside an expression.
pub(crate) fn check_spelling(name: &str) -> Result<(), Refusal> {
    let starts_well = name.starts_with(lexemes::is_name_start);
    if !starts_well
        || !name.chars().all(lexer::is_word_char)
        || name.chars().count() > 100
        || name.len() > 200
    {
        return Refusal::because(
            "A name is made of letters, digits and _, and starts with a letter.",
        );
    }
    if lexer::KEYWORDS.contains(&name) || RESERVED.contains(&name) {
        return Refusal::because(format!("{name} already means something in expressions."));
    }
    Ok(())
}
