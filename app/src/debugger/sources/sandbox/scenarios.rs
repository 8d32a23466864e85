//! Which scenario runs, and the way back when Undo takes it away.

use greenroom_engine::project::{Kind, Project};
use greenroom_sandbox::scenario::Scenario;

use super::past::Recording;
use super::state::Sandbox;
use crate::debugger::common::{Session, Varied};
use crate::document::{Document, Model};

/// A run that has been kept as a scenario of its own. Its pokes are in no other file.
pub(super) struct KeptRun {
    scenario: String,
    recording: Recording,
    varied: Option<Varied>,
    /// Before the run was kept.
    project: Project,
}

impl Sandbox {
    pub(super) fn choose_scenario(&mut self, name: String) {
        self.earlier_scenarios.retain(|earlier| *earlier != name);
        self.earlier_scenarios.extend(self.scenario.replace(name));
        self.stop();
        (self.recording, self.varied) = (None, None);
    }

    /// Runs the scenario, or a variation of it, afresh through that tick.
    pub(super) fn visit(
        &mut self,
        session: &mut Session,
        document: &Document,
        varied: Option<Varied>,
        tick: u64,
        agent: Option<String>,
    ) {
        self.varied = varied;
        self.restart(session, document);
        self.selected_name = agent.or(self.selected_name.take());
        self.seek(session, tick + 1);
    }

    pub(crate) fn varied(&self) -> Option<&Varied> {
        self.varied.as_ref()
    }

    /// The scenario as it is written in a project, with the variation on show.
    pub(crate) fn scenario_in(&self, project: &Project) -> Option<Scenario> {
        let file = project.find(Kind::Scenario, self.scenario()?)?;
        let Model::Scenario(written) = Model::read(file).ok()? else { return None };
        match &self.varied {
            Some(varied) => {
                Some(varied.variation.applied_to(&written, &Scenario::joined(file, project)?))
            }
            None => Some(written),
        }
    }

    /// Call this before the run is kept as a new scenario, which will then be shown instead.
    pub(crate) fn set_run_aside(&mut self, project: Project) {
        self.stop();
        let run = self.scenario.clone().zip(self.recording.take());
        self.kept_run = run.map(|(scenario, recording)| KeptRun {
            scenario,
            recording,
            varied: self.varied.take(),
            project,
        });
    }

    /// If the scenario is gone, goes back to the latest that is not, or else to the first.
    pub(super) fn replace_lost_scenario(&mut self, document: &Document) {
        let exists = |name: &str| document.build().scenarios().any(|it| it == name);
        if self.scenario().is_some_and(exists) {
            return;
        }
        let earlier = self.earlier_scenarios.iter().map(String::as_str).rfind(|name| exists(name));
        let first = || document.build().scenarios().min_by_key(|name| *name != "main");
        match earlier.or_else(first).map(str::to_owned) {
            Some(name) => self.choose_scenario(name),
            None => (self.scenario, self.recording, self.is_playing) = (None, None, false),
        }
    }

    /// Shows the run that was set aside, if the project is again as it was then.
    pub(super) fn return_to_kept_run(
        &mut self,
        session: &mut Session,
        document: &Document,
    ) -> bool {
        let kept = self.kept_run.take_if(|kept| document.runs_like(&kept.project));
        let Some(KeptRun { scenario, recording, varied, .. }) = kept else { return false };
        let ticks = recording.now().tick();
        self.choose_scenario(scenario);
        self.varied = varied;
        (self.recording, self.build_revision) = (Some(recording), document.build_revision());
        self.seek(session, ticks);
        true
    }
}
