//! A game's vocabulary: the code behaviors and queries that it provides.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::fields::Expr;
use super::is_default;
use super::node::Node;
use crate::base::Type;
use crate::notation::WriteError;

/// A `.catalog` file, or what a host has registered.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Catalog {
    /// Free text.
    #[serde(skip_serializing_if = "is_default")]
    pub note: String,
    /// What `Code` nodes can name.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub behaviors: Vec<CodeSpec>,
    /// What expressions can call.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub queries: Vec<QuerySpec>,
    /// The events that the game sends with fields.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub events: Vec<EventSpec>,
}

/// The declaration of a code behavior.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Code")]
#[non_exhaustive]
pub struct CodeSpec {
    /// Its name in `Code(name: ...)`.
    pub name: String,
    /// What it does, for designers.
    #[serde(default, skip_serializing_if = "is_default")]
    pub note: String,
    /// Its inputs, in the order in which the code reads them.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub inputs: Vec<Input>,
    /// What it hands to the `into` of its node, in the order in which the code sets them.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub outputs: Vec<Input>,
    /// What the sandbox runs in its place, with the inputs as parameters.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub stand_in: Option<Node>,
}

/// The declaration of a query.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Query")]
#[non_exhaustive]
pub struct QuerySpec {
    /// Its name in expressions.
    pub name: String,
    /// What it answers, for designers.
    #[serde(default, skip_serializing_if = "is_default")]
    pub note: String,
    /// Its arguments in order. Those with a default come last.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub inputs: Vec<Input>,
    /// The type of its answer.
    pub returns: Type,
    /// What the sandbox answers in its place, with the inputs as parameters.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub stand_in: Option<Expr>,
}

/// One input of a code behavior or query.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Input {
    /// Its key in `with`.
    pub name: String,
    /// What it accepts.
    #[serde(rename = "type")]
    pub ty: Type,
    /// A constant used when it is left out. Without one, the input is required.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub default: Option<Expr>,
    /// What it is for.
    #[serde(default, skip_serializing_if = "is_default")]
    pub note: String,
}

impl Catalog {
    /// The text of a `.catalog` file that declares all this. It keeps the comments and stand-ins
    /// that designers have added to the `previous` text, also those of code that is yet to be written.
    pub fn to_text(&self, previous: Option<&str>) -> Result<String, WriteError> {
        let mut catalog = self.clone();
        if let Some(previous) = previous {
            let old: Self = crate::notation::read_strictly(previous)?;
            keep_stand_ins(&mut catalog.behaviors, old.behaviors, |it| {
                (&it.name, &mut it.stand_in)
            });
            keep_stand_ins(&mut catalog.queries, old.queries, |it| (&it.name, &mut it.stand_in));
            let events = BTreeSet::from_iter(self.events.iter().map(|it| &it.name));
            catalog.events.extend(old.events.into_iter().filter(|it| !events.contains(&it.name)));
            if catalog.note.is_empty() {
                catalog.note = old.note;
            }
        }
        crate::notation::write(&catalog, previous)
    }
}

/// Gives the `new` declarations the stand-ins of their `old` namesakes, and adds the other old ones
/// that have a stand-in.
fn keep_stand_ins<T, S: Clone>(
    new: &mut Vec<T>,
    mut old: Vec<T>,
    parts: impl Fn(&mut T) -> (&String, &mut Option<S>),
) {
    // Backwards, so that the first of a name wins.
    let stand_ins = BTreeMap::from_iter(old.iter_mut().rev().map(&parts));
    let mut names = BTreeSet::new();
    for (name, stand_in) in new.iter_mut().map(&parts) {
        *stand_in = stand_in.take().or_else(|| (**stand_ins.get(name)?).clone());
        names.insert(name);
    }
    old.retain_mut(|it| matches!(parts(it), (name, Some(_)) if !names.contains(name)));
    new.append(&mut old);
}

impl CodeSpec {
    /// Declares a code behavior.
    pub fn new(name: &str, note: &str, inputs: impl Into<Vec<Input>>) -> Self {
        Self {
            name: name.to_owned(),
            note: note.to_owned(),
            inputs: inputs.into(),
            outputs: Vec::new(),
            stand_in: None,
        }
    }

    /// The same with outputs.
    pub fn with_outputs(self, outputs: impl Into<Vec<Input>>) -> Self {
        Self { outputs: outputs.into(), ..self }
    }
}

impl QuerySpec {
    /// Declares a query.
    pub fn new(name: &str, note: &str, inputs: impl Into<Vec<Input>>, returns: Type) -> Self {
        Self {
            name: name.to_owned(),
            note: note.to_owned(),
            inputs: inputs.into(),
            returns,
            stand_in: None,
        }
    }
}

impl Input {
    /// An input that must be given. While it is `none`, a code behavior cannot run; a query is
    /// still asked.
    pub fn required(name: &str, ty: Type, note: &str) -> Self {
        Self { name: name.to_owned(), ty, default: None, note: note.to_owned() }
    }

    /// An input that may be left out or be `none`.
    pub fn optional(name: &str, ty: Type, default: &str, note: &str) -> Self {
        Self { default: Some(default.into()), ..Self::required(name, ty, note) }
    }
}

/// The declaration of an event.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
#[serde(rename = "Event")]
pub struct EventSpec {
    /// Its name.
    pub name: String,
    /// What it means, for designers.
    #[serde(default, skip_serializing_if = "is_default")]
    pub note: String,
    /// Its fields.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub inputs: Vec<Input>,
}

impl EventSpec {
    /// Declares an event and its fields.
    pub fn new(name: &str, note: &str, inputs: impl Into<Vec<Input>>) -> Self {
        Self { name: name.to_owned(), note: note.to_owned(), inputs: inputs.into() }
    }
}
