//! A quick way to see that a think would start and end nothing.
//!
//! Most thinks leave the active chain as it is. For a chain that ends in `Idle` or `Wait`, and whose
//! decisions rest only on plain conditions, all those conditions are gathered here in one list.

use std::ops::Range;

use super::gate::{self, Clause, Gate, Gates};
use super::{Action, Behavior, Kind, Layout, Node, NodeId, Tripwires};
use crate::expression::{Assignment, Owner, Term};
use crate::limits::deeper;
use crate::{Type, Value};

/// Past this, the list costs more than the walk down the tree that it spares.
const MOST_ALARMS: usize = 48;

/// While its leaf is the deepest active node and no alarm holds, a think only performs actions.
#[derive(Debug)]
pub(crate) struct Lull {
    pub(crate) alarms: Tripwires,
    /// The behaviors of the chain that have an `on_update`, from the top down.
    pub(crate) updates: Vec<NodeId>,
    /// All that their actions do, if that can be said without evaluating anything.
    pub(crate) tallies: Option<Vec<Tally>>,
    /// The frame of its leaf, if that is a `Wait`.
    pub(crate) waits_in: Option<u32>,
}

/// Sets a number of the agent itself to a constant, or adds one to it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Tally {
    pub(crate) offset: usize,
    amount: f64,
    adds: bool,
}

impl Tally {
    /// Adding less than this leaves even the largest number finite.
    const SAFE_AMOUNT: f64 = 1e290;

    fn of(action: &Action, layout: &Layout) -> Option<Self> {
        match *action {
            Action::Assign(Assignment {
                owner: Owner::Object(Term::Me),
                variable,
                value: Term::Constant(Value::Number(amount)),
                adds,
                ..
            }) if variable.ty == Type::Number && amount.abs() < Self::SAFE_AMOUNT => {
                Some(Self { offset: layout.offset(variable)?, amount, adds })
            }
            _ => None,
        }
    }

    #[inline]
    pub(crate) fn applied_to(self, word: u64) -> u64 {
        if self.adds { f64::from_bits(word) + self.amount } else { self.amount }.to_bits()
    }
}

/// A lull in the making, on the way down.
#[derive(Clone, Default)]
struct Chain {
    alarms: Vec<Clause>,
    updates: Vec<NodeId>,
    /// One for each action so far.
    tallies: Vec<Option<Tally>>,
    /// The offsets that the actions so far may write. A think reads alarms below them afterwards.
    written: Vec<u32>,
    /// The alarms of non-blocking children, which a think reads last of all.
    last_read: Vec<Clause>,
}

/// Gives a lull to each leaf of one actor's tree that can have one.
pub(crate) fn install(nodes: &mut [Node], tree: Range<u32>, gates: &Gates, layout: &Layout) {
    if let Some(root) = tree.map(NodeId).next() {
        descend(nodes, root, Chain::default(), gates, layout);
    }
}

fn descend(
    nodes: &mut [Node],
    id: NodeId,
    mut chain: Chain,
    gates: &Gates,
    layout: &Layout,
) -> Option<()> {
    let node = &nodes[id.0 as usize];
    let (kind, children) = (node.kind.clone(), node.children.clone());
    let visit =
        |nodes: &mut [Node], child, chain| deeper(|| descend(nodes, child, chain, gates, layout));
    match kind {
        Kind::Idle | Kind::Wait(_) => {
            let lull = Lull {
                alarms: Tripwires::new(&chain.alarms),
                updates: chain.updates,
                tallies: chain.tallies.into_iter().collect(),
                waits_in: matches!(kind, Kind::Wait(_)).then_some(node.room.frame),
            };
            nodes[id.0 as usize].lull = Some(Box::new(lull));
        }
        Kind::Behavior(behavior) => {
            chain.enter(id, &behavior, layout)?;
            // A tree with errors may lack even the `run`.
            let (run, non_blocking) = children.split_first()?;
            for child in non_blocking {
                chain.last_read.extend(gates.of(*child)?);
                chain.watch(gates.of(*child))?;
            }
            visit(nodes, *run, chain);
        }
        Kind::Prioritized => {
            for child in children {
                visit(nodes, child, chain.clone());
                chain.watch(gates.of(child))?;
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
            self.alarms.extend((!self.alarms.contains(&clause)).then_some(clause));
        }
        (self.alarms.len() + self.updates.len() <= MOST_ALARMS).then_some(())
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
            // Each tally starts from the tick's first value, so a number can have only one.
            let is_first = |tally: &Tally| !self.written.contains(&(tally.offset as u32));
            self.tallies.push(Tally::of(action, layout).filter(is_first));
            match action {
                // Whoever its owner is written as, that may turn out to be the agent itself.
                Action::Assign(assignment) => {
                    self.written.extend(layout.offset(assignment.variable).map(|at| at as u32))
                }
                Action::NewJob(_) | Action::DeleteJobs { .. } => return None,
                _ => {}
            }
        }
        self.updates.extend((!rules.on_update.is_empty()).then_some(id));
        let last_read = self.last_read.as_slice().into();
        self.watch(Some(last_read))
    }
}
