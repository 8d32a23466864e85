//! One run out of all that a scenario's `vary` allows, and the plain scenario that replays it.

use std::collections::BTreeMap;
use std::sync::Arc;

use fastrand::Rng;
use glam::DVec2;
use greenroom_engine::lexemes::is_name_part;
use greenroom_engine::project::Expr;

use crate::scenario::{Area, Between, Cue, CueStep, Plan, Position, Scenario, SpawnIds, Vary};
use crate::space::{Map, Rect};

/// A seed, and what became of each entry of a `vary`.
#[derive(Clone, Debug, PartialEq)]
pub struct Variation {
    pub(super) vary: Arc<[Vary]>,
    pub(super) seed: u64,
    /// Beside `vary`. `None` leaves the scenario as it is.
    pub(super) choices: Vec<Option<Choice>>,
    /// In the order in which they come.
    pub(super) cues: Vec<AddedCue>,
}

/// What is settled before the first tick.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Choice {
    Number(f64),
    /// Into the `values`.
    Listed(usize),
    Place(Position),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct AddedCue {
    pub(super) tick: u64,
    /// Into `vary`.
    pub(super) source: usize,
    /// Of a `Roam`: the direction.
    pub(super) way: Option<Position>,
}

impl Variation {
    /// With every choice left open, and no cue.
    pub(super) fn plain(vary: &Arc<[Vary]>, seed: u64) -> Self {
        Self { vary: vary.clone(), seed, choices: vec![None; vary.len()], cues: Vec::new() }
    }

    /// The one that a seed stands for, but for its walks, which are drawn as they are played.
    pub(super) fn draw(vary: &Arc<[Vary]>, seed: u64, plan: &Plan) -> (Self, Rng) {
        let (mut variation, mut rng) = (Self::plain(vary, seed), Rng::with_seed(seed).fork());
        for (source, vary) in vary.iter().enumerate() {
            // Each has its own draws, which the others' settings then cannot change.
            let rng = &mut rng.fork();
            variation.choices[source] = Choice::draw(vary, &plan.map, rng);
            for _ in 0..rng.u32(0..=most_times(vary)) {
                let tick = rng.u64(0..plan.scenario.ticks.max(1));
                variation.cues.push(AddedCue { tick, source, way: None });
            }
        }
        variation.cues.sort_by_key(|cue| cue.tick);
        (variation, rng)
    }

    /// Adds a cue of an `Anytime`, after the others of that tick.
    pub(super) fn add(&mut self, tick: u64, source: usize) {
        let position = self.cues.partition_point(|cue| cue.tick <= tick);
        self.cues.insert(position, AddedCue { tick, source, way: None });
    }

    /// The run's seed.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// The spawns that it moves, by id.
    pub fn places(&self) -> impl Iterator<Item = (&str, Position)> {
        self.vary.iter().zip(&self.choices).filter_map(|pair| match pair {
            (Vary::Somewhere(area), Some(Choice::Place(at))) => Some((area.id.as_str(), *at)),
            _ => None,
        })
    }

    /// What it sets before the scenario's own cues.
    pub fn first_steps(&self) -> impl Iterator<Item = CueStep> {
        self.vary.iter().zip(&self.choices).filter_map(|pair| match pair {
            (Vary::Between(it), Some(Choice::Number(number))) => {
                Some(CueStep::Set(it.set.clone(), Expr(number.to_string())))
            }
            (Vary::OneOf(it), Some(Choice::Listed(at))) => {
                Some(CueStep::Set(it.set.clone(), it.values[*at].clone()))
            }
            _ => None,
        })
    }

    /// The cues that come after the scenario's own.
    pub fn later_cues(&self) -> impl Iterator<Item = Cue> {
        self.cues.iter().map(|cue| Cue { tick: cue.tick, steps: self.steps_of(cue) })
    }

    pub(super) fn steps_of(&self, cue: &AddedCue) -> Vec<CueStep> {
        match (&self.vary[cue.source], cue.way) {
            (Vary::Anytime(anytime), _) => anytime.steps.clone(),
            (Vary::Roam(area), Some(way)) => vec![CueStep::Steer(reference_to(&area.id), way)],
            _ => Vec::new(),
        }
    }

    /// The scenario as it is `written`, with this in place of its `vary`. `joined` is the same with
    /// all that it inherits.
    pub fn applied_to(&self, written: &Scenario, joined: &Scenario) -> Scenario {
        let first =
            Vec::from_iter(self.first_steps().map(|step| Cue { tick: 0, steps: vec![step] }));
        let mut inherited = joined.timeline.iter().rev().skip(written.timeline.len());
        // Nothing can be written before an inherited cue.
        let must_inherit_nothing = !first.is_empty() && inherited.any(|cue| cue.tick == 0);
        let mut scenario = if must_inherit_nothing { joined.clone() } else { written.clone() };
        scenario.vary.clear();
        scenario.timeline.splice(..0, first);
        scenario.timeline.extend(self.later_cues());
        if self.seed != joined.seed {
            scenario.seed = self.seed;
            scenario.give("seed");
        }
        let (own, all) = (SpawnIds::of(&scenario.spawns), SpawnIds::of(&joined.spawns));
        let mut copies = BTreeMap::new();
        for (id, at) in self.places() {
            let position = own.position(id).or_else(|| {
                Some(*copies.entry(all.position(id)?).or_insert_with_key(|inherited| {
                    scenario.spawns.push(joined.spawns[*inherited].clone());
                    scenario.spawns.len() - 1
                }))
            });
            position.into_iter().for_each(|it| scenario.spawns[it].at = at);
        }
        scenario
    }
}

impl Choice {
    pub(super) fn draw(vary: &Vary, map: &Map, rng: &mut Rng) -> Option<Self> {
        match vary {
            Vary::Between(it) => Some(Self::number(it, it.from + (it.to - it.from) * rng.f64())),
            Vary::OneOf(it) => Some(Self::Listed(rng.u32(0..it.values.len() as u32) as usize)),
            Vary::Somewhere(area) => Some(Self::place(area, map, area.draw(map, rng))),
            Vary::Anytime(_) | Vary::Roam(_) => None,
        }
    }

    /// The nearest in the range, to a hundred-millionth of that, which keeps it short to write.
    pub(super) fn number(between: &Between, number: f64) -> Self {
        let (low, high) = (between.from.min(between.to), between.from.max(between.to));
        let decimals = (8.0 - libm::log10(high - low).ceil()).clamp(0.0, 300.0);
        Self::Number(rounded(number, decimals as usize).clamp(low, high))
    }

    pub(super) fn place(area: &Area, map: &Map, point: DVec2) -> Self {
        let (Rect { min, max }, point) = (area.rect(), map.nearest_free(point));
        Self::Place(DVec2::new(rounded(point.x, 3), rounded(point.y, 3)).clamp(min, max).into())
    }
}

impl Area {
    pub(super) fn rect(&self) -> Rect {
        Rect::between(self.from.into(), self.to.into())
    }

    /// A point of it, outside the walls unless they fill nearly all of it.
    pub(super) fn draw(&self, map: &Map, rng: &mut Rng) -> DVec2 {
        let Rect { min, max } = self.rect();
        let mut points = (0..32).map(|_| min + (max - min) * DVec2::new(rng.f64(), rng.f64()));
        points.find(|point| map.nearest_free(*point) == *point).unwrap_or(min)
    }
}

/// How often the cue of an `Anytime` may come; 0 for anything else.
pub(super) fn most_times(vary: &Vary) -> u32 {
    match vary {
        Vary::Anytime(anytime) => anytime.most.unwrap_or(1),
        _ => 0,
    }
}

pub(super) fn rounded(number: f64, decimals: usize) -> f64 {
    format!("{number:.decimals$}").parse().unwrap_or(number) + 0.0
}

/// A number between the two, of which each order of magnitude is as likely as the next.
pub(super) fn on_any_scale(least: f64, most: f64, rng: &mut Rng) -> f64 {
    least * libm::pow((most / least).max(1.0), rng.f64())
}

/// An object as a scenario's expressions name it. Those made during the run, or in another tile,
/// have no id there.
pub fn reference_to(name: &str) -> Expr {
    if name.chars().all(is_name_part) {
        return name.into();
    }
    Expr(format!("named('{}')", name.replace('\'', "''")))
}
