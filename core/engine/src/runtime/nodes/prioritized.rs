//! `Prioritized`: the first child that can start runs, and earlier ones interrupt later ones.

use crate::base::rounded;
use crate::program::{Node, NodeId, Prioritized};
use crate::runtime::eval::Scope;
use crate::runtime::host::AnyHost;
use crate::runtime::state::{Memory, MomentKind, Note, Status, Tested, Verdict, node_state};
use crate::runtime::think::{Preview, Run, Sibling, Starts, Think};

node_state! {
    /// The state of a `Prioritized`.
    struct LastEnding {
        /// Whether the child that ended most recently succeeded.
        has_succeeded: bool,
    }
}

impl Run for Prioritized {
    type State = LastEnding;
    const EVALUATES: bool = false;

    fn test<H: AnyHost>(&self, think: &Think<'_, H>, id: NodeId, scope: &Scope<'_>) -> Tested {
        think.test_choice(&think.node(id).children, scope)
    }

    fn update<H: AnyHost>(
        &self,
        think: &mut Think<'_, H>,
        id: NodeId,
        scope: &Scope<'_>,
    ) -> Status {
        think.counting_starts(|think, starts| {
            if !think.has_previewed() {
                think.let_a_rival_in(id, starts, scope);
            }
            loop {
                let Some(child) = think.active_child(id) else {
                    match think.choose(id, scope) {
                        Some((child, tested)) if think.is_first_start(child, starts) => {
                            think.start(child, tested, scope)
                        }
                        Some(_) => return Status::Running,
                        None if think.state::<LastEnding>(id).has_succeeded => {
                            return Status::Success;
                        }
                        None => return Status::Failure,
                    }
                    continue;
                };
                let status = think.update_or_rest(child, scope);
                if status == Status::Running {
                    return status;
                }
                think.set_state(id, LastEnding { has_succeeded: status == Status::Success });
            }
        })
    }

    #[inline(always)]
    fn preview<H: AnyHost>(
        &self,
        think: &Think<'_, H>,
        id: NodeId,
        node: &Node,
        _: &Scope<'_>,
    ) -> Preview {
        let Some(child) = think.active_child_of(node) else { return Preview::Unknown };
        match think.eval.program.guards.of_earlier_siblings(child) {
            Some([]) => Preview::Updates(child),
            Some(guard) if !think.eval.passes(guard, think.arguments_in(id)) => {
                Preview::Updates(child)
            }
            _ => Preview::Unknown,
        }
    }

    fn why_passed_over(&self, active: Option<Sibling<'_>>) -> Option<String> {
        active.map(why_passed_over)
    }
}

pub(crate) fn why_passed_over(Sibling { label, is_earlier }: Sibling<'_>) -> String {
    match is_earlier {
        true => format!("a higher sibling is active: {label}"),
        false => format!("{label} had started by then"),
    }
}

impl<H: AnyHost> Think<'_, H> {
    /// Ready if a child is, else Done if a child is, else Blocked.
    pub(super) fn test_choice(&self, children: &[NodeId], scope: &Scope<'_>) -> Tested {
        let (mut is_done, mut has_skipped) = (false, false);
        for child in children {
            if !self.may_be_ready(*child, scope) {
                has_skipped = true;
                continue;
            }
            match self.test(*child, scope) {
                ready if ready.is_ready() => return ready,
                tested => is_done |= tested.verdict() == Verdict::Done,
            }
        }
        let mut skipped =
            children.iter().filter(|it| has_skipped && !self.may_be_ready(**it, scope));
        match is_done || skipped.any(|it| self.test(*it, scope).verdict() == Verdict::Done) {
            true => Tested::DONE,
            false => Tested::BLOCKED,
        }
    }

    /// Treats `id` as the only child of a `Prioritized` that never ends.
    #[inline(always)]
    pub(crate) fn run_alone(&mut self, id: NodeId, scope: &Scope<'_>) {
        if !self.is_active(id) || self.update_or_rest(id, scope) != Status::Running {
            self.start_alone(id, scope);
        }
    }

    #[inline(never)]
    fn start_alone(&mut self, id: NodeId, scope: &Scope<'_>) {
        if let Some(tested) = self.ready_and_awake(id, scope) {
            self.start(id, tested, scope);
            self.update_or_rest(id, scope);
        }
    }

    /// Replaces the active child with the first earlier one that may. Says whether there was one.
    pub(super) fn let_a_rival_in(&mut self, id: NodeId, starts: Starts, scope: &Scope<'_>) -> bool {
        let Some(active) = self.active_child(id) else { return false };
        let mut earlier = self.node(id).children.iter().take_while(|child| **child != active);
        let rival = earlier.find_map(|child| {
            let tested = self.ready_and_awake(*child, scope)?;
            self.may_interrupt(*child, tested, active, scope).then_some((*child, tested))
        });
        if let Some((rival, tested)) = rival {
            self.is_first_start(rival, starts);
            self.start(rival, tested, scope);
        }
        rival.is_some()
    }

    /// The first child that is Ready and not resting.
    pub(crate) fn choose(&self, id: NodeId, scope: &Scope<'_>) -> Option<(NodeId, Tested)> {
        // It has just started, and so none rests.
        if let Some(child) = self.kept_tests.next_node()
            && self.node(child).parent == Some(id)
            && let Some(tested) = self.kept_tests.next(scope.key())
        {
            return Some((child, tested));
        }
        let mut children = self.node(id).children.iter();
        children.find_map(|child| Some((*child, self.ready_and_awake(*child, scope)?)))
    }

    #[inline(always)]
    fn ready_and_awake(&self, id: NodeId, scope: &Scope<'_>) -> Option<Tested> {
        if self.may_be_ready(id, scope) { self.ready_unless_resting(id, scope) } else { None }
    }

    #[inline(never)]
    fn ready_unless_resting(&self, id: NodeId, scope: &Scope<'_>) -> Option<Tested> {
        if let Some(rest) = self.agent_state.memory(id, Note::Rest) {
            self.observe(id, MomentKind::Held, || match rest.until {
                i64::MAX => {
                    "it has failed, and is barred until another act succeeds or is interrupted"
                        .to_owned()
                }
                until => format!(
                    "it has failed, and rests for {} s",
                    rounded(-self.clock().seconds_since(until))
                ),
            });
            return None;
        }
        self.unless_asleep(id, scope, || self.ready(id, scope))
    }

    #[inline(always)]
    fn update_or_rest(&mut self, id: NodeId, scope: &Scope<'_>) -> Status {
        let status = self.update(id, scope);
        if status == Status::Failure {
            self.rest_after_failure(id, scope);
        }
        status
    }

    #[inline(never)]
    fn rest_after_failure(&mut self, id: NodeId, scope: &Scope<'_>) {
        let clock = self.clock();
        let deadline = clock.deadline(clock.now, self.eval.program.retry_after_seconds);
        self.rest_if_ready(id, deadline.max(clock.now.saturating_add(1)), scope);
    }

    /// A child that failed and would start straight away again gives the others their turn.
    pub(super) fn rest_if_ready(&mut self, node: NodeId, until: i64, scope: &Scope<'_>) {
        if self.may_be_ready(node, scope) && self.ready(node, scope).is_some() {
            self.agent_state.remember(Memory { node, note: Note::Rest, until });
        }
    }
}
