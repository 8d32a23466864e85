//! A bit for each node with conditions that think after think looks at, to say that they sleep.
//!
//! As with [`Room`](crate::program::Room), nodes that are never looked at in the same state share theirs.

use crate::program::tree::{Node, NodeId, UpdateRule};

/// By node; 0 for one that needs none, or where there was none left.
#[derive(Debug, Default)]
pub(crate) struct BranchBits(Vec<u32>);

impl BranchBits {
    pub(crate) fn new(nodes: &[Node]) -> Self {
        // How many bits each node takes while it is active, with all below it.
        let mut counts = vec![0; nodes.len()];
        for (index, node) in nodes.iter().enumerate().rev() {
            let below = node.children.iter().map(|child| counts[child.index()]);
            let below = if node.children_together { below.sum() } else { below.max().unwrap_or(0) };
            counts[index] = usize::from(has_conditions(node)) + pending(node).len() + below;
        }
        let (mut bits, mut firsts) = (vec![0; nodes.len()], vec![0; nodes.len()]);
        for (index, node) in nodes.iter().enumerate() {
            let mut next = firsts[index];
            // No node is both pending and active, so one bit serves for both.
            let own = (has_conditions(node) && bits[index] == 0).then_some(index);
            for index in own.into_iter().chain(pending(node).iter().map(|id| id.index())) {
                bits[index] = if next < u32::BITS as usize { 1 << next } else { 0 };
                next += 1;
            }
            for child in &node.children {
                firsts[child.index()] = next;
                next += if node.children_together { counts[child.index()] } else { 0 };
            }
        }
        Self(bits)
    }

    #[inline]
    pub(crate) fn of(&self, node: NodeId) -> u32 {
        self.0[node.index()]
    }
}

/// Whether it has any while it is active.
fn has_conditions(node: &Node) -> bool {
    match node.kind.traits().update {
        UpdateRule::Behavior(behavior) => behavior.rules.may_end(),
        UpdateRule::Machine(_) => true,
        _ => false,
    }
}

/// The children that it tests again and again.
fn pending(node: &Node) -> &[NodeId] {
    match node.kind.traits().update {
        UpdateRule::Priority | UpdateRule::Goal => &node.children,
        UpdateRule::Behavior(_) => node.children.get(1..).unwrap_or_default(),
        _ => &[],
    }
}
