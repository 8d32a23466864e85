//! Which transition of a machine applies, and taking it.

use std::collections::BTreeSet;

use crate::base::{ObjectId, Value, Why, rounded};
use crate::program::{NodeId, Transition, Transitions};
use crate::project::Outcome;
use crate::runtime::eval::Scope;
use crate::runtime::host::AnyHost;
use crate::runtime::state::{Change, Ending, Machine, MomentKind, Note, Verdict};
use crate::runtime::think::{Starts, Think};

impl<H: AnyHost> Think<'_, H> {
    /// Takes the first transition without `on` that applies and whose target can start.
    pub(super) fn switch_if_called_for(
        &mut self,
        id: NodeId,
        transitions: &Transitions,
        starts: Starts,
        outer: &Scope<'_>,
    ) {
        let (states, active) = (&self.node(id).children, self.active_child(id));
        let (current, scope) = self.transition_scope(id, outer);
        let mut ways_out = transitions.leaving(current).filter(|way| way.on.is_none());
        for way in ways_out.clone().filter(|way| way.held.is_some()) {
            self.note_whether_it_applies(states[way.to], way, &scope);
        }
        let taken = ways_out.find_map(|way| {
            let target = states[way.to];
            let stimulus = match way.held {
                Some(_) => self.lasting_cause(target, way, &scope)?,
                None => self.cause(target, way, &scope)?,
            };
            let scope = Scope { stimulus, entry: way.to_inner.as_ref(), ..*outer };
            let tested = self.test(target, &scope);
            let is_allowed =
                || active.is_none_or(|active| self.may_interrupt(target, tested, active, &scope));
            if tested.is_ready() && is_allowed() {
                return Some((way, tested, scope));
            }
            self.refuse(target, way, way.held.as_ref().map(|_| 1.0), || self.why_no_start(target));
            None
        });
        if let Some((way, ..)) = taken.filter(|_| self.is_observed()) {
            self.observe_choice(id, transitions, way, current, &scope);
        }
        if let Some((way, tested, scope)) = taken {
            self.is_first_start(states[way.to], starts);
            let take = |think: &mut Self| think.take(id, way, scope.stimulus, outer);
            self.start_after(states[way.to], tested, &scope, Some(&take));
        }
    }

    /// False only if [`switch_if_called_for`](Self::switch_if_called_for) would do nothing.
    #[inline(never)]
    pub(super) fn may_switch(
        &self,
        id: NodeId,
        transitions: &Transitions,
        outer: &Scope<'_>,
    ) -> bool {
        let (states, (current, scope)) =
            (&self.node(id).children, self.transition_scope(id, outer));
        let applies = |way: &&Transition| {
            way.on.is_none()
                && (way.held.is_some() && self.held_since(states[way.to], way).is_some()
                    || self.cause(states[way.to], way, &scope).is_some())
        };
        self.unless_asleep(id, outer, || transitions.leaving(current).find(applies)).is_some()
    }

    /// Takes the first transition on that ending of the current state. False if none applies.
    #[inline(never)]
    pub(super) fn lead_on(
        &mut self,
        id: NodeId,
        transitions: &Transitions,
        on: Outcome,
        outer: &Scope<'_>,
    ) -> bool {
        let (states, (current, scope)) =
            (&self.node(id).children, self.transition_scope(id, outer));
        let mut ways_on = transitions.leaving(current).filter(|way| way.on == Some(on));
        let taken = ways_on.find_map(|way| Some((way, self.cause(states[way.to], way, &scope)?)));
        if let Some((way, _)) = taken.filter(|_| self.is_observed()) {
            self.observe_choice(id, transitions, way, current, &scope);
        }
        taken.map(|(way, stimulus)| self.take(id, way, stimulus, outer)).is_some()
    }

    /// Says why `taken` is, and that the later ones of its kind are not tried.
    #[cold]
    #[inline(never)]
    fn observe_choice(
        &self,
        id: NodeId,
        transitions: &Transitions,
        taken: &Transition,
        current: usize,
        scope: &Scope<'_>,
    ) {
        let states = &self.node(id).children;
        self.observe_transition((id, taken.written_at), true, None, || {
            let held = taken.when.iter().find(|term| self.eval.holds(term, scope));
            let condition = held.map(|term| self.eval.explain(term, scope));
            let why = match (taken.on, condition) {
                (None, Some(condition)) => condition,
                (None, None) => "it has no condition".into(),
                (Some(on), condition) => {
                    let ending = if on == Outcome::Success { "succeeded" } else { "failed" };
                    Why::with_parts(format!("{} {ending}", self.label(states[current])), condition)
                }
            };
            why.after("it has just been taken: ")
        });
        let later = transitions.iter().filter(|way| way.written_at > taken.written_at);
        for way in later.filter(|way| way.on == taken.on && way.leaves(current)) {
            self.refuse(states[way.to], way, None, || {
                format!("an earlier transition was taken, to {}", self.label(states[taken.to]))
            });
        }
    }

    /// Tells an observer why a transition is not taken.
    #[inline]
    fn refuse<W: Into<Why>>(
        &self,
        target: NodeId,
        way: &Transition,
        held: Option<f32>,
        why: impl FnOnce() -> W,
    ) {
        if self.is_observed()
            && let Some(machine) = self.node(target).parent
        {
            self.observe_transition((machine, way.written_at), false, held, why);
        }
    }

    /// For a target that has just been tested, and perhaps held back.
    fn why_no_start(&self, target: NodeId) -> Why {
        let Some(moment) = self.latest(target, |_| true) else { return Why::default() };
        let label = self.label(target);
        match moment.kind {
            MomentKind::Held => moment.why.after(format_args!("it applies and {label} is ")),
            MomentKind::Tested(Verdict::Done) => {
                Why::with_parts(format!("it applies, but {label} has nothing to do"), [moment.why])
            }
            _ => Why::with_parts(format!("it applies, but {label} cannot start"), [moment.why]),
        }
    }

    fn transition_scope<'s>(&self, id: NodeId, outer: &Scope<'s>) -> (usize, Scope<'s>) {
        let machine: Machine = self.state(id);
        (machine.position(), Scope { stimulus: machine.stimulus, since: machine.since, ..*outer })
    }

    /// If a transition that leaves the current state applies, `held` aside: the stimulus that it brings.
    fn cause(
        &self,
        target: NodeId,
        way: &Transition,
        scope: &Scope<'_>,
    ) -> Option<Option<ObjectId>> {
        const LEAD: &str = "the transition to it does not apply: ";
        if let Some(inner) = way.from_inner.filter(|inner| !self.is_current_state(*inner)) {
            let why = || format!("{} is not the current inner state", self.label(inner));
            self.observe(target, MomentKind::Held, || format!("{LEAD}{}", why()));
            self.refuse(target, way, None, why);
            return None;
        }
        let cause = self.eval.first_that_holds(&way.when, scope);
        if cause.is_none() && !way.when.is_empty() {
            self.refuse(target, way, None, || {
                let why = self.none_holds(&way.when, scope);
                self.observe(target, MomentKind::Held, || why.clone().after(LEAD));
                why
            });
            return None;
        }
        Some(cause.and_then(Value::object).or(scope.stimulus))
    }

    fn is_current_state(&self, state: NodeId) -> bool {
        self.node(state).parent.filter(|machine| self.is_active(*machine)).is_some_and(|machine| {
            let current = self.state::<Machine>(machine).current;
            current.and_then(|it| self.node(machine).children.get(it as usize)) == Some(&state)
        })
    }

    fn held_since(&self, target: NodeId, way: &Transition) -> Option<i64> {
        self.agent_state.recall(target, |note| note.held_since(way.written_at as u16))
    }

    fn note_whether_it_applies(&mut self, target: NodeId, way: &Transition, scope: &Scope<'_>) {
        let number = way.written_at as u16;
        if self.cause(target, way, scope).is_none() {
            self.agent_state.forget(target, |note| note.held_since(number).is_some());
        } else if self.held_since(target, way).is_none() {
            self.agent_state.note(target, Note::held(number, self.clock().now));
        }
    }

    /// As [`cause`](Self::cause), once that has lasted for the transition's `held`.
    fn lasting_cause(
        &self,
        target: NodeId,
        way: &Transition,
        scope: &Scope<'_>,
    ) -> Option<Option<ObjectId>> {
        let (clock, since) = (self.clock(), self.held_since(target, way)?);
        let seconds = self.eval.amount(way.held.as_ref()?, scope);
        if !self.eval.is_due(clock.deadline(since, seconds)) {
            let share = (clock.seconds_since(since) / seconds).clamp(0.0, 1.0) as f32;
            let (lasted, seconds) = (rounded(clock.seconds_since(since)), rounded(seconds));
            self.refuse(target, way, Some(share), || {
                let held = way.when.iter().find(|term| self.eval.holds(term, scope));
                Why::with_parts(
                    format!("it has been held for {lasted} s of {seconds}"),
                    held.map(|term| self.eval.explain(term, scope)),
                )
            });
            self.observe(target, MomentKind::Held, || {
                format!("the transition to it has been held for {lasted} s of {seconds}")
            });
            return None;
        }
        self.cause(target, way, scope)
    }

    fn take(
        &mut self,
        id: NodeId,
        way: &Transition,
        stimulus: Option<ObjectId>,
        outer: &Scope<'_>,
    ) {
        self.eval.stay_awake(|| "it has just taken a transition".to_owned());
        self.has_changed = true;
        if self.reports_everything {
            self.trace(id, Change::Transition(way.written_at));
        }
        self.forget_notes_below(id);
        self.make_current(id, way.to, stimulus);
        if let Some(inner) = way.to_inner {
            self.agent_state.note(self.node(id).children[way.to], Note::Entry(inner));
        }
        self.perform(id, &way.actions, &self.transition_scope(id, outer).1);
    }

    /// The inner state that the transition into `state` named, once.
    pub(super) fn take_entry(&mut self, state: NodeId) -> Option<NodeId> {
        let entry = self
            .agent_state
            .recall(state, |note| if let Note::Entry(entry) = note { Some(entry) } else { None })?;
        self.agent_state.forget(state, |note| note == Note::Entry(entry));
        Some(entry)
    }

    pub(super) fn why_machine_ends(
        &self,
        id: NodeId,
        transitions: &Transitions,
        outcome: Outcome,
    ) -> Why {
        let current = self.state::<Machine>(id).position();
        let ending = if outcome == Outcome::Success { Ending::Succeeded } else { Ending::Failed };
        let state = self.ending_from_below(id, ending);
        let ways_on = transitions.leaving(current).filter(|it| it.on == Some(outcome));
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

    pub(super) fn make_current(&mut self, id: NodeId, state: usize, stimulus: Option<ObjectId>) {
        self.set_state(
            id,
            Machine { current: Some(state as u32), since: self.clock().now, stimulus },
        );
    }
}
