//! `Utility`: runs the candidate that is worth most, and changes over for a much better one.

use super::ranking::Ranking;
use super::reasons::Trial;
use crate::base::Value;
use crate::base::limits::LIST_ITEMS;
use crate::expression::Term;
use crate::program::{NodeId, Utility};
use crate::runtime::eval::{EQUAL_WITHIN, Scope, best_of_sorted, sort_best_first};
use crate::runtime::host::AnyHost;
use crate::runtime::state::{Ending, Status, Tested, Verdict, Weighed, node_state};
use crate::runtime::think::{Run, Sibling, Think};

node_state! {
    /// The state of a `Utility`.
    struct Looking {
        /// The clock when it last started a child or looked for a better one.
        since: i64,
    }
}

/// What a candidate is sought for.
#[derive(Clone, Copy)]
pub(super) enum Occasion {
    /// The verdict of the `Utility`, which rests do not change.
    Test,
    /// No child is active.
    Start,
    /// To replace the active one.
    Look(Incumbent),
}

/// The active candidate.
#[derive(Clone, Copy)]
pub(super) struct Incumbent {
    pub(super) choice: NodeId,
    pub(super) item: Value,
    pub(super) worth: f64,
    /// A rival must be worth more than this.
    pub(super) bar: f64,
}

impl Run for Utility {
    type State = Looking;

    #[inline(never)]
    fn test<H: AnyHost>(&self, think: &Think<'_, H>, id: NodeId, scope: &Scope<'_>) -> Tested {
        match think.best_candidate(id, Occasion::Test, scope) {
            Ok((_, tested)) => tested,
            Err(tested) => think.verdict(tested, || think.no_candidate(id, tested.verdict())),
        }
    }

    #[inline(never)]
    fn update<H: AnyHost>(
        &self,
        think: &mut Think<'_, H>,
        id: NodeId,
        scope: &Scope<'_>,
    ) -> Status {
        if let Some(active) = think.active_child(id) {
            think.look(self, id, active, scope);
        }
        let mut ranking = Ranking::default();
        let status = think.run_candidates(id, &mut ranking, scope);
        ranking.release(&think.eval);
        status
    }

    fn why_passed_over(&self, active: Option<Sibling<'_>>) -> Option<String> {
        active.map(|_| "another candidate had started by then".to_owned())
    }
}

/// In all of these, `id` is the `Utility`.
impl<H: AnyHost> Think<'_, H> {
    /// Until one does not fail.
    #[inline(always)]
    fn run_candidates(&mut self, id: NodeId, ranking: &mut Ranking, scope: &Scope<'_>) -> Status {
        // A candidate that fails rests, so only lists that change on the way could pass this.
        for failures in 0..=self.node(id).children.len() * LIST_ITEMS {
            let ranking = (failures > 0).then_some(&mut *ranking);
            let choice = self.active_child(id).or_else(|| self.start_best(id, ranking, scope));
            let Some(choice) = choice else {
                return self.finish(Status::Failure, || self.no_candidate(id, Verdict::Blocked));
            };
            let item = self.active_item(choice);
            match self.update(choice, scope) {
                Status::Failure if !self.eval.host_access.is_tick_cancelled() => {
                    self.rest_candidate(choice, item)
                }
                status => return status,
            }
        }
        Status::Running
    }

    #[inline(never)]
    fn start_best(
        &mut self,
        id: NodeId,
        ranking: Option<&mut Ranking>,
        scope: &Scope<'_>,
    ) -> Option<NodeId> {
        let best = match ranking {
            Some(ranking) => self.next_candidate(id, ranking, scope),
            None => self.best_candidate(id, Occasion::Start, scope),
        };
        best.ok().map(|(winner, tested)| self.start_candidate(id, winner, tested, scope))
    }

    #[inline(never)]
    fn look(&mut self, utility: &Utility, id: NodeId, choice: NodeId, scope: &Scope<'_>) {
        let (clock, Looking { since }) = (self.clock(), self.state(id));
        let due = clock.deadline(since, self.eval.amount(&utility.every, scope));
        let incumbent = || {
            let item = self.active_item(choice);
            let worth = self.worth_of(choice, item, scope);
            let bar = (1.0 + self.eval.amount(&utility.inertia, scope)) * worth;
            Incumbent { choice, item, worth, bar }
        };
        if !self.eval.is_due(due) {
            if self.is_observed() {
                self.explain_between_looks(id, incumbent(), -clock.seconds_since(due), scope);
            }
            return;
        }
        match self.best_candidate(id, Occasion::Look(incumbent()), scope) {
            Ok((rival, tested)) => _ = self.start_candidate(id, rival, tested, scope),
            // It looks in every think, so when it last did is of no account.
            Err(_) if matches!(*utility.every, Term::Constant(Value::Number(0.0))) => {}
            Err(_) => {
                self.eval
                    .stay_awake(|| "a `Utility` has just looked for a better choice".to_owned());
                self.set_state(id, Looking { since: clock.now })
            }
        }
    }

    /// Or else the verdict that the `Utility` has without one.
    #[inline(never)]
    fn best_candidate(
        &self,
        id: NodeId,
        occasion: Occasion,
        scope: &Scope<'_>,
    ) -> Result<(Weighed, Tested), Tested> {
        self.eval.with_candidates(|all| {
            self.rank(id, occasion, scope, all);
            self.best_among(id, all, occasion, scope)
        })
    }

    /// Fills `all` with the candidates that are worth enough, best first.
    #[inline(always)]
    pub(super) fn rank(
        &self,
        id: NodeId,
        occasion: Occasion,
        scope: &Scope<'_>,
        all: &mut Vec<Weighed>,
    ) {
        let choices = &self.node(id).children;
        for (choice, position) in choices.iter().zip(0..) {
            // A test must find those that are Done, too.
            if matches!(occasion, Occasion::Test) || self.may_be_ready(*choice, scope) {
                self.weigh(*choice, position, scope, all);
            }
        }
        all.retain(|it| match occasion {
            Occasion::Look(Incumbent { choice, item, bar, .. }) => {
                it.worth > bar + EQUAL_WITHIN
                    && (choices[it.rank.0 as usize], it.item) != (choice, item)
            }
            Occasion::Test | Occasion::Start => it.worth > 0.0,
        });
        sort_best_first(all);
    }

    #[inline(always)]
    pub(super) fn best_among(
        &self,
        id: NodeId,
        ranked: &[Weighed],
        occasion: Occasion,
        scope: &Scope<'_>,
    ) -> Result<(Weighed, Tested), Tested> {
        let (choices, is_test) = (&self.node(id).children, matches!(occasion, Occasion::Test));
        let (mut otherwise, mut trials) = (Tested::BLOCKED, Vec::new());
        let qualifies = |it: &Weighed| {
            let choice = choices[it.rank.0 as usize];
            if !is_test && self.rest_of(choice, it.item).is_some() {
                return None;
            }
            let tested = self.with_item(choice, it.item, scope, |scope| self.test(choice, scope));
            if tested.verdict() == Verdict::Done {
                otherwise = Tested::DONE;
            }
            let may_start = tested.is_ready()
                && match occasion {
                    Occasion::Look(active) => {
                        self.may_interrupt(choice, tested, active.choice, scope)
                    }
                    Occasion::Test | Occasion::Start => true,
                };
            if self.is_observed() {
                trials.extend(Trial::of(self, choice, it));
            }
            may_start.then_some(tested)
        };
        let best = best_of_sorted(ranked, qualifies);
        if self.is_observed() {
            self.explain_decision(id, occasion, best.map(|(winner, _)| winner), &trials, scope);
        }
        best.ok_or(otherwise)
    }

    /// Starts its `Choice` and the `run` of that, both on the verdict that was given.
    #[inline(never)]
    fn start_candidate(
        &mut self,
        id: NodeId,
        winner: Weighed,
        mut tested: Tested,
        scope: &Scope<'_>,
    ) -> NodeId {
        let choice = self.node(id).children[winner.rank.0 as usize];
        let (run, layer) =
            (self.node(choice).children[0], self.item_layer(choice, winner.item, scope));
        let (inner, fixed) = (&scope.with(&layer), &mut self.eval.buffer());
        self.fix(run, tested, inner, fixed);
        if let Some(active) = self.active_child(id) {
            self.replace_candidate(active, (choice, winner), scope);
        }
        self.set_state(id, Looking { since: self.clock().now });
        let item = &[winner.item][..self.node(choice).kind.value_count()];
        for (node, scope, values) in [(choice, scope, item), (run, inner, fixed.as_slice())] {
            self.activate(node, tested, scope, values);
            tested = self.kept_tests.next(inner.key()).unwrap_or(tested);
        }
        choice
    }

    #[inline(never)]
    fn replace_candidate(&mut self, active: NodeId, rival: (NodeId, Weighed), scope: &Scope<'_>) {
        let why = self.is_observed().then(|| self.why_replaced(active, rival, scope));
        let layer = self.item_layer(active, self.active_item(active), scope);
        // The `run` is ended from here, so that it too is given the reason.
        let run = self.active_child(active).map(|run| (run, scope.with(&layer)));
        for (node, scope) in run.into_iter().chain([(active, *scope)]) {
            self.because(|| why.clone().unwrap_or_default());
            self.end(node, Ending::Interrupted, &scope);
        }
        // The rival may be another item of the same choice, whose nodes now have cooldowns.
        self.kept_tests.clear();
    }
}
