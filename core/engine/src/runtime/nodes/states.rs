//! `States`: a machine with explicit transitions.
//!
//! Its frame holds the current state's position, when that became current, and the stimulus.

use std::collections::BTreeSet;

use crate::expression::Scope;
use crate::program::Transition;
use crate::project::Outcome;
use crate::runtime::lifecycle::Starts;
use crate::runtime::{Ending, MomentKind, Status, Think};
use crate::{Host, NodeId, ObjectId, Value, Why};

/// The cursor until the first update, in which no transition is tried before the first state runs.
pub(in crate::runtime) const FRESH: u32 = u32::MAX;

impl<H: Host> Think<'_, H> {
    pub(in crate::runtime) fn start_states(&mut self, id: NodeId, scope: &Scope<'_>) {
        let frame = self.frame_mut(id);
        (frame.cursor, frame.stimulus) = (FRESH, scope.stimulus);
    }

    pub(in crate::runtime) fn update_states(
        &mut self,
        id: NodeId,
        transitions: &[Transition],
        outer: &Scope<'_>,
    ) -> Status {
        self.counting_starts(|think, starts| {
            match think.frame(id).cursor {
                FRESH => think.make_current(id, 0, think.frame(id).stimulus),
                _ => think.switch_if_called_for(id, transitions, starts, outer),
            }
            loop {
                let frame = *think.frame(id);
                let state = think.node(id).children[frame.cursor as usize];
                if !think.is_active(state) && !think.is_first_start(state, starts) {
                    return Status::Running;
                }
                let status = think.run(state, &Scope { stimulus: frame.stimulus, ..*outer });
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
        let frame = self.frame(id);
        let current = frame.cursor as usize;
        let scope = Scope { stimulus: frame.stimulus, since: frame.since, ..*outer };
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
        let current = self.frame(id).cursor as usize;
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
        let now = self.clock().now;
        let frame = self.frame_mut(id);
        (frame.cursor, frame.since, frame.stimulus) = (state as u32, now, stimulus);
    }
}
