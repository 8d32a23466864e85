//! Works out why a behavior flaps, from one round of its starting and stopping.
//!
//! States always have names, so machines are understood from an ordinary report. One with
//! everything in it also shows the unnamed nodes that failed or took over.

use std::iter::successors;

use greenroom_engine::project::Outcome;
use greenroom_engine::{Change, Ending, NodeId, Program};

/// What one agent did from a bad ending of `node` to the next.
pub(super) struct Round<'a> {
    pub(crate) program: &'a Program,
    pub(crate) node: NodeId,
    /// Up to the second ending, which is the last.
    pub(crate) before: &'a [(NodeId, Change)],
    /// The rest of that think.
    pub(crate) after: &'a [(NodeId, Change)],
    /// When that think was over.
    pub(crate) active: &'a [NodeId],
}

pub(super) struct Cause {
    /// Where the flag stands.
    pub(crate) node: NodeId,
    pub(crate) what: String,
    pub(crate) remedy: String,
    /// The behavior that flaps is not at fault, so the message opens with this.
    pub(super) comes_first: bool,
}

const KEEP_APART: &str = "let the conditions to start and to stop lie further apart";

impl Round<'_> {
    pub(crate) fn cause(&self) -> Cause {
        let has_failed = matches!(self.before.last(), Some((_, Change::End(Ending::Failed))));
        if has_failed {
            self.failure()
        } else {
            self.restart().unwrap_or_else(|| self.interruption())
        }
    }

    fn label(&self, node: NodeId) -> &str {
        self.program.node(node).label()
    }

    fn upwards(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        successors(Some(node), |node| self.program.node(*node).parent())
    }

    fn machine_of(&self, state: NodeId) -> Option<NodeId> {
        self.program.node(state).parent().filter(|it| self.program.node(*it).is_machine())
    }

    /// The innermost machine round the node that has ended with a state, and so started over.
    fn restart(&self) -> Option<Cause> {
        self.upwards(self.node).filter_map(|node| self.machine_of(node)).find_map(|machine| {
            let mut endings = (0..self.before.len())
                .filter(|at| self.machine_of(self.before[*at].0) == Some(machine));
            endings.find_map(|at| self.machine_ending(at))
        })
    }

    /// If the change at that position is the ending of a state, and took its machine with it.
    fn machine_ending(&self, at: usize) -> Option<Cause> {
        let (state, change) = self.before[at];
        let (outcome, verb) = match change {
            Change::End(Ending::Succeeded) => (Outcome::Success, "succeeds"),
            Change::End(Ending::Failed) => (Outcome::Failure, "fails"),
            _ => return None,
        };
        let machine = self.machine_of(state)?;
        let view = self.program.node(machine);
        let ways_on: Vec<_> = view.transitions_on(state, outcome).collect();
        let next = self.before[at + 1..].iter().chain(self.after).find(|(node, change)| {
            *node == machine
                || (*change == Change::Activate && self.machine_of(*node) == Some(machine))
        });
        let goes_on = next.is_some_and(|(next, _)| {
            *next != machine
                && (*next != view.children()[0] || ways_on.iter().any(|(to, _)| to == next))
        });
        if goes_on {
            return None;
        }
        let name = self.label(state);
        let (node, what, remedy) = match ways_on.iter().find(|(_, has_when)| !has_when) {
            Some(&(to, _)) => (
                to,
                format!("`{}` does not start after `{name}`", self.label(to)),
                format!(
                    "Add transitions from `{}` with `on: Success` and `on: Failure`",
                    self.label(to)
                ),
            ),
            None => {
                let inner = self.inner_state(at).map(|inner| self.label(inner));
                let inner = inner.map(|it| format!(", as `{it}` ends the machine inside it,"));
                (
                    state,
                    format!("`{name}` {verb}{}", inner.unwrap_or_default()),
                    format!(
                        "Add `Transition(from: {name:?}, to: ..., on: {outcome:?})`, or give the machine `stay: true`"
                    ),
                )
            }
        };
        let what = format!("{what} and so ends its machine, which starts over");
        Some(Cause { node, what, remedy, comes_first: node != self.node })
    }

    /// The positions of the endings that led to the one at `at`, from there down.
    fn endings_below(&self, at: usize) -> impl Iterator<Item = usize> {
        successors(Some(at), |at| {
            let (above, change) = self.before[*at];
            let subtree = self.program.node(above).subtree();
            let inside = |(node, _): &&(NodeId, Change)| *node != above && subtree.contains(node);
            let mut earlier = self.before[..*at].iter().rev().take_while(inside);
            // A behavior's `non_blocking` children are interrupted after its `run` has ended.
            let back = earlier.position(|(_, it)| *it != Change::End(Ending::Interrupted))?;
            Some(at - 1 - back).filter(|below| self.before[*below].1 == change)
        })
    }

    fn inner_state(&self, at: usize) -> Option<NodeId> {
        let below = self.endings_below(at).skip(1).map(|at| self.before[at].0);
        below.filter(|node| self.machine_of(*node).is_some()).last()
    }

    fn failure(&self) -> Cause {
        let chain: Vec<_> = self.endings_below(self.before.len() - 1).collect();
        if let Some(cause) = chain.iter().rev().find_map(|at| self.machine_ending(*at)) {
            return cause;
        }
        let node = chain.last().map_or(self.node, |at| self.before[*at].0);
        let what = if node == self.node {
            "it fails, and is tried again".to_owned()
        } else {
            format!("`{}`, below it, fails and is tried again", self.label(node))
        };
        let name = self.label(self.node);
        let remedy =
            format!("Give `{name}` a `when` that holds only if it can succeed, or a `cooldown`");
        Cause { node, what, remedy, comes_first: false }
    }

    fn interruption(&self) -> Cause {
        let cause = |node, what, remedy| Cause { node, what, remedy, comes_first: false };
        let chain: Vec<_> = self.upwards(self.node).collect();
        let endings = self.after.iter().take_while(|(_, change)| *change != Change::Activate);
        let mut by_own_rule = endings.filter(|(_, it)| *it != Change::End(Ending::Interrupted));
        if let Some((above, _)) = by_own_rule.find(|(node, _)| chain.contains(node)) {
            let what = format!("the `{}` above it ends and starts again", self.label(*above));
            return cause(*above, what, format!("Give that a `cooldown`, or {KEEP_APART}"));
        }
        let started = self.after.iter().filter(|(_, change)| *change == Change::Activate);
        let mut newcomers = started.map(|(node, _)| *node).chain(self.active.iter().copied());
        let (what, remedy) =
            newcomers.find_map(|it| self.takeover(it, &chain)).unwrap_or_else(|| {
                let what = "an unnamed node above it ends, or one before it takes over";
                (what.to_owned(), format!("Give that a `cooldown`, or {KEEP_APART}"))
            });
        cause(self.node, what, remedy)
    }

    /// What happens and the remedy, if the branch of `newcomer` can displace one in `chain`.
    fn takeover(&self, newcomer: NodeId, chain: &[NodeId]) -> Option<(String, String)> {
        let branch = self.upwards(newcomer).take_while(|node| !chain.contains(node)).last()?;
        let parent = self.program.node(branch).parent()?;
        let ours = chain[chain.iter().position(|node| *node == parent)?.checked_sub(1)?];
        let (view, name) = (self.program.node(parent), self.label(branch));
        match view.label() {
            _ if view.is_machine() => Some((
                format!("a transition leads to `{name}`, and the machine soon comes back"),
                format!("Give the transition `held: 1`, or {KEEP_APART}"),
            )),
            _ if view.name().is_some() => None,
            "Prioritized" | "Acts" if branch < ours => Some((
                format!("`{name}` takes over and soon ends"),
                format!("Give `{name}` a longer `cooldown`, or {KEEP_APART}"),
            )),
            "Jobs" => Some((
                format!("the job list keeps changing, so that `{name}` takes over"),
                "Add a job only when `jobs(self, 'alias')` is 0".to_owned(),
            )),
            _ => None,
        }
    }
}
