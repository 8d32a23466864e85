//! A bit for each branch that is tested again and again while it is pending, to say that it sleeps.
//!
//! As with [`Room`](crate::program::Room), those that are never tested in the same state share theirs.

use crate::program::tree::{Node, NodeId, UpdateRule};

/// By node; 0 where there was none left.
#[derive(Debug, Default)]
pub(crate) struct BranchBits(Vec<u32>);

impl BranchBits {
    pub(crate) fn new(nodes: &[Node]) -> Self {
        // How many bits each node takes, with all below it.
        let mut counts = vec![0; nodes.len()];
        for (index, node) in nodes.iter().enumerate().rev() {
            let below = node.children.iter().map(|child| counts[child.index()]);
            let below = if node.children_together { below.sum() } else { below.max().unwrap_or(0) };
            counts[index] = branches(node).len() + below;
        }
        let (mut bits, mut firsts) = (vec![0; nodes.len()], vec![0; nodes.len()]);
        for (index, node) in nodes.iter().enumerate() {
            let mut next = firsts[index];
            for branch in branches(node) {
                bits[branch.index()] = if next < u32::BITS as usize { 1 << next } else { 0 };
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

fn branches(node: &Node) -> &[NodeId] {
    match node.kind.traits().update {
        UpdateRule::Priority | UpdateRule::Goal => &node.children,
        UpdateRule::Behavior(_) => node.children.get(1..).unwrap_or_default(),
        _ => &[],
    }
}
