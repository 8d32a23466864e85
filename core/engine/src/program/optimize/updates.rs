//! Where the names of each `on_update` find their values, so that a sleeper need not walk its tree.

use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::Arc;

use super::chain::{Chain, Chains};
use super::operand::{Layouts, Operand};
use super::sight::Sights;
use crate::base::Variable;
use crate::expression::{Builtin, Term};
use crate::program::tree::{Action, Actor, Behavior, Kind, Layout, Node, NodeId, Rules, Writes};

#[derive(Debug, Default)]
pub(crate) struct Updates {
    /// By node; `None` for one without an `on_update`.
    by_node: Vec<Option<Box<Update>>>,
    /// By the index of a variable.
    is_written: Vec<bool>,
}

#[derive(Debug)]
pub(crate) struct Update {
    /// It only writes numbers of the agent itself, makes no list, and reads no local.
    pub(crate) is_on_numbers: bool,
    /// Those of its behavior, with the actions.
    pub(crate) rules: Arc<Rules>,
    pub(crate) salt: u64,
    /// Beside the actions, if it is on numbers.
    pub(crate) targets: Box<[NumberTarget]>,
    /// The same with their values, if each is a chain and none needs what an earlier one wrote.
    pub(crate) chains: Option<Box<[(NumberTarget, Chain)]>>,
    /// Those read an argument that is no literal.
    pub(crate) chains_read_arguments: bool,
    /// It names `elapsed` or `stimulus`, if it is on numbers.
    pub(crate) reads_activation: bool,
    /// Positions among the agent's values.
    pub(crate) args: Range<usize>,
    /// The same for the locals in sight, the outermost first. Empty if it reads none.
    pub(crate) locals: Box<[usize]>,
    /// It may draw random numbers, which differ for each item of a list that it runs for.
    pub(crate) may_draw: bool,
}

/// A number of the agent itself that an action sets, or `adds` to.
#[derive(Clone, Copy, Debug)]
pub(crate) struct NumberTarget {
    pub(crate) variable: Variable,
    pub(crate) offset: usize,
    pub(crate) adds: bool,
}

impl Updates {
    pub(crate) fn new(actors: &[Actor], nodes: &[Node], world: &Layout, sights: &Sights) -> Self {
        let mut updates = Self::default();
        updates.by_node.resize_with(nodes.len(), || None);
        let all =
            actors.iter().flat_map(|actor| actor.nodes.clone().map(move |id| (actor, NodeId(id))));
        for (actor, id) in all {
            let Kind::Behavior(Behavior { rules, .. }) = &nodes[id.index()].kind else { continue };
            updates.by_node[id.index()] = (!rules.on_update.is_empty()).then(|| {
                let args = sights.of(id).args();
                let layouts = Layouts { own: &actor.layout, world };
                Update::of(&nodes[id.index()], rules, args, layouts, nodes).into()
            });
            for action in &rules.on_update {
                if let Writes::Variable { variable, .. } = action.writes() {
                    updates.note_written(variable);
                }
            }
        }
        actors.iter().flat_map(|it| &it.drifts).for_each(|it| updates.note_written(it.variable));
        updates
    }

    fn note_written(&mut self, variable: Variable) {
        let index = variable.index as usize;
        self.is_written.resize(self.is_written.len().max(index + 1), false);
        self.is_written[index] = true;
    }

    #[inline]
    pub(crate) fn of(&self, node: NodeId) -> Option<&Update> {
        self.by_node[node.index()].as_deref()
    }

    /// Whether one of them writes that variable, or it drifts.
    #[inline]
    pub(crate) fn write(&self, variable: Variable) -> bool {
        self.is_written.get(variable.index as usize) == Some(&true)
    }
}

impl Update {
    /// A file sees nothing of its caller, so the way up ends at its top.
    fn of(
        node: &Node,
        rules: &Arc<Rules>,
        args: Range<usize>,
        layouts: Layouts<'_>,
        nodes: &[Node],
    ) -> Self {
        let (mut locals, mut parameters) = (Vec::new(), &[][..]);
        for node in std::iter::successors(Some(node), |it| Some(&nodes[it.parent?.index()])) {
            let (first, traits) = (node.room.value as usize, node.kind.traits());
            locals.extend((first..first + traits.value_count).rev().take(traits.local_count));
            if let Kind::Behavior(behavior) = &node.kind
                && behavior.call.is_some()
            {
                parameters = behavior.parameters();
                break;
            }
        }
        let terms = Vec::from_iter(rules.on_update.iter().flat_map(Action::terms));
        let is_local = |term: &Term| matches!(term, Term::Local(..) | Term::Field { .. });
        if !terms.iter().any(|term| term.has(is_local)) {
            locals.clear();
        }
        let writes = || rules.on_update.iter().filter_map(Action::own_number);
        let reads = |is_it| writes().any(|(_, value, _)| value.has(is_it));
        let targets: Box<[_]> = writes()
            .filter_map(|(variable, _, adds)| {
                Some(NumberTarget { variable, offset: layouts.own.offset(variable)?, adds })
            })
            .collect();
        let mut maker =
            Chains { layouts, parameters, frame: node.room.frame as usize, operands: Vec::new() };
        let mut written = BTreeSet::new();
        let chains = targets.iter().zip(writes()).map(|(target, (_, value, _))| {
            let (earlier, chain) = (maker.operands.len(), maker.of(value)?);
            let is_written =
                |it: &Operand| matches!(it, Operand::Own(_, at) if written.contains(at));
            let is_independent =
                !maker.operands[earlier..].iter().any(is_written) && written.insert(target.offset);
            is_independent.then_some((*target, chain))
        });
        Self {
            chains: chains.collect(),
            chains_read_arguments: maker
                .operands
                .iter()
                .any(|it| matches!(it, Operand::Argument(_))),
            is_on_numbers: locals.is_empty()
                && targets.len() == rules.on_update.len()
                && !reads(may_warn),
            reads_activation: reads(|it| matches!(it, Term::Elapsed | Term::Stimulus)),
            may_draw: !terms.iter().all(|term| term.is_plain()),
            rules: rules.clone(),
            salt: node.salt,
            targets,
            args,
            locals: locals.into_iter().rev().collect(),
        }
    }
}

/// Only a whole think can warn of a list that is cut at its limit, or of a wide search.
fn may_warn(term: &Term) -> bool {
    matches!(
        term,
        Term::List(_)
            | Term::Precondition { .. }
            | Term::Query { .. }
            | Term::Builtin { function: Builtin::OnLists(_) | Builtin::Search(_), .. }
    )
}
