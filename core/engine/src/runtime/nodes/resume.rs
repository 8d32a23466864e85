//! `Resume`: takes up its list or machine where that was interrupted.

use super::lists::Progress;
use crate::program::{Kind, NodeId, Resume};
use crate::runtime::eval::Scope;
use crate::runtime::host::AnyHost;
use crate::runtime::state::{Ending, Machine, Note, Status, Tested};
use crate::runtime::think::{Run, Think};

impl Run for Resume {
    type State = ();

    #[inline(never)]
    fn test<H: AnyHost>(&self, think: &Think<'_, H>, id: NodeId, scope: &Scope<'_>) -> Tested {
        match think.remembered_place(id, scope) {
            Some((place, tested)) => {
                think.verdict(tested, || format!("it can go on at {}", think.label(place)))
            }
            None => think.test(think.node(id).children[0], scope),
        }
    }

    #[inline(never)]
    fn update<H: AnyHost>(
        &self,
        think: &mut Think<'_, H>,
        id: NodeId,
        scope: &Scope<'_>,
    ) -> Status {
        let child = think.node(id).children[0];
        let pending = !think.is_active(child);
        let Some((place, tested)) = pending.then(|| think.remembered_place(id, scope)).flatten()
        else {
            return think.run(child, scope);
        };
        let from_there = &Scope { entry: Some(&place), ..*scope };
        think.start(child, tested, from_there);
        think.update(child, from_there)
    }

    fn end<H: AnyHost>(
        &self,
        think: &mut Think<'_, H>,
        id: NodeId,
        ending: Ending,
        outer: &Scope<'_>,
    ) {
        let current = think.active_child(id).and_then(|child| {
            let node = think.node(child);
            let position = match node.kind {
                Kind::States(_) => think.state::<Machine>(child).current?,
                Kind::ForEach(_) => 0,
                _ => think.state::<Progress>(child).current,
            };
            node.children.get(position as usize).copied()
        });
        think.agent_state.forget(id, |note| matches!(note, Note::Place(_) | Note::Item(..)));
        if let Some(place) = current.filter(|_| ending == Ending::Interrupted) {
            think.agent_state.note(id, Note::Place(place));
            let child = think.node(id).children[0];
            if let Kind::ForEach(_) = think.node(child).kind {
                let item = think
                    .eval
                    .record([think.agent_state.values[think.node(child).room.value as usize + 1]]);
                think.agent_state.note(
                    id,
                    Note::Item(think.state::<Progress>(child).current as u16, item.halves()),
                );
            }
        }
        think.interrupt_children(id, outer);
    }
}

impl<H: AnyHost> Think<'_, H> {
    /// The place that it remembers, if its node is Ready from there and no transition names another.
    fn remembered_place(&self, id: NodeId, scope: &Scope<'_>) -> Option<(NodeId, Tested)> {
        if scope.entry.is_some_and(|entry| self.eval.program.way_to(id, *entry).is_some()) {
            return None;
        }
        let place = self
            .agent_state
            .recall(id, |note| if let Note::Place(place) = note { Some(place) } else { None })?;
        let tested = self.test(self.node(id).children[0], &Scope { entry: Some(&place), ..*scope });
        tested.is_ready().then_some((place, tested))
    }
}
