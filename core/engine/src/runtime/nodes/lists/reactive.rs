//! `ReactiveSequential` and its mirror, `ReactiveSelector`: children in order, looking back.

use super::in_order::{self, Progress};
use crate::base::Why;
use crate::program::{Node, NodeId, ReactiveSelector, ReactiveSequential};
use crate::runtime::eval::Scope;
use crate::runtime::host::AnyHost;
use crate::runtime::state::{Note, Status, Tested, Verdict};
use crate::runtime::think::{Edit, Run, Sibling, Think};

impl Run for ReactiveSequential {
    type State = Progress;

    fn test<H: AnyHost>(&self, think: &Think<'_, H>, id: NodeId, scope: &Scope<'_>) -> Tested {
        in_order::test(think, id, 0, Tested::DONE, scope)
    }

    fn update<H: AnyHost>(
        &self,
        think: &mut Think<'_, H>,
        id: NodeId,
        scope: &Scope<'_>,
    ) -> Status {
        update(think, id, Status::Success, scope)
    }

    fn fits(&self, state: Self::State, node: &Node) -> bool {
        state.current as usize <= node.children.len()
    }

    fn carry(&self, state: Self::State, edit: &Edit<'_>) -> Option<Self::State> {
        Some(in_order::carry(state, edit))
    }

    fn why_passed_over(&self, active: Option<Sibling<'_>>) -> Option<String> {
        active.map(in_order::why_passed_over)
    }
}

impl Run for ReactiveSelector {
    type State = Progress;

    fn test<H: AnyHost>(&self, think: &Think<'_, H>, id: NodeId, scope: &Scope<'_>) -> Tested {
        in_order::test(think, id, 0, Tested::BLOCKED, scope)
    }

    fn update<H: AnyHost>(
        &self,
        think: &mut Think<'_, H>,
        id: NodeId,
        scope: &Scope<'_>,
    ) -> Status {
        update(think, id, Status::Failure, scope)
    }

    fn fits(&self, state: Self::State, node: &Node) -> bool {
        state.current as usize <= node.children.len()
    }

    fn carry(&self, state: Self::State, edit: &Edit<'_>) -> Option<Self::State> {
        Some(in_order::carry(state, edit))
    }

    fn why_passed_over(&self, active: Option<Sibling<'_>>) -> Option<String> {
        active.map(in_order::why_passed_over)
    }
}

#[inline(never)]
fn update<H: AnyHost>(
    think: &mut Think<'_, H>,
    id: NodeId,
    moves_on: Status,
    scope: &Scope<'_>,
) -> Status {
    let passed = if moves_on == Status::Success { Verdict::Done } else { Verdict::Blocked };
    if let Some(status) = think.look_back(id, passed, scope) {
        return status;
    }
    let (children, Progress { mut current }) = (&think.node(id).children, think.state(id));
    while let Some(&child) = children.get(current as usize) {
        let status = think.run(child, scope);
        current += 1;
        if status != moves_on || current as usize == children.len() {
            return status;
        }
        think.set_state(id, Progress { current });
        think.test_passed(child, passed, scope);
    }
    moves_on
}

impl<H: AnyHost> Think<'_, H> {
    /// Tests a child that the list has moved past. Gives the test if that calls for something.
    fn test_passed(&mut self, child: NodeId, passed: Verdict, scope: &Scope<'_>) -> Option<Tested> {
        let tested = self.test(child, scope);
        let is_watched = self.agent_state.memory(child, Note::Watched).is_some();
        if tested.verdict() == passed && !is_watched {
            self.agent_state.note(child, Note::Watched);
        }
        (is_watched && tested.verdict() != passed).then_some(tested)
    }

    /// Gives the list's ending, if a watched child causes one.
    fn look_back(&mut self, id: NodeId, passed: Verdict, scope: &Scope<'_>) -> Option<Status> {
        let (children, Progress { current }) = (&self.node(id).children, self.state(id));
        for (position, &child) in children.iter().enumerate().take(current as usize) {
            let Some(tested) = self.test_passed(child, passed, scope) else { continue };
            let (status, news) = match tested.verdict() {
                Verdict::Blocked => (Status::Failure, "can no longer start"),
                Verdict::Done => (Status::Success, "now has nothing left to do"),
                Verdict::Ready => {
                    if self
                        .active_child(id)
                        .is_some_and(|active| !self.may_interrupt(child, tested, active, scope))
                    {
                        continue;
                    }
                    for later in &children[position..] {
                        self.agent_state.forget(*later, |note| note == Note::Watched);
                    }
                    self.set_state(id, Progress { current: position as u32 });
                    self.start(child, tested, scope);
                    return None;
                }
            };
            return Some(self.finish(status, || {
                let test = self.latest(child, |_| true).map(|test| test.why);
                Why::with_parts(format!("{}, which it watches, {news}", self.label(child)), test)
            }));
        }
        None
    }
}
