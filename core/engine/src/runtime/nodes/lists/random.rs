//! `Random`: one Ready child, drawn by weight.

use smallvec::SmallVec;

use crate::program::{Kind, NodeId, Random};
use crate::runtime::eval::{Args, Scope};
use crate::runtime::host::AnyHost;
use crate::runtime::state::{Status, Tested, Verdict};
use crate::runtime::think::{Run, Sibling, Think};

impl Run for Random {
    type State = ();
    const ONLY_UPDATES_CHILD: bool = true;

    fn test<H: AnyHost>(&self, think: &Think<'_, H>, id: NodeId, scope: &Scope<'_>) -> Tested {
        think.test_choice(&think.node(id).children, scope).with_critical(false)
    }

    fn update<H: AnyHost>(
        &self,
        think: &mut Think<'_, H>,
        id: NodeId,
        scope: &Scope<'_>,
    ) -> Status {
        if let Some(child) = think.active_child(id) {
            return think.update(child, scope);
        }
        match think.draw(id, scope) {
            Ok((child, tested)) => {
                think.start(child, tested, scope);
                think.update(child, scope)
            }
            Err(status) => status,
        }
    }

    fn why_passed_over(&self, active: Option<Sibling<'_>>) -> Option<String> {
        active.map(|active| format!("{} was drawn instead", active.label))
    }
}

impl<H: AnyHost> Think<'_, H> {
    /// A child to start, or else how `Random` ends without one.
    #[inline(never)]
    fn draw(&self, id: NodeId, scope: &Scope<'_>) -> Result<(NodeId, Tested), Status> {
        let mut candidates = SmallVec::<[(NodeId, Tested, f64); 16]>::new();
        let mut otherwise = Status::Failure;
        for child in &self.node(id).children {
            let tested = self.test(*child, scope);
            match tested.verdict() {
                Verdict::Ready => candidates.push((*child, tested, self.weight(*child, scope))),
                Verdict::Done => otherwise = Status::Success,
                Verdict::Blocked => {}
            }
        }
        // Relative to the heaviest, the weights cannot overflow when they are summed.
        let heaviest = candidates.iter().map(|(.., weight)| *weight).fold(0.0, f64::max);
        let share = |weight: f64| if heaviest > 0.0 { weight / heaviest } else { 1.0 };
        candidates.retain(|(.., weight)| share(*weight) > 0.0);
        let total: f64 = candidates.iter().map(|(.., weight)| share(*weight)).sum();
        let mut rest = self.eval.random(scope.draws(), 0) * total;
        let drawn = candidates.iter().find(|(.., weight)| {
            rest -= share(*weight);
            rest < 0.0
        });
        drawn.or(candidates.last()).map(|(child, tested, _)| (*child, *tested)).ok_or(otherwise)
    }

    /// That of a pending child, which need not be Ready.
    pub(super) fn weight(&self, id: NodeId, outer: &Scope<'_>) -> f64 {
        let node = self.node(id);
        let Kind::Behavior(behavior) = &node.kind else { return 1.0 };
        let Some(weight) = &behavior.rules.weight else { return 1.0 };
        let outer = &Scope { salt: node.salt, ..*outer };
        let buffer = &mut Args::new();
        let args = self.arguments(behavior, outer, buffer);
        let when = self.when_scope(behavior, args, outer);
        if let Some(data) = &behavior.rules.data {
            return self.weight_with_data(&behavior.rules, data, weight, &when);
        }
        let cause = self.eval.first_that_holds(&behavior.rules.when, &when);
        let stimulus = cause.and_then(|it| it.object()).or(when.stimulus);
        let pending = Scope { stimulus, since: self.clock().now, ..when };
        self.eval.amount(weight, &pending)
    }
}
