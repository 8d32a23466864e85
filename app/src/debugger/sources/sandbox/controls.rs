//! The sandbox as a source: what it does with each control.

use greenroom_engine::ObjectId;

use super::past::Recording;
use super::profile::Profile;
use super::state::Sandbox;
use super::travel::Destination;
use crate::debugger::common::{Abilities, Control, Session, Shown, Source, Stride, Task};
use crate::document::{Document, Refusal};

impl Source for Sandbox {
    fn abilities(&self) -> Abilities {
        let has_run = self.recording.is_some();
        Abilities {
            runs: has_run,
            rewinds: true,
            breaks: true,
            takes_pokes: has_run,
            simulates: has_run,
            has_moments: true,
        }
    }

    fn control(
        &mut self,
        control: Control,
        session: &mut Session,
        document: &Document,
    ) -> Result<(), Refusal> {
        self.carry_out(control, session, document)
    }

    fn advance(&mut self, seconds: f64, session: &mut Session) {
        if let Some(task) = &mut self.profiling {
            self.profile = task.next_news();
        }
        self.profiling.take_if(|task| self.profile.is_some() || task.is_done());
        self.poll_answers();
        self.go_on(session, seconds);
    }

    fn follow(&mut self, session: &mut Session, document: &Document) -> bool {
        self.follow_edits(session, document);
        self.finish_comparing(session, document);
        self.finish_looking_for_write(session, document);
        false
    }

    fn is_playing(&self) -> bool {
        self.is_playing
    }

    fn is_moving(&self) -> bool {
        self.is_playing || self.destination.is_some()
    }

    fn is_busy(&self) -> bool {
        self.comparison.is_some()
            || self.is_looking_for_next_think()
            || self.is_profiling()
            || self.is_answering()
    }

    fn extent(&self) -> (u64, u64) {
        (self.wanted_tick(), self.recording().map_or(0, Recording::end))
    }

    fn shown(&self) -> &dyn Shown {
        self
    }
}

impl Sandbox {
    fn carry_out(
        &mut self,
        control: Control,
        session: &mut Session,
        document: &Document,
    ) -> Result<(), Refusal> {
        let moves_in_time = matches!(
            control,
            Control::Forwards(_)
                | Control::Backwards(_)
                | Control::Seek(_)
                | Control::GoTo { .. }
                | Control::GoToWrite(_)
                | Control::Restart
                | Control::ReplayFromTheStart
                | Control::Visit { .. }
                | Control::VisitVaried { .. }
                | Control::LeaveVaried
        );
        let (was_moving, wanted_tick) = (self.is_moving(), self.wanted_tick());
        if moves_in_time || matches!(control, Control::PlayOrPause) {
            self.stop();
            session.headline = None;
        }
        match control {
            Control::PlayOrPause => self.is_playing = !was_moving && self.recording.is_some(),
            Control::Forwards(Stride::Moment) => self.step_moment(session, true),
            Control::Backwards(Stride::Moment) => self.step_moment(session, false),
            Control::Forwards(Stride::Tick) => self.go(session, Destination::Next),
            Control::Backwards(Stride::Tick) => self.seek(session, wanted_tick.saturating_sub(1)),
            Control::Forwards(Stride::Change) => self.step_to_change(session, true),
            Control::Backwards(Stride::Change) => self.step_to_change(session, false),
            Control::Seek(ticks) => self.seek(session, ticks),
            Control::GoTo { ticks, agent, node } => {
                (self.selected_name, self.wanted_node) = (Some(agent), node);
                self.seek(session, ticks);
            }
            Control::GoToWrite(seen) => self.look_for_write(session, seen),
            Control::Ask(question) => self.ask(question),
            Control::ShowMoment(index) => self.show_moment(session, index),
            Control::Restart => self.restart(session, document),

            Control::Scenario(name) if self.scenario.as_ref() == Some(&name) => {}
            Control::Scenario(name) => {
                self.choose_scenario(name);
                self.restart(session, document);
                self.select_first_agent(session);
            }
            Control::Visit { scenario, tick, agent } => {
                self.carry_out(Control::Scenario(scenario), session, document)?;
                self.visit(session, document, None, tick, agent);
            }
            Control::VisitVaried { scenario, tick, agent, varied } => {
                self.carry_out(Control::Scenario(scenario), session, document)?;
                self.visit(session, document, Some(*varied), tick, agent);
            }
            Control::LeaveVaried => {
                self.varied = None;
                self.restart(session, document);
            }
            Control::Select(name) => self.select(session, name),
            Control::Watch(id) => {
                let name = self
                    .simulation()
                    .zip(ObjectId::from_bits(id))
                    .and_then(|(run, id)| run.name_of(id));
                self.select(session, name.map(str::to_owned));
            }
            Control::Poke(step) => self.poke(session, step, document)?,
            Control::Spawn { actor, at } => self.spawn(session, &actor, at, document)?,
            Control::Steer(direction) => self.steer(session, direction, document)?,
            Control::ToggleSteering => {
                if self.direction != (0.0, 0.0) {
                    self.steer(session, (0.0, 0.0), document)?;
                }
                self.steered = self.selected_name.clone().filter(|_| self.steered.is_none());
            }
            Control::ApplyEdits if self.tick() == 0 => self.restart(session, document),
            Control::ApplyEdits => self.apply_edits(session, document),
            Control::ReplayFromTheStart => {
                self.replay_from_the_start(session, document);
                self.seek(session, wanted_tick);
            }
            Control::Compare => self.compare(session, document)?,
            Control::Profile(is_wanted) => {
                let run = self.simulation().filter(|_| is_wanted).cloned();
                let measure = |run| {
                    Task::start(move |it| it.report(Profile::measure(run, |run| it.step(run))))
                };
                (self.profiling, self.profile) = (run.map(measure), None);
            }
            // These are for the session, or for a game.
            Control::Speed(_)
            | Control::Breakpoints(_)
            | Control::Watches(_)
            | Control::RunTests
            | Control::StopTests
            | Control::ShowHeat(_)
            | Control::Search(..)
            | Control::StopSearching
            | Control::ForgetSearch(_)
            | Control::Attach(_)
            | Control::Detach
            | Control::Push
            | Control::PushAsIEdit(_) => {}
        }
        Ok(())
    }
}
