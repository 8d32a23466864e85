//! `States`: a machine with explicit transitions.

use crate::program::{Node, NodeId, Program, States};
use crate::project::Outcome;
use crate::runtime::eval::Scope;
use crate::runtime::host::AnyHost;
use crate::runtime::state::{Machine, Note, Status, Tested};
use crate::runtime::think::{Edit, Preview, Run, Shown, Think};

impl Run for States {
    type State = Machine;

    fn test<H: AnyHost>(&self, think: &Think<'_, H>, id: NodeId, scope: &Scope<'_>) -> Tested {
        let first = think.test(think.node(id).children[think.entry(id, scope)], scope);
        if self.stay && !first.is_ready() { Tested::READY } else { first }
    }

    fn start<H: AnyHost>(
        &self,
        think: &mut Think<'_, H>,
        id: NodeId,
        _: Tested,
        scope: &Scope<'_>,
    ) {
        think.set_state(
            id,
            Machine { current: None, since: think.clock().now, stimulus: scope.stimulus },
        );
    }

    fn update<H: AnyHost>(
        &self,
        think: &mut Think<'_, H>,
        id: NodeId,
        outer: &Scope<'_>,
    ) -> Status {
        let transitions = &self.transitions;
        think.counting_starts(|think, starts| {
            match think.state(id) {
                Machine { current: None, stimulus, .. } => {
                    // An edit may have taken the current state away.
                    think.forget_notes_below(id);
                    think.make_current(id, think.entry(id, outer), stimulus);
                }
                Machine { current: Some(_), .. } if think.has_previewed() => {}
                Machine { current: Some(_), .. } => {
                    think.switch_if_called_for(id, transitions, starts, outer)
                }
            }
            loop {
                let machine: Machine = think.state(id);
                let state = think.node(id).children[machine.position()];
                let scope = Scope { stimulus: machine.stimulus, ..*outer };
                let has_succeeded = match think.agent_state.ended(state) {
                    Some(has_succeeded) => has_succeeded,
                    None if !think.is_active(state) && !think.is_first_start(state, starts) => {
                        return Status::Running;
                    }
                    None => {
                        let entry = think.take_entry(state);
                        let scope = Scope { entry: entry.as_ref().or(scope.entry), ..scope };
                        match think.run(state, &scope) {
                            Status::Running => return Status::Running,
                            status => status == Status::Success,
                        }
                    }
                };
                let (status, outcome) = if has_succeeded {
                    (Status::Success, Outcome::Success)
                } else {
                    (Status::Failure, Outcome::Failure)
                };
                if think.lead_on(id, transitions, outcome, outer) {
                    continue;
                }
                if !self.stay {
                    return think
                        .finish(status, || think.why_machine_ends(id, transitions, outcome));
                }
                if think.agent_state.ended(state).is_none() {
                    think.agent_state.note(state, Note::Ended(has_succeeded));
                }
                return Status::Running;
            }
        })
    }

    #[inline(always)]
    fn preview<H: AnyHost>(
        &self,
        think: &Think<'_, H>,
        id: NodeId,
        node: &Node,
        outer: &Scope<'_>,
    ) -> Preview {
        let Some(current) = think.state::<Machine>(id).current else { return Preview::Unknown };
        let stays = |state: &NodeId| {
            node.children.get(current as usize) == Some(state)
                && think
                    .agent_state
                    .recall(*state, |note| {
                        matches!(note, Note::Ended(_) | Note::Entry(_)).then_some(())
                    })
                    .is_none()
                && !think.may_switch(id, &self.transitions, &think.scope_in(id, outer))
        };
        Preview::updating(think.active_child_of(node).filter(stays))
    }

    fn fits(&self, state: Self::State, node: &Node) -> bool {
        state.position() < node.children.len()
    }

    fn carry(&self, state: Self::State, edit: &Edit<'_>) -> Option<Self::State> {
        Some(Machine {
            current: state.current.and_then(|current| edit.position_of(current)),
            ..state
        })
    }

    fn shown<'p>(&self, state: Self::State, _: &'p Program) -> Shown<'p> {
        Shown { object: state.stimulus.map(|object| ("stimulus", object)), ..Shown::default() }
    }
}
