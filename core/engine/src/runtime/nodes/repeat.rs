//! `Repeat` and `Retry`: the child again and again, but started at most once in a think.

use crate::program::{NodeId, Repeat};
use crate::program::{Program, Retry};
use crate::runtime::eval::Scope;
use crate::runtime::host::AnyHost;
use crate::runtime::state::Verdict;
use crate::runtime::state::{Status, Tested, node_state};
use crate::runtime::think::Shown;
use crate::runtime::think::{Run, Think};

node_state! {
    /// The state of a `Repeat`.
    struct Rounds {
        successes: u32,
    }
}

impl Run for Repeat {
    type State = Rounds;
    const ONLY_UPDATES_CHILD: bool = true;
    const EVALUATES: bool = false;

    fn test<H: AnyHost>(&self, think: &Think<'_, H>, id: NodeId, scope: &Scope<'_>) -> Tested {
        think.test(think.node(id).children[0], scope)
    }

    fn update<H: AnyHost>(
        &self,
        think: &mut Think<'_, H>,
        id: NodeId,
        scope: &Scope<'_>,
    ) -> Status {
        let child = think.node(id).children[0];
        // A child from an earlier think may end and start again in this one.
        for _ in 0..1 + usize::from(think.is_active(child)) {
            let status = think.run(child, scope);
            if status != Status::Success {
                return status;
            }
            let successes = think.state::<Rounds>(id).successes.saturating_add(1);
            think.set_state(id, Rounds { successes });
            if self.times.is_some_and(|times| successes >= times) {
                return Status::Success;
            }
        }
        Status::Running
    }
}

node_state! {
    /// The state of a `Retry`.
    struct Tries {
        failures: u32,
    }
}

impl Run for Retry {
    type State = Tries;
    const ONLY_UPDATES_CHILD: bool = true;
    const EVALUATES: bool = false;

    fn test<H: AnyHost>(&self, think: &Think<'_, H>, id: NodeId, scope: &Scope<'_>) -> Tested {
        let tested = think.test(think.node(id).children[0], scope);
        if tested.verdict() == Verdict::Blocked { Tested::READY } else { tested }
    }

    #[inline(never)]
    fn update<H: AnyHost>(
        &self,
        think: &mut Think<'_, H>,
        id: NodeId,
        scope: &Scope<'_>,
    ) -> Status {
        let child = think.node(id).children[0];
        for _ in 0..1 + usize::from(think.is_active(child)) {
            let status = think.run(child, scope);
            if status != Status::Failure {
                return status;
            }
            let failures = think.state::<Tries>(id).failures.saturating_add(1);
            think.set_state(id, Tries { failures });
            if self.times.is_some_and(|times| failures >= times) {
                return think.finish(status, || {
                    format!("{} has failed its last try of {failures}", think.label(child))
                });
            }
        }
        Status::Running
    }

    fn shown<'p>(&self, Tries { failures }: Tries, _: &'p Program) -> Shown<'p> {
        let most = self.times.map(|times| format!(" of {times}")).unwrap_or_default();
        Shown {
            progress: Some(format!("it is at try {}{most}", u64::from(failures) + 1)),
            ..Shown::default()
        }
    }
}
