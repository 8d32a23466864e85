//! Plays one attempt of an exploration, and notes all that it reaches.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use fastrand::Rng;
use greenroom_engine::{Change, Context, NodeId, Program, Symbol, Value};
use rustc_hash::FxHashSet;

use super::play::Play;
use super::variation::Variation;
use crate::audit::{Coverage, Flag, Symptoms};
use crate::run::{RunWarning, Simulation};
use crate::scenario::Plan;

/// Variables are looked at after each added cue, and once in so many ticks.
const LOOK_EVERY: u64 = 16;
/// So many of the `At`s that come next guide the search too.
const NEXT_DUE: usize = 8;
/// A whole number up to this size may be a step or a count, so each value of it is something new.
const SMALL: f64 = 32.0;

/// Something that a run can reach.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Feature {
    Node(NodeId),
    Transition(NodeId, u32),
    /// A condition and its outcome.
    Outcome(usize, bool),
    /// The name of a variable, and a truth, a text or a small whole number.
    Value(Symbol, u64),
}

pub(super) struct Sighting {
    pub(super) feature: Feature,
    pub(super) tick: u64,
    /// How near a comparison came to its other outcome; otherwise infinite.
    pub(super) gap: f64,
}

/// A run before some tick, from which attempts go on.
#[derive(Clone)]
pub(super) struct Snapshot {
    pub(super) run: Simulation,
    symptoms: Symptoms,
}

pub(super) struct Attempt {
    pub(super) variation: Variation,
    /// The variation's run so far; `None` starts it from the beginning.
    pub(super) from: Option<Arc<Snapshot>>,
    pub(super) roams_from: u64,
    /// The first tick that it does not play.
    pub(super) until: u64,
    /// The tick before which a snapshot is wanted.
    pub(super) keep_at: Option<u64>,
    pub(super) rng: Rng,
}

pub(super) struct Played {
    pub(super) variation: Variation,
    pub(super) ticks: u64,
    pub(super) has_failed: bool,
    pub(super) sightings: Vec<Sighting>,
    pub(super) snapshot: Option<Snapshot>,
    pub(super) coverage: Coverage,
    pub(super) flags: Vec<Flag>,
    pub(super) warnings: Vec<RunWarning>,
}

impl Attempt {
    pub(super) fn first_tick(&self) -> u64 {
        self.from.as_ref().map_or(0, |snapshot| snapshot.run.tick())
    }

    /// `None` if it was stopped.
    pub(super) fn play(
        self,
        program: &Arc<Program>,
        plan: &Arc<Plan>,
        stop: &Arc<AtomicBool>,
    ) -> Option<Played> {
        let first_tick = self.first_tick();
        let Snapshot { mut run, mut symptoms } = match self.from {
            Some(snapshot) => Arc::unwrap_or_clone(snapshot),
            None => Snapshot {
                run: self.variation.start(program, plan)?,
                symptoms: Symptoms::default(),
            },
        };
        run.report_everything(true);
        run.world.follow_margins();
        let mut play = Play::new(run, self.variation, self.roams_from, self.rng);
        let (mut notes, mut coverage, mut snapshot) = (Notes::default(), Coverage::default(), None);
        while play.run.tick() < self.until
            && play.run.first_broken().is_none()
            && !play.run.has_run_away()
        {
            if self.keep_at == Some(play.run.tick()) {
                snapshot = Some(Snapshot { run: play.run.clone(), symptoms: symptoms.clone() });
            }
            let had_a_cue = play.step(stop)?;
            symptoms.observe(&play.run);
            coverage.observe(&play.run);
            notes.observe(&mut play.run, had_a_cue);
        }
        let (variation, mut run) = play.finish();
        let margins = run.world.take_margins()?;
        notes.sightings.extend(margins.all().iter().map(|it| Sighting {
            feature: Feature::Outcome(it.condition, it.holds),
            tick: it.tick.min(run.tick().saturating_sub(1)),
            gap: it.gap,
        }));
        let is_whole = run.tick() == plan.scenario.ticks;
        Some(Played {
            variation,
            ticks: run.tick() - first_tick,
            has_failed: run.first_broken().is_some()
                || is_whole && run.failed_ticks().next().is_some(),
            sightings: notes.sightings,
            snapshot,
            coverage,
            flags: symptoms.into_flags(),
            warnings: run.warnings,
        })
    }
}

#[derive(Default)]
struct Notes {
    seen: FxHashSet<Feature>,
    sightings: Vec<Sighting>,
}

impl Notes {
    fn observe(&mut self, run: &mut Simulation, had_a_cue: bool) {
        let tick = run.tick() - 1;
        let Simulation { world, host, plan, arrivals, verdicts, .. } = run;
        let next_due = verdicts.due.iter().rev().take(NEXT_DUE).map(|(_, position)| position);
        for position in verdicts.watched.iter().chain(next_due) {
            world.note_margins(host, &plan.conditions[*position], Context::new(None, arrivals));
        }
        let mut note = |feature| {
            if self.seen.insert(feature) {
                self.sightings.push(Sighting { feature, tick, gap: f64::INFINITY });
            }
        };
        for happening in world.report().happenings() {
            match happening.change {
                Change::Activate => note(Feature::Node(happening.node)),
                Change::Transition(at) => note(Feature::Transition(happening.node, at)),
                _ => {}
            }
        }
        if had_a_cue || tick.is_multiple_of(LOOK_EVERY) {
            let of_world = world.program().vocabulary().world_variables();
            let of_world = of_world.map(|(name, variable)| (name, world.get_world(variable)));
            for (name, value) in world.objects().flat_map(|id| world.variables(id)).chain(of_world)
            {
                let bits = match value {
                    Value::Bool(truth) => u64::from(truth),
                    Value::Text(text) => text.to_bits(),
                    Value::Number(it) if it.fract() == 0.0 && it.abs() <= SMALL => it.to_bits(),
                    Value::Object(_) => 1,
                    _ => continue,
                };
                note(Feature::Value(Symbol::new(name), bits));
            }
        }
    }
}
