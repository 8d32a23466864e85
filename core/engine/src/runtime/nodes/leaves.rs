//! `Check`, `Do`, `Wait` and `Idle`.

use crate::program::{Check, Do, Idle, Node, NodeId, Wait};
use crate::runtime::eval::Scope;
use crate::runtime::host::AnyHost;
use crate::runtime::state::{Deadline, Status, Tested};
use crate::runtime::think::{Preview, Run, Think};

impl Run for Check {
    type State = ();

    fn test<H: AnyHost>(&self, think: &Think<'_, H>, _: NodeId, scope: &Scope<'_>) -> Tested {
        think.because_of(&self.condition, scope);
        if think.eval.holds(&self.condition, scope) { Tested::DONE } else { Tested::BLOCKED }
    }

    /// It is never Ready, so it is never active.
    fn update<H: AnyHost>(&self, _: &mut Think<'_, H>, _: NodeId, _: &Scope<'_>) -> Status {
        Status::Running
    }

    fn fits(&self, _: Self::State, _: &Node) -> bool {
        false
    }
}

impl Run for Do {
    type State = ();

    fn test<H: AnyHost>(&self, _: &Think<'_, H>, _: NodeId, _: &Scope<'_>) -> Tested {
        Tested::READY
    }

    fn update<H: AnyHost>(
        &self,
        think: &mut Think<'_, H>,
        id: NodeId,
        scope: &Scope<'_>,
    ) -> Status {
        think.perform(id, &self.actions, scope);
        Status::Success
    }
}

impl Run for Wait {
    type State = Deadline;

    fn test<H: AnyHost>(&self, _: &Think<'_, H>, _: NodeId, _: &Scope<'_>) -> Tested {
        Tested::READY
    }

    fn start<H: AnyHost>(
        &self,
        think: &mut Think<'_, H>,
        id: NodeId,
        _: Tested,
        scope: &Scope<'_>,
    ) {
        let (clock, seconds) = (think.clock(), think.eval.amount(&self.seconds, scope));
        think.set_state(id, Deadline { at: clock.deadline(clock.now, seconds) });
    }

    fn update<H: AnyHost>(&self, think: &mut Think<'_, H>, id: NodeId, _: &Scope<'_>) -> Status {
        if think.eval.is_due(think.state::<Deadline>(id).at) {
            think.finish(Status::Success, || "its time is up")
        } else {
            Status::Running
        }
    }

    #[inline(always)]
    fn preview<H: AnyHost>(
        &self,
        think: &Think<'_, H>,
        id: NodeId,
        _: &Node,
        _: &Scope<'_>,
    ) -> Preview {
        if think.eval.is_due(think.state::<Deadline>(id).at) {
            Preview::Ends(Status::Success)
        } else {
            Preview::Stays
        }
    }
}

impl Run for Idle {
    type State = ();
    const EVALUATES: bool = false;

    fn test<H: AnyHost>(&self, _: &Think<'_, H>, _: NodeId, _: &Scope<'_>) -> Tested {
        Tested::READY
    }

    fn update<H: AnyHost>(&self, _: &mut Think<'_, H>, _: NodeId, _: &Scope<'_>) -> Status {
        Status::Running
    }

    #[inline(always)]
    fn preview<H: AnyHost>(&self, _: &Think<'_, H>, _: NodeId, _: &Node, _: &Scope<'_>) -> Preview {
        Preview::Stays
    }
}
