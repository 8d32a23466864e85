//! A run that can be wound back. It keeps some snapshots and all that came from outside, and
//! replays the rest.

use std::collections::BTreeMap;
use std::sync::Arc;

use greenroom_engine::ObjectId;
use greenroom_sandbox::scenario::{Cue, CueStep, Scenario, Spawn};
use greenroom_sandbox::{Build, Simulation};

use super::chronicle::Chronicle;
use super::lookahead::Lookahead;

const SNAPSHOT_EVERY_TICKS: u64 = 8;
/// Over all snapshots. An object costs a little over a kilobyte.
const MOST_OBJECTS: usize = 150_000;
/// From so many objects on, a tick or a copy takes a good part of a frame.
const LARGE_WORLD: usize = 2000;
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
    now: Arc<Simulation>,
    pub(super) ahead: Option<Lookahead>,
    /// What was `now` before the latest tick, if that was run ahead.
    before: Option<Arc<Simulation>>,
    /// Snapshots that the latest tick has thinned out.
    litter: Vec<Arc<Simulation>>,
    /// By the number of ticks done. The first is never dropped.
    snapshots: BTreeMap<u64, Arc<Simulation>>,
    inputs: BTreeMap<u64, Vec<Input>>,
    /// The most ticks that have been done.
    end: u64,
    chronicle: Chronicle,
}

impl Recording {
    pub(crate) fn new(mut start: Simulation) -> Self {
        start.report_everything(true);
        let start = Arc::new(start);
        let snapshots = BTreeMap::from([(0, Arc::clone(&start))]);
        Self {
            now: start,
            ahead: None,
            before: None,
            litter: Vec::new(),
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
        self.snapshots.values().map(Arc::as_ref)
    }

    pub(crate) fn inputs(&self) -> impl Iterator<Item = (u64, &Input)> {
        self.inputs.iter().flat_map(|(tick, inputs)| inputs.iter().map(move |input| (*tick, input)))
    }

    /// Runs the next tick, whether it is new or has been run before.
    pub(crate) fn step(&mut self, watched: Option<ObjectId>) {
        let tick = self.now.tick();
        self.before = match self.ahead.take().and_then(|ahead| ahead.finish(watched)) {
            Some(next) => Some(std::mem::replace(&mut self.now, Arc::new(next))),
            None => {
                self.step_here(watched);
                None
            }
        };
        if tick == self.end {
            self.end += 1;
            self.chronicle.observe(&self.now);
        }
        let spacing = SNAPSHOT_EVERY_TICKS * (1 + (self.objects() / LARGE_WORLD) as u64);
        self.litter.clear();
        if (tick + 1).is_multiple_of(spacing) {
            self.snapshots.entry(tick + 1).or_insert_with(|| Arc::clone(&self.now));
            self.thin_out();
        }
    }

    fn step_here(&mut self, watched: Option<ObjectId>) {
        let (now, mut was_edited) = (Arc::make_mut(&mut self.now), false);
        // Edits first, since a poke is compiled for the program that will apply it. One that an edit
        // has made meaningless does nothing, in every replay alike.
        let inputs = self.inputs.get(&now.tick()).map_or(&[][..], Vec::as_slice);
        for input in inputs {
            if let Input::Edit(build) | Input::Arrival(_, build) = input {
                was_edited |= now.reload(build).is_ok();
            }
        }
        for input in inputs {
            if let Input::Poke(step) = input {
                let _ = now.poke(step);
            }
        }
        if was_edited && now.tick() == self.end {
            self.chronicle.end_what_an_edit_removed(now);
        }
        now.watch(watched);
        now.step();
    }

    /// In a large world, starts on the next tick. Says whether a [`step`](Self::step) would now
    /// not have to wait for that.
    pub(super) fn look_ahead(&mut self, watched: Option<ObjectId>) -> bool {
        let has_inputs = self.inputs.contains_key(&self.now.tick());
        if self.ahead.is_none() && !has_inputs && self.objects() >= LARGE_WORLD {
            let (now, litter) = (Arc::clone(&self.now), std::mem::take(&mut self.litter));
            self.ahead = Lookahead::start(now, self.before.take(), litter, watched);
        }
        self.ahead.as_ref().is_none_or(Lookahead::is_finished)
    }

    fn objects(&self) -> usize {
        self.now.world().objects().count()
    }

    /// Goes to the latest state at hand that has done no more than so many ticks.
    pub(crate) fn rewind_to_at_most(&mut self, ticks: u64) {
        if let Some((at, snapshot)) = self.snapshots.range(..=ticks).next_back()
            && !(*at..=ticks).contains(&self.now.tick())
        {
            (self.now, self.ahead, self.before) = (Arc::clone(snapshot), None, None);
        }
    }

    /// Adds an input before a tick. All that came after is forgotten, since it may not happen now.
    pub(crate) fn add(&mut self, tick: u64, input: Input) {
        self.rewind_to_at_most(tick);
        self.ahead = None;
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

    /// Past the budget, takes out the snapshot that leaves the smallest gap for its distance from now.
    /// The far past thus gets slower to reach, and nothing is ever out of reach.
    fn thin_out(&mut self) {
        let objects = self.objects();
        while self.snapshots.len()
            > (MOST_OBJECTS / objects.max(1)).clamp(FEWEST_SNAPSHOTS, MOST_SNAPSHOTS)
        {
            let ticks: Vec<_> = self.snapshots.keys().copied().collect();
            let cost = |three: &&[u64]| {
                (three[2] - three[0]) as f64
                    / (three[1].abs_diff(self.now.tick()) as f64 + 1.0).sqrt()
            };
            let Some(cheapest) = ticks.windows(3).min_by(|a, b| cost(a).total_cmp(&cost(b))) else {
                break;
            };
            self.litter.extend(self.snapshots.remove(&cheapest[1]));
        }
    }
}
