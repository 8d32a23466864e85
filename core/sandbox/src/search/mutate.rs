//! Makes each small change to a project, and finds those that no scenario notices.

use std::collections::{BTreeSet, HashSet};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use greenroom_engine::analysis::{Mutant, Reach, mutants};
use greenroom_engine::project::File;
use greenroom_engine::{Address, NodeId, Program};

use super::workers::{Schedule, Workers};
use crate::audit::Coverage;
use crate::run::{Build, Simulation, StartError};
use crate::scenario::Plan;

/// How far the mutants have been tried.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Mutation {
    /// How many changes there are, with those that will not pass a check.
    pub changes: usize,
    /// How many of those have been tried.
    pub tried: usize,
    /// How many made a scenario fail.
    pub caught: usize,
    /// Those that pass a check, and every scenario.
    pub unnoticed: Vec<Mutant>,
    /// Scenarios that fail as the project is. If there are any, no mutant is tried.
    pub failing: Vec<String>,
}

impl Mutation {
    /// How many of the changes tried have passed a check.
    pub fn counted(&self) -> usize {
        self.caught + self.unnoticed.len()
    }
}

type Places<'a> = HashSet<(&'a str, &'a Address)>;

/// What a scenario reaches in the project as it is.
struct Footprint<'a> {
    plan: Arc<Plan>,
    passes: bool,
    tested: Places<'a>,
    started: Places<'a>,
    /// The names of preconditions.
    called: BTreeSet<String>,
    /// In tests and updates of nodes.
    cost: u64,
}

impl Build {
    /// Tries the mutants of the files that are `wanted`. `progress` is called after each.
    pub fn mutate(
        &self,
        wanted: impl Fn(&File) -> bool,
        workers: &Workers,
        progress: impl FnMut(&Mutation),
    ) -> Result<Mutation, StartError> {
        let program = self.program().filter(|_| !self.has_errors()).ok_or(StartError::Errors)?;
        let starts = self.scenarios().map(|name| self.start(name, None));
        let bytes = starts
            .map(|it| Ok(it?.bytes()))
            .try_fold(0, |most, it: Result<_, StartError>| it.map(|it| it.max(most)))?;
        let plans = self.scenarios().filter_map(|name| Some(self.runnable(name).ok()?.1));
        let plans = Vec::from_iter(plans.filter(|plan| !plan.conditions.is_empty()));
        let mut survey = Survey { plans: plans.into_iter(), footprints: Vec::new() };
        workers.work_through(&mut survey, bytes, |plan, stop| Footprint::of(program, plan, stop));
        let mut footprints = survey.footprints;
        let failing =
            footprints.iter().filter(|it| !it.passes).map(|it| it.plan.file.name().to_owned());
        let mut mutation = Mutation { failing: failing.collect(), ..Mutation::default() };
        if !mutation.failing.is_empty() {
            return Ok(mutation);
        }
        footprints.sort_by_key(|footprint| footprint.cost);

        let files = self.project().files().filter(|file| wanted(file));
        let all = Vec::from_iter(
            files.flat_map(|file| mutants(file).into_iter().map(move |it| (file, it))),
        );
        mutation.changes = all.len();
        let mut trials = Trials { mutants: all.into_iter(), mutation, progress };
        workers.work_through(&mut trials, bytes, |(file, mutant), stop| {
            let program = mutant.applied_to(file).and_then(|changed| self.program_with(changed));
            let Some(program) = program else { return Some(Verdict::Invalid) };
            let mut reaching = Vec::from_iter(footprints.iter().filter(|it| it.reaches(&mutant, file)));
            // Where the node has run, a change to it is likelier to show.
            reaching.sort_by_key(|it| !matches!(&mutant.reach, Reach::Tested(at) if it.started.contains(&(file.path(), at))));
            for footprint in reaching {
                let Ok(mut run) = Simulation::new(program.clone(), footprint.plan.clone(), None) else {
                    return Some(Verdict::Invalid);
                };
                if !passes(&mut run, stop, |_| ())? {
                    return Some(Verdict::Caught);
                }
            }
            Some(Verdict::Unnoticed(mutant))
        });
        Ok(trials.mutation)
    }
}

/// Runs until the verdict is clear. A run that makes objects without end fails. `None` if it was stopped.
fn passes(
    run: &mut Simulation,
    stop: &Arc<AtomicBool>,
    mut observe: impl FnMut(&Simulation),
) -> Option<bool> {
    while run.tick() < run.scenario().ticks && run.verdicts.has_open() {
        run.step_unless(stop).then_some(())?;
        observe(run);
        if run.first_broken().is_some() || run.has_run_away() {
            return Some(false);
        }
    }
    Some(run.failed_ticks().next().is_none())
}

impl<'a> Footprint<'a> {
    fn of(program: &'a Arc<Program>, plan: Arc<Plan>, stop: &Arc<AtomicBool>) -> Option<Self> {
        let mut run = Simulation::new(program.clone(), plan.clone(), None).ok()?;
        run.report_everything(true);
        run.set_profiling(Some(|| 0));
        // Otherwise a shortcut would pass nodes by, whose conditions still decide.
        run.world.follow_margins();
        let mut coverage = Coverage::default();
        let passes = passes(&mut run, stop, |run| coverage.observe(run))?;
        let profile = run.world.profile();
        let places = |id: NodeId| {
            static TOP: Address = Address::TOP;
            let node = program.node(id);
            node.file().map(|file| (file, &TOP)).into_iter().chain([node.written_at()])
        };
        // A parent reads some settings of its children without testing them, such as weights.
        let tested =
            profile.nodes.keys().flat_map(|id| program.node(*id).children().iter().chain([id]));
        Some(Self {
            plan,
            passes,
            tested: tested.copied().flat_map(places).collect(),
            started: coverage.started().flat_map(places).collect(),
            cost: profile.nodes.values().map(|cost| cost.calls).sum(),
            called: profile.preconditions.into_keys().collect(),
        })
    }

    fn reaches(&self, mutant: &Mutant, file: &File) -> bool {
        match &mutant.reach {
            Reach::Tested(node) => self.tested.contains(&(file.path(), node)),
            Reach::Started(node) => self.started.contains(&(file.path(), node)),
            Reach::Called => self.called.contains(file.name()),
        }
    }
}

struct Survey<'a> {
    plans: std::vec::IntoIter<Arc<Plan>>,
    footprints: Vec<Footprint<'a>>,
}

impl<'a> Schedule for Survey<'a> {
    type Job = Arc<Plan>;
    type Done = Footprint<'a>;
    const AHEAD: usize = 256;

    fn next(&mut self) -> Option<Arc<Plan>> {
        self.plans.next()
    }

    fn take(&mut self, footprint: Footprint<'a>) -> bool {
        self.footprints.push(footprint);
        true
    }
}

enum Verdict {
    Invalid,
    Caught,
    Unnoticed(Mutant),
}

struct Trials<'a, P> {
    mutants: std::vec::IntoIter<(&'a Arc<File>, Mutant)>,
    mutation: Mutation,
    progress: P,
}

impl<'a, P: FnMut(&Mutation)> Schedule for Trials<'a, P> {
    type Job = (&'a Arc<File>, Mutant);
    type Done = Verdict;
    const AHEAD: usize = 256;

    fn next(&mut self) -> Option<Self::Job> {
        self.mutants.next()
    }

    fn take(&mut self, verdict: Verdict) -> bool {
        self.mutation.tried += 1;
        match verdict {
            Verdict::Invalid => {}
            Verdict::Caught => self.mutation.caught += 1,
            Verdict::Unnoticed(mutant) => self.mutation.unnoticed.push(mutant),
        }
        (self.progress)(&self.mutation);
        true
    }
}
