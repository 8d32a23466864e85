//! Plays random variations of a scenario, and measures each.

use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use greenroom_engine::analysis::{Token, TokenKind, tokens};
use greenroom_engine::project::Expr;

use super::play::Play;
use super::variation::{Choice, Variation};
use super::workers::{Schedule, Workers};
use crate::run::{Build, StartError};
use crate::scenario::{CueStep, Measure, Plan, Vary};

/// One run of a sweep.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Sample {
    /// What was played.
    pub variation: Variation,
    /// Beside the scenario's `measure`. `None` if a condition never held, or a number was `none`.
    pub measures: Vec<Option<f64>>,
    /// Beside its `expect`: the tick in which each one failed, if it did.
    pub failures: Vec<Option<u64>>,
    /// Whether it was cut short, since it made objects without end.
    pub has_run_away: bool,
}

impl Sample {
    /// How many a sweep plays, unless another number is asked for.
    pub const USUAL_RUNS: u64 = 200;
}

/// One number that differs from sample to sample, against which a measure can be plotted.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Axis {
    /// For a variable, its `set`.
    pub name: String,
    /// Whether it is a variable.
    pub is_set: bool,
    /// Of a `OneOf`: the values, texts without their quotes, which the numbers 0, 1, 2... stand for.
    pub labels: Vec<String>,
    /// Into `vary`.
    source: usize,
    is_y: bool,
}

impl Axis {
    /// One for each variable and each `Anytime`, and two for each `Somewhere`.
    pub fn all(vary: &[Vary]) -> Vec<Self> {
        let mut all = Vec::new();
        for (source, vary) in vary.iter().enumerate() {
            let axis =
                |name, is_set| Self { name, is_set, labels: Vec::new(), source, is_y: false };
            match vary {
                Vary::Between(it) => all.push(axis(it.set.0.clone(), true)),
                Vary::OneOf(it) => {
                    let labels = it.values.iter().map(label).collect();
                    all.push(Self { labels, ..axis(it.set.0.clone(), true) });
                }
                Vary::Somewhere(it) => {
                    all.push(axis(format!("x of {}", it.id), false));
                    all.push(Self { is_y: true, ..axis(format!("y of {}", it.id), false) });
                }
                Vary::Anytime(it) => {
                    let cue = it.steps.first().map_or(String::new(), CueStep::to_string);
                    all.push(axis(format!("times of: {cue}"), false));
                }
                Vary::Roam(_) => {}
            }
        }
        all
    }

    /// Its number in a variation of the same `vary`.
    pub fn of(&self, variation: &Variation) -> f64 {
        match variation.choices[self.source] {
            Some(Choice::Number(number)) => number,
            Some(Choice::Listed(position)) => position as f64,
            Some(Choice::Place((x, y))) => [x, y][usize::from(self.is_y)],
            None => variation.cues.iter().filter(|cue| cue.source == self.source).count() as f64,
        }
    }
}

fn label(value: &Expr) -> String {
    match tokens(&value.0)[..] {
        [Token { kind: TokenKind::Text, text, .. }] => text[1..text.len() - 1].replace("''", "'"),
        _ => value.0.clone(),
    }
}

impl Build {
    /// Plays so many variations, with the seeds from `seed` or the scenario's own upwards, and hands
    /// each to `take` in that order. The seed alone decides what varies in a run, its walks aside.
    pub fn sweep(
        &self,
        scenario: &str,
        runs: u64,
        seed: Option<u64>,
        workers: &Workers,
        take: impl FnMut(Sample),
    ) -> Result<(), StartError> {
        let ((program, plan), bytes) =
            (self.runnable(scenario)?, self.start(scenario, None)?.bytes());
        let (vary, first) =
            (Arc::from(&plan.scenario.vary[..]), seed.unwrap_or(plan.scenario.seed));
        workers.work_through(&mut Samples { runs: 0..runs, take }, bytes, |number, stop| {
            let (variation, rng) = Variation::draw(&vary, first.wrapping_add(number), &plan);
            sample(Play::new(variation.start(&program, &plan)?, variation, 0, rng), &plan, stop)
        });
        Ok(())
    }
}

fn sample(mut play: Play, plan: &Plan, stop: &Arc<AtomicBool>) -> Option<Sample> {
    let mut measures = vec![None; plan.measures.len()];
    let all = || plan.scenario.measure.iter().map(|(_, measure)| measure).zip(&plan.measures);
    while play.run.tick() < plan.scenario.ticks && !play.run.has_run_away() {
        let time = play.run.seconds();
        play.step(stop)?;
        for ((measure, formula), value) in all().zip(&mut measures) {
            if matches!(measure, Measure::When(_)) && value.is_none() {
                *value = play.run.value(formula).holds().then_some(time);
            }
        }
    }
    let (variation, run) = play.finish();
    for ((_, formula), value) in
        all().zip(&mut measures).filter(|((it, _), _)| matches!(it, Measure::Last(_)))
    {
        *value = run.value(formula).number();
    }
    let mut failures = vec![None; plan.conditions.len()];
    run.failed_ticks().for_each(|(position, tick)| failures[position] = Some(tick));
    Some(Sample { variation, measures, failures, has_run_away: run.has_run_away() })
}

struct Samples<T> {
    runs: Range<u64>,
    take: T,
}

impl<T: FnMut(Sample)> Schedule for Samples<T> {
    type Job = u64;
    type Done = Sample;
    const AHEAD: usize = 256;

    fn next(&mut self) -> Option<u64> {
        self.runs.next()
    }

    fn take(&mut self, sample: Sample) -> bool {
        (self.take)(sample);
        true
    }
}
