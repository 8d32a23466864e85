//! Everything that a project's expressions can name.

use super::locals::Field;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, OnceLock};

use super::compile::Uses;
use super::setting::ScopeAt;
use super::term::{Rule, Term};
use super::texts::Texts;
use super::typed::Extent;
use crate::base::{Address, Finding, Symbol, Type, Value, Variable, accents, mix};
use crate::project::{File, Input, Kind};

/// The variables, preconditions and queries of a project. It exists even if the project has errors.
#[derive(Debug, Default)]
pub struct Vocabulary {
    /// `None` where the first value is wrong, so that the type is unknown.
    pub(crate) variables: BTreeMap<String, Option<Variable>>,
    pub(crate) world_variables: BTreeMap<String, Option<Variable>>,
    pub(crate) by_index: Vec<(String, Variable)>,
    pub(crate) by_key: BTreeMap<(Symbol, bool), Variable>,
    /// `None` for a file that has errors.
    pub(crate) preconditions: BTreeMap<String, Option<Callable>>,
    /// Sorted by name, like `code`.
    pub(crate) queries: Vec<Signature>,
    pub(crate) code: Vec<Signature>,
    /// Every name and alias that a behavior goes by.
    pub(crate) behaviors: BTreeSet<String>,
    /// The aliases that some `Jobs` accepts.
    pub(crate) jobs: BTreeSet<String>,
    pub(crate) tags: BTreeSet<String>,
    /// The names of all `Claim` nodes.
    pub(crate) claims: BTreeSet<String>,
    /// By event and name.
    pub(crate) fields: BTreeMap<String, BTreeMap<String, Field>>,
    /// As catalogs declare them.
    pub(crate) events: Vec<crate::project::EventSpec>,
    /// By variable: as they are listed, and as a set.
    pub(crate) choices: BTreeMap<String, (Vec<String>, BTreeSet<String>)>,
    /// Kinds of which some file cannot be read. A name that it may declare is not called unknown.
    pub(crate) unread: BTreeSet<Kind>,
    /// Every name and text of the project that is known by its symbol.
    pub(crate) hashed: Texts,
    /// For tools: by path, each place from which a setting holds.
    pub(crate) scopes: BTreeMap<String, Vec<(Address, ScopeAt)>>,
    pub(crate) suggestions: crate::base::Suggestions,
    pub(crate) stamp: OnceLock<u64>,
}

impl Vocabulary {
    /// The actors' variable of that name.
    pub fn variable(&self, name: &str) -> Option<Variable> {
        *accents::get(&self.variables, name)?
    }

    /// The variable of `world` of that name.
    pub fn world_variable(&self, name: &str) -> Option<Variable> {
        *accents::get(&self.world_variables, name)?
    }

    /// The actors' variables by name.
    pub fn variables(&self) -> impl Iterator<Item = (&str, Variable)> {
        declared(&self.variables)
    }

    /// The variables of `world` by name.
    pub fn world_variables(&self) -> impl Iterator<Item = (&str, Variable)> {
        declared(&self.world_variables)
    }

    /// The only values that the `Text` variables of that name take, if the project lists any.
    pub fn choices(&self, variable: &str) -> Option<&[String]> {
        accents::get(&self.choices, variable).map(|(listed, _)| listed.as_slice())
    }

    /// The fields of an event, with their types.
    pub fn fields(&self, event: &str) -> impl Iterator<Item = (&str, Type)> {
        self.fields.get(event).into_iter().flatten().map(|(name, field)| (name.as_str(), field.ty))
    }

    /// Whether the code behavior of that name runs as its stand-in.
    pub fn code_is_stand_in(&self, name: &str) -> bool {
        Signature::position(&self.code, name).is_some_and(|index| self.code[index].is_stood_in)
    }

    /// Warnings for those of `names`, which stand in `file`, that have the hash of another of them
    /// or of a name in the project.
    pub fn collisions<'a>(
        &self,
        file: &File,
        names: impl Iterator<Item = &'a str>,
    ) -> Vec<Finding> {
        let mut texts = Texts::default();
        for name in names {
            self.hashed
                .by_symbol
                .get(&Symbol::new(name))
                .iter()
                .for_each(|known| _ = texts.add(known));
            texts.add(name);
        }
        texts.collisions().map(|collision| collision.finding(file)).collect()
    }

    /// Two vocabularies with one stamp give every variable and query the same index.
    pub(crate) fn stamp(&self) -> u64 {
        *self.stamp.get_or_init(|| {
            let variables = self
                .by_index
                .iter()
                .flat_map(|(_, it)| [it.name.0, it.of_world.into(), it.ty as u64]);
            let queries = self.queries.iter();
            let queries = queries.flat_map(|it| [Symbol::new(&it.name).0, it.inputs.len() as u64]);
            variables.chain(queries).fold(0, mix)
        })
    }

    pub(crate) fn name_of(&self, variable: Variable) -> &str {
        self.by_index.get(variable.index as usize).map_or("", |(name, _)| name)
    }
}

fn declared(table: &BTreeMap<String, Option<Variable>>) -> impl Iterator<Item = (&str, Variable)> {
    table.iter().filter_map(|(name, variable)| Some((name.as_str(), (*variable)?)))
}

/// A checked precondition.
#[derive(Debug)]
pub(crate) struct Callable {
    pub(crate) rule: Arc<Rule>,
    pub(crate) params: Vec<(String, Type)>,
    pub(crate) extent: Extent,
    pub(crate) uses: Uses,
}

/// A checked code behavior or query.
#[derive(Debug)]
pub(crate) struct Signature {
    pub(crate) name: String,
    pub(crate) note: String,
    pub(crate) inputs: Vec<Input>,
    pub(crate) outputs: Vec<Input>,
    /// For each input; `None` where it is required.
    pub(crate) defaults: Vec<Option<Value>>,
    /// `None` for a code behavior.
    pub(crate) returns: Option<Type>,
    /// The host lacks it, and its stand-in runs instead.
    pub(crate) is_stood_in: bool,
    /// The stand-in of such a query.
    pub(crate) answer: Option<Term>,
}

impl Signature {
    /// Of the one with that very name.
    pub(crate) fn position(sorted: &[Self], name: &str) -> Option<usize> {
        sorted.binary_search_by(|it| it.name.as_str().cmp(name)).ok()
    }
}
