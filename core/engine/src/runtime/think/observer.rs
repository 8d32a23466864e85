//! Records what a watched agent does within one think, and why. For others it costs one branch.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::sync::Arc;

use super::agent_think::Think;
use crate::base::{Value, Why};
use crate::expression::Term;
use crate::program::NodeId;
use crate::runtime::eval::Scope;
use crate::runtime::host::AnyHost;
use crate::runtime::state::{
    Attempt, Candidate, Decisions, Ending, Moment, MomentKind, Need, Output, Verdict,
};

#[derive(Default)]
pub(super) struct Observer {
    moments: Vec<Moment>,
    /// Given by the code that has just decided something, for the moment that follows.
    cause: Option<Why>,
    decisions: Decisions,
    /// The nodes whose labels have gone into the reason that is being worded.
    labelled: RefCell<Vec<NodeId>>,
}

impl Observer {
    #[inline(never)]
    pub(super) fn hand_over<C>(
        mut self,
        why_awake: Option<String>,
        picks: BTreeMap<String, Vec<Value>>,
        output: &mut Output<C>,
    ) {
        self.decisions.picks = picks;
        self.decisions.why_awake = why_awake;
        output.decisions = Some(Arc::new(std::mem::take(&mut self.decisions)));
        output.moments.extend(self.into_moments());
    }

    /// A node is tested on behalf of each node above it, and again when it is run. A test that says
    /// nothing new about it is told once.
    fn into_moments(self) -> impl Iterator<Item = Moment> {
        let mut told = BTreeMap::<NodeId, Vec<Moment>>::new();
        self.moments.into_iter().filter(move |moment| {
            let told = told.entry(moment.node).or_default();
            let is_news = !told.contains(moment);
            // Several transitions may hold one state back, each for its own reason.
            if is_news && moment.kind != MomentKind::Held {
                told.clear();
            }
            told.extend(is_news.then(|| moment.clone()));
            is_news
        })
    }
}

impl<H: AnyHost> Think<'_, H> {
    /// Gives the reason for the verdict or ending that is about to be recorded.
    #[inline]
    pub(crate) fn because<W: Into<Why>>(&self, why: impl FnOnce() -> W) {
        if let Some(observer) = &self.observer {
            let why = self.word(why);
            observer.borrow_mut().cause = Some(why);
        }
    }

    /// The same, where the reason is the value of a term.
    #[inline]
    pub(crate) fn because_of(&self, term: &Term, scope: &Scope<'_>) {
        self.because(|| self.eval.explain(term, scope));
    }

    #[inline]
    pub(super) fn take_cause(&self) -> Option<Why> {
        self.observer.as_ref()?.borrow_mut().cause.take()
    }

    #[inline]
    pub(crate) fn observe<W: Into<Why>>(
        &self,
        node: NodeId,
        kind: MomentKind,
        why: impl FnOnce() -> W,
    ) {
        if let Some(observer) = &self.observer {
            let why = self.word(why);
            observer.borrow_mut().moments.push(Moment { node, kind, why });
        }
    }

    /// Records how a transition has fared. That it was taken outlasts the rest of the think.
    #[inline]
    pub(crate) fn observe_transition<W: Into<Why>>(
        &self,
        (machine, position): (NodeId, u32),
        is_taken: bool,
        held: Option<f32>,
        why: impl FnOnce() -> W,
    ) {
        if let Some(observer) = &self.observer {
            let attempt = Attempt { is_taken, held, why: self.word(why) };
            let all = &mut observer.borrow_mut().decisions.transitions;
            if !all.get(&(machine, position)).is_some_and(|earlier| earlier.is_taken) {
                all.insert((machine, position), attempt);
            }
        }
    }

    pub(crate) fn observe_needs(&self, act: NodeId, needs: Vec<Need>) {
        self.observer
            .iter()
            .for_each(|it| _ = it.borrow_mut().decisions.needs.insert(act, needs.clone()));
    }

    pub(crate) fn observe_candidates(&self, choice: NodeId, candidates: Vec<Candidate>) {
        if let Some(observer) = self.observer {
            observer.borrow_mut().decisions.candidates.insert(choice, candidates);
        }
    }

    #[inline]
    pub(crate) fn is_observed(&self) -> bool {
        self.observer.is_some()
    }

    /// Keeps the wording off the path that unwatched agents take.
    #[cold]
    #[inline(never)]
    pub(crate) fn word<W: Into<Why>>(&self, why: impl FnOnce() -> W) -> Why {
        self.with_labels(self.eval.unrecorded(|| why().into()))
    }

    fn with_labels(&self, why: Why) -> Why {
        let labelled = self.observer.map(|it| it.borrow().labelled.take()).unwrap_or_default();
        why.mentioning(|| labelled.into_iter().map(|id| self.eval.program.node(id).mention()))
    }

    /// The latest moment of `node` in this think that is `wanted`.
    pub(crate) fn latest(
        &self,
        node: NodeId,
        wanted: impl Fn(MomentKind) -> bool,
    ) -> Option<Moment> {
        let observer = self.observer.as_ref()?.borrow();
        observer.moments.iter().rfind(|moment| moment.node == node && wanted(moment.kind)).cloned()
    }

    pub(crate) fn label(&self, node: NodeId) -> &str {
        self.observer.iter().for_each(|it| it.borrow().labelled.borrow_mut().push(node));
        self.eval.program.node(node).label()
    }

    /// For a verdict that the children's tests gave.
    pub(super) fn verdict_from_below(&self, id: NodeId, verdict: Verdict) -> Why {
        let Some(observer) = &self.observer else { return Why::default() };
        let (observer, subtree) = (observer.borrow(), self.eval.program.node(id).subtree());
        let below = observer
            .moments
            .iter()
            .rev()
            .take_while(|moment| moment.node != id && subtree.contains(&moment.node));
        let mut tests: Vec<_> =
            below.filter(|moment| self.node(moment.node).parent == Some(id)).collect();
        tests.reverse();
        let part = |moment: &&Moment| {
            moment.why.clone().after(format_args!("{}: ", self.label(moment.node)))
        };
        match (verdict, &tests[..]) {
            (Verdict::Ready, _) => "nothing stands in its way".into(),
            (_, []) => "it has no children".into(),
            (_, [only]) if self.eval.program.node(only.node).name().is_none() => only.why.clone(),
            (Verdict::Done, _) => {
                Why::with_parts("there is nothing left for it to do", tests.iter().map(part))
            }
            (Verdict::Blocked, _) => {
                Why::with_parts("nothing below it can start", tests.iter().map(part))
            }
        }
    }

    /// For an ending that no rule of the node's own caused.
    pub(crate) fn ending_from_below(&self, id: NodeId, ending: Ending) -> Why {
        let latest = self.observer.as_ref().and_then(|observer| {
            let moments = &observer.borrow().moments;
            let is_final = |kind| {
                matches!(
                    kind,
                    MomentKind::Ended(Ending::Succeeded | Ending::Failed)
                        | MomentKind::Tested(Verdict::Done | Verdict::Blocked)
                )
            };
            moments
                .iter()
                .rfind(|moment| self.node(moment.node).parent == Some(id) && is_final(moment.kind))
                .cloned()
        });
        let Some(moment) = latest else {
            return if ending == Ending::Succeeded {
                "it has done its work"
            } else {
                "it could not go on"
            }
            .into();
        };
        let what = match moment.kind {
            MomentKind::Ended(Ending::Succeeded) => "succeeded",
            MomentKind::Tested(Verdict::Done) => "has nothing left to do",
            MomentKind::Tested(_) => "cannot start",
            _ => "failed",
        };
        Why::with_parts(format!("{} {what}", self.label(moment.node)), [moment.why])
    }
}
