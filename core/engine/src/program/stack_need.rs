//! How much stack a think may take. Thinking does not stop to look at the stack, so this is worked
//! out beforehand, from measured sizes with a margin. The C API's tests hold them to the truth.

use std::sync::Arc;

use crate::base::by_build;
use crate::program::tree::{Actor, Node};

/// From the game's call down to the root, and 16 KB for the game's own code at the bottom.
pub(crate) const BASE_BYTES: usize = (16 << 10) + by_build(12 << 10, 24 << 10);

/// The stack that the deepest of some things takes, and which that is.
#[derive(Clone, Debug, Default)]
pub(crate) struct Deepest {
    pub(crate) bytes: usize,
    pub(crate) levels: usize,
    /// An actor's name, or a file's path.
    pub(crate) source: Arc<str>,
}

/// It supposes that the deepest expression stands at the bottom of the deepest tree.
#[derive(Clone, Debug, Default)]
pub(crate) struct StackNeed {
    pub(crate) tree: Deepest,
    pub(crate) expression: Deepest,
}

impl StackNeed {
    pub(crate) fn new(actors: &[Actor], nodes: &[Node], expression: Deepest) -> Self {
        let mut tree = Deepest::default();
        // Bytes and levels down to each node. A parent comes before its children.
        let mut paths = vec![(0, 0); nodes.len()];
        for actor in actors {
            let mut deepest = (0, 0);
            for index in actor.nodes.clone().map(|index| index as usize) {
                let node = &nodes[index];
                let (bytes, levels) = node.parent.map_or((0, 0), |parent| paths[parent.index()]);
                paths[index] = (bytes + node.kind.traits().stack_bytes, levels + 1);
                deepest = deepest.max(paths[index]);
            }
            if deepest.0 > tree.bytes {
                tree = Deepest {
                    bytes: deepest.0,
                    levels: deepest.1,
                    source: actor.name.as_str().into(),
                };
            }
        }
        Self { tree, expression }
    }

    pub(crate) fn bytes(&self) -> usize {
        BASE_BYTES + self.tree.bytes + self.expression.bytes
    }
}
