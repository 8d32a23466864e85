//! Tells an observer how each candidate of a `Utility` fared.
//!
//! It tests nothing itself: with one `Utility` inside another, that would double the work at each level.

use super::utility::{Incumbent, Occasion};
use crate::base::{Value, Why, brief, rounded};
use crate::expression::Term;
use crate::program::NodeId;
use crate::runtime::eval::{EQUAL_WITHIN, Scope};
use crate::runtime::host::AnyHost;
use crate::runtime::state::{Candidate, Moment, MomentKind, Scored, Standing, Verdict, Weighed};
use crate::runtime::think::Think;

/// Of one `Choice`, besides the one that is chosen.
const MOST_SHOWN: usize = 8;

/// The test of one candidate.
pub(super) struct Trial {
    rank: (u32, u32),
    moment: Moment,
}

impl Trial {
    /// Right after the test.
    #[cold]
    #[inline(never)]
    pub(super) fn of<H: AnyHost>(
        think: &Think<'_, H>,
        choice: NodeId,
        it: &Weighed,
    ) -> Option<Self> {
        Some(Self { rank: it.rank, moment: think.latest(choice, |_| true)? })
    }
}

#[derive(Clone, Copy)]
struct Entry {
    choice: NodeId,
    item: Value,
    worth: f64,
}

impl Entry {
    fn is(self, other: Self) -> bool {
        (self.choice, self.item) == (other.choice, other.item)
    }
}

impl From<Incumbent> for Entry {
    fn from(Incumbent { choice, item, worth, .. }: Incumbent) -> Self {
        Self { choice, item, worth }
    }
}

/// What was decided, and on what.
struct Decision<'a> {
    occasion: Occasion,
    /// The one that starts, or else the one that goes on.
    chosen: Option<Entry>,
    trials: &'a [Trial],
    /// If it has not looked in this think.
    seconds_to_next_look: Option<f64>,
}

impl<H: AnyHost> Think<'_, H> {
    #[cold]
    #[inline(never)]
    pub(super) fn explain_decision(
        &self,
        id: NodeId,
        occasion: Occasion,
        winner: Option<Weighed>,
        trials: &[Trial],
        scope: &Scope<'_>,
    ) {
        let incumbent =
            if let Occasion::Look(active) = occasion { Some(active.into()) } else { None };
        let chosen = winner.map(|it| self.entry_of(id, &it)).or(incumbent);
        self.explain_all(
            id,
            &Decision { occasion, chosen, trials, seconds_to_next_look: None },
            scope,
        );
        // An equal item of the same choice may have been tested after the winner.
        if let Some(Trial { moment, .. }) =
            trials.iter().find(|it| Some(it.rank) == winner.map(|it| it.rank))
        {
            for node in [self.node(moment.node).children[0], moment.node] {
                self.observe(node, moment.kind, || moment.why.clone());
            }
        }
    }

    #[cold]
    #[inline(never)]
    pub(super) fn explain_between_looks(
        &self,
        id: NodeId,
        active: Incumbent,
        seconds: f64,
        scope: &Scope<'_>,
    ) {
        let (occasion, chosen) = (Occasion::Look(active), Some(active.into()));
        self.explain_all(
            id,
            &Decision { occasion, chosen, trials: &[], seconds_to_next_look: Some(seconds) },
            scope,
        );
    }

    /// After a decision without a winner.
    pub(super) fn no_candidate(&self, id: NodeId, verdict: Verdict) -> Why {
        let held =
            |choice: &NodeId| Some(self.latest(*choice, |kind| kind == MomentKind::Held)?.why);
        let text = match (verdict, &self.node(id).children[..]) {
            (_, []) => "it has no choices",
            (Verdict::Done, _) => "there is nothing left for it to do",
            _ => "no candidate that is worth anything can start",
        };
        Why::with_parts(text, self.node(id).children.iter().filter_map(held))
    }

    #[cold]
    #[inline(never)]
    pub(super) fn why_replaced(
        &self,
        choice: NodeId,
        (by, rival): (NodeId, Weighed),
        scope: &Scope<'_>,
    ) -> Why {
        let item = self.active_item(choice);
        let active = Entry { choice, item, worth: self.worth_of(choice, item, scope) };
        let rival = Entry { choice: by, item: rival.item, worth: rival.worth };
        self.word(|| self.lost_to(active, rival, scope))
    }

    fn entry_of(&self, id: NodeId, it: &Weighed) -> Entry {
        Entry { choice: self.node(id).children[it.rank.0 as usize], item: it.item, worth: it.worth }
    }

    fn explain_all(&self, id: NodeId, decision: &Decision<'_>, scope: &Scope<'_>) {
        for (&choice, position) in self.node(id).children.iter().zip(0..) {
            let mut all = Vec::new();
            self.weigh(choice, position, scope, &mut all);
            // The active one may have left its list, and a list may have an item twice.
            let chosen = decision.chosen.filter(|it| it.choice == choice);
            all.retain(|it| chosen.is_none_or(|chosen| chosen.item != it.item));
            all.sort_by(|a, b| b.worth.total_cmp(&a.worth));
            let others = all.iter().take(MOST_SHOWN).map(|it| {
                let trial = decision.trials.iter().find(|trial| trial.rank == it.rank);
                (self.entry_of(id, it), trial)
            });
            let shown = chosen.map(|it| (it, None)).into_iter().chain(others);
            let mut candidates =
                Vec::from_iter(shown.map(|(it, trial)| self.candidate(it, trial, decision, scope)));
            candidates.sort_by(|a, b| b.worth.total_cmp(&a.worth));
            if chosen.is_none() {
                self.observe(choice, MomentKind::Held, || {
                    self.why_not_chosen(choice, &candidates, scope)
                });
            }
            self.observe_candidates(choice, candidates);
        }
    }

    fn why_not_chosen(&self, choice: NodeId, candidates: &[Candidate], scope: &Scope<'_>) -> Why {
        let Some((best, others)) = candidates.split_first() else {
            let scope = &Scope { salt: self.node(choice).salt, ..*scope };
            let list = self.choice(choice).and_then(|it| it.items.as_ref());
            let why = list.map(|(_, list)| self.eval.explain(list, scope)).unwrap_or_default();
            return why
                .after(format_args!("`{}` has no candidate: ", self.name_of(choice, Value::None)));
        };
        // Each of the others would unfold into the winner's scores again.
        best.why.clone().with_more(others.iter().map(|it| it.why.text.clone().into()))
    }

    fn candidate(
        &self,
        it: Entry,
        trial: Option<&Trial>,
        decision: &Decision<'_>,
        scope: &Scope<'_>,
    ) -> Candidate {
        let (standing, why) = self.standing(it, trial, decision, scope);
        let label = self.name_of(it.choice, it.item);
        Candidate {
            label,
            worth: it.worth,
            standing,
            scores: self.scores(it, scope).0,
            why: self.word(|| why),
        }
    }

    fn standing(
        &self,
        it: Entry,
        trial: Option<&Trial>,
        decision: &Decision<'_>,
        scope: &Scope<'_>,
    ) -> (Standing, Why) {
        let (own, scores) = (self.with_worth(it), || self.scores(it, scope).1);
        let rest = self
            .rest_of(it.choice, it.item)
            .filter(|_| !matches!(decision.occasion, Occasion::Test));
        let refusal =
            trial.map(|it| &it.moment).filter(|it| it.kind != MomentKind::Tested(Verdict::Ready));
        if decision.chosen.is_some_and(|chosen| chosen.is(it)) {
            return (Standing::Chosen, Why::with_parts(format!("{own} is chosen"), scores()));
        }
        if let Some(until) = rest {
            let seconds = rounded(-self.clock().seconds_since(until));
            return (
                Standing::RuledOut,
                Why::with_parts(format!("{own} has failed, and rests for {seconds} s"), scores()),
            );
        }
        if let Some(Moment { kind, why, .. }) = refusal {
            let what = match kind {
                MomentKind::Held => "is",
                MomentKind::Tested(Verdict::Done) => "is done:",
                _ => "cannot start:",
            };
            return (Standing::RuledOut, why.clone().after(format_args!("{own} {what} ")));
        }
        let Some(chosen) = decision.chosen.filter(|_| it.worth > 0.0) else {
            let text = format!("`{}` is worth 0", self.name_of(it.choice, it.item));
            return (Standing::Outdone, Why::with_parts(text, scores()));
        };
        let text = match (decision.occasion, decision.seconds_to_next_look) {
            (Occasion::Look(active), Some(seconds)) if it.worth > active.bar + EQUAL_WITHIN => {
                format!(
                    "{own} beats {}, but the next look is in {} s",
                    self.with_worth(chosen),
                    rounded(seconds)
                )
            }
            (Occasion::Look(active), _)
                if chosen.is(active.into()) && it.worth > active.worth - EQUAL_WITHIN =>
            {
                format!(
                    "{own} needs more than {} to replace {}",
                    brief(active.bar),
                    self.with_worth(chosen)
                )
            }
            _ => return (Standing::Outdone, self.lost_to(it, chosen, scope)),
        };
        (Standing::Outdone, Why::with_parts(text, [it, chosen].map(|it| self.unfolded(it, scope))))
    }

    fn lost_to(&self, loser: Entry, winner: Entry, scope: &Scope<'_>) -> Why {
        let (own, other) = (self.with_worth(loser), self.with_worth(winner));
        let text = match winner.worth - loser.worth {
            ..=EQUAL_WITHIN => format!("{own} lost to {other}, which comes first"),
            lead if brief(winner.worth) == brief(loser.worth) => {
                format!("{own} lost to {other}, by {}", brief(lead))
            }
            _ => format!("{own} lost to {other}"),
        };
        Why::with_parts(text, [loser, winner].map(|it| self.unfolded(it, scope)))
    }

    fn unfolded(&self, it: Entry, scope: &Scope<'_>) -> Why {
        let text = format!("`{}` is worth {}", self.name_of(it.choice, it.item), brief(it.worth));
        Why::with_parts(text, self.scores(it, scope).1)
    }

    /// The words begin with the weight, unless that goes without saying.
    fn scores(&self, it: Entry, scope: &Scope<'_>) -> (Vec<Scored>, Vec<Why>) {
        let Some(choice) = self.choice(it.choice) else { return Default::default() };
        self.with_item(it.choice, it.item, scope, |scope| {
            let weight = match &*choice.weight {
                Term::Constant(Value::Number(1.0)) if !choice.scores.is_empty() => None,
                Term::Constant(weight) => {
                    Some(format!("its weight is {}", self.eval.describe(*weight)).into())
                }
                term => Some(self.eval.explain(term, scope).after("its weight ")),
            };
            let (numbers, words) = self.eval.scored(&choice.scores, scope);
            (numbers, weight.into_iter().chain(words).collect())
        })
    }

    fn with_worth(&self, it: Entry) -> String {
        format!("`{}` {}", self.name_of(it.choice, it.item), brief(it.worth))
    }

    pub(super) fn name_of(&self, choice: NodeId, item: Value) -> String {
        let label = self.label(self.eval.program.node(choice).namesake());
        match item {
            Value::None => label.to_owned(),
            item => format!("{label}({})", self.eval.describe(item)),
        }
    }
}
