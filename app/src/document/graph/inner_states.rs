//! Lets paths such as `air/fall` follow the renaming of a state.

use std::collections::BTreeSet;

use greenroom_engine::Project;
use greenroom_engine::project::{Node, Sort};

use super::graph_document::GraphDocument;

use crate::document::files::{ItemId, Refusal};
use crate::document::names::{index_of, rename_inner_state};

impl GraphDocument {
    /// Lets the paths in outer machines follow a state that is about to be renamed.
    pub(super) fn follow_state(
        &self,
        project: &mut Project,
        state: ItemId,
        new: &str,
    ) -> Result<(), Refusal> {
        let machine = self[state].parent.filter(|it| matches!(self[*it].node, Node::States(_)));
        let Some((machine, old)) = machine.zip(self[state].node.state_name()) else {
            return Ok(());
        };
        let is_on_the_way =
            |id: &ItemId| matches!(self[*id].node, Node::Behavior(_) | Node::Resume(_));
        let top = self.ancestors(machine).skip(1).take_while(is_on_the_way).last();
        let index = index_of(project);
        let outer_names: BTreeSet<&str> = match top {
            Some(Self::ROOT) => index
                .mentions(Sort::AliasTarget, self.name())
                .iter()
                .map(|it| &*it.alias)
                .chain([self.name()])
                .collect(),
            top => top.and_then(|it| self[it].node.state_name()).into_iter().collect(),
        };
        if index.count(Sort::InnerState, old) == 0 {
            return Ok(());
        }
        rename_inner_state(project, &outer_names, old, new)
    }
}
