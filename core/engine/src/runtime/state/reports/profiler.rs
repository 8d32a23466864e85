//! Measures where the time of thinking goes, on a clock that the host lends.

use std::cell::RefCell;
use std::collections::BTreeMap;

use crate::program::NodeId;

/// What one node or precondition has cost.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Cost {
    /// Tests and updates of a node; calls of a precondition.
    pub calls: u64,
    /// In the units of the clock. That of a node includes its preconditions, but not its children.
    pub time: u64,
}

/// The costs of all agents' thinks.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Profile {
    /// Only those that were tested or updated.
    pub nodes: BTreeMap<NodeId, Cost>,
    /// By name.
    pub preconditions: BTreeMap<String, Cost>,
    /// How many thinks there were.
    pub thinks: u64,
    /// What would have kept an agent from sleeping after its think, in words, and how often.
    pub awake: BTreeMap<String, u64>,
}

#[derive(Clone, Debug)]
pub(crate) struct Profiler {
    clock: fn() -> u64,
    pub(crate) profile: Profile,
    /// Spent so far in the nodes below the one that is being measured.
    below: u64,
}

impl Cost {
    pub(crate) fn add(&mut self, other: Self) {
        (self.calls, self.time) = (self.calls + other.calls, self.time + other.time);
    }
}

impl Profiler {
    pub(crate) fn new(clock: fn() -> u64) -> Self {
        Self { clock, profile: Profile::default(), below: 0 }
    }

    pub(crate) fn count_think(&mut self, why_awake: Option<String>) {
        self.profile.thinks += 1;
        why_awake.into_iter().for_each(|why| *self.profile.awake.entry(why).or_default() += 1);
    }

    #[cold]
    pub(crate) fn node<R>(profiler: &RefCell<Self>, node: NodeId, work: impl FnOnce() -> R) -> R {
        let (clock, siblings) = (profiler.borrow().clock, profiler.borrow().below);
        let entered = clock();
        profiler.borrow_mut().below = 0;
        let result = work();
        let (time, profiler) = (clock().saturating_sub(entered), &mut *profiler.borrow_mut());
        profiler
            .profile
            .nodes
            .entry(node)
            .or_default()
            .add(Cost { calls: 1, time: time.saturating_sub(profiler.below) });
        // Read again, so that the parent is not charged for this bookkeeping.
        profiler.below = siblings + clock().saturating_sub(entered);
        result
    }

    #[cold]
    pub(crate) fn precondition<R>(
        profiler: &RefCell<Self>,
        name: &str,
        work: impl FnOnce() -> R,
    ) -> R {
        let clock = profiler.borrow().clock;
        let (entered, result) = (clock(), work());
        let (cost, costs) = (
            Cost { calls: 1, time: clock().saturating_sub(entered) },
            &mut profiler.borrow_mut().profile.preconditions,
        );
        match costs.get_mut(name) {
            Some(known) => known.add(cost),
            None => drop(costs.insert(name.to_owned(), cost)),
        }
        result
    }
}
