//! Where the names of each `on_update` find their values, so that a sleeper need not walk its tree.

use std::ops::Range;

use crate::base::{Variable, deeper};
use crate::expression::{Builtin, Term};
use crate::program::tree::{Action, Kind, Node, NodeId, Writes};

#[derive(Debug, Default)]
pub(crate) struct Updates {
    /// By node; `None` for one without an `on_update`.
    by_node: Vec<Option<Box<Update>>>,
    /// By the index of a variable.
    is_written: Vec<bool>,
}

#[derive(Debug)]
pub(crate) struct Update {
    /// It only writes numbers of the agent itself, makes no list, and has no locals in sight.
    pub(crate) is_on_numbers: bool,
    /// The numbers of the agent itself that it writes.
    pub(crate) numbers: Box<[Variable]>,
    /// It names `elapsed` or `stimulus`, if it is on numbers.
    pub(crate) reads_activation: bool,
    /// Positions among the agent's values.
    pub(crate) args: Range<usize>,
    /// The same for those in sight, the outermost first.
    pub(crate) locals: Box<[usize]>,
}

impl Updates {
    pub(crate) fn new(nodes: &[Node]) -> Self {
        let mut updates = Self::default();
        for node in nodes {
            let actions =
                if let Kind::Behavior(it) = &node.kind { &it.rules.on_update[..] } else { &[] };
            updates
                .by_node
                .push((!actions.is_empty()).then(|| Update::of(node, actions, nodes).into()));
            for action in actions {
                if let Writes::Variable { variable, .. } = action.writes() {
                    let index = variable.index as usize;
                    updates.is_written.resize(updates.is_written.len().max(index + 1), false);
                    updates.is_written[index] = true;
                }
            }
        }
        updates
    }

    #[inline]
    pub(crate) fn of(&self, node: NodeId) -> Option<&Update> {
        self.by_node[node.index()].as_deref()
    }

    /// Whether one of them writes that variable.
    #[inline]
    pub(crate) fn write(&self, variable: Variable) -> bool {
        self.is_written.get(variable.index as usize) == Some(&true)
    }
}

impl Update {
    /// A file sees nothing of its caller, so the way up ends at its top.
    fn of(node: &Node, actions: &[Action], nodes: &[Node]) -> Self {
        let (mut args, mut locals) = (0..0, Vec::new());
        for node in std::iter::successors(Some(node), |it| Some(&nodes[it.parent?.index()])) {
            let (first, traits) = (node.room.value as usize, node.kind.traits());
            locals.extend((first..first + traits.value_count).rev().take(traits.local_count));
            if let Kind::Behavior(behavior) = &node.kind
                && behavior.call.is_some()
            {
                args = first..first + behavior.parameters().len();
                break;
            }
        }
        let values = || actions.iter().map(|it| it.own_number().map(|(_, value, _)| value));
        Self {
            is_on_numbers: locals.is_empty()
                && values().all(|value| value.is_some_and(|it| !has(it, may_warn))),
            reads_activation: (values().flatten())
                .any(|it| has(it, |it| matches!(it, Term::Elapsed | Term::Stimulus))),
            numbers: actions.iter().filter_map(|it| Some(it.own_number()?.0)).collect(),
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

fn has(term: &Term, is_it: fn(&Term) -> bool) -> bool {
    is_it(term) || term.parts().iter().any(|part| deeper(|| has(part, is_it)))
}
