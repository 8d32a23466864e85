//! A quick way to see that a think would start and end nothing.
//!
//! Most thinks leave the active chain as it is. For a chain that ends in `Idle` or `Wait`, and whose
//! decisions rest only on plain conditions, all those conditions are gathered here in one list.

use super::guard::{self, Clause, Guard, Guards};
use super::read_set::ReadSet;
use crate::base::deeper;
use crate::program::tree::{Actor, Behavior, Layout, Node, NodeId, UpdateRule, Writes};

/// Past this, the list costs more than the walk down the tree that it spares.
const MOST_CLAUSES: usize = 48;

/// While its leaf is the deepest active node and no clause holds, a think only performs actions.
#[derive(Debug)]
pub(crate) struct Sleep {
    pub(super) wakes_on: ReadSet,
    /// The behaviors of the chain that have an `on_update`, from the top down.
    pub(crate) updates: Vec<NodeId>,
    /// The frame that holds the deadline of its leaf, if that waits.
    pub(crate) waits_in: Option<u32>,
}

/// A sleep in the making, on the way down.
#[derive(Clone, Default)]
struct Chain {
    clauses: Vec<Clause>,
    updates: Vec<NodeId>,
    /// The offsets that the actions so far may write. A think reads the clauses below afterwards.
    written: Vec<u32>,
    /// The clauses of non-blocking children, which a think reads last of all.
    last_read: Vec<Clause>,
}

/// Gives a sleep to each leaf of the actor's tree that can have one.
pub(crate) fn find(
    nodes: &[Node],
    actor: &Actor,
    guards: &Guards,
    sleeps: &mut [Option<Box<Sleep>>],
) {
    if let Some(root) = actor.root() {
        Search { nodes, guards, layout: &actor.layout, sleeps }.visit(root, Chain::default());
    }
}

struct Search<'a> {
    nodes: &'a [Node],
    guards: &'a Guards,
    layout: &'a Layout,
    sleeps: &'a mut [Option<Box<Sleep>>],
}

impl Search<'_> {
    fn visit(&mut self, id: NodeId, chain: Chain) {
        deeper(|| self.descend(id, chain));
    }

    /// `None` where no further leaf below `id` can sleep.
    fn descend(&mut self, id: NodeId, mut chain: Chain) -> Option<()> {
        let (node, guards, layout) = (&self.nodes[id.index()], self.guards, self.layout);
        match node.kind.traits().update {
            UpdateRule::Never => self.sleeps[id.index()] = Some(chain.into_sleep(None)),
            UpdateRule::Waits(_) => {
                self.sleeps[id.index()] = Some(chain.into_sleep(Some(node.room.frame)))
            }
            UpdateRule::Behavior(behavior) => {
                chain.enter(id, behavior, layout)?;
                let (run, non_blocking) = node.children.split_first()?;
                for child in non_blocking {
                    chain.last_read.extend(guards.of(*child)?);
                    chain.watch(guards.of(*child))?;
                }
                self.visit(*run, chain);
            }
            UpdateRule::Priority => {
                for child in &node.children {
                    self.visit(*child, chain.clone());
                    chain.watch(guards.of(*child))?;
                }
            }
            UpdateRule::Sequence
            | UpdateRule::Fallback
            | UpdateRule::OneChild
            | UpdateRule::Repeats(_) => {
                node.children.iter().for_each(|child| self.visit(*child, chain.clone()));
            }
            UpdateRule::Machine(transitions) => {
                for (position, state) in node.children.iter().enumerate() {
                    let mut ways_out =
                        transitions.iter().filter(|way| way.on.is_none() && way.leaves(position));
                    let mut chain = chain.clone();
                    // One that is held must notice when its cause stops, too.
                    if ways_out.all(|way| {
                        way.held.is_none()
                            && chain.watch(guard::of_when(&way.when, layout)).is_some()
                    }) {
                        self.visit(*state, chain);
                    }
                }
            }
            UpdateRule::Performs(_)
            | UpdateRule::MovesItems
            | UpdateRule::Goal
            | UpdateRule::Unknown => {}
        }
        Some(())
    }
}

impl Chain {
    fn into_sleep(self, waits_in: Option<u32>) -> Box<Sleep> {
        Box::new(Sleep { wakes_on: ReadSet::new(&self.clauses), updates: self.updates, waits_in })
    }

    /// `None` if the chain cannot sleep from here down.
    fn watch(&mut self, guard: Guard) -> Option<()> {
        for clause in guard? {
            if clause.offset().is_some_and(|offset| self.written.contains(&offset)) {
                return None;
            }
            self.clauses.extend((!self.clauses.contains(&clause)).then_some(clause));
        }
        (self.clauses.len() + self.updates.len() <= MOST_CLAUSES).then_some(())
    }

    fn enter(&mut self, id: NodeId, behavior: &Behavior, layout: &Layout) -> Option<()> {
        let rules = &behavior.rules;
        if !behavior.parameters().is_empty() || !rules.ends_only_by_conditions() {
            return None;
        }
        let achieved = rules.until.iter().map(|term| guard::of_term(term, &[], layout));
        let broken = rules.while_.iter().map(|term| guard::of_negation(term, layout));
        achieved.chain(broken).try_for_each(|guard| self.watch(guard))?;

        for action in &rules.on_update {
            match action.writes() {
                // Whoever its owner is written as, that may turn out to be the agent itself.
                Writes::Variable { variable, .. } => {
                    self.written.extend(layout.offset(variable).map(|at| at as u32))
                }
                Writes::Jobs | Writes::Local => return None,
                Writes::Nothing => {}
            }
        }
        self.updates.extend((!rules.on_update.is_empty()).then_some(id));
        let last_read = self.last_read.as_slice().into();
        self.watch(Some(last_read))
    }
}
