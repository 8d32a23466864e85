//! A node as tools see it.

use super::{Behavior, Kind, NodeId, Origin, Program, Spot};
use crate::{Address, Symbol};

/// One node of an actor's tree. A `Use` and the top behavior of the file that it became are one.
#[derive(Clone, Copy)]
pub struct NodeView<'a> {
    pub(super) program: &'a Program,
    pub(super) id: NodeId,
}

impl<'a> NodeView<'a> {
    /// The node above, unless this is the root.
    pub fn parent(self) -> Option<NodeId> {
        self.program.node_at(self.id).parent
    }

    /// The nodes below. Of a behavior: its `run`, then its `non_blocking` children.
    pub fn children(self) -> &'a [NodeId] {
        &self.program.node_at(self.id).children
    }

    /// The name of a named behavior. That of a file is its stem.
    pub fn name(self) -> Option<&'a str> {
        self.text(self.behavior()?.rules.name?)
    }

    /// The alias by which a file was reached.
    pub fn alias(self) -> Option<&'a str> {
        self.text(self.behavior()?.call.as_ref()?.alias)
    }

    /// The names of the named behaviors from the root down to here, joined by `/`, as in traces.
    pub fn path(self) -> String {
        let upwards =
            std::iter::successors(Some(self), |view| Some(self.program.node(view.parent()?)));
        let mut names: Vec<_> = upwards.filter_map(Self::name).collect();
        names.reverse();
        names.join("/")
    }

    /// The file and address at which the node, or its `Use`, is written.
    pub fn written_at(self) -> (&'a str, &'a Address) {
        borrow(&self.origin().written_at)
    }

    /// For a `Use`, the path of the file that it became.
    pub fn file(self) -> Option<&'a str> {
        self.origin().file.as_deref()
    }

    /// For a `Use`, the map entry or override that chose its file, unless the alias is the stem.
    pub fn decided_by(self) -> Option<(&'a str, &'a Address)> {
        self.origin().decided_by.as_ref().map(borrow)
    }

    fn origin(self) -> &'a Origin {
        &self.program.origins[self.id.0 as usize]
    }

    fn behavior(self) -> Option<&'a Behavior> {
        match &self.program.node_at(self.id).kind {
            Kind::Behavior(behavior) => Some(behavior),
            _ => None,
        }
    }

    fn text(self, symbol: Symbol) -> Option<&'a str> {
        self.program.texts.get(&symbol).map(String::as_str)
    }
}

fn borrow((path, address): &Spot) -> (&str, &Address) {
    (path, address)
}
