//! Decides which file an alias stands for.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::rc::Rc;

use super::index::Index;
use super::notes::Notes;
use crate::base::{Address, Finding, Fix, MissingFile, Severity, Type, accents};
use crate::project::{AliasMap, Aliases, File, Kind, Lineage};

/// One entry of a map or of `overrides`.
#[derive(Clone)]
pub(crate) struct Choice<'a> {
    /// `None` removes the node.
    pub(crate) stem: Option<&'a str>,
    pub(crate) file: &'a File,
    pub(crate) address: Address,
}

impl Choice<'_> {
    pub(crate) fn author(&self) -> String {
        let name = self.file.name();
        match self.file.kind() {
            Kind::Aliases => format!("the alias map {name}"),
            Kind::Actor => format!("an override in the actor {name}"),
            _ => format!("an override in the behavior {name}"),
        }
    }
}

/// The choices in force at some place, by alias.
#[derive(Clone, Default)]
pub(crate) struct Choices<'a>(Rc<BTreeMap<Cow<'a, str>, Choice<'a>>>);

impl<'a> Choices<'a> {
    /// Those of an actor: its maps, of which later ones win, and over them its overrides. All
    /// those lie over its parent's.
    pub(crate) fn of_actor(
        lineage: &Lineage<'a>,
        find_map: impl Fn(&str) -> Option<(&'a File, &'a Aliases)>,
    ) -> Self {
        lineage.actors.iter().fold(Self::default(), |inherited, (file, actor)| {
            let maps = actor.aliases.iter().filter_map(|name| find_map(name));
            let choices = maps.fold(inherited, |choices, (file, aliases)| {
                choices.covered(&aliases.map, file, &Address::TOP.field("map"))
            });
            choices.covered(&actor.overrides, file, &Address::TOP.field("overrides"))
        })
    }

    /// These choices with `map`, written at `address`, laid over them.
    pub(crate) fn under(&self, map: &'a AliasMap, file: &'a File, address: &Address) -> Self {
        self.clone().covered(map, file, address)
    }

    /// As [`under`](Self::under), without a copy where nothing else has these choices.
    fn covered(mut self, map: &'a AliasMap, file: &'a File, address: &Address) -> Self {
        // An entry covers the other forms of its alias too, unless the map has those as well.
        let other_forms = map.iter().flat_map(|entry| {
            accents::other_forms(entry.0).map(move |form| (Cow::Owned(form), entry))
        });
        for (form, (alias, stem)) in
            other_forms.chain(map.iter().map(|entry| (entry.0.into(), entry)))
        {
            let choice = Choice { stem: stem.as_deref(), file, address: address.key(alias) };
            Rc::make_mut(&mut self.0).insert(form, choice);
        }
        self
    }

    pub(crate) fn get(&self, alias: &str) -> Option<&Choice<'a>> {
        accents::get(&self.0, alias)
    }

    pub(crate) fn lead_to_the_same(&self, other: &Self) -> bool {
        let [own, others] =
            [self, other].map(|it| it.0.iter().map(|(alias, choice)| (alias, choice.stem)));
        Rc::ptr_eq(&self.0, &other.0) || own.eq(others)
    }
}

/// What one actor makes of aliases, before any branch overrides them.
pub(crate) struct Lookup<'a, 'i> {
    pub(crate) index: &'i Index<'a>,
    pub(crate) choices: Choices<'a>,
    /// False if one of its maps is missing or unreadable, and so might have held any alias.
    pub(crate) is_complete: bool,
}

impl<'a, 'i> Lookup<'a, 'i> {
    pub(crate) fn new(index: &'i Index<'a>, lineage: &Lineage<'a>, notes: &mut Notes) -> Self {
        let mut is_complete = lineage.is_complete();
        for (file, actor) in &lineage.actors {
            for (position, name) in actor.aliases.iter().enumerate() {
                match accents::get(&index.maps, name) {
                    Some((_, Some(_))) => continue,
                    Some((_, None)) => {}
                    None => {
                        let address = Address::TOP.field("aliases").index(position);
                        let finding =
                            Finding::error(&address, format!("there is no alias map `{name}`"))
                                .fix(create(MissingFile::AliasMap, name, Vec::new()));
                        notes.add(
                            file,
                            finding
                                .suggest(name, index.suggestions.among(index.maps.keys().copied())),
                        );
                    }
                }
                is_complete = false;
            }
            let address = Address::TOP.field("overrides");
            dangling(index, &actor.overrides, &address)
                .for_each(|finding| notes.add(file, finding));
        }
        let find_map = |name: &str| {
            accents::get(&index.maps, name).and_then(|(file, it)| Some((*file, (*it)?)))
        };
        Self { index, choices: Choices::of_actor(lineage, find_map), is_complete }
    }
}

pub(crate) fn check_maps(index: &Index<'_>, notes: &mut Notes) {
    for (file, aliases) in index.maps.values() {
        let address = Address::TOP.field("map");
        let findings = aliases.iter().flat_map(|aliases| dangling(index, &aliases.map, &address));
        findings.for_each(|finding| notes.add(file, finding));
    }
}

/// Warnings for the entries that name no file. They become errors where a tree uses them.
pub(crate) fn dangling(
    index: &Index<'_>,
    map: &AliasMap,
    address: &Address,
) -> impl Iterator<Item = Finding> {
    let stems = map.iter().filter_map(|(alias, stem)| Some((alias, stem.as_deref()?)));
    stems.filter(|(_, stem)| accents::get(&index.behaviors, stem).is_none()).map(|(alias, stem)| {
        Finding { severity: Severity::Warning, ..no_such_file(index, stem, &address.key(alias)) }
    })
}

pub(crate) fn no_such_file(index: &Index<'_>, stem: &str, address: &Address) -> Finding {
    let finding = Finding::error(address, format!("there is no behavior file `{stem}`"))
        .fix(create(MissingFile::Behavior, stem, Vec::new()));
    let finding = match index.aliases.contains(stem) {
        true => finding.help("an alias stands for a file, never for another alias"),
        false => finding,
    };
    finding.suggest(stem, index.suggestions.among(index.behaviors.keys().copied()))
}

/// `params` are those that a file would need in order to take what is passed there.
pub(crate) fn no_such_alias(
    index: &Index<'_>,
    alias: &str,
    params: Vec<(String, Type)>,
    address: &Address,
) -> Finding {
    if alias.is_empty() {
        return Finding::error(&address.field("alias"), "this does not say what to run")
            .help("name a behavior or an alias");
    }
    Finding::error(&address.field("alias"), format!("unknown alias `{alias}`"))
        .help(format!("create `{alias}.behavior`, or map the alias to a file or to `None`"))
        .fix(create(MissingFile::Behavior, alias, params))
        .suggest(alias, index.suggestions.among(index.usable_names()))
}

fn create(kind: MissingFile, name: &str, params: Vec<(String, Type)>) -> Fix {
    Fix::Create { kind, name: name.to_owned(), params }
}
