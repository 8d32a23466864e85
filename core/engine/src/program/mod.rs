//! Every actor's tree with aliases resolved and names turned into indices. It is flat, immutable
//! and shared by all agents.

mod matching;
mod optimize;
mod sources;
mod stack_need;
mod tree;
mod view;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use crate::base::{Symbol, Variable};
use crate::expression::Vocabulary;

pub use tree::{ActorId, NodeId, Removal};
pub use view::NodeView;

pub(crate) use matching::{Matching, matching_offer};
pub(crate) use optimize::{
    BranchBits, Chain, Clause, Compound, Guards, Number, NumberTarget, Operand, Sights, Update,
    Updates,
};
pub(crate) use sources::Sources;
pub(crate) use stack_need::{BASE_BYTES, Deepest, StackNeed};
pub(crate) use tree::*;

/// A checked project, ready to run. [`check`](crate::check()) makes one.
#[derive(Debug)]
pub struct Program {
    pub(crate) vocabulary: Arc<Vocabulary>,
    /// The last is the marker.
    pub(crate) actors: Vec<Actor>,
    pub(crate) nodes: Vec<Node>,
    /// Beside `nodes`: what only tools and traces read.
    pub(crate) origins: Vec<Origin>,
    pub(crate) world: Layout,
    pub(crate) retry_after_seconds: f64,
    pub(crate) texts: BTreeMap<Symbol, String>,
    /// Those that some behavior `takes`, of which every message matters.
    pub(crate) taken_events: BTreeSet<Symbol>,
    pub(crate) event_memory: BTreeMap<Option<Symbol>, f64>,
    /// Whether some expression calls `playing`.
    pub(crate) reads_assets: bool,
    /// Indices of the queries that some tree calls.
    pub(crate) queries_in_use: BTreeSet<u32>,
    pub(crate) sources: Sources,
    pub(crate) stack_need: StackNeed,
    pub(crate) guards: Guards,
    pub(crate) updates: Updates,
    pub(crate) sights: Sights,
    pub(crate) branch_bits: BranchBits,
}

impl Program {
    /// For evaluating what can name nothing.
    pub(crate) fn empty() -> Self {
        Self {
            vocabulary: Arc::default(),
            actors: vec![Actor::default()],
            nodes: Vec::new(),
            origins: Vec::new(),
            world: Layout::default(),
            retry_after_seconds: 0.0,
            texts: BTreeMap::new(),
            event_memory: BTreeMap::new(),
            taken_events: BTreeSet::new(),
            reads_assets: false,
            queries_in_use: BTreeSet::new(),
            sources: Sources::default(),
            stack_need: StackNeed::default(),
            guards: Guards::default(),
            updates: Updates::default(),
            sights: Sights::default(),
            branch_bits: BranchBits::default(),
        }
    }

    /// The actor whose file has that stem.
    pub fn actor(&self, name: &str) -> Option<ActorId> {
        let name = crate::base::composed(name);
        self.actors().find(|actor| self.actor_name(*actor) == name)
    }

    /// Every actor, by name.
    pub fn actors(&self) -> impl Iterator<Item = ActorId> {
        (0..self.marker().index)
            .map(|index| ActorId { index, key: self.actors[index as usize].key })
    }

    /// An actor with no file, no name and nothing in it, for places that expressions only point at.
    pub fn marker(&self) -> ActorId {
        ActorId { index: self.actors.len() as u32 - 1, key: [0; 2] }
    }

    /// The stem of the actor's file.
    pub fn actor_name(&self, actor: ActorId) -> &str {
        &self.actor_at(actor).name
    }

    /// Whether the actor has a `run`. One without is a prop.
    pub fn is_agent(&self, actor: ActorId) -> bool {
        self.actor_at(actor).is_agent
    }

    /// The actor's tags.
    pub fn tags(&self, actor: ActorId) -> &[Symbol] {
        &self.actor_at(actor).tags
    }

    /// Whether the actor has that tag.
    pub fn has_tag(&self, actor: ActorId, tag: Symbol) -> bool {
        self.tags(actor).contains(&tag)
    }

    /// The actors' variable of that name.
    pub fn variable(&self, name: &str) -> Option<Variable> {
        self.vocabulary.variable(name)
    }

    /// The variable of `world` of that name.
    pub fn world_variable(&self, name: &str) -> Option<Variable> {
        self.vocabulary.world_variable(name)
    }

    /// The text of a symbol that is in the project.
    pub fn text(&self, symbol: Symbol) -> Option<&str> {
        self.texts.get(&symbol).map(String::as_str)
    }

    /// What expressions can name, for a [`Compiler`](crate::Compiler).
    pub fn vocabulary(&self) -> &Vocabulary {
        &self.vocabulary
    }

    /// The nodes of the actor's tree, each before its children.
    pub fn nodes(&self, actor: ActorId) -> impl Iterator<Item = NodeId> + use<> {
        self.actor_at(actor).nodes.clone().map(NodeId)
    }

    /// The nodes that a `None` has taken out of the actor's tree.
    pub fn removals(&self, actor: ActorId) -> &[Removal] {
        &self.actor_at(actor).removals
    }

    /// What there is to know about a node.
    pub fn node(&self, id: NodeId) -> NodeView<'_> {
        NodeView { program: self, id }
    }

    #[inline]
    pub(crate) fn actor_at(&self, actor: ActorId) -> &Actor {
        &self.actors[self.current_actor(actor).index as usize]
    }

    /// This program's handle for an actor of any program; the marker if it has no such actor.
    #[inline]
    pub(crate) fn current_actor(&self, actor: ActorId) -> ActorId {
        if self.actors.get(actor.index as usize).is_some_and(|known| known.key == actor.key) {
            return actor;
        }
        self.actor_by_key(actor.key)
    }

    #[cold]
    fn actor_by_key(&self, key: ActorKey) -> ActorId {
        self.actors().find(|known| known.key == key).unwrap_or(self.marker())
    }

    /// This program's handle for a variable of any program.
    #[inline]
    pub(crate) fn current(&self, variable: Variable) -> Option<Variable> {
        let known = self.vocabulary.by_index.get(variable.index as usize);
        if known.is_some_and(|(_, known)| *known == variable) {
            return Some(variable);
        }
        self.variable_by_key(variable)
    }

    #[inline(never)]
    fn variable_by_key(&self, variable: Variable) -> Option<Variable> {
        self.vocabulary.by_key.get(&variable.key()).copied().filter(|known| *known == variable)
    }

    #[inline]
    pub(crate) fn node_at(&self, id: NodeId) -> &Node {
        &self.nodes[id.0 as usize]
    }

    /// The position of the child of `parent` that is `node`, or has it below.
    pub(crate) fn way_to(&self, parent: NodeId, node: NodeId) -> Option<usize> {
        let mut upwards = std::iter::successors(Some(node), |it| self.node_at(*it).parent)
            .take_while(|it| *it > parent);
        let child = upwards.find(|it| self.node_at(*it).parent == Some(parent))?;
        self.node_at(parent).children.binary_search(&child).ok()
    }

    pub(crate) fn seconds_to_remember(&self, event: Symbol) -> f64 {
        let of = |key| self.event_memory.get(&key).copied().unwrap_or(0.0);
        of(Some(event)).max(of(None))
    }
}
