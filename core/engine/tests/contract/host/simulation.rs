//! Plays a scenario, through the engine's public interface alone.

use std::collections::BTreeMap;
use std::sync::Arc;

use greenroom_engine::project::{Expr, NewJob};
use greenroom_engine::{
    ActorId, Address, BindError, Change, Compiler, Context, Ending, Job, JobChange, ObjectId,
    Program, Report, Settings, Symbol, Value, Warning, World,
};

use super::scenario::{Scenario, Spawn, Step};
use super::{Build, Plane, registry};

#[derive(Clone)]
pub(crate) struct Simulation {
    world: World<Plane>,
    plane: Plane,
    scenario: Arc<Scenario>,
    /// Of the latest step, beginning with what a reload just before it ended.
    lines: Vec<TraceLine>,
    reloaded_lines: Vec<TraceLine>,
    warnings: Vec<Warning>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct TraceLine {
    pub(crate) tick: u64,
    pub(crate) agent: String,
    pub(crate) event: &'static str,
    pub(crate) path: String,
    pub(crate) asset: Option<String>,
}

#[derive(Clone, Copy)]
pub(crate) struct Found(ObjectId, ActorId);

impl Found {
    pub(crate) fn id(self) -> ObjectId {
        self.0
    }

    pub(crate) fn actor(self) -> ActorId {
        self.1
    }
}

impl Simulation {
    pub(super) fn new(program: Arc<Program>, scenario: Scenario, seed: Option<u64>) -> Self {
        let settings = Settings::new(scenario.tick_rate.unwrap_or(30))
            .with_seed(seed.unwrap_or(scenario.seed));
        let world = World::new(program, &registry(), settings).unwrap();
        let (plane, lines, reloaded_lines, warnings) = Default::default();
        let mut simulation =
            Self { world, plane, scenario: scenario.into(), lines, reloaded_lines, warnings };
        simulation.spawn_arrivals();
        simulation
    }

    pub(crate) fn step(&mut self) {
        let (tick, scenario) = (self.world.ticks(), self.scenario.clone());
        self.world.set_clock(tick);
        if tick > 0 {
            self.spawn_arrivals();
        }
        for step in
            scenario.timeline.iter().filter(|cue| cue.tick == tick).flat_map(|cue| &cue.steps)
        {
            self.apply(step);
        }
        for (agent, position) in self.world.tick(&self.plane).commands() {
            self.plane.positions.entry(agent).and_modify(|it| *it = *position);
        }
        if self.world.report().commands().next().is_some() {
            self.announce_move();
        }
        self.lines = std::mem::take(&mut self.reloaded_lines);
        self.lines.extend(self.lines_of(self.world.program(), self.world.report(), tick));
        self.warnings.extend_from_slice(self.world.report().warnings());
    }

    pub(crate) fn reload(&mut self, build: &Build) -> Result<(), BindError> {
        let reloaded =
            self.world.reload(&self.plane, build.program().unwrap().clone(), &registry())?;
        self.reloaded_lines.extend(self.lines_of(
            reloaded.old_program(),
            reloaded.report(),
            self.world.ticks(),
        ));
        self.warnings.extend_from_slice(reloaded.report().warnings());
        Ok(())
    }

    /// Goes on from its own save game.
    pub(crate) fn save_and_restore(&mut self) {
        let save = greenroom_engine::Save::read(&self.world.save(&self.plane, &[])).unwrap();
        assert!(self.world.restore(&self.plane, &save, &registry()).unwrap().is_none());
    }

    /// Between two ticks.
    pub(crate) fn remove(&mut self, name: &str) {
        self.apply(&Step::Remove(name.into())).unwrap();
    }

    /// Between two ticks.
    #[cfg(feature = "tooling")]
    pub(crate) fn set(&mut self, variable: &str, value: &str) {
        self.apply(&Step::Set(variable.into(), value.into())).unwrap();
    }

    pub(crate) fn world(&self) -> &World<Plane> {
        &self.world
    }

    pub(crate) fn tick(&self) -> u64 {
        self.world.ticks()
    }

    pub(crate) fn host(&self) -> &Plane {
        &self.plane
    }

    pub(crate) fn trace(&self) -> impl Iterator<Item = TraceLine> {
        self.lines.iter().cloned()
    }

    pub(crate) fn warnings(&self) -> &[Warning] {
        &self.warnings
    }

    pub(crate) fn find(&self, name: &str) -> Option<Found> {
        let id = self.plane.find(|it| it == name)?;
        Some(Found(id, self.world.actor_of(id)?))
    }

    pub(crate) fn holds(&self, condition: &str) -> bool {
        self.clone().value(&condition.into()).holds()
    }

    pub(crate) fn describe(&self, value: Value) -> String {
        self.world.describe(&self.plane, value)
    }

    pub(crate) fn watch(&mut self, agent: Option<ObjectId>) {
        self.world.watch(agent);
    }

    /// From now on nobody sleeps, and no guard spares a test.
    #[cfg(feature = "tooling")]
    pub(crate) fn think_plainly(&mut self) {
        self.world.follow_margins();
    }

    #[cfg(feature = "tooling")]
    pub(crate) fn follow_assets(&mut self) {
        self.world.follow_assets();
    }

    pub(crate) fn set_threads(&mut self, count: usize) -> bool {
        self.world.set_threads(count)
    }

    fn lines_of(
        &self,
        program: &Program,
        report: &Report<(f64, f64)>,
        tick: u64,
    ) -> Vec<TraceLine> {
        let lines = report.happenings().filter_map(|it| {
            let node = program.node(it.node);
            let (event, asset) = match it.change {
                Change::Play(_, asset) => ("play", program.text(asset)),
                Change::Stop(_, asset) => ("stop", program.text(asset)),
                Change::Activate => ("activate", node.name().map(|_| None)?),
                Change::End(Ending::Succeeded) => ("succeed", node.name().map(|_| None)?),
                Change::End(Ending::Failed) => ("fail", node.name().map(|_| None)?),
                Change::End(Ending::Interrupted) => ("interrupt", node.name().map(|_| None)?),
                _ => return None,
            };
            Some(TraceLine {
                tick,
                agent: self.plane.names[&it.agent].clone(),
                event,
                path: node.path(),
                asset: asset.map(str::to_owned),
            })
        });
        lines.collect()
    }

    fn spawn_arrivals(&mut self) {
        let (scenario, mut arrived) = (self.scenario.clone(), Vec::new());
        let tick = self.world.ticks();
        for spawn @ Spawn { id, count, at: (x, y), spread, .. } in
            scenario.spawns.iter().filter(|it| it.tick == tick)
        {
            for number in 0..count.unwrap_or(1) {
                let object = self.world.spawn(self.world.program().actor(&spawn.actor).unwrap());
                let name = count.map_or(id.clone(), |_| format!("{id}_{}", number + 1));
                let along = spread * f64::from(number) / f64::from(count.unwrap_or(1));
                self.world.learn(&name);
                self.plane.positions.insert(object, (x + along, *y));
                self.plane.names.insert(object, name);
                spawn
                    .think_every
                    .iter()
                    .for_each(|ticks| self.world.set_think_every(object, *ticks));
                arrived.push((object, spawn));
            }
        }
        for (object, spawn) in arrived {
            for (name, value) in spawn.vars.iter() {
                let (variable, value) =
                    (self.world.program().variable(name).unwrap(), self.value(value));
                self.world.set(object, variable, value).unwrap();
            }
            spawn.items.iter().for_each(|(item, count)| self.stock(object, item, count));
        }
    }

    /// `None` if it names an object that is gone.
    fn apply(&mut self, step: &Step) -> Option<()> {
        match step {
            Step::Set(target, value) | Step::Add(target, value) => {
                let (assignment, objects) = self.compile(|it| match step {
                    Step::Add(..) => it.add(target, value, &Address::TOP),
                    _ => it.set(target, value, &Address::TOP),
                });
                self.world.assign(&self.plane, &assignment?, Context::new(None, &objects)).ok()?;
            }
            Step::Send(send) => {
                let (from, to) =
                    (self.object(send.from.as_ref().unwrap_or(&send.to))?, self.object(&send.to)?);
                let event = self.world.learn(&send.event);
                let fields = Vec::from_iter(
                    send.with
                        .iter()
                        .map(|(name, value)| (self.world.learn(name), self.value(value))),
                );
                self.world.send_with(event, from, to, &fields);
            }
            Step::Broadcast(call) => {
                let (from, radius) = (self.object(&call.from)?, self.value(&call.radius).number()?);
                let event = self.world.learn(&call.event);
                self.world.broadcast(&self.plane, event, from, radius);
            }
            Step::Move(who, to) => {
                let who = self.object(who)?;
                self.plane.positions.insert(who, *to);
                self.announce_move();
            }
            Step::Remove(who) => {
                let who = self.object(who)?;
                self.world.remove(&self.plane, who);
                self.plane.positions.remove(&who);
            }
            Step::Stock(who, item, count) => {
                let who = self.object(who)?;
                self.stock(who, item, count);
            }
            Step::AppendJob(job) => self.queue(job, JobChange::Append)?,
            Step::InsertJob(job) => self.queue(job, JobChange::Insert)?,
            Step::DeleteJobs(jobs) => {
                let (of, alias) = (
                    self.object(jobs.of.as_ref()?)?,
                    jobs.alias.as_ref().map(|it| self.world.learn(it)),
                );
                self.world.change_jobs(of, JobChange::Delete(alias)).ok()?;
            }
        }
        Some(())
    }

    fn announce_move(&mut self) {
        self.world.places_changed(None);
        for query in ["position", "nearest"] {
            self.world.answer_changed(Symbol::new(query), None);
        }
    }

    fn stock(&mut self, object: ObjectId, item: &str, count: &Expr) {
        let (item, count) = (self.world.learn(item), self.value(count).number().unwrap());
        self.world.set_count(object, item, count as u64);
    }

    fn queue(&mut self, written: &NewJob, change: fn(Job) -> JobChange) -> Option<()> {
        let mut job = Job::new(self.world.learn(&written.alias));
        for (name, value) in written.with.iter() {
            job = job.with(self.world.learn(name), self.value(value));
        }
        if let Some(seconds) = &written.duration {
            job = job.lasting(self.value(seconds).number()?);
        }
        let to = self.object(written.to.as_ref()?)?;
        self.world.change_jobs(to, change(job)).ok()
    }

    fn object(&mut self, expr: &Expr) -> Option<ObjectId> {
        self.value(expr).object()
    }

    fn value(&mut self, expr: &Expr) -> Value {
        let (formula, objects) = self.compile(|it| it.formula(expr, &Address::TOP, None));
        self.world.evaluate(&self.plane, &formula, Context::new(None, &objects))
    }

    /// With the objects that it may name. A fault in a scene is a fault in its test.
    fn compile<T>(
        &mut self,
        compile: impl FnOnce(&mut Compiler<'_>) -> T,
    ) -> (T, Vec<Option<ObjectId>>) {
        let (program, names) = (self.world.program().clone(), &self.plane.names);
        let positions: BTreeMap<_, _> = names.values().cloned().zip(0..).collect();
        let objects = names.keys().copied().map(Some).collect();
        let mut compiler = Compiler::new(program.vocabulary());
        compiler.allow_objects(&positions);
        let compiled = compile(&mut compiler);
        compiler.texts().for_each(|text| _ = self.world.learn(text));
        let findings = compiler.into_findings();
        assert!(findings.is_empty(), "{findings:?}");
        (compiled, objects)
    }
}
