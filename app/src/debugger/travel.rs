//! Moving through time: playing, stepping and seeking.

use std::time::{Duration, Instant};

use greenroom_engine::MomentKind;

use super::breakpoints::Hit;
use super::{Debugger, Think};

/// A run that cannot keep up goes slower instead of freezing the window.
const PLAY_BUDGET: Duration = Duration::from_millis(25);
/// In a second. Looking ahead gives one tick a frame at most, so a faster run does without.
const MOST_TICKS_AHEAD: f64 = 45.0;
/// A seek that takes longer goes on in the next frame.
const SEEK_BUDGET: Duration = Duration::from_millis(80);
/// How far back to look for the last think of an agent that thinks seldom.
const LONGEST_THINK_GAP: u64 = 120;
/// How long to wait for an agent to do something new.
const MOST_TICKS_TO_A_CHANGE: u64 = 3000;

/// Where the run is being taken, as fast as it can go.
#[derive(Clone, Copy)]
pub(super) enum Destination {
    Tick { ticks: u64, has_looked_back: bool },
    Change { give_up_at: u64 },
}

impl Debugger {
    /// Runs the ticks that fall into so much real time, or goes on with a seek.
    pub(crate) fn advance(&mut self, seconds: f64) {
        self.advance_remote(seconds);
        self.poll_tasks();
        if self.destination.is_some() {
            return self.travel();
        }
        let Some(run) = self.simulation().filter(|_| self.is_playing) else { return };
        let (tick_seconds, began) = (1.0 / f64::from(run.scenario().tick_rate), Instant::now());
        self.owed_seconds += seconds.min(0.25) * self.speed;
        while self.is_playing
            && self.has_next_tick_at_hand(tick_seconds)
            && self.owed_seconds >= tick_seconds
        {
            self.step_with_breakpoints();
            self.owed_seconds =
                if began.elapsed() > PLAY_BUDGET { 0.0 } else { self.owed_seconds - tick_seconds };
        }
        self.owed_seconds = self.owed_seconds.min(2.0 * tick_seconds);
    }

    fn has_next_tick_at_hand(&mut self, tick_seconds: f64) -> bool {
        let (watched, is_too_fast) = (self.selected, self.speed / tick_seconds > MOST_TICKS_AHEAD);
        is_too_fast || self.recording.as_mut().is_some_and(|it| it.look_ahead(watched))
    }

    /// Goes to the state after so many ticks. The last of them is always run afresh, so that the
    /// selected agent's think can be read.
    pub(super) fn seek(&mut self, ticks: u64) {
        self.set_out(ticks, 1);
        self.travel();
    }

    fn set_out(&mut self, ticks: u64, run_up: u64) {
        self.recording.iter_mut().for_each(|it| it.rewind_to_at_most(ticks.saturating_sub(run_up)));
        self.breakpoints.iter_mut().for_each(|it| it.rewind_to(ticks));
        self.destination = Some(Destination::Tick { ticks, has_looked_back: run_up > 1 });
        (self.think, self.moment) = (None, None);
        self.find_selected();
    }

    fn travel(&mut self) {
        let began = Instant::now();
        while let Some(destination) = self.destination.filter(|_| began.elapsed() < SEEK_BUDGET) {
            match destination {
                _ if self.recording.is_none() => self.destination = None,
                Destination::Tick { ticks, .. } if self.tick() < ticks => {
                    self.step(ticks - self.tick() <= LONGEST_THINK_GAP)
                }
                Destination::Tick { ticks, has_looked_back: false } if self.lacks_a_think() => {
                    self.set_out(ticks, LONGEST_THINK_GAP)
                }
                Destination::Tick { .. } => self.destination = None,
                Destination::Change { give_up_at } => {
                    self.step_with_breakpoints();
                    let is_change =
                        |kind| matches!(kind, MomentKind::Started | MomentKind::Ended(_));
                    let has_changed = self.simulation().is_some_and(|run| {
                        let mut moments = run.world().report().moments().iter();
                        moments.any(|it| {
                            is_change(it.kind)
                                && run.world().program().node(it.node).name().is_some()
                        })
                    });
                    self.destination.take_if(|_| {
                        has_changed
                            || self
                                .recording
                                .as_ref()
                                .is_some_and(|it| it.now().tick() >= give_up_at)
                    });
                }
            }
        }
    }

    fn lacks_a_think(&self) -> bool {
        let is_agent = self
            .simulation()
            .zip(self.selected())
            .is_some_and(|(run, it)| run.world().program().is_agent(it.actor()));
        is_agent && self.think.is_none() && self.tick() > 0
    }

    fn step(&mut self, is_watching: bool) {
        let Some(recording) = &mut self.recording else { return };
        let (watched, program) =
            (self.selected.filter(|_| is_watching), recording.now().world().program().clone());
        recording.step(watched);
        // Its nodes are those of the program that it ran in.
        self.think
            .take_if(|_| !std::sync::Arc::ptr_eq(&program, recording.now().world().program()));
        self.think =
            watched.and_then(|agent| Think::of(recording.now(), agent)).or(self.think.take());
        self.moment = None;
        if self.selected().is_none() {
            self.find_selected();
        }
    }

    pub(super) fn step_with_breakpoints(&mut self) {
        let Some(run) = self.simulation() else { return };
        let samples: Vec<_> = self.breakpoints.iter().map(|it| it.sample(run)).collect();
        self.step(true);
        let Some(run) = self.recording.as_ref().map(|it| it.now()) else { return };
        let hits: Vec<_> = self
            .breakpoints
            .iter_mut()
            .zip(&samples)
            .filter_map(|(it, before)| it.check(run, before))
            .collect();
        if let Some(Hit { agent, node, words }) = hits.into_iter().next() {
            let name = run.name_of(agent).unwrap_or_default().to_owned();
            self.headline = Some(format!("Breakpoint: {name}, {words}"));
            node.into_iter().for_each(|node| self.point_at(node));
            (self.is_playing, self.destination, self.owed_seconds) = (false, None, 0.0);
            self.select(Some(name));
        }
    }

    /// To the selected agent's next, or previous, start or ending of a named behavior.
    pub(super) fn step_to_change(&mut self, is_forwards: bool) {
        if is_forwards {
            self.destination =
                Some(Destination::Change { give_up_at: self.tick() + MOST_TICKS_TO_A_CHANGE });
            return self.travel();
        }
        let life = self
            .recording
            .as_ref()
            .zip(self.selected)
            .and_then(|(it, agent)| it.chronicle().life(agent));
        let earlier = life
            .into_iter()
            .flat_map(|life| life.changes())
            .map(|tick| tick + 1)
            .filter(|ticks| *ticks < self.tick());
        self.seek(earlier.max().unwrap_or(0));
    }

    /// To the next or previous moment of the think, and past its ends into the neighbouring tick.
    pub(super) fn step_moment(&mut self, is_forwards: bool) {
        let count = |it: &Self| {
            it.think
                .as_ref()
                .filter(|think| think.tick + 1 == it.tick())
                .map_or(0, |think| think.moments.len())
        };
        let next = match (self.moment, is_forwards) {
            (Some(index), true) => Some(index + 1),
            (Some(index), false) => index.checked_sub(1),
            (None, true) => Some(0),
            (None, false) => count(self).checked_sub(1),
        };
        match next.filter(|index| *index < count(self)) {
            Some(index) => self.show_moment(index),
            None if is_forwards => {
                self.step_with_breakpoints();
                (count(self) > 0).then(|| self.show_moment(0));
            }
            None => {
                self.seek(self.tick().saturating_sub(1));
                count(self).checked_sub(1).into_iter().for_each(|last| self.show_moment(last));
            }
        }
    }

    pub(super) fn show_moment(&mut self, index: usize) {
        if let Some(node) =
            self.think.as_ref().and_then(|think| Some(think.moments.get(index)?.node))
        {
            self.moment = Some(index);
            self.point_at(node);
        }
    }
}
