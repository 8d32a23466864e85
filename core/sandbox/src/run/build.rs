//! Checks a whole project, scenarios included, and starts simulations of it.

use crate::scenario::Scenario;
use greenroom_engine::project::EventSpec;
use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use greenroom_engine::project::{Catalog, ExportError, File, Kind};
use greenroom_engine::{BindError, Checked, Problem, Program, Project, Registry, Vocabulary};

use super::simulation::Simulation;
use crate::behaviors;
use crate::host::{SandboxHost, queries};
use crate::scenario::{Plan, Tally};

pub(crate) fn registry() -> Registry<SandboxHost> {
    let mut registry = Registry::new();
    behaviors::register(&mut registry);
    queries::register(&mut registry);
    registry
}

/// The code behaviors and queries that the sandbox provides.
pub fn catalog() -> Catalog {
    registry().catalog().clone()
}

/// A checked project.
#[derive(Debug)]
pub struct Build {
    project: Project,
    /// The sandbox's code, with the events that scenarios send.
    host: Arc<Catalog>,
    checked: Arc<Checked>,
    /// `None` for a scenario with errors.
    plans: BTreeMap<String, Option<Arc<Plan>>>,
    problems: Vec<Problem>,
}

/// Why a simulation could not start.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum StartError {
    /// The scenario, or the rest of the project, has errors.
    #[error("the project has errors")]
    Errors,
    /// No scenario has that name.
    #[error("there is no scenario `{0}`")]
    NoSuchScenario(String),
    /// The project needs code that only its game has.
    #[error("the sandbox cannot run this project: {0}; give it a `stand_in` in its catalog")]
    Unbound(#[from] BindError),
}

/// Finds every problem of the project and its scenarios.
pub fn check(project: &Project) -> Build {
    let mut tally = Tally::default();
    let build = check_with_events(project, Vec::new(), &mut tally);
    if tally.events.is_empty() {
        return build;
    }
    // A scenario declares the fields that it sends, as a game's catalog would. The first of two wins.
    tally.events.reverse();
    check_with_events(project, tally.events, &mut Tally::default())
}

fn check_with_events(project: &Project, events: Vec<EventSpec>, tally: &mut Tally) -> Build {
    let mut host = catalog();
    host.events = events;
    let checked = greenroom_engine::check_with_stand_ins(project, &host);
    let problems = checked.problems().to_vec();
    let mut build = Build {
        project: project.clone(),
        host: host.into(),
        checked: checked.into(),
        plans: BTreeMap::new(),
        problems,
    };
    project.files_of(Kind::Scenario).for_each(|file| build.add_plan(file, tally));
    build.tidy_problems();
    build
}

impl Build {
    /// Checks a scenario, which need not be the project's. It replaces any of the same name.
    pub fn add_scenario(&mut self, file: &Arc<File>) {
        self.add_plan(file, &mut Tally::default());
        self.tidy_problems();
    }

    fn add_plan(&mut self, file: &Arc<File>, tally: &mut Tally) {
        let (plan, problems) = Plan::check(file, &self.project, self.checked.vocabulary(), tally);
        self.plans.insert(file.name().to_owned(), plan.map(Arc::new));
        // The engine has reported a file whose text could not be had.
        if !file.problems().is_empty() {
            self.problems.retain(|known| !file.problems().contains(known));
        }
        self.problems.extend(problems);
    }

    fn tidy_problems(&mut self) {
        Problem::tidy(&mut self.problems);
        // Each scenario that extends another finds the faults of that one again.
        let mut seen = std::collections::BTreeSet::new();
        self.problems.retain(|problem| seen.insert(problem.to_string()));
    }

    /// The files that were checked.
    pub fn project(&self) -> &Project {
        &self.project
    }

    /// A build whose only scenario is `scenario`, in the place of one with the same walls.
    pub(crate) fn with_scenario(&self, former: &Plan, scenario: Scenario) -> Self {
        let (project, file, map) = (self.project.clone(), &former.file, Some(former.map.clone()));
        let (plan, problems) =
            Plan::of(scenario, file, &project, self.vocabulary(), &mut Tally::default(), map);
        let plans = BTreeMap::from([(file.name().to_owned(), plan.map(Arc::new))]);
        Self { project, host: self.host.clone(), checked: self.checked.clone(), plans, problems }
    }

    /// The program if one of the project's files were this one, unless that has errors.
    pub(crate) fn program_with(&self, file: File) -> Option<Arc<Program>> {
        let mut project = self.project.clone();
        project.add(file);
        greenroom_engine::check_with_stand_ins(&project, &self.host).into_program().ok()
    }

    /// Errors and warnings, by file and position.
    pub fn problems(&self) -> &[Problem] {
        &self.problems
    }

    /// Whether any problem is an error.
    pub fn has_errors(&self) -> bool {
        self.problems.iter().any(Problem::is_error)
    }

    /// The program, unless a file other than a scenario has errors.
    pub fn program(&self) -> Option<&Arc<Program>> {
        self.checked.program()
    }

    /// What expressions can name, as far as the files could be read.
    pub fn vocabulary(&self) -> &Vocabulary {
        self.checked.vocabulary()
    }

    /// The names of the scenarios, in order.
    pub fn scenarios(&self) -> impl Iterator<Item = &str> {
        self.plans.keys().map(String::as_str)
    }

    /// The scenario of that name with all that it inherits, unless it has errors.
    pub fn scenario(&self, name: &str) -> Option<&Scenario> {
        Some(&self.plans.get(name)?.as_ref()?.scenario)
    }

    /// A simulation before its first tick, with the scenario's own seed unless one is given.
    pub fn start(&self, scenario: &str, seed: Option<u64>) -> Result<Simulation, StartError> {
        let (program, plan) = self.runnable(scenario)?;
        Ok(Simulation::new(program, plan, seed)?)
    }

    pub(crate) fn runnable(&self, scenario: &str) -> Result<(Arc<Program>, Arc<Plan>), StartError> {
        let plan = self
            .plans
            .get(&*greenroom_engine::accents::composed(scenario))
            .ok_or_else(|| StartError::NoSuchScenario(scenario.to_owned()))?;
        self.program().cloned().zip(plan.clone()).ok_or(StartError::Errors)
    }

    /// The code behaviors and queries that a game must provide to run the export, the sandbox's own
    /// among them. `None` if the project has errors.
    pub fn needs(&self) -> Option<Catalog> {
        Some(greenroom_engine::check(&self.project, &catalog()).program()?.needs())
    }

    /// As [`Project::export`], but errors in scenarios stop it too.
    pub fn export(&self, out: &Path) -> Result<usize, ExportError> {
        if self.has_errors() {
            return Err(ExportError::Problems(self.problems.clone()));
        }
        self.project.export(&catalog(), out)
    }
}
