//! Changing a run from outside: edits, pokes and steering. All of it is recorded.

use std::sync::Arc;

use greenroom_engine::project::{Kind, Project};
use greenroom_sandbox::scenario::{CueStep, Position, Scenario, Spawn};
use greenroom_sandbox::search::reference_to;
use greenroom_sandbox::{Build, StartError};

use super::past::{Input, Recording};
use super::state::Sandbox;
use crate::debugger::common::Session;
use crate::document::{Document, Model, Refusal, fresh_name, ids_in};

impl Sandbox {
    /// Lets the run go on with the document as it is now. The tick that is on show is run again, so
    /// that the edit's effect on it can be read at once.
    pub(super) fn follow_edits(&mut self, session: &mut Session, document: &Document) {
        if self.build_revision == document.build_revision() {
            return;
        }
        session.headline = None;
        (self.profiling, self.profile) = (None, None);
        let has_scenario = document.build().scenarios().any(|name| Some(name) == self.scenario());
        if self.wanted_tick() > 0 && has_scenario {
            self.apply_edits(session, document)
        } else if has_scenario || !self.return_to_kept_run(session, document) {
            self.restart(session, document)
        }
    }

    pub(super) fn apply_edits(&mut self, session: &mut Session, document: &Document) {
        (self.build_revision, self.obstacle) = (document.build_revision(), None);
        self.stop_comparing(session);
        let (ticks, Some(run)) = (self.wanted_tick(), self.simulation()) else { return };
        let build = self
            .build_with_arrivals(document, ticks, None)
            .unwrap_or_else(|| Arc::clone(document.build()));
        match run.clone().reload(&build) {
            Ok(()) => self.add_input(session, ticks.saturating_sub(1), Input::Edit(build), ticks),
            Err(error) => self.note_obstacle(&error),
        }
    }

    pub(super) fn note_obstacle(&mut self, error: &StartError) {
        self.obstacle = Some(match (error, &self.recording) {
            (StartError::Errors, Some(_)) => {
                "The project has errors. Its last good version is running.".to_owned()
            }
            (StartError::Errors, None) => "Mend the project's errors to play.".to_owned(),
            (other, _) => other.to_string(),
        });
    }

    fn add_input(&mut self, session: &mut Session, tick: u64, input: Input, then_show: u64) {
        self.forget_answers();
        session.headline = None;
        self.recording.iter_mut().for_each(|recording| recording.add(tick, input.clone()));
        if then_show != self.tick() || then_show > tick {
            self.seek(session, then_show);
        }
    }

    /// A paused run does one tick, so that the poke shows.
    fn add_now(&mut self, session: &mut Session, input: Input) {
        let tick = self.wanted_tick();
        self.add_input(session, tick, input, tick + u64::from(!self.is_playing));
    }

    pub(crate) fn poke(
        &mut self,
        session: &mut Session,
        step: CueStep,
        document: &Document,
    ) -> Result<(), Refusal> {
        let Some(run) = self.simulation() else { return Ok(()) };
        let cause = |problems: Vec<greenroom_engine::Problem>| {
            problems.first().map(|it| it.message.clone())
        };
        run.clone().poke(&step).map_err(|problems| {
            Refusal(format!("That cannot be done: {}", cause(problems).unwrap_or_default()))
        })?;
        self.keep_later_edits(session, document);
        self.add_now(session, Input::Poke(step));
        Ok(())
    }

    pub(crate) fn spawn(
        &mut self,
        session: &mut Session,
        actor: &str,
        at: Position,
        document: &Document,
    ) -> Result<(), Refusal> {
        let (Some(run), mut spawn) = (self.simulation(), Spawn::default()) else { return Ok(()) };
        let tick = self.wanted_tick();
        let id = fresh_name(actor, |id| {
            ids_in(run.scenario()).any(|taken| taken == id) || run.find(id).is_some()
        });
        (spawn.id, spawn.actor, spawn.at, spawn.tick) = (id, actor.to_owned(), at, tick);
        let build = self
            .build_with_arrivals(document, tick, Some(&spawn))
            .filter(|build| !build.has_errors());
        let build = build.ok_or_else(|| Refusal("Mend the project's errors first.".to_owned()))?;
        self.add_now(session, Input::Arrival(Box::new(spawn), build));
        Ok(())
    }

    pub(crate) fn steer(
        &mut self,
        session: &mut Session,
        direction: Position,
        document: &Document,
    ) -> Result<(), Refusal> {
        self.direction = direction;
        let Some(name) = self.steered.clone() else { return Ok(()) };
        self.poke(session, CueStep::Steer(reference_to(&name), direction), document)
    }

    /// A poke cuts the future off, and must not take the edits made there with it.
    fn keep_later_edits(&mut self, session: &mut Session, document: &Document) {
        if self.is_before_an_edit() && self.obstacle.is_none() {
            let build = self
                .build_with_arrivals(document, self.tick(), None)
                .unwrap_or_else(|| Arc::clone(document.build()));
            self.add_input(session, self.tick(), Input::Edit(build), self.tick());
        }
    }

    /// Whether what is on show ran an earlier version of the project.
    pub(crate) fn is_before_an_edit(&self) -> bool {
        let mut inputs = self.recording.iter().flat_map(Recording::inputs);
        self.destination.is_none()
            && inputs.any(|(tick, input)| tick >= self.tick() && matches!(input, Input::Edit(_)))
    }

    pub(crate) fn has_pokes(&self) -> bool {
        let mut inputs = self.recording.iter().flat_map(Recording::inputs);
        inputs.any(|(tick, input)| tick < self.tick() && !matches!(input, Input::Edit(_)))
    }

    /// The scenario as it is written in a project, with this run's pokes before that tick.
    pub(crate) fn scenario_with_pokes(&self, project: &Project, before: u64) -> Option<Scenario> {
        Some(self.recording.as_ref()?.with_pokes(&self.scenario_in(project)?, before))
    }

    /// `None` if nothing is varied and nobody has been spawned by hand, so that the document's own build will do.
    pub(super) fn build_with_arrivals(
        &self,
        document: &Document,
        before: u64,
        next: Option<&Spawn>,
    ) -> Option<Arc<Build>> {
        let path = document.path_of(Kind::Scenario, self.scenario()?)?;
        let Model::Scenario(written) = &*document.model(path)? else { return None };
        let mut scenario = if self.varied.is_some() {
            self.scenario_in(document.project())?
        } else {
            written.clone()
        };
        if let Some(recording) = &self.recording {
            scenario.spawns =
                recording.with_pokes(&scenario, before + u64::from(next.is_some())).spawns;
        }
        scenario.spawns.extend(next.cloned());
        (scenario != *written)
            .then(|| check_with(document.project(), path, scenario).map(Arc::new))?
    }
}

pub(crate) fn check_with(project: &Project, path: &str, scenario: Scenario) -> Option<Build> {
    let mut project = project.clone();
    Model::Scenario(scenario).store(&mut project, path).ok()?;
    Some(greenroom_sandbox::check(&project))
}
