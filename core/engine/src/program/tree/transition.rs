//! A transition of a state machine, checked.

use std::ops::Deref;
use std::sync::Arc;

use super::action::Action;
use super::ids::NodeId;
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

/// Those of one machine, in the order of its file.
#[derive(Clone, Debug)]
pub(crate) struct Transitions {
    all: Arc<[Transition]>,
    /// Their positions, sorted by `from`, so that a think reads only those of its state.
    by_from: Arc<[usize]>,
}

impl Transitions {
    /// Those that can be taken from the state at that position, in order.
    #[inline]
    pub(crate) fn leaving(&self, state: usize) -> impl Iterator<Item = &Transition> + Clone {
        let before = |from| self.by_from.partition_point(|at| self.all[*at].from < from);
        let mut from_any = &self.by_from[..before(Some(0))];
        let mut own = &self.by_from[before(Some(state))..before(Some(state + 1))];
        let merged = std::iter::from_fn(move || match (own.first(), from_any.first()) {
            (Some(first), other) if other.is_none_or(|other| first < other) => {
                own.split_off_first()
            }
            _ => from_any.split_off_first(),
        });
        merged.map(|at| &self.all[*at]).filter(move |way| way.leaves(state))
    }
}

impl FromIterator<Transition> for Transitions {
    fn from_iter<I: IntoIterator<Item = Transition>>(transitions: I) -> Self {
        let all = Arc::<[_]>::from_iter(transitions);
        let mut by_from = Vec::from_iter(0..all.len());
        by_from.sort_by_key(|at| all[*at].from);
        Self { all, by_from: by_from.into() }
    }
}

impl Deref for Transitions {
    type Target = [Transition];

    fn deref(&self) -> &[Transition] {
        &self.all
    }
}
