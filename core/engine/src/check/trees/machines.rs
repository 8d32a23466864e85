//! Fits a machine to one actor's tree: states may be removed, and paths lead through aliases.

use std::sync::Arc;

use crate::base::{Address, Finding, accents};
use crate::program::{Kind, Node, NodeId, States, Transition};
use crate::project;

/// What remains when only the states at the positions in `kept` do.
pub(super) fn renumber(machine: &States, kept: &[usize]) -> States {
    let now_at = |position: usize| kept.binary_search(&position).ok();
    let remaining = machine.transitions.iter().filter_map(|transition| {
        let from = match transition.from {
            Some(from) => Some(now_at(from)?),
            None => None,
        };
        Some(Transition { from, to: now_at(transition.to)?, ..transition.clone() })
    });
    let names =
        machine.names.iter().map(|(name, position)| (name.clone(), position.and_then(now_at)));
    States {
        stay: machine.stay,
        names: Arc::new(names.collect()),
        transitions: remaining.collect(),
    }
}

/// The transitions of the machine `id`, written at `address`, with their paths followed. `None` if
/// they have no paths.
pub(super) fn follow_paths(
    nodes: &[Node],
    id: NodeId,
    address: &Address,
    report: &mut impl FnMut(Finding),
) -> Option<Kind> {
    let Node { kind: Kind::States(machine), children, .. } = &nodes[id.index()] else {
        return None;
    };
    machine.transitions.iter().find(|it| it.inner_paths != [None, None])?;
    let followed = machine.transitions.iter().filter_map(|way| {
        let address = address.field("transitions").index(way.written_at as usize);
        let ends =
            [(way.from, &way.inner_paths[0], "from"), (Some(way.to), &way.inner_paths[1], "to")];
        let [from, to] = ends.map(|(state, path, field)| match state.zip(path.as_deref()) {
            None => Some(None),
            Some((state, path)) => follow(nodes, children[state], path, &address.field(field))
                .map_err(&mut *report)
                .ok()?
                .map(Some),
        });
        Some(Transition { from_inner: from?, to_inner: to?, ..way.clone() })
    });
    Some(Kind::States(States { transitions: followed.collect(), ..machine.clone() }))
}

/// The state that `path` names inside `state`; `None` if an alias has removed it.
fn follow(
    nodes: &[Node],
    mut state: NodeId,
    mut path: &str,
    address: &Address,
) -> Result<Option<NodeId>, Finding> {
    loop {
        let Some((machine, states)) = inner_machine(nodes, state) else {
            let finding =
                Finding::error(address, format!("the state before `{path}` has no inner machine"));
            return Err(finding.help(
                "its `run` must lead to a `States` through behaviors, `Use` and `Resume` alone",
            ));
        };
        let Some((position, _, rest)) =
            project::Transition::split(path, |name| accents::get(&machine.names, name).copied())
        else {
            let finding =
                Finding::error(address, format!("the inner machine has no state `{path}`"));
            return Err(finding.suggest(path, machine.names.keys().map(String::as_str)));
        };
        match (position.map(|position| states[position]), rest) {
            (Some(inner), Some(rest)) => (state, path) = (inner, rest),
            (found, _) => return Ok(found),
        }
    }
}

fn inner_machine(nodes: &[Node], state: NodeId) -> Option<(&States, &[NodeId])> {
    let mut node = &nodes[state.index()];
    while matches!(node.kind, Kind::Behavior(_) | Kind::Resume(_)) {
        node = &nodes[node.children.first()?.index()];
    }
    let Kind::States(machine) = &node.kind else { return None };
    Some((machine, &node.children))
}
