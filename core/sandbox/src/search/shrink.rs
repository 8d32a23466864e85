//! Makes a failing run as simple as it can be. Each step is tried as the scenario that would be written.

use glam::DVec2;

use super::explore::Found;
use super::roam::{STANDING, direction, route_within};
use super::variation::{AddedCue, Choice, Variation, rounded};
use super::workers::Workers;
use crate::run::{Build, Simulation};
use crate::scenario::{Area, Plan, Scenario, Vary};

pub(super) struct Shrinker<'a> {
    build: &'a Build,
    plan: &'a Plan,
    written: Scenario,
    workers: &'a Workers,
}

impl<'a> Shrinker<'a> {
    pub(super) fn new(build: &'a Build, plan: &'a Plan, workers: &'a Workers) -> Option<Self> {
        Some(Self { build, plan, written: plan.file.read().0?, workers })
    }

    /// `None` if its scenario does not fail, as can be when the added cues draw random values.
    pub(super) fn shrink(&self, mut variation: Variation) -> Option<Found> {
        let cues_before = variation.cues.len() + variation.first_steps().count();
        self.fails(&variation).then_some(()).or(self.workers.is_cancelled().then_some(()))?;
        loop {
            let before = variation.clone();
            self.try_with(&mut variation, |it| it.seed = self.plan.scenario.seed);
            for source in 0..variation.vary.len() {
                self.try_with(&mut variation, |it| it.cues.retain(|cue| cue.source != source));
                self.try_with(&mut variation, |it| it.choices[source] = None);
                self.straighten(&mut variation, source);
                self.round(&mut variation, source);
            }
            self.drop_cues(&mut variation);
            if variation == before {
                break;
            }
        }
        let mut scenario = variation.applied_to(&self.written, &self.plan.scenario);
        let name = self.plan.file.name();
        let build = self.build.with_scenario(self.plan, scenario.clone());
        let run = build.test(name, None, |run| run.first_broken().is_none()).ok()?;
        let failure = run
            .failures
            .into_iter()
            .min_by_key(|it| (it.tick, Some(it.position) != run.simulation.first_broken()))?;
        scenario.note = format!(
            "{} `{name}`. {}",
            Found::NOTE,
            failure.problem.message.replacen("expectation failed: ", "", 1)
        );
        Some(Found { variation, cues_before, scenario, failure })
    }

    /// Its run up to the first failure, if there is one.
    fn play(
        &self,
        variation: &Variation,
        mut before_each_tick: impl FnMut(&Simulation),
    ) -> Option<Simulation> {
        let scenario = variation.applied_to(&self.written, &self.plan.scenario);
        let build = self.build.with_scenario(self.plan, scenario);
        let mut run = build.start(self.plan.file.name(), None).ok()?;
        while run.tick() < run.scenario().ticks && run.first_broken().is_none() {
            before_each_tick(&run);
            (run.step_unless(&self.workers.cancel) && !run.has_run_away()).then_some(())?;
        }
        let has_failed = run.failed_ticks().next().is_some();
        has_failed.then_some(run)
    }

    fn fails(&self, variation: &Variation) -> bool {
        !self.workers.is_cancelled() && self.play(variation, |_| ()).is_some()
    }

    /// Keeps the change if the run still fails, and says whether it does.
    fn try_with(&self, variation: &mut Variation, change: impl FnOnce(&mut Variation)) -> bool {
        let mut changed = variation.clone();
        change(&mut changed);
        let is_better = changed != *variation && self.fails(&changed);
        if is_better {
            *variation = changed;
        }
        is_better
    }

    /// In ever shorter stretches, down to single cues.
    fn drop_cues(&self, variation: &mut Variation) {
        for length in halvings(variation.cues.len()) {
            let mut start = 0;
            while start < variation.cues.len() {
                let end = (start + length).min(variation.cues.len());
                if !self.try_with(variation, |it| drop(it.cues.drain(start..end))) {
                    start = end;
                }
            }
        }
    }

    /// Takes the fewest decimals that stay within the range.
    fn round(&self, variation: &mut Variation, source: usize) {
        for decimals in 0..6 {
            let choice = match (&variation.vary[source], variation.choices[source]) {
                (Vary::Between(it), Some(Choice::Number(number))) => {
                    Choice::number(it, rounded(number, decimals))
                }
                (Vary::Somewhere(area), Some(Choice::Place((x, y)))) => {
                    let point = DVec2::new(rounded(x, decimals), rounded(y, decimals));
                    Choice::place(area, &self.plan.map, point)
                }
                _ => return,
            };
            if variation.choices[source] == Some(choice)
                || self.try_with(variation, |it| it.choices[source] = Some(choice))
            {
                return;
            }
        }
    }

    /// Replaces stretches of a walk by the shortest way between their ends.
    fn straighten(&self, variation: &mut Variation, source: usize) {
        let Vary::Roam(area) = &variation.vary.clone()[source] else { return };
        let Some(mut walk) = self.walk_of(variation, source, area) else { return };
        for length in halvings(walk.corners.len() - 1).filter(|length| *length > 1) {
            let mut start = 0;
            while start + 2 < walk.corners.len() {
                let ends = [start, (start + length).min(walk.corners.len() - 1)]
                    .map(|it| walk.corners[it]);
                let is_shorter =
                    [Slack::Saved, Slack::Before, Slack::After].into_iter().any(|slack| {
                        let shorter = walk
                            .shortened(variation, ends, slack)
                            .filter(|it| it.cues.len() < variation.cues.len());
                        shorter.is_some_and(|shorter| self.try_with(variation, |it| *it = shorter))
                    });
                match is_shorter.then(|| self.walk_of(variation, source, area)) {
                    Some(Some(shorter)) => walk = shorter,
                    Some(None) => return,
                    None => start += length.div_ceil(2),
                }
            }
        }
    }

    fn walk_of<'b>(
        &self,
        variation: &Variation,
        source: usize,
        area: &'b Area,
    ) -> Option<Walk<'b>> {
        let mut turns = variation.cues.iter().filter(|cue| cue.source == source).peekable();
        let (mut corners, mut stride) = (Vec::new(), 0.0);
        let corner =
            |run: &Simulation| Some((run.tick(), run.host.positions.position(run.roamer(area)?)?));
        let run = self.play(variation, |run| {
            while turns.next_if(|cue| cue.tick == run.tick()).is_some() {
                corners.extend(corner(run));
                stride = run.roamer(area).map_or(stride, |id| run.stride_of(id).max(stride));
            }
        })?;
        corners.extend(corner(&run));
        (stride > 0.0 && !corners.is_empty()).then_some(Walk { source, area, corners, stride, run })
    }
}

impl Found {
    /// What the note of its scenario begins with.
    pub const NOTE: &str = "Found by exploring";
}

/// `length`, its half, and so on down to 1.
fn halvings(length: usize) -> impl Iterator<Item = usize> {
    std::iter::successors(Some(length.max(1)), |length| (*length > 1).then(|| length.div_ceil(2)))
}

/// One `Roam` of a failing run.
struct Walk<'a> {
    source: usize,
    area: &'a Area,
    /// The tick and the position of each turn, and of the failure.
    corners: Vec<(u64, DVec2)>,
    stride: f64,
    /// At the failure.
    run: Simulation,
}

/// What becomes of the time that a shorter way saves.
#[derive(Clone, Copy, PartialEq)]
enum Slack {
    /// All later cues come sooner.
    Saved,
    /// It is spent standing at the start.
    Before,
    /// It is spent standing at the end.
    After,
}

impl Walk<'_> {
    fn shortened(
        &self,
        variation: &Variation,
        [(begins, from), (ends, to)]: [(u64, DVec2); 2],
        slack: Slack,
    ) -> Option<Variation> {
        let (mut legs, mut at, mut length) = (Vec::new(), from, 0);
        for goal in route_within(self.area, &self.run, from, to).into_iter().rev() {
            let (way, ticks) = (direction(at, goal), (goal.distance(at) / self.stride).round());
            legs.extend((ticks > 0.0).then_some((length, way)));
            at += DVec2::from(way) * ticks * self.stride;
            length += ticks as u64;
        }
        let saved = (ends - begins).checked_sub(length)?;
        let is_own = |cue: &&AddedCue| cue.source == self.source;
        let way_before = variation.cues.iter().filter(is_own).rfind(|cue| cue.tick < begins);
        let is_standing = way_before.is_none_or(|cue| cue.way == Some(STANDING));
        match slack {
            Slack::Saved => {}
            Slack::Before => {
                legs.iter_mut().for_each(|(tick, _)| *tick += saved);
                legs.splice(..0, (!is_standing && saved > 0).then_some((0, STANDING)));
            }
            Slack::After => legs.extend((saved > 0).then_some((length, STANDING))),
        }
        let mut shorter = variation.clone();
        shorter.cues.retain(|cue| cue.source != self.source || !(begins..ends).contains(&cue.tick));
        for cue in shorter.cues.iter_mut().filter(|cue| slack == Slack::Saved && cue.tick >= ends) {
            cue.tick -= saved;
        }
        let source = self.source;
        shorter.cues.splice(
            ..0,
            legs.into_iter().map(|(tick, way)| AddedCue {
                tick: begins + tick,
                source,
                way: Some(way),
            }),
        );
        shorter.cues.sort_by_key(|cue| cue.tick);
        Some(shorter)
    }
}
