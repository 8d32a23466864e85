//! A quick way to see that a think would start and end nothing.
//!
//! Most thinks leave the active chain as it is. For a chain that ends in `Idle` or `Wait`, and whose
//! decisions rest only on plain conditions, all those conditions are gathered here in one list.

use std::ops::Range;

use super::gate::{self, Clause, Gate};
use super::{Action, Behavior, Kind, Layout, Node, NodeId};
use crate::expression::Term;
use crate::limits::deeper;

/// Past this, the list costs more than the walk down the tree that it spares.
const MOST_ALARMS: usize = 48;

/// While its leaf is the deepest active node and no alarm holds, a think only performs actions.
#[derive(Clone, Debug, Default)]
pub(crate) struct Lull {
    pub(crate) alarms: Vec<Clause>,
    /// The behaviors of the chain that have an `on_update`, from the top down.
    pub(crate) updates: Vec<NodeId>,
}

/// A lull in the making, on the way down.
#[derive(Clone, Default)]
struct Chain {
    lull: Lull,
    /// The offsets that the actions so far may write. A think reads alarms below them afterwards.
    written: Vec<u32>,
    /// The alarms of non-blocking children, which a think reads last of all.
    last_read: Vec<Clause>,
}

/// Gives a lull to each leaf of one actor's tree that can have one. Gates must be installed.
pub(crate) fn install(nodes: &mut [Node], tree: Range<u32>, layout: &Layout) {
    if let Some(root) = tree.map(NodeId).next() {
        descend(nodes, root, Chain::default(), layout);
    }
}

fn descend(nodes: &mut [Node], id: NodeId, mut chain: Chain, layout: &Layout) -> Option<()> {
    let node = &nodes[id.0 as usize];
    let (kind, children) = (node.kind.clone(), node.children.clone());
    let gate_of = |nodes: &[Node], child: NodeId| nodes[child.0 as usize].gate.clone();
    let visit = |nodes: &mut [Node], child, chain| deeper(|| descend(nodes, child, chain, layout));
    match kind {
        Kind::Idle | Kind::Wait(_) => nodes[id.0 as usize].lull = Some(Box::new(chain.lull)),
        Kind::Behavior(behavior) => {
            chain.enter(id, &behavior, layout)?;
            // A tree with errors may lack even the `run`.
            let (run, non_blocking) = children.split_first()?;
            for child in non_blocking {
                chain.last_read.extend(gate_of(nodes, *child)?);
                chain.watch(gate_of(nodes, *child))?;
            }
            visit(nodes, *run, chain);
        }
        Kind::Prioritized => {
            for child in children {
                visit(nodes, child, chain.clone());
                chain.watch(gate_of(nodes, child))?;
            }
        }
        Kind::Sequential | Kind::Selector | Kind::Random | Kind::Repeat { .. } => {
            children.into_iter().for_each(|child| _ = visit(nodes, child, chain.clone()));
        }
        Kind::States(transitions) => {
            for (position, state) in children.into_iter().enumerate() {
                let mut ways_out =
                    transitions.iter().filter(|way| way.on.is_none() && way.leaves(position));
                let mut chain = chain.clone();
                if ways_out.all(|way| chain.watch(gate::of_when(&way.when, layout)).is_some()) {
                    visit(nodes, state, chain);
                }
            }
        }
        _ => {}
    }
    Some(())
}

impl Chain {
    /// `None` if the chain can have no lull from here down.
    fn watch(&mut self, gate: Gate) -> Option<()> {
        for clause in gate? {
            if clause.offset().is_some_and(|offset| self.written.contains(&offset)) {
                return None;
            }
            self.lull.alarms.extend((!self.lull.alarms.contains(&clause)).then_some(clause));
        }
        (self.lull.alarms.len() + self.lull.updates.len() <= MOST_ALARMS).then_some(())
    }

    fn enter(&mut self, id: NodeId, behavior: &Behavior, layout: &Layout) -> Option<()> {
        let rules = &behavior.rules;
        if !behavior.parameters().is_empty() || rules.range.is_some() || rules.timeout.is_some() {
            return None;
        }
        let achieved = rules.until.iter().map(|term| gate::of_term(term, &[], layout));
        let broken = rules.while_.iter().map(|term: &Term| gate::of_negation(term, layout));
        achieved.chain(broken).try_for_each(|gate| self.watch(gate))?;

        for action in &rules.on_update {
            match action {
                // Whoever its owner is written as, that may turn out to be the agent itself.
                Action::Assign(assignment) => {
                    self.written.extend(layout.offset(assignment.variable).map(|at| at as u32))
                }
                Action::NewJob(_) | Action::DeleteJobs { .. } => return None,
                _ => {}
            }
        }
        self.lull.updates.extend((!rules.on_update.is_empty()).then_some(id));
        let last_read = self.last_read.as_slice().into();
        self.watch(Some(last_read))
    }
}
