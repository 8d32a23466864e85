//! The state of the game's agent, in terms of the nodes that are written in the document.

use std::collections::HashMap;

use greenroom_engine::attach::client::{self, Agent, Node, View};
use greenroom_engine::{Address, Why};

use super::Remote;
use crate::debugger::lights::never_looks_back;
use crate::debugger::{Light, Spot};
use crate::document::Document;

impl Remote {
    fn tree(&self) -> Option<(&View, &Agent, &[Node])> {
        let (view, agent) = self.view().zip(self.agent())?;
        Some((view, agent, view.tree(agent)))
    }

    /// The agent's active and pending nodes, each with its position in the tree.
    pub(crate) fn lit_nodes(&self) -> Vec<(usize, &Node, Light)> {
        let Some((_, agent, tree)) = self.tree().filter(|(view, ..)| view.frame().tick > 0) else {
            return Vec::new();
        };
        let is_active = |position: usize| agent.active.contains(&position);
        let is_waiting = |position: usize, parent: usize| {
            let is_past = |later: &usize| {
                *later > position && tree.get(*later).is_some_and(|it| it.parent == Some(parent))
            };
            let in_order = |it: &Node| !it.is_named && never_looks_back(&it.label);
            is_active(parent)
                && !(tree.get(parent).is_some_and(in_order) && agent.active.iter().any(is_past))
        };
        let light = |position: usize, node: &Node| {
            let is_pending = || node.parent.is_none_or(|parent| is_waiting(position, parent));
            if is_active(position) {
                Some(Light::Active)
            } else {
                is_pending().then_some(Light::Pending)
            }
        };
        tree.iter()
            .enumerate()
            .filter_map(|(at, node)| Some((at, node, light(at, node)?)))
            .collect()
    }

    /// A file that is used twice is active if either use is.
    pub(crate) fn lights(&self) -> HashMap<client::Spot, Light> {
        let mut lit = self.lit_nodes();
        lit.sort_by_key(|(.., light)| *light == Light::Active);
        let places = lit.into_iter().flat_map(|(_, node, light)| {
            let files = node.file.iter().chain(node.parent.is_none().then_some(&node.at.file));
            let tops = files.map(|file| client::Spot::new(file, &Address::TOP));
            tops.chain([node.at.clone()]).map(move |spot| (spot, light))
        });
        places.filter(|(spot, _)| !self.differences.contains(&spot.file)).collect()
    }

    /// Why the agent is, or is not, running a written node. Of several places that it has in the
    /// tree, an active one counts, and then a pending one.
    pub(crate) fn why(&self, spot: &Spot) -> Option<Why> {
        let (view, agent, tree) = self.tree()?;
        if self.differences.contains(&spot.path) {
            return Some("the game has another version of this file".into());
        }
        let at = client::Spot::new(&spot.path, &spot.address);
        let is_idle =
            |position: Option<usize>| !position.is_some_and(|it| agent.active.contains(&it));
        let places = tree.iter().enumerate().filter(|(_, node)| node.is_at(&at, None));
        if let Some((position, _)) =
            places.min_by_key(|(it, node)| (is_idle(Some(*it)), is_idle(node.parent)))
        {
            return view.why(agent, position);
        }
        let mut above =
            spot.address.ancestors().map(|address| client::Spot::new(&spot.path, address));
        let removal = above.find_map(|spot| view.why_removed(agent, &spot));
        Some(removal.map_or_else(
            || format!("it is not part of the tree of {}", agent.name).into(),
            Why::from,
        ))
    }

    /// The file that the agent's actor runs, if its root is a `Use`.
    pub(crate) fn top_file(&self) -> Option<&str> {
        self.tree()?.2.first()?.file.as_deref()
    }

    /// The file that the `Use` at that place became for the agent.
    pub(crate) fn file_of_use(&self, path: &str, address: &Address) -> Option<&str> {
        let ((_, agent, tree), at) = (self.tree()?, client::Spot::new(path, address));
        let uses = tree.iter().enumerate().filter(|(_, node)| node.at == at);
        uses.min_by_key(|(position, _)| !agent.active.contains(position))?.1.file.as_deref()
    }

    /// The file that the `Jobs` or `Satisfy` at that place is running for the agent.
    pub(crate) fn file_run_by(&self, path: &str, address: &Address) -> Option<&str> {
        let ((_, agent, tree), at) = (self.tree()?, client::Spot::new(path, address));
        let is_below =
            |node: &&Node| node.parent.and_then(|it| tree.get(it)).is_some_and(|it| it.at == at);
        agent.active.iter().filter_map(|it| tree.get(*it)).find(is_below)?.file.as_deref()
    }

    /// Where the document has a node of the game: the top of its file, for a `Use`.
    pub(crate) fn place_of(&self, node: &Node, document: &Document) -> Option<(String, Address)> {
        let sheet = document.sheet(node.file.as_ref().unwrap_or(&node.at.file))?;
        let mut addresses = sheet.ids().into_iter().map(|id| sheet[id].address.clone());
        let address = addresses.find(|it| node.is_at(&client::Spot::new(&sheet.path, it), None));
        Some((sheet.path.clone(), address.unwrap_or_default()))
    }
}
