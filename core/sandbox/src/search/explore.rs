//! Searches a scenario's seeds and variations for a run that fails an expectation.

use std::collections::VecDeque;
use std::sync::Arc;

use fastrand::Rng;
use greenroom_engine::Address;

use super::attempt::{Attempt, Played};
use super::changes::{Changed, run_up};
use super::leads::Leads;
use super::shrink::Shrinker;
use super::variation::{Variation, on_any_scale};
use super::workers::{Schedule, Workers};
use crate::audit::{Coverage, Failure};
use crate::run::{Build, StartError};
use crate::scenario::{Expectation, Plan, Scenario, Vary};

const MOST_REMARKS: usize = 200;
/// Larger runs get no snapshots, since each attempt that is out may hold one.
const LARGEST_SNAPSHOT_BYTES: usize = 6 << 20;

/// What an exploration has come to so far.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Exploration {
    /// How many have been played, shrinking aside.
    pub ticks: u64,
    /// How many may be.
    pub budget: u64,
    /// How many runs, or parts of runs, those were.
    pub attempts: u64,
    /// Whether a run has failed, and is being made simpler.
    pub is_shrinking: bool,
    /// The run that fails.
    pub found: Option<Found>,
    /// Flapping, stuck agents and warnings: the first at each place.
    pub remarks: Vec<Remark>,
    /// What all the attempts have reached.
    pub coverage: Coverage,
}

impl Exploration {
    /// The budget, in runs, unless another is asked for.
    pub const USUAL_RUNS: u64 = 2_000;
}

/// A run that fails an expectation.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Found {
    /// No cue of it can be dropped, unless the search was cancelled.
    pub variation: Variation,
    /// How many cues it had before it was shrunk.
    pub cues_before: usize,
    /// The scenario that replays it.
    pub scenario: Scenario,
    /// Its first failure, placed in the scenario that was explored.
    pub failure: Failure,
}

/// Something amiss in a run, which fails no expectation.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Remark {
    /// The file of the node to look at.
    pub path: String,
    /// The node in that file.
    pub address: Address,
    /// What was seen.
    pub message: String,
    /// When it began.
    pub tick: u64,
    /// In whom.
    pub agent: Option<String>,
    /// The run.
    pub variation: Variation,
}

impl Build {
    /// Explores for at most as many ticks as `runs` whole runs have. `progress` is called after each attempt.
    pub fn explore(
        &self,
        scenario: &str,
        runs: u64,
        seed: Option<u64>,
        workers: &Workers,
        progress: impl FnMut(&Exploration),
    ) -> Result<Exploration, StartError> {
        let ((program, plan), bytes) =
            (self.runnable(scenario)?, self.start(scenario, None)?.bytes());
        let seed = seed.unwrap_or(plan.scenario.seed);
        let budget = runs.saturating_mul(plan.scenario.ticks);
        let mut search = Search {
            shrinker: Shrinker::new(self, &plan, workers).ok_or(StartError::Errors)?,
            plan: &plan,
            vary: plan.scenario.vary[..].into(),
            takes_snapshots: bytes <= LARGEST_SNAPSHOT_BYTES,
            seed,
            rng: Rng::with_seed(seed),
            leads: Leads::default(),
            out: VecDeque::new(),
            unplanned_ticks: budget,
            so_far: Exploration { budget, ..Exploration::default() },
            progress,
        };
        workers
            .work_through(&mut search, bytes, |attempt, stop| attempt.play(&program, &plan, stop));
        Ok(search.so_far)
    }
}

struct Search<'a, P> {
    shrinker: Shrinker<'a>,
    plan: &'a Plan,
    vary: Arc<[Vary]>,
    takes_snapshots: bool,
    seed: u64,
    rng: Rng,
    leads: Leads,
    /// The attempts that are being played.
    out: VecDeque<Origin>,
    unplanned_ticks: u64,
    so_far: Exploration,
    progress: P,
}

/// What an attempt was planned from.
#[derive(Default)]
struct Origin {
    lead: (u64, u64),
    snapshot: Option<u64>,
    ticks: u64,
}

impl<P> Search<'_, P> {
    /// A whole run, as a sweep would play it.
    fn blind(&mut self, number: u64) -> (Attempt, Origin) {
        let (variation, rng) =
            Variation::draw(&self.vary, self.seed.wrapping_add(number), self.plan);
        let until = self.plan.scenario.ticks;
        (
            Attempt { variation, from: None, roams_from: 0, until, keep_at: None, rng },
            Origin::default(),
        )
    }

    fn guided(&mut self) -> Option<(Attempt, Origin)> {
        let (plan, rng) = (self.plan, &mut self.rng);
        let lead = self.leads.pick(rng)?;
        let Changed { variation, from: departure, roams_from, last } =
            Changed::of(&lead, plan, rng);
        let is_shared = |tick: u64| departure.is_some_and(|departure| tick <= departure);
        let from =
            self.leads.snapshot(lead.snapshot).filter(|it| is_shared(it.run.tick())).cloned();
        let first_tick = from.as_ref().map_or(0, |it| it.run.tick());
        let keep_at = lead.id.1.saturating_sub(run_up(plan));
        let keep_at =
            (self.takes_snapshots && is_shared(keep_at) && keep_at > first_tick + run_up(plan) / 2)
                .then_some(keep_at);

        // Most attempts only look a little way on. What is due at a tick can fail only there.
        let is_timed = |it: &Expectation| matches!(it, Expectation::At(..) | Expectation::By(..));
        let whole_share = if plan.scenario.expect.iter().any(is_timed) { 0.5 } else { 0.15 };
        let seconds = on_any_scale(1.0, 10.0, rng);
        let until = match lead.tries == 0 || rng.f64() < whole_share {
            true => plan.scenario.ticks,
            false => last
                .saturating_add(1 + (seconds * run_up(plan) as f64) as u64)
                .min(plan.scenario.ticks),
        };
        let origin =
            Origin { lead: lead.id, snapshot: lead.snapshot.filter(|_| from.is_some()), ticks: 0 };
        Some((Attempt { variation, from, roams_from, until, keep_at, rng: rng.fork() }, origin))
    }

    fn remark(&mut self, played: &Played) {
        let flags = played.flags.iter();
        let flags =
            flags.map(|it| (&it.path, &it.address, &it.message, it.tick, Some(&it.agent), true));
        let warnings = played.warnings.iter();
        let warnings = warnings
            .map(|it| (&it.path, &it.address, &it.message, it.tick, it.agent.as_ref(), false));
        for (path, address, message, tick, agent, names_itself) in flags.chain(warnings) {
            let remarks = &mut self.so_far.remarks;
            if remarks.len() < MOST_REMARKS
                && !remarks.iter().any(|it| (&it.path, &it.address) == (path, address))
            {
                let who = agent.map_or("the scenario", String::as_str);
                remarks.push(Remark {
                    path: path.clone(),
                    address: address.clone(),
                    message: if names_itself {
                        message.clone()
                    } else {
                        format!("{message} ({who}, in tick {tick})")
                    },
                    tick,
                    agent: agent.cloned(),
                    variation: played.variation.clone(),
                });
            }
        }
    }
}

impl<P: FnMut(&Exploration)> Schedule for Search<'_, P> {
    type Job = Attempt;
    type Done = Played;
    const AHEAD: usize = 32;

    fn next(&mut self) -> Option<Attempt> {
        let number = self.so_far.attempts + self.out.len() as u64;
        // With nothing to vary, there are only seeds to try.
        let is_blind = self.vary.is_empty() || self.rng.u8(0..20) == 0;
        let guided = (!is_blind).then(|| self.guided()).flatten();
        let (mut attempt, origin) = guided.unwrap_or_else(|| self.blind(number));
        let ticks = (attempt.until - attempt.first_tick()).min(self.unplanned_ticks);
        attempt.until = attempt.first_tick() + ticks;
        self.unplanned_ticks -= ticks;
        (ticks > 0).then(|| self.out.push_back(Origin { ticks, ..origin })).map(|()| attempt)
    }

    fn take(&mut self, played: Played) -> bool {
        let (number, origin) = (self.so_far.attempts, self.out.pop_front().unwrap_or_default());
        // A run that is cut short has cost something, or the search might never end.
        self.unplanned_ticks += origin.ticks - played.ticks.max(1);
        self.so_far.attempts += 1;
        self.so_far.ticks += played.ticks;
        self.so_far.coverage.merge(&played.coverage);
        self.remark(&played);
        if played.has_failed {
            self.so_far.is_shrinking = true;
            (self.progress)(&self.so_far);
            self.so_far.found = self.shrinker.shrink(played.variation.clone());
            self.so_far.is_shrinking = false;
        }
        let snapshot = played.snapshot.filter(|it| it.run.bytes() <= LARGEST_SNAPSHOT_BYTES);
        let kept_at = snapshot.as_ref().map(|it| it.run.tick());
        snapshot.into_iter().for_each(|it| self.leads.keep(number, origin.lead, it));
        let snapshot = |tick| {
            if kept_at.is_some_and(|it| it <= tick) { Some(number) } else { origin.snapshot }
        };
        self.leads.take(number, &Arc::new(played.variation), &played.sightings, snapshot);
        (self.progress)(&self.so_far);
        self.so_far.found.is_none()
    }
}
