//! The nodes of a program by file and address, which is how an editor knows them.

use serde::{Deserialize, Serialize};

use crate::base::{Address, Step};
use crate::program::{ActorId, NodeId, Program, UpdateRule};

/// Where a node is written.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Spot {
    /// The path of the file.
    pub file: String,
    /// As in `.run[2]`; empty for the top of the file.
    pub address: String,
}

impl Spot {
    /// The spot at that address of that file.
    pub fn new(file: &str, address: &Address) -> Self {
        let spell = |step: &Step| match step {
            Step::Field(name) => format!(".{name}"),
            Step::Index(index) => format!("[{index}]"),
            Step::Key(key) => format!("[\"{key}\"]"),
        };
        Self { file: file.to_owned(), address: address.steps().into_iter().map(spell).collect() }
    }
}

/// One node of an actor's tree.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Node {
    /// Where it, or its `Use`, is written.
    pub at: Spot,
    /// For a `Use`, the path of the file that it became.
    pub file: Option<String>,
    /// The position of the node above.
    pub parent: Option<usize>,
    /// Its name, that of its code behavior, or its kind.
    pub label: String,
    /// For a `Use`, the alias by which its file was reached.
    pub alias: Option<String>,
    /// Whether it is a named behavior.
    pub is_named: bool,
    /// See [`never_looks_back`](Self::never_looks_back). The first release did not send it.
    #[serde(default)]
    in_order: Option<bool>,
}

impl Node {
    /// A node of that actor's tree.
    pub fn of(program: &Program, actor: ActorId, id: NodeId) -> Self {
        let (view, update) = (program.node(id), program.node_at(id).kind.traits().update);
        let (file, address) = view.written_at();
        Self {
            at: Spot::new(file, address),
            file: view.file().map(str::to_owned),
            parent: view.parent().map(|parent| position(program, actor, parent)),
            label: view.label().to_owned(),
            alias: view.alias().map(str::to_owned),
            is_named: view.name().is_some(),
            in_order: Some(matches!(update, UpdateRule::Sequence | UpdateRule::Fallback)),
        }
    }

    /// Whether the children before its active one have had their turn.
    pub fn never_looks_back(&self) -> bool {
        self.in_order.unwrap_or(!self.is_named && matches!(&*self.label, "Sequential" | "Selector"))
    }

    /// Whether it is written at `spot`; the top of a file stands for all that run the file. Given
    /// a `name`, its alias or label counts instead of its address, which an edit can shift.
    pub fn is_at(&self, spot: &Spot, name: Option<&str>) -> bool {
        let is_in_file = self.at.file == spot.file;
        match name {
            _ if spot.address.is_empty() => {
                self.file.as_ref() == Some(&spot.file) || is_in_file && self.parent.is_none()
            }
            Some(name) => is_in_file && self.alias.as_ref().unwrap_or(&self.label) == name,
            None => self.at == *spot,
        }
    }
}

/// Among the nodes of the actor's tree.
pub(crate) fn position(program: &Program, actor: ActorId, node: NodeId) -> usize {
    (node.0 - program.actor_at(actor).nodes.start) as usize
}
