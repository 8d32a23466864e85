//! `Invert`, `AlwaysSucceed`, `AlwaysFail` and `Shuffled`: one child, with its ending changed or not.

use crate::base::Why;
use crate::program::{AlwaysFail, AlwaysSucceed, Invert, NodeId, Shuffled};
use crate::runtime::eval::Scope;
use crate::runtime::host::AnyHost;
use crate::runtime::state::{Status, Tested, Verdict};
use crate::runtime::think::{Run, Think};

impl Run for Invert {
    type State = ();
    const ONLY_UPDATES_CHILD: bool = true;
    const EVALUATES: bool = false;

    fn test<H: AnyHost>(&self, think: &Think<'_, H>, id: NodeId, scope: &Scope<'_>) -> Tested {
        test(think, id, [Tested::BLOCKED, Tested::DONE], scope)
    }

    fn update<H: AnyHost>(
        &self,
        think: &mut Think<'_, H>,
        id: NodeId,
        scope: &Scope<'_>,
    ) -> Status {
        update(think, id, [Status::Failure, Status::Success], scope)
    }
}

impl Run for AlwaysSucceed {
    type State = ();
    const ONLY_UPDATES_CHILD: bool = true;
    const EVALUATES: bool = false;

    fn test<H: AnyHost>(&self, think: &Think<'_, H>, id: NodeId, scope: &Scope<'_>) -> Tested {
        test(think, id, [Tested::DONE, Tested::DONE], scope)
    }

    fn update<H: AnyHost>(
        &self,
        think: &mut Think<'_, H>,
        id: NodeId,
        scope: &Scope<'_>,
    ) -> Status {
        update(think, id, [Status::Success, Status::Success], scope)
    }
}

impl Run for AlwaysFail {
    type State = ();
    const ONLY_UPDATES_CHILD: bool = true;
    const EVALUATES: bool = false;

    fn test<H: AnyHost>(&self, think: &Think<'_, H>, id: NodeId, scope: &Scope<'_>) -> Tested {
        test(think, id, [Tested::BLOCKED, Tested::BLOCKED], scope)
    }

    fn update<H: AnyHost>(
        &self,
        think: &mut Think<'_, H>,
        id: NodeId,
        scope: &Scope<'_>,
    ) -> Status {
        update(think, id, [Status::Failure, Status::Failure], scope)
    }
}

/// The list below it does the drawing.
impl Run for Shuffled {
    type State = ();
    const ONLY_UPDATES_CHILD: bool = true;
    const EVALUATES: bool = false;

    fn test<H: AnyHost>(&self, think: &Think<'_, H>, id: NodeId, scope: &Scope<'_>) -> Tested {
        test(think, id, [Tested::DONE, Tested::BLOCKED], scope)
    }

    fn update<H: AnyHost>(
        &self,
        think: &mut Think<'_, H>,
        id: NodeId,
        scope: &Scope<'_>,
    ) -> Status {
        update(think, id, [Status::Success, Status::Failure], scope)
    }
}

#[inline(never)]
fn test<H: AnyHost>(
    think: &Think<'_, H>,
    id: NodeId,
    [if_done, if_blocked]: [Tested; 2],
    scope: &Scope<'_>,
) -> Tested {
    let child = think.node(id).children[0];
    let tested = think.test(child, scope);
    let (own, what) = match tested.verdict() {
        Verdict::Ready => return tested,
        Verdict::Done => (if_done, "has nothing left to do, which it turns into failure"),
        Verdict::Blocked => (if_blocked, "cannot start, which it turns into success"),
    };
    if own.verdict() != tested.verdict() {
        let test = || think.latest(child, |_| true).map(|test| test.why);
        think.because(|| Why::with_parts(format!("{} {what}", think.label(child)), test()));
    }
    own
}

fn update<H: AnyHost>(
    think: &mut Think<'_, H>,
    id: NodeId,
    [on_success, on_failure]: [Status; 2],
    scope: &Scope<'_>,
) -> Status {
    match think.run(think.node(id).children[0], scope) {
        Status::Running => Status::Running,
        Status::Success => on_success,
        Status::Failure => on_failure,
    }
}
