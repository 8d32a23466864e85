//! The watched agent in terms of the nodes that are written in the document, whatever its source.

use std::borrow::Cow;
use std::collections::HashMap;

use greenroom_engine::attach::client;
use greenroom_engine::{Address, Why};

use crate::document::Document;

/// An agent's tree. Nodes are known by their position, each before its children.
pub(crate) trait Tree {
    fn node(&self, position: usize) -> Option<Cow<'_, client::Node>>;

    fn children(&self, position: usize) -> Vec<usize>;

    /// Why the node is, or is not, active.
    fn why(&self, position: usize) -> Option<Why>;

    /// What an active node was started with, by name.
    fn arguments(&self, _position: usize) -> Vec<(String, String)> {
        Vec::new()
    }

    /// Whether it was made of another version of that file than the document has.
    fn differs_in(&self, _path: &str) -> bool {
        false
    }
}

pub(crate) struct AgentView<'a> {
    pub id: u64,
    pub name: &'a str,
    pub actor: &'a str,
    pub is_prop: bool,
    /// False before the first tick, when no node is lit.
    pub has_begun: bool,
    /// Parents first.
    pub active: Vec<usize>,
    pub tree: Box<dyn Tree + 'a>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Light {
    Active,
    /// Not active, but its parent is.
    Pending,
}

impl Light {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Active => "active",
            Self::Pending => "pending",
        }
    }
}

#[derive(Default)]
pub(crate) struct Lights {
    by_position: HashMap<usize, Light>,
    /// A file that is used twice is active if either use is.
    by_place: HashMap<client::Spot, Light>,
}

impl Lights {
    pub(crate) fn of_position(&self, position: usize) -> Option<Light> {
        self.by_position.get(&position).copied()
    }

    pub(crate) fn of_place(&self, path: &str, address: &Address) -> Option<Light> {
        // Spelling an address takes longer than anything else here.
        let at = (!self.by_place.is_empty()).then(|| client::Spot::new(path, address))?;
        self.by_place.get(&at).copied()
    }
}

impl AgentView<'_> {
    /// The nodes that are waiting their turn, in the order of the tree.
    pub(crate) fn pending(&self) -> Vec<usize> {
        let waiting = |parent: &usize| {
            let mut children = self.tree.children(*parent);
            let in_order = self.tree.node(*parent).is_some_and(|it| it.never_looks_back());
            let current = children.iter().position(|child| in_order && self.active.contains(child));
            children.split_off(current.unwrap_or(0))
        };
        let mut pending: Vec<_> = self.active.iter().flat_map(waiting).chain([0]).collect();
        pending.retain(|it| self.has_begun && !self.active.contains(it));
        pending.sort_unstable();
        pending
    }

    pub(crate) fn lights(&self) -> Lights {
        let mut lights = Lights::default();
        let active = self.active.iter().map(|it| (*it, Light::Active));
        for (position, light) in
            self.pending().into_iter().map(|it| (it, Light::Pending)).chain(active)
        {
            let Some(node) = self.tree.node(position) else { continue };
            let files = node.file.iter().chain(node.parent.is_none().then_some(&node.at.file));
            let places =
                files.map(|file| client::Spot::new(file, &Address::TOP)).chain([node.at.clone()]);
            lights
                .by_place
                .extend(places.filter(|at| !self.tree.differs_in(&at.file)).map(|at| (at, light)));
            lights.by_position.insert(position, light);
        }
        lights
    }

    /// The file that its actor runs, if the root is a `Use`.
    pub(crate) fn top_file(&self) -> Option<String> {
        self.tree.node(0)?.file.clone()
    }

    /// The file that the `Use` at that place became.
    pub(crate) fn file_of_use(&self, path: &str, address: &Address) -> Option<String> {
        let at = client::Spot::new(path, address);
        let uses =
            (0..).map_while(|it| Some((it, self.tree.node(it)?))).filter(|(_, node)| node.at == at);
        uses.min_by_key(|(position, _)| !self.active.contains(position))?.1.file.clone()
    }

    /// The file that the `Jobs` or `Satisfy` at that place is running.
    pub(crate) fn file_run_by(&self, path: &str, address: &Address) -> Option<String> {
        let at = client::Spot::new(path, address);
        let is_below = |node: &client::Node| {
            node.parent.and_then(|it| self.tree.node(it)).is_some_and(|it| it.at == at)
        };
        self.active
            .iter()
            .filter_map(|it| self.tree.node(*it))
            .find(|it| is_below(it))?
            .file
            .clone()
    }

    /// Its active named behaviors, each with its position and the number of such above it.
    pub(crate) fn behaviors(&self) -> Vec<(usize, Cow<'_, client::Node>, usize)> {
        let (mut found, mut depths) = (Vec::new(), HashMap::new());
        for (position, node) in
            self.active.iter().filter_map(|it| Some((*it, self.tree.node(*it)?)))
        {
            let depth = node.parent.and_then(|parent| depths.get(&parent).copied()).unwrap_or(0);
            depths.insert(position, depth + usize::from(node.is_named));
            found.extend(node.is_named.then_some((position, node, depth)));
        }
        found
    }
}

/// Where the document has a node: for a `Use`, the top of its file.
pub(crate) fn place_of(node: &client::Node, document: &Document) -> Option<(String, Address)> {
    let graph = document.graph(node.file.as_ref().unwrap_or(&node.at.file))?;
    let mut addresses = graph.ids().into_iter().map(|id| graph[id].address.clone());
    let address = addresses.find(|it| node.is_at(&client::Spot::new(&graph.path, it), None));
    Some((graph.path.clone(), address.unwrap_or_default()))
}
