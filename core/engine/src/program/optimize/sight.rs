//! Where the names below an active node find their values, so that a think need not walk down to it.

use std::ops::Range;

use crate::program::tree::{Kind, Node, NodeId};

#[derive(Clone, Debug, Default)]
pub(crate) struct Sight {
    args: Range<u32>,
    /// The frame of the nearest behavior from the node up, which has the `elapsed` and the `stimulus`.
    pub(crate) behavior: Option<u32>,
    /// That of a machine which is nearer still, and has a `stimulus` of its own.
    pub(crate) machine: Option<u32>,
}

impl Sight {
    /// Positions among the agent's values.
    #[inline]
    pub(crate) fn args(&self) -> Range<usize> {
        self.args.start as usize..self.args.end as usize
    }
}

/// By node.
#[derive(Debug, Default)]
pub(crate) struct Sights(Vec<Sight>);

impl Sights {
    pub(crate) fn new(nodes: &[Node]) -> Self {
        let mut sights = Vec::<Sight>::with_capacity(nodes.len());
        for Node { kind, parent, room, .. } in nodes {
            let outer = parent.map(|parent| sights[parent.index()].clone()).unwrap_or_default();
            sights.push(match kind {
                Kind::Behavior(behavior) => Sight {
                    args: match &behavior.call {
                        Some(call) => room.value..room.value + call.parameters.len() as u32,
                        None => outer.args,
                    },
                    behavior: Some(room.frame),
                    machine: None,
                },
                Kind::States(_) => Sight { machine: Some(room.frame), ..outer },
                _ => outer,
            });
        }
        Self(sights)
    }

    #[inline]
    pub(crate) fn of(&self, node: NodeId) -> &Sight {
        &self.0[node.index()]
    }
}
