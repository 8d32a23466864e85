//! A run that can be wound back. It keeps some snapshots and all that came from outside, and
//! replays the rest.

use std::collections::BTreeMap;
use std::sync::Arc;

use greenroom_engine::ObjectId;
use greenroom_sandbox::scenario::{Cue, CueStep, Scenario, Spawn};
use greenroom_sandbox::{Build, Simulation};

use super::chronicle::Chronicle;

const SNAPSHOT_EVERY_TICKS: u64 = 8;
/// Over all snapshots. An object costs about a kilobyte, so this is some 150 MB.
const MOST_OBJECTS: usize = 150_000;
const MOST_SNAPSHOTS: usize = 1500;
const FEWEST_SNAPSHOTS: usize = 8;

/// Something from outside, which applies just before its tick.
#[derive(Clone)]
pub(crate) enum Input {
    Poke(CueStep),
    /// The run goes on with these files.
    Edit(Arc<Build>),
    /// The same, with a scenario that has this spawn too.
    Arrival(Box<Spawn>, Arc<Build>),
}

pub(crate) struct Recording {
    now: Simulation,
    /// By the number of ticks done. The first is never dropped.
    snapshots: BTreeMap<u64, Simulation>,
    inputs: BTreeMap<u64, Vec<Input>>,
    /// The most ticks that have been done.
    end: u64,
    chronicle: Chronicle,
}

impl Recording {
    pub(crate) fn new(mut start: Simulation) -> Self {
        start.report_everything(true);
        let snapshots = BTreeMap::from([(0, start.clone())]);
        Self {
            now: start,
            snapshots,
            inputs: BTreeMap::new(),
            end: 0,
            chronicle: Chronicle::default(),
        }
    }

    pub(crate) fn now(&self) -> &Simulation {
        &self.now
    }

    pub(crate) fn end(&self) -> u64 {
        self.end
    }

    pub(crate) fn chronicle(&self) -> &Chronicle {
        &self.chronicle
    }

    pub(crate) fn snapshots(&self) -> impl Iterator<Item = &Simulation> {
        self.snapshots.values()
    }

    pub(crate) fn inputs(&self) -> impl Iterator<Item = (u64, &Input)> {
        self.inputs.iter().flat_map(|(tick, inputs)| inputs.iter().map(move |input| (*tick, input)))
    }

    /// Runs the next tick, whether it is new or has been run before.
    pub(crate) fn step(&mut self, watched: Option<ObjectId>) {
        let (tick, mut was_edited) = (self.now.tick(), false);
        // Edits first, since a poke is compiled for the program that will apply it. One that an edit
        // has made meaningless does nothing, in every replay alike.
        let inputs = self.inputs.get(&tick).map_or(&[][..], Vec::as_slice);
        for input in inputs {
            if let Input::Edit(build) | Input::Arrival(_, build) = input {
                was_edited |= self.now.reload(build).is_ok();
            }
        }
        for input in inputs {
            if let Input::Poke(step) = input {
                let _ = self.now.poke(step);
            }
        }
        if was_edited && tick == self.end {
            self.chronicle.end_what_an_edit_removed(&self.now);
        }
        self.now.watch(watched);
        self.now.step();
        if tick == self.end {
            self.end += 1;
            self.chronicle.observe(&self.now);
        }
        // Copying a large world takes as long as several of its ticks.
        let spacing = SNAPSHOT_EVERY_TICKS * (1 + self.now.world().objects().count() as u64 / 2000);
        if self.now.tick().is_multiple_of(spacing) && !self.snapshots.contains_key(&self.now.tick())
        {
            self.snapshots.insert(self.now.tick(), self.now.clone());
            self.thin_out();
        }
    }

    /// Goes to the latest state at hand that has done no more than so many ticks.
    pub(crate) fn rewind_to_at_most(&mut self, ticks: u64) {
        if let Some((at, snapshot)) = self.snapshots.range(..=ticks).next_back()
            && !(*at..=ticks).contains(&self.now.tick())
        {
            self.now = snapshot.clone();
        }
    }

    /// Adds an input before a tick. All that came after is forgotten, since it may not happen now.
    pub(crate) fn add(&mut self, tick: u64, input: Input) {
        self.rewind_to_at_most(tick);
        self.snapshots.split_off(&(tick + 1));
        self.inputs.split_off(&(tick + 1));
        self.chronicle.forget_from(tick);
        self.end = self.end.min(tick);
        let inputs = self.inputs.entry(tick).or_default();
        if matches!(input, Input::Edit(_)) {
            inputs.retain(|earlier| !matches!(earlier, Input::Edit(_)));
        }
        inputs.push(input);
    }

    /// The scenario with the pokes before that tick written into it.
    pub(crate) fn with_pokes(&self, scenario: &Scenario, before: u64) -> Scenario {
        let mut scenario = scenario.clone();
        for (tick, inputs) in self.inputs.range(..before) {
            let mut cue = Cue::default();
            cue.tick = *tick;
            for input in inputs {
                match input {
                    Input::Poke(step) => cue.steps.push(step.clone()),
                    Input::Arrival(spawn, _) => scenario.spawns.push((**spawn).clone()),
                    Input::Edit(_) => {}
                }
            }
            scenario.timeline.extend((!cue.steps.is_empty()).then_some(cue));
        }
        scenario
    }

    /// Past the budget, drops the snapshot that leaves the smallest gap for its distance from now.
    /// The far past thus gets slower to reach, and nothing is ever out of reach.
    fn thin_out(&mut self) {
        let objects = self.now.world().objects().count().max(1);
        while self.snapshots.len()
            > (MOST_OBJECTS / objects).clamp(FEWEST_SNAPSHOTS, MOST_SNAPSHOTS)
        {
            let ticks: Vec<_> = self.snapshots.keys().copied().collect();
            let cost = |three: &&[u64]| {
                (three[2] - three[0]) as f64
                    / (three[1].abs_diff(self.now.tick()) as f64 + 1.0).sqrt()
            };
            let Some(cheapest) = ticks.windows(3).min_by(|a, b| cost(a).total_cmp(&cost(b))) else {
                return;
            };
            self.snapshots.remove(&cheapest[1]);
        }
    }
}
