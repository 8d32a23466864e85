//! Plays a variation, and adds the cues of its walks as they are drawn.

use std::cell::LazyCell;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use fastrand::Rng;
use greenroom_engine::{Address, Program};

use super::roam::Walker;
use super::variation::{AddedCue, Variation};
use crate::run::Simulation;
use crate::scenario::{Plan, SpawnIds, Vary};

pub(super) struct Play {
    pub(super) run: Simulation,
    variation: Variation,
    /// Into the variation's cues.
    next: usize,
    walkers: Vec<Walker>,
    rng: Rng,
}

impl Variation {
    /// Its run, before the first tick.
    pub(super) fn start(&self, program: &Arc<Program>, plan: &Arc<Plan>) -> Option<Simulation> {
        let ids = LazyCell::new(|| SpawnIds::of(&plan.scenario.spawns));
        let places = self.places().filter_map(|(id, at)| Some((ids.position(id)?, at))).collect();
        let mut run =
            Simulation::with_places(program.clone(), plan.clone(), self.seed, places).ok()?;
        self.first_steps().for_each(|step| _ = run.poke_from(Address::TOP.field("vary"), &step));
        run.apply_pokes();
        Some(run)
    }
}

impl Play {
    /// `run` is one of `variation` so far. Walks are drawn anew from the tick `roams_from` on.
    pub(super) fn new(
        run: Simulation,
        mut variation: Variation,
        roams_from: u64,
        rng: Rng,
    ) -> Self {
        variation.cues.retain(|cue| cue.way.is_none() || cue.tick < roams_from);
        let roams = variation.vary.iter().enumerate().filter(|(_, it)| matches!(it, Vary::Roam(_)));
        let walkers = roams.map(|(source, _)| Walker::new(source, roams_from)).collect();
        let next = variation.cues.partition_point(|cue| cue.tick < run.tick());
        Self { run, variation, next, walkers, rng }
    }

    /// Runs one tick, and says whether the variation had a cue in it. `None` if it was stopped.
    pub(super) fn step(&mut self, stop: &Arc<AtomicBool>) -> Option<bool> {
        self.steer_walkers();
        let (tick, first) = (self.run.tick(), self.next);
        while let Some(cue) = self.variation.cues.get(self.next).filter(|cue| cue.tick == tick) {
            // They have passed the scenario's check.
            let entry = Address::TOP.field("vary").index(cue.source);
            self.variation
                .steps_of(cue)
                .iter()
                .for_each(|step| _ = self.run.poke_from(entry.clone(), step));
            self.next += 1;
        }
        self.run.step_unless(stop).then_some(self.next > first)
    }

    /// Adds this tick's cues of the walkers, and drops the planned ones of those that take over.
    fn steer_walkers(&mut self) {
        let (tick, Variation { vary, cues, .. }) = (self.run.tick(), &mut self.variation);
        let due = cues[self.next..].iter().take_while(|cue| cue.tick == tick);
        let ways = BTreeMap::from_iter(due.filter_map(|cue| Some((cue.source, cue.way?))));
        let (mut added, mut taken_over) = (Vec::new(), BTreeSet::new());
        for walker in &mut self.walkers {
            let (source, planned) = (walker.source, walker.takes_over);
            let Vary::Roam(area) = &vary[source] else { continue };
            let way = walker.steer(&self.run, area, ways.get(&source).copied(), &mut self.rng);
            taken_over.extend((walker.takes_over < planned).then_some(source));
            added.extend(way.map(|_| AddedCue { tick, source, way }));
        }
        if !taken_over.is_empty() {
            cues.retain(|cue| cue.tick < tick || !taken_over.contains(&cue.source));
        }
        if !added.is_empty() {
            let end = cues.partition_point(|cue| cue.tick <= tick);
            cues.splice(end..end, added);
        }
    }

    /// What has been played, and where that has led.
    pub(super) fn finish(mut self) -> (Variation, Simulation) {
        self.variation.cues.truncate(self.next);
        (self.variation, self.run)
    }
}
