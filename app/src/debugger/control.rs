//! The requests that the debugger takes.

use greenroom_sandbox::scenario::{CueStep, Position};

use super::travel::Destination;
use super::{Breakpoint, Debugger, Profile, RemoteControl, Suite, Task};
use crate::document::{Document, Refusal};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stride {
    /// One test, start or ending of the selected agent.
    Moment,
    Tick,
    /// To where one of the selected agent's named behaviors starts or ends.
    Change,
}

#[derive(Clone, Debug)]
pub(crate) enum Control {
    PlayOrPause,
    Forwards(Stride),
    Backwards(Stride),
    /// Goes to the state after so many ticks.
    Seek(u64),
    ShowMoment(usize),
    Restart,
    Speed(f64),
    Scenario(String),
    /// Runs a scenario afresh through that tick.
    Visit {
        scenario: String,
        tick: u64,
        agent: Option<String>,
    },
    /// Watches the object of that name.
    Select(Option<String>),
    Breakpoints(Vec<Breakpoint>),
    Poke(CueStep),
    Spawn {
        actor: String,
        at: Position,
    },
    /// Hands the selected agent to the keyboard, or takes it back.
    ToggleSteering,
    /// Walks the steered agent that way; zero while no key is held.
    Steer(Position),
    /// Drops what comes after this tick, and goes on from it with the project as it is now.
    ApplyEdits,
    /// Runs the project as it is now up to this tick, with the same pokes.
    ReplayFromTheStart,
    Compare,
    RunTests,
    StopTests,
    ShowHeat(bool),
    /// Measures the coming ticks, or with `false` forgets the measurement.
    Profile(bool),
    Remote(RemoteControl),
}

impl Debugger {
    pub(crate) fn control(&mut self, control: Control, document: &Document) -> Result<(), Refusal> {
        let Some(control) = self.divert(control) else { return Ok(()) };
        let moves_in_time = matches!(
            control,
            Control::Forwards(_)
                | Control::Backwards(_)
                | Control::Seek(_)
                | Control::Restart
                | Control::ReplayFromTheStart
                | Control::Visit { .. }
        );
        let (was_moving, wanted_tick) = (self.is_moving(), self.wanted_tick());
        if moves_in_time || matches!(control, Control::PlayOrPause) {
            self.stop();
            self.headline = None;
        }
        match control {
            Control::PlayOrPause => self.is_playing = !was_moving && self.recording.is_some(),
            Control::Forwards(Stride::Moment) => self.step_moment(true),
            Control::Backwards(Stride::Moment) => self.step_moment(false),
            Control::Forwards(Stride::Tick) => self.go(Destination::Next),
            Control::Backwards(Stride::Tick) => self.seek(wanted_tick.saturating_sub(1)),
            Control::Forwards(Stride::Change) => self.step_to_change(true),
            Control::Backwards(Stride::Change) => self.step_to_change(false),
            Control::Seek(ticks) => self.seek(ticks),
            Control::ShowMoment(index) => self.show_moment(index),
            Control::Restart => self.restart(document),
            Control::Speed(speed) => self.speed = speed,
            Control::Scenario(name) if self.scenario.as_ref() == Some(&name) => {}
            Control::Scenario(name) => {
                self.choose_scenario(name);
                self.restart(document);
                self.select_first_agent();
            }
            Control::Visit { scenario, tick, agent } => {
                self.control(Control::Scenario(scenario), document)?;
                self.restart(document);
                self.selected_name = agent.or(self.selected_name.take());
                self.seek(tick + 1);
            }
            Control::Select(name) => self.select(name),
            Control::Breakpoints(all) => {
                self.headline.take_if(|headline| headline.has_outlived(&all));
                self.breakpoints = all;
            }
            Control::Poke(step) => self.poke(step, document)?,
            Control::Spawn { actor, at } => self.spawn(&actor, at, document)?,
            Control::Steer(direction) => self.steer(direction, document)?,
            Control::ToggleSteering => {
                if self.direction != (0.0, 0.0) {
                    self.steer((0.0, 0.0), document)?;
                }
                self.steered = self.selected_name.clone().filter(|_| self.steered.is_none());
            }
            Control::ApplyEdits if self.tick() == 0 => self.restart(document),
            Control::ApplyEdits => self.apply_edits(document),
            Control::ReplayFromTheStart => {
                self.replay_from_the_start(document);
                self.seek(wanted_tick);
            }
            Control::Compare => self.compare(document)?,
            Control::RunTests => self.suite = Some(Suite::start(document.build())),
            Control::Remote(control) => {
                self.stop_comparing();
                self.control_remote(control, document)?
            }
            Control::Profile(is_wanted) => {
                let run = self.simulation().filter(|_| is_wanted).cloned();
                let measure = |run| {
                    Task::start(move |it| it.report(Profile::measure(run, |run| it.step(run))))
                };
                (self.profiling, self.profile) = (run.map(measure), None);
            }
            Control::StopTests => self.suite = None,
            Control::ShowHeat(shows) => self.shows_heat = shows,
        }
        Ok(())
    }

    pub(super) fn poll_tasks(&mut self) {
        self.suite.iter_mut().for_each(Suite::poll);
        if let Some(task) = &mut self.profiling {
            self.profile = task.next_news();
        }
        self.profiling.take_if(|task| self.profile.is_some() || task.is_done());
    }
}
