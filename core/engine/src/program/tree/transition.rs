//! A transition of a state machine, checked.

use super::action::Action;
use super::ids::NodeId;
use std::sync::Arc;

use crate::expression::Term;
use crate::project::Outcome;

#[derive(Clone, Debug)]
pub(crate) struct Transition {
    /// Positions among the children.
    pub(crate) from: Option<usize>,
    pub(crate) to: usize,
    pub(crate) on: Option<Outcome>,
    pub(crate) when: Arc<[Term]>,
    pub(crate) held: Option<Arc<Term>>,
    pub(crate) actions: Arc<[Action]>,
    /// What follows the names of its own states in `from` and `to`.
    pub(crate) inner_paths: [Option<Arc<str>>; 2],
    /// The states that those paths lead to, once the actor's tree is known.
    pub(crate) from_inner: Option<NodeId>,
    pub(crate) to_inner: Option<NodeId>,
    /// Its position in the file, which removing a state does not change.
    pub(crate) written_at: u32,
}

impl Transition {
    /// Whether it can be taken from the state at that position.
    pub(crate) fn leaves(&self, state: usize) -> bool {
        self.from.map_or(self.to != state, |from| from == state)
    }
}
