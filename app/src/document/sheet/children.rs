//! Where each kind of node keeps its children.

use greenroom_engine::Address;
use greenroom_engine::project::Node;

/// How many children a node takes, non-blocking ones aside.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Capacity {
    None,
    One,
    Many,
}

impl Capacity {
    pub(crate) fn of(node: &Node) -> Self {
        match node {
            Node::Behavior(_) | Node::Repeat(_) => Self::One,
            Node::Prioritized(_)
            | Node::Sequential(_)
            | Node::Selector(_)
            | Node::Random(_)
            | Node::Acts(_)
            | Node::States(_) => Self::Many,
            _ => Self::None,
        }
    }
}

/// A child in its parent.
pub(crate) struct Child<'a> {
    pub address: Address,
    pub non_blocking: bool,
    pub node: &'a mut Node,
}

/// The children of the node at `at`: `run` first, then the non-blocking ones. A `run` that is
/// `Idle` counts as none.
pub(crate) fn children<'a>(node: &'a mut Node, at: &Address) -> Vec<Child<'a>> {
    let run = |node: &'a mut Node| {
        (*node != Node::Idle).then(|| Child { address: at.field("run"), non_blocking: false, node })
    };
    let list = |nodes: &'a mut Vec<Node>, at: Address, non_blocking| {
        let child = move |(index, node)| Child { address: at.index(index), non_blocking, node };
        nodes.iter_mut().enumerate().map(child)
    };
    match node {
        Node::Behavior(behavior) => {
            let beside = list(&mut behavior.non_blocking, at.field("non_blocking"), true);
            run(&mut behavior.run).into_iter().chain(beside).collect()
        }
        Node::Repeat(repeat) => run(&mut repeat.run).into_iter().collect(),
        Node::States(machine) => list(&mut machine.states, at.field("states"), false).collect(),
        other => members(other).into_iter().flat_map(|all| list(all, at.clone(), false)).collect(),
    }
}

/// Replaces the node's children.
pub(crate) fn set_children(node: &mut Node, mut main: Vec<Node>, non_blocking: Vec<Node>) {
    match node {
        Node::Behavior(behavior) => {
            behavior.run = main.pop().unwrap_or_default();
            behavior.non_blocking = non_blocking;
        }
        Node::Repeat(repeat) => *repeat.run = main.pop().unwrap_or_default(),
        Node::States(machine) => machine.states = main,
        other => {
            if let Some(all) = members(other) {
                *all = main;
            }
        }
    }
}

fn members(node: &mut Node) -> Option<&mut Vec<Node>> {
    match node {
        Node::Prioritized(all)
        | Node::Sequential(all)
        | Node::Selector(all)
        | Node::Random(all)
        | Node::Acts(all) => Some(all),
        _ => None,
    }
}
