//! An actor, checked.

use std::ops::Range;

use super::action::NamedTerms;
use super::ids::{ActorKey, NodeId};
use super::layout::Layout;
use super::node::{Room, Spot, borrow_spot};
use crate::base::{Address, Symbol};
use crate::expression::Term;

#[derive(Debug, Default)]
pub(crate) struct Actor {
    pub(crate) name: String,
    /// A hash of `name`.
    pub(crate) key: ActorKey,
    pub(crate) removals: Vec<Removal>,
    pub(crate) tags: Box<[Symbol]>,
    pub(crate) layout: Layout,
    pub(crate) drifts: Box<[Drift]>,
    pub(crate) items: Box<[(Symbol, Term)]>,
    pub(crate) offers: Box<[Offer]>,
    pub(crate) think_every: u32,
    /// Whether it has a `run`, even one that an alias removed.
    pub(crate) is_agent: bool,
    /// The root comes first.
    pub(crate) nodes: Range<u32>,
    /// The most room that the nodes that can be active together need.
    pub(crate) room: Room,
}

impl Actor {
    #[inline]
    pub(crate) fn root(&self) -> Option<NodeId> {
        self.nodes.clone().next().map(NodeId)
    }
}

/// Its terms have the provider as their one argument.
#[derive(Debug)]
pub(crate) struct Offer {
    pub(crate) need: Symbol,
    pub(crate) rules: Box<[Term]>,
    /// For each rule, or for each side of one that is an `and`: whether it is the same for every provider.
    pub(crate) is_common: Box<[bool]>,
    pub(crate) score: Term,
    pub(crate) alias: Symbol,
    /// `provider` is among them.
    pub(crate) arguments: NamedTerms,
    pub(crate) places: u32,
}

#[derive(Debug)]
pub(crate) struct Drift {
    pub(crate) variable: crate::base::Variable,
    /// Of the variable, in its actor's layout.
    pub(crate) offset: usize,
    pub(crate) rate: f64,
    pub(crate) min: f64,
    pub(crate) max: f64,
}

/// A node that a `None` has taken out of an actor's tree.
#[derive(Clone, Debug)]
pub struct Removal {
    pub(crate) written_at: Spot,
    pub(crate) names: Vec<Symbol>,
    pub(crate) why: String,
}

impl Removal {
    /// The file and address at which the node is written.
    pub fn written_at(&self) -> (&str, &Address) {
        borrow_spot(&self.written_at)
    }

    /// Whether `name` is its name or alias.
    pub fn goes_by(&self, name: &str) -> bool {
        crate::base::find(name, |form| self.names.contains(&Symbol::new(form)).then_some(()))
            .is_some()
    }

    /// As in "removed by the alias map ninja".
    pub fn why(&self) -> &str {
        &self.why
    }
}
