//! `Repeat`: its child again and again, but started at most once in a think.

use crate::program::{NodeId, Repeat};
use crate::runtime::eval::Scope;
use crate::runtime::state::{Status, node_state};
use crate::runtime::think::{Host, Run, Tested, Think};

node_state! {
    /// The state of a `Repeat`.
    struct Rounds {
        successes: u32,
    }
}

impl Run for Repeat {
    type State = Rounds;

    fn test<H: Host>(&self, think: &Think<'_, H>, id: NodeId, scope: &Scope<'_>) -> Tested {
        think.test(think.node(id).children[0], scope)
    }

    fn update<H: Host>(&self, think: &mut Think<'_, H>, id: NodeId, scope: &Scope<'_>) -> Status {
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
