//! The states inside states, which transitions name by paths such as `air/fall`.

use greenroom_engine::project::{Kind, Node};

use super::{Document, GraphDocument, ItemId};

/// Machines may use one file many times over, and nobody picks from a longer list.
const MOST_PATHS: usize = 200;

impl GraphDocument {
    /// All that a transition of the machine can name: its states, and then those inside them.
    pub(crate) fn state_paths(&self, document: &Document, machine: ItemId) -> Vec<String> {
        let mut paths = Vec::from_iter(self.state_names(machine).into_iter().map(str::to_owned));
        let mut visits_left = MOST_PATHS;
        for state in &self[machine].children {
            if let Some(name) = self[*state].node.state_name() {
                self.add_inner_paths(document, *state, name, &mut paths, &mut visits_left);
            }
        }
        paths
    }

    fn add_inner_paths(
        &self,
        document: &Document,
        id: ItemId,
        path: &str,
        paths: &mut Vec<String>,
        visits_left: &mut usize,
    ) {
        let Some(left) = visits_left.checked_sub(1) else { return };
        *visits_left = left;
        match &self[id].node {
            Node::Behavior(_) | Node::Resume(_) => {
                if let Some(run) = self.run_of(id) {
                    self.add_inner_paths(document, run, path, paths, visits_left);
                }
            }
            Node::Use(call) => {
                let files = document.index().meanings(&call.alias).into_iter();
                for graph in
                    files.filter_map(|name| document.graph(document.path_of(Kind::Behavior, name)?))
                {
                    graph.add_inner_paths(document, Self::ROOT, path, paths, visits_left);
                }
            }
            Node::States(_) => {
                for state in &self[id].children {
                    let Some(name) = self[*state].node.state_name() else { continue };
                    let path = format!("{path}/{name}");
                    if !paths.contains(&path) {
                        paths.push(path.clone());
                    }
                    self.add_inner_paths(document, *state, &path, paths, visits_left);
                }
            }
            _ => {}
        }
    }
}
