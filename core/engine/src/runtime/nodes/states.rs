//! `States`: a machine with explicit transitions.

use std::collections::BTreeSet;

use crate::base::{ObjectId, Value, Why};
use crate::program::{Node, NodeId, Program, States, Transition};
use crate::project::Outcome;
use crate::runtime::eval::Scope;
use crate::runtime::state::{Ending, MomentKind, Status, node_state};
use crate::runtime::think::{Edit, Host, Run, Shown, Starts, Tested, Think};

node_state! {
    /// The state of a `States`.
    struct Machine {
        /// The position of the current state. It is `None` until the first update, in which no
        /// transition is tried before the first state runs.
        current: Option<u32>,
        /// The clock when that state became current.
        since: i64,
        stimulus: Option<ObjectId>,
    }
}

impl Machine {
    fn position(self) -> usize {
        self.current.unwrap_or(0) as usize
    }
}

impl Run for States {
    type State = Machine;

    fn test<H: Host>(&self, think: &Think<'_, H>, id: NodeId, scope: &Scope<'_>) -> Tested {
        think.test(think.node(id).children[0], scope)
    }

    fn start<H: Host>(&self, think: &mut Think<'_, H>, id: NodeId, _: Tested, scope: &Scope<'_>) {
        think.set_state(
            id,
            Machine { current: None, since: think.clock().now, stimulus: scope.stimulus },
        );
    }

    fn update<H: Host>(&self, think: &mut Think<'_, H>, id: NodeId, outer: &Scope<'_>) -> Status {
        let transitions = &*self.transitions;
        think.counting_starts(|think, starts| {
            match think.state(id) {
                Machine { current: None, stimulus, .. } => think.make_current(id, 0, stimulus),
                Machine { current: Some(_), .. } => {
                    think.switch_if_called_for(id, transitions, starts, outer)
                }
            }
            loop {
                let machine: Machine = think.state(id);
                let state = think.node(id).children[machine.position()];
                if !think.is_active(state) && !think.is_first_start(state, starts) {
                    return Status::Running;
                }
                let status = think.run(state, &Scope { stimulus: machine.stimulus, ..*outer });
                let outcome = match status {
                    Status::Running => return status,
                    Status::Success => Outcome::Success,
                    Status::Failure => Outcome::Failure,
                };
                let Some((to, stimulus)) =
                    think.applying(id, transitions, Some(outcome), outer).next()
                else {
                    return think
                        .finish(status, || think.why_machine_ends(id, transitions, outcome));
                };
                think.make_current(id, to, stimulus);
            }
        })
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

impl<H: Host> Think<'_, H> {
    fn switch_if_called_for(
        &mut self,
        id: NodeId,
        transitions: &[Transition],
        starts: Starts,
        outer: &Scope<'_>,
    ) {
        let (states, active) = (&self.node(id).children, self.active_child(id));
        let taken = self.applying(id, transitions, None, outer).find_map(|(to, stimulus)| {
            let scope = Scope { stimulus, ..*outer };
            let tested = self.test(states[to], &scope);
            let is_allowed = || {
                active.is_none_or(|active| self.may_interrupt(states[to], tested, active, &scope))
            };
            (tested.is_ready() && is_allowed()).then_some((to, tested, scope))
        });
        if let Some((to, tested, scope)) = taken {
            self.is_first_start(states[to], starts);
            self.start(states[to], tested, &scope);
            self.make_current(id, to, scope.stimulus);
        }
    }

    /// The targets of the transitions that apply, each with the stimulus that it would bring.
    fn applying(
        &self,
        id: NodeId,
        transitions: &[Transition],
        on: Option<Outcome>,
        outer: &Scope<'_>,
    ) -> impl Iterator<Item = (usize, Option<ObjectId>)> {
        let machine: Machine = self.state(id);
        let current = machine.position();
        let scope = Scope { stimulus: machine.stimulus, since: machine.since, ..*outer };
        let leaves_current =
            move |transition: &&Transition| transition.on == on && transition.leaves(current);
        transitions.iter().filter(leaves_current).filter_map(move |transition| {
            let cause = self.eval.first_that_holds(&transition.when, &scope);
            if cause.is_none() && !transition.when.is_empty() {
                let why = || {
                    self.none_holds(&transition.when, &scope)
                        .after("the transition to it does not apply: ")
                };
                self.observe(self.node(id).children[transition.to], MomentKind::Held, why);
                return None;
            }
            Some((transition.to, cause.and_then(Value::object).or(scope.stimulus)))
        })
    }

    fn why_machine_ends(&self, id: NodeId, transitions: &[Transition], outcome: Outcome) -> Why {
        let current = self.state::<Machine>(id).position();
        let ending = if outcome == Outcome::Success { Ending::Succeeded } else { Ending::Failed };
        let state = self.ending_from_below(id, ending);
        let ways_on = transitions.iter().filter(|it| it.on == Some(outcome) && it.leaves(current));
        let targets = BTreeSet::from_iter(ways_on.map(|it| self.node(id).children[it.to]));
        let text = match targets.is_empty() {
            true => format!("{}, and has no transition on {outcome:?}", state.text),
            false => format!("{}, and none of its transitions on {outcome:?} applies", state.text),
        };
        let held = targets.into_iter().filter_map(|target| {
            let why = self.latest(target, |kind| kind == MomentKind::Held)?.why;
            Some(why.after(format_args!("{}: ", self.label(target))))
        });
        Why::with_parts(text, state.parts.iter().cloned().chain(held))
    }

    fn make_current(&mut self, id: NodeId, state: usize, stimulus: Option<ObjectId>) {
        self.set_state(
            id,
            Machine { current: Some(state as u32), since: self.clock().now, stimulus },
        );
    }
}
