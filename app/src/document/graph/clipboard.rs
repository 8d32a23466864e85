//! Nodes as text, in the spelling of the files, so that they can be pasted anywhere.

use greenroom_engine::project::{self, File, Kind, Map, Node};

use super::graph_document::GraphDocument;
use crate::document::files::{ItemId, Refusal};

/// The selected branches as a list.
pub(crate) fn copy(graph: &GraphDocument, items: &[ItemId]) -> Result<String, Refusal> {
    let as_inline = |id: ItemId| match graph.branch(id) {
        Node::Behavior(top) if id == GraphDocument::ROOT && graph.actor.is_some() => top.run,
        Node::Behavior(mut top) if id == GraphDocument::ROOT => {
            (top.name, top.params) = (graph.name().to_owned(), Map::default());
            Node::Behavior(top)
        }
        node => node,
    };
    let nodes: Vec<_> = graph.topmost(items).into_iter().map(as_inline).collect();
    project::write(&nodes, None).map_err(|error| Refusal(error.to_string()))
}

/// Reads a list of nodes, with or without its brackets.
pub(crate) fn paste(text: &str) -> Result<Vec<Node>, Refusal> {
    let read = |text: &str| match File::new("clipboard", Kind::Layout, text).read::<Vec<Node>>() {
        (Some(nodes), problems) if problems.is_empty() && !nodes.is_empty() => Some(nodes),
        _ => None,
    };
    let nodes = read(text).or_else(|| read(&format!("[{text}\n]")));
    nodes.ok_or_else(|| Refusal("The clipboard holds no nodes.".to_owned()))
}
