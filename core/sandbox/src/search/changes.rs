//! The ways in which an attempt departs from the run that it goes on from.

use fastrand::Rng;
use glam::DVec2;

use super::leads::Lead;
use super::variation::{Choice, Variation, most_times, on_any_scale};
use crate::scenario::{Plan, Vary};

/// A lead's variation, changed.
pub(super) struct Changed {
    pub(super) variation: Variation,
    /// The first tick that may differ. `None` if the run differs before its first.
    pub(super) from: Option<u64>,
    pub(super) roams_from: u64,
    /// The latest tick at which something of interest has been put.
    pub(super) last: u64,
}

/// How long before its lead an attempt may depart from it, and still use the lead's snapshot.
pub(super) fn run_up(plan: &Plan) -> u64 {
    plan.scenario.tick_rate.into()
}

impl Changed {
    pub(super) fn of(lead: &Lead, plan: &Plan, rng: &mut Rng) -> Self {
        let (variation, tick) = (Variation::clone(&lead.variation), lead.id.1);
        let can_go_on =
            variation.vary.iter().any(|it| matches!(it, Vary::Roam(_)) || most_times(it) > 0);
        let has_cue = variation.cues.iter().any(|cue| cue.way.is_none() && cue.tick <= tick);
        let has_choice = variation.choices.iter().any(Option::is_some);
        let mut changed =
            Self { variation, from: Some(tick + 1), roams_from: tick + 1, last: tick };
        let weights =
            [12 * u8::from(can_go_on), 4 * u8::from(has_cue), 6 * u8::from(has_choice), 1];
        let mut rest = rng.u8(0..weights.iter().sum());
        match weights
            .iter()
            .position(|weight| rest.checked_sub(*weight).map(|it| rest = it).is_none())
        {
            Some(0) => changed.go_on(plan, rng),
            Some(1) => changed.move_a_cue(plan, rng),
            Some(2) => changed.change_a_choice(lead.gap, plan, rng),
            _ => (changed.variation.seed, changed.from) = (rng.u32(..).into(), None),
        }
        changed
    }

    fn departs_at(&mut self, tick: u64) {
        self.from = self.from.map(|from| from.min(tick));
    }

    /// Forgets what came after the lead, and puts a few cues close behind it.
    fn go_on(&mut self, plan: &Plan, rng: &mut Rng) {
        let (end, vary) = (plan.scenario.ticks, self.variation.vary.clone());
        self.variation.cues.retain(|cue| cue.tick <= self.last);
        if rng.u8(0..3) == 0 {
            self.roams_from = self.last.saturating_sub(rng.u64(0..=run_up(plan)));
        }
        self.departs_at(self.roams_from);
        let sources = Vec::from_iter((0..vary.len()).filter(|it| most_times(&vary[*it]) > 0));
        let mut tick = self.roams_from;
        for _ in 0..[0, 1, 1, 1, 1, 2, 2, 3, 6][usize::from(rng.u8(0..9))] {
            let Some(source) = rng.choice(&sources).copied() else { return };
            let longest = if rng.bool() { run_up(plan) } else { end };
            tick += on_any_scale(1.0, longest as f64 + 1.0, rng) as u64 - 1;
            if tick >= end {
                return;
            }
            let cues = &mut self.variation.cues;
            let spent = Vec::from_iter((0..cues.len()).filter(|it| cues[*it].source == source));
            if spent.len() >= most_times(&vary[source]) as usize {
                let taken = cues.remove(spent[rng.u32(0..spent.len() as u32) as usize]);
                self.departs_at(taken.tick);
            }
            self.variation.add(tick, source);
            self.last = self.last.max(tick);
        }
    }

    /// Moves or drops a cue that came before the lead, most often the latest, or moves all from there on.
    fn move_a_cue(&mut self, plan: &Plan, rng: &mut Rng) {
        let by = on_any_scale(1.0, plan.scenario.ticks as f64, rng) as i64
            * if rng.bool() { 1 } else { -1 };
        let moved = |tick: u64| tick.saturating_add_signed(by).min(plan.scenario.ticks - 1);
        let cues = &mut self.variation.cues;
        let before =
            (0..cues.len()).filter(|it| cues[*it].way.is_none() && cues[*it].tick <= self.last);
        let before = Vec::from_iter(before);
        let back = on_any_scale(1.0, before.len() as f64 + 1.0, rng) as usize;
        let (first, kind) = (before.len().saturating_sub(back), rng.u8(0..5));
        // Cues that move together keep their distances, which may be what the lead has got right.
        let taken = if kind < 2 { &before[first..] } else { &before[first..=first] };
        let taken = Vec::from_iter(taken.iter().rev().map(|at| cues.remove(*at)));
        for cue in taken.into_iter().rev() {
            self.departs_at(cue.tick.min(moved(cue.tick)));
            self.last = self.last.max(moved(cue.tick));
            if kind < 4 {
                self.variation.add(moved(cue.tick), cue.source);
            }
        }
    }

    /// `gap` is how far the lead's comparison was from its other outcome.
    fn change_a_choice(&mut self, gap: f64, plan: &Plan, rng: &mut Rng) {
        let Variation { vary, choices, .. } = &mut self.variation;
        let made = Vec::from_iter((0..choices.len()).filter(|it| choices[*it].is_some()));
        for _ in 0..1 + u8::from(rng.u8(0..4) == 0) {
            let Some(source) = rng.choice(&made).copied() else { return };
            let (vary, kind, sign) =
                (&vary[source], rng.u8(0..10), if rng.bool() { 1.0 } else { -1.0 });
            // A variable is often compared as it is, so a step of the gap's size crosses the threshold.
            let mut step = |range: f64| match kind {
                0 if gap.is_finite() && gap > 0.0 => gap,
                0 | 1 if gap.is_finite() => gap + range * on_any_scale(1e-7, 1e-3, rng),
                2 | 3 if gap.is_finite() => gap * on_any_scale(0.02, 20.0, rng),
                _ => range * on_any_scale(1e-3, 0.5, rng),
            };
            choices[source] = match (vary, choices[source]) {
                (Vary::Between(it), Some(Choice::Number(number))) if kind < 9 => {
                    let number = match kind {
                        7 => (number + sign / 2.0).round(),
                        8 if sign < 0.0 => it.from,
                        8 => it.to,
                        _ => number + sign * step((it.to - it.from).abs()),
                    };
                    Some(Choice::number(it, number))
                }
                (Vary::Somewhere(area), Some(Choice::Place(at))) if kind < 8 => {
                    let length = step(area.rect().min.distance(area.rect().max));
                    let aside = DVec2::from_angle(rng.f64() * std::f64::consts::TAU) * length;
                    Some(Choice::place(area, &plan.map, DVec2::from(at) + aside))
                }
                _ => Choice::draw(vary, &plan.map, rng),
            };
        }
        self.from = None;
    }
}
