//! Starts the profiler, and sums up what its threads have measured.

use crate::runtime::{AnyHost, Profile, Profiler};
use crate::world::World;

impl<H: AnyHost> World<H> {
    /// Starts measuring afresh on `clock`, or stops. It slows thinking down and changes no result.
    /// Call it again after a [`reload`](Self::reload) or [`set_threads`](Self::set_threads).
    pub fn set_profiling(&mut self, clock: Option<fn() -> u64>) {
        for worker in &mut self.workers {
            worker.profiler = clock.map(Profiler::new);
        }
    }

    /// The costs since profiling began.
    pub fn profile(&self) -> Profile {
        let mut all = Profile::default();
        for Profiler { profile, .. } in
            self.workers.iter().filter_map(|worker| worker.profiler.as_ref())
        {
            profile
                .nodes
                .iter()
                .for_each(|(node, cost)| all.nodes.entry(*node).or_default().add(*cost));
            all.thinks += profile.thinks;
            profile
                .awake
                .iter()
                .for_each(|(why, thinks)| *all.awake.entry(why.clone()).or_default() += thinks);
            profile.preconditions.iter().for_each(|(name, cost)| {
                all.preconditions.entry(name.clone()).or_default().add(*cost)
            });
        }
        all
    }
}
