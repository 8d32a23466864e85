//! What a kind of node must say about itself in order to run.

use super::agent_think::Think;
use crate::base::ObjectId;
use crate::program::{Kind, Matching, Node, NodeId, Program, each_kind};
use crate::runtime::eval::{Args, Buffer, Scope};
use crate::runtime::host::AnyHost;
use crate::runtime::state::{Ending, Frame, NodeState, Status, Tested, WorldState};

/// The meaning of one kind of node, implemented for its settings. `id` is always the node itself.
///
/// [`Think`] keeps the rules that hold for all kinds: each start gets one ending, and observers
/// are told. So a kind calls `think.test`, `think.run` and the like on its children, and never these.
pub(crate) trait Run {
    /// What it keeps while it is active. It begins as zeros.
    type State: NodeState;

    /// False if it has no expression of its own, so that the salt of its parent's scope will do.
    const EVALUATES: bool = true;

    /// While a child of it is active, it updates that, and does nothing else until that ends.
    const ONLY_UPDATES_CHILD: bool = false;

    /// Whether it could start.
    fn test<H: AnyHost>(&self, think: &Think<'_, H>, id: NodeId, scope: &Scope<'_>) -> Tested;

    /// Works out the values that it keeps, before the sibling that it replaces has ended.
    fn fix<H: AnyHost>(
        &self,
        _think: &Think<'_, H>,
        _tested: Tested,
        _scope: &Scope<'_>,
        _values: &mut Buffer<'_>,
    ) {
    }

    /// Called once it is active, before its first update.
    fn start<H: AnyHost>(
        &self,
        _think: &mut Think<'_, H>,
        _id: NodeId,
        _tested: Tested,
        _scope: &Scope<'_>,
    ) {
    }

    /// Called in each think while it is active.
    fn update<H: AnyHost>(&self, think: &mut Think<'_, H>, id: NodeId, scope: &Scope<'_>)
    -> Status;

    /// What its update would come to, where that shows without changing anything. `outer` is the scope
    /// of some node above, from which [`Think::scope_in`] gives its own.
    #[inline(always)]
    fn preview<H: AnyHost>(
        &self,
        think: &Think<'_, H>,
        _id: NodeId,
        node: &Node,
        _outer: &Scope<'_>,
    ) -> Preview {
        match Self::ONLY_UPDATES_CHILD {
            true => Preview::updating(think.active_child_of(node)),
            false => Preview::Unknown,
        }
    }

    /// Called once for each start. It must leave no child active.
    fn end<H: AnyHost>(
        &self,
        think: &mut Think<'_, H>,
        id: NodeId,
        _ending: Ending,
        outer: &Scope<'_>,
    ) {
        think.interrupt_children(id, outer);
    }

    /// The scope in which its active children end, its locals aside.
    fn scope_below<'s, H: AnyHost>(
        &self,
        _think: &Think<'_, H>,
        _id: NodeId,
        outer: &Scope<'s>,
        _buffer: &'s mut Args,
    ) -> Scope<'s> {
        *outer
    }

    /// The first node from this one down that cannot be interrupted.
    fn protector<H: AnyHost>(
        &self,
        think: &Think<'_, H>,
        id: NodeId,
        outer: &Scope<'_>,
    ) -> Option<NodeId> {
        think.protector(think.active_child(id)?, outer)
    }

    /// Whether it can go on from a state that a save game gives.
    fn fits(&self, _state: Self::State, _node: &Node) -> bool {
        true
    }

    /// Its state in an edited program, or `None` if it cannot go on there.
    fn carry(&self, state: Self::State, _edit: &Edit<'_>) -> Option<Self::State> {
        Some(state)
    }

    /// Why it has not started a child that could start, given the child that is active.
    fn why_passed_over(&self, _active: Option<Sibling<'_>>) -> Option<String> {
        None
    }

    /// What a debugger shows of it while it is active.
    fn shown<'p>(&self, _state: Self::State, _program: &'p Program) -> Shown<'p> {
        Shown::default()
    }
}

/// Lets `work` see the scope of the node, given that of its parent.
#[inline(always)]
pub(super) fn in_own_scope<K: Run, R>(
    _: &K,
    node: &Node,
    outer: &Scope<'_>,
    work: impl FnOnce(&Scope<'_>) -> R,
) -> R {
    if K::EVALUATES { work(&Scope { salt: node.salt, ..*outer }) } else { work(outer) }
}

/// All that an update would do. The test `shortcuts_change_nothing` holds each kind to it.
pub(crate) enum Preview {
    /// Only the update can tell, which is always safe to say.
    Unknown,
    /// Nothing; it goes on running.
    Stays,
    /// It ends so, and does nothing before.
    Ends(Status),
    /// It updates that active child, with no further locals, and runs for as long as that does.
    Updates(NodeId),
    /// The same, after its `on_update`.
    PerformsAndUpdates(NodeId),
}

impl Preview {
    #[inline(always)]
    pub(crate) fn updating(child: Option<NodeId>) -> Self {
        child.map_or(Self::Unknown, Self::Updates)
    }
}

/// One active node before and after a reload.
pub(crate) struct Edit<'a> {
    pub(crate) old: &'a Program,
    pub(crate) new: &'a Program,
    pub(crate) matching: &'a Matching,
    /// With the actors of the old program.
    pub(crate) world_state: &'a WorldState,
    pub(crate) node: NodeId,
}

impl Edit<'_> {
    /// Where the child that was at `position` is now.
    pub(crate) fn position_of(&self, position: u32) -> Option<u32> {
        let child = self.old.node_at(self.node).children.get(position as usize)?;
        let (child, parent) =
            (self.matching.counterpart(*child)?, self.matching.successor(self.node)?);
        Some(self.new.node_at(parent).children.iter().position(|it| *it == child)? as u32)
    }

    /// The node's frame in the new program, or `None` if it cannot go on.
    pub(crate) fn carry(&self, frame: &Frame) -> Option<Frame> {
        let carried = Frame::new(self.matching.successor(self.node)?);
        each_kind!(&self.old.node_at(self.node).kind, kind => Some(carried.with(kind.carry(frame.get(), self)?)))
    }
}

/// The active child of a node, as another child sees it.
#[derive(Clone, Copy)]
pub(crate) struct Sibling<'a> {
    pub(crate) label: &'a str,
    pub(crate) is_earlier: bool,
}

#[derive(Default)]
pub(crate) struct Shown<'p> {
    /// The clock at its start, if it has an `elapsed`.
    pub(crate) since: Option<i64>,
    /// Those of the first of its values.
    pub(crate) value_names: Vec<&'p str>,
    /// Those of the last.
    pub(crate) local_names: Vec<&'p str>,
    /// An object that it is about, under the name that expressions know it by.
    pub(crate) object: Option<(&'static str, ObjectId)>,
    /// How far it has got.
    pub(crate) progress: Option<String>,
}
