//! `Sequential` and its mirror, `Selector`: children in order, never looking back.

use crate::program::{Node, NodeId, Selector, Sequential};
use crate::runtime::eval::Scope;
use crate::runtime::host::AnyHost;
use crate::runtime::state::{Status, Tested, node_state};
use crate::runtime::think::{Edit, Preview, Run, Sibling, Think};

node_state! {
    /// The state of a list that runs in order.
    struct Progress {
        /// The position of the current child.
        current: u32,
    }
}

impl Run for Sequential {
    type State = Progress;
    const EVALUATES: bool = false;

    fn test<H: AnyHost>(&self, think: &Think<'_, H>, id: NodeId, scope: &Scope<'_>) -> Tested {
        test(think, id, think.entry(id, scope), Tested::DONE, scope)
    }

    fn start<H: AnyHost>(
        &self,
        think: &mut Think<'_, H>,
        id: NodeId,
        _: Tested,
        scope: &Scope<'_>,
    ) {
        think.set_state(id, Progress { current: think.entry(id, scope) as u32 });
    }

    fn update<H: AnyHost>(
        &self,
        think: &mut Think<'_, H>,
        id: NodeId,
        scope: &Scope<'_>,
    ) -> Status {
        update(think, id, Status::Success, scope)
    }

    #[inline(always)]
    fn preview<H: AnyHost>(
        &self,
        think: &Think<'_, H>,
        id: NodeId,
        node: &Node,
        _: &Scope<'_>,
    ) -> Preview {
        preview(think, id, node)
    }

    fn fits(&self, state: Self::State, node: &Node) -> bool {
        state.current as usize <= node.children.len()
    }

    fn carry(&self, state: Self::State, edit: &Edit<'_>) -> Option<Self::State> {
        Some(carry(state, edit))
    }

    fn why_passed_over(&self, active: Option<Sibling<'_>>) -> Option<String> {
        active.map(why_passed_over)
    }
}

impl Run for Selector {
    type State = Progress;
    const EVALUATES: bool = false;

    fn test<H: AnyHost>(&self, think: &Think<'_, H>, id: NodeId, scope: &Scope<'_>) -> Tested {
        test(think, id, 0, Tested::BLOCKED, scope)
    }

    fn update<H: AnyHost>(
        &self,
        think: &mut Think<'_, H>,
        id: NodeId,
        scope: &Scope<'_>,
    ) -> Status {
        update(think, id, Status::Failure, scope)
    }

    #[inline(always)]
    fn preview<H: AnyHost>(
        &self,
        think: &Think<'_, H>,
        id: NodeId,
        node: &Node,
        _: &Scope<'_>,
    ) -> Preview {
        preview(think, id, node)
    }

    fn fits(&self, state: Self::State, node: &Node) -> bool {
        state.current as usize <= node.children.len()
    }

    fn carry(&self, state: Self::State, edit: &Edit<'_>) -> Option<Self::State> {
        Some(carry(state, edit))
    }

    fn why_passed_over(&self, active: Option<Sibling<'_>>) -> Option<String> {
        active.map(why_passed_over)
    }
}

/// The verdict of the first child from the position `first` on that is not `passed_over`.
pub(super) fn test<H: AnyHost>(
    think: &Think<'_, H>,
    id: NodeId,
    first: usize,
    passed_over: Tested,
    scope: &Scope<'_>,
) -> Tested {
    let mut tests = think.node(id).children[first..].iter().map(|child| think.test(*child, scope));
    tests.find(|tested| tested.verdict() != passed_over.verdict()).unwrap_or(passed_over)
}

fn update<H: AnyHost>(
    think: &mut Think<'_, H>,
    id: NodeId,
    moves_on: Status,
    scope: &Scope<'_>,
) -> Status {
    let Progress { mut current } = think.state(id);
    while let Some(child) = think.node(id).children.get(current as usize) {
        let status = think.run(*child, scope);
        if status != moves_on {
            return status;
        }
        current += 1;
        think.set_state(id, Progress { current });
    }
    moves_on
}

#[inline(always)]
fn preview<H: AnyHost>(think: &Think<'_, H>, id: NodeId, node: &Node) -> Preview {
    let current = node.children.get(think.state::<Progress>(id).current as usize);
    Preview::updating(think.active_child_of(node).filter(|child| Some(child) == current))
}

/// If the current child is gone, the list goes on with whatever now follows those before it.
pub(super) fn carry(Progress { current }: Progress, edit: &Edit<'_>) -> Progress {
    let done = (0..current).filter_map(|position| edit.position_of(position)).max();
    Progress { current: edit.position_of(current).unwrap_or(done.map_or(0, |done| done + 1)) }
}

pub(super) fn why_passed_over(Sibling { label, is_earlier }: Sibling<'_>) -> String {
    match is_earlier {
        true => format!("its turn comes after {label}"),
        false => format!("its turn is over; the list has got to {label}"),
    }
}
