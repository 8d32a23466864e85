//! One run of a scenario, tick by tick.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use glam::DVec2;
use greenroom_engine::{ActorId, Address, BindError, ObjectId, Problem, Program, Settings, World};

use super::growth::Growth;
use super::trace::TraceLine;
use super::warnings::RunWarning;
use crate::host::{Captions, Command, Details, EVENT_NAMES, Projectile, SandboxHost, Walk};
use crate::scenario::{Expectation, Outcome, Plan, Scenario, Step, Verdicts};
use crate::space::{Cancel, Position, Wall, WallStep};

/// A run of a scenario. A clone is a snapshot that runs on independently.
#[derive(Clone)]
pub struct Simulation {
    pub(crate) plan: Arc<Plan>,
    pub(crate) world: World<SandboxHost>,
    pub(crate) host: SandboxHost,
    /// For each tile, who has taken each arrival of the plan so far.
    pub(crate) arrivals: Arc<[Option<ObjectId>]>,
    pub(crate) captions: Captions,
    /// The names of those removed in the latest step, which its trace still needs.
    pub(crate) departed: Vec<(ObjectId, Arc<str>)>,
    /// To be removed at the start of the next step.
    leaving: Vec<ObjectId>,
    /// To be applied in the next step, after its cues.
    pub(crate) pokes: Vec<Arc<(Address, Step)>>,
    pub(crate) seed: u64,
    /// Where the spawns at those positions of the scenario stand instead.
    pub(super) places: BTreeMap<usize, Position>,
    pub(crate) growth: Growth,
    ticks_done: u64,
    pub(crate) verdicts: Verdicts,
    /// What reloads ended before the latest step, and since.
    pub(crate) early_lines: Vec<TraceLine>,
    pub(crate) lines_to_come: Vec<TraceLine>,
    pub(crate) warnings: Vec<RunWarning>,
    /// The steps that have added or removed walls so far.
    pub(crate) wall_steps: Vec<WallStep>,
}

impl Simulation {
    pub(crate) fn new(
        program: Arc<Program>,
        plan: Arc<Plan>,
        seed: Option<u64>,
    ) -> Result<Self, BindError> {
        let seed = seed.unwrap_or(plan.scenario.seed);
        Self::with_places(program, plan, seed, BTreeMap::new())
    }

    pub(crate) fn with_places(
        program: Arc<Program>,
        plan: Arc<Plan>,
        seed: u64,
        places: BTreeMap<usize, Position>,
    ) -> Result<Self, BindError> {
        // The clock counts ticks, so no time is ever rounded.
        let settings = Settings::new(plan.scenario.tick_rate.into()).with_seed(seed);
        let objects = plan.arrivals.objects.len() * plan.scenario.tile_count();
        let mut simulation = Self {
            host: SandboxHost::new(plan.map.clone(), &program, objects),
            world: World::new(program, &crate::run::build::registry(), settings)?,
            arrivals: vec![None; objects].into(),
            seed,
            places,
            growth: Growth::default(),
            captions: Captions::default(),
            departed: Vec::new(),
            leaving: Vec::new(),
            pokes: Vec::new(),
            ticks_done: 0,
            verdicts: Verdicts::new(&plan, |_| Outcome::Open),
            early_lines: Vec::new(),
            lines_to_come: Vec::new(),
            warnings: Vec::new(),
            wall_steps: Vec::new(),
            plan,
        };
        EVENT_NAMES.iter().for_each(|text| _ = simulation.world.learn(text));
        simulation.plan.clone().texts.iter().for_each(|text| _ = simulation.world.learn(text));
        if simulation.plan.reads_assets {
            simulation.follow_assets();
        }
        simulation.spawn_arrivals(0);
        Ok(simulation)
    }

    /// Lets any expression from now on call `playing`. See [`World::follow_assets`].
    pub fn follow_assets(&mut self) {
        self.world.follow_assets();
    }

    /// Runs one tick: the timeline, the thinks, their effects, movement, and the expectations.
    pub fn step(&mut self) {
        self.try_step();
    }

    /// As [`step`](Self::step), but gives up soon after another thread sets `cancel`. It then
    /// returns false, and this simulation is left halfway and must be dropped. Its clones are
    /// unharmed.
    #[must_use]
    pub fn step_unless(&mut self, cancel: &Arc<AtomicBool>) -> bool {
        self.host.cancel = Cancel::by(cancel);
        let is_whole = self.try_step().is_some();
        self.host.cancel = Cancel::default();
        is_whole
    }

    /// `None` if it is cancelled.
    fn try_step(&mut self) -> Option<()> {
        let (tick, seconds) = (self.ticks_done, 1.0 / f64::from(self.plan.scenario.tick_rate));
        self.world.set_clock(tick);
        self.departed.clear();
        self.early_lines = std::mem::take(&mut self.lines_to_come);
        for id in std::mem::take(&mut self.leaving) {
            self.host.cancel.go_on()?;
            self.remove(id);
        }
        if tick > 0 {
            self.spawn_arrivals(tick);
        }
        self.host.cancel.go_on()?;
        self.host.positions.settle();
        self.apply_timeline();

        self.host.cancel.go_on()?;
        self.world.tick(&self.host);
        self.host.cancel.go_on()?;

        let commands = self.world.report().commands().map(|(agent, it)| (agent, it.clone()));
        for (agent, command) in commands.collect::<Vec<_>>() {
            self.host.cancel.go_on()?;
            self.obey(agent, command);
        }
        let program = self.world.program().clone();
        for warning in self.world.report().warnings().to_vec() {
            self.host.cancel.go_on()?;
            self.warn_at_node(warning.agent, program.node(warning.node), warning.message);
        }
        self.captions.follow(&self.world, tick as f64 * seconds);
        for (agent, node) in self.host.move_bodies(&self.world, seconds) {
            self.warn_at_node(
                agent,
                program.node(node),
                "the agent made no headway, and gave up its walk".to_owned(),
            );
        }
        self.host.cancel.go_on()?;
        self.host.positions.settle();
        self.host.move_projectiles(&mut self.world, seconds);

        self.verdicts.judge(&self.plan, tick, (&self.world, &self.host), &self.arrivals);
        self.host.cancel.go_on()?;
        self.ticks_done += 1;
        Some(())
    }

    pub(crate) fn obey(&mut self, agent: ObjectId, command: Command) {
        let position = self.host.positions.position(agent);
        match (command, self.host.orders_mut(agent)) {
            (Command::Walk(node, goal), Some(orders)) => {
                orders.walk = position.map(|from| Walk::new(node, goal, from))
            }
            (Command::Aim(node, target), Some(orders)) => {
                orders.aim = Some(Box::new((node, target)))
            }
            (Command::Release(node), Some(orders)) => orders.release(node),
            (Command::Equip(Some(item)), Some(_)) => _ = self.host.in_hand.insert(agent, item),
            (Command::Equip(None), _) => _ = self.host.in_hand.remove(&agent),
            (Command::Create(node, actor, at, ticket), _) => {
                let object = self.create(agent, node, actor, at);
                self.host.created.extend(ticket.map(|ticket| (agent, ticket)).zip(object));
            }
            (Command::ReturnTicket(ticket), _) => _ = self.host.created.remove(&(agent, ticket)),
            (Command::Fire(shot), _) => self.host.projectiles.push(shot),
            (Command::Remove(target), _) => self.leaving.push(target),
            (Command::Teleport(to), _) => self.host.positions.put(agent, to),
            (_, None) => {}
        }
    }

    pub(crate) fn spawn(&mut self, actor: ActorId, name: Arc<str>, position: DVec2) -> ObjectId {
        let id = self.world.spawn(actor);
        self.host.add(id, Details::new(actor, name), position);
        self.note_full_health(id);
        id
    }

    pub(crate) fn note_full_health(&mut self, id: ObjectId) {
        let health = self.host.traits.of(&self.world, id).health();
        if let Some((details, health)) = self.host.details_mut(id).zip(health) {
            details.full_health = details.full_health.max(health);
        }
    }

    pub(crate) fn remove(&mut self, id: ObjectId) {
        self.world.remove(&self.host, id);
        if let Some(details) = self.host.remove(id) {
            self.departed.push((id, details.name));
            self.growth.remove(id);
        }
    }

    /// The number of ticks done, which is also the number of the next one.
    pub fn tick(&self) -> u64 {
        self.ticks_done
    }

    /// The time that has been simulated.
    pub fn seconds(&self) -> f64 {
        self.ticks_done as f64 / f64::from(self.plan.scenario.tick_rate)
    }

    /// The scenario that is running.
    pub fn scenario(&self) -> &Scenario {
        &self.plan.scenario
    }

    /// The engine's side: variables, active nodes and the latest report.
    pub fn world(&self) -> &World<SandboxHost> {
        &self.world
    }

    /// The host, for [`World::evaluate`].
    pub fn host(&self) -> &SandboxHost {
        &self.host
    }

    /// See [`World::watch`].
    pub fn watch(&mut self, agent: Option<ObjectId>) {
        self.world.watch(agent);
    }

    /// See [`World::report_everything`]. The trace stays the same.
    pub fn report_everything(&mut self, everything: bool) {
        self.world.report_everything(everything);
    }

    /// See [`World::set_profiling`].
    pub fn set_profiling(&mut self, clock: Option<fn() -> u64>) {
        self.world.set_profiling(clock);
    }

    /// See [`World::set_threads`].
    pub fn set_threads(&mut self, count: usize) -> bool {
        let is_granted = self.world.set_threads(count);
        self.host.has_threads = is_granted && count > 1;
        is_granted
    }

    /// Moves an agent in a direction, at its own speed and whatever its tree wants, until this is
    /// called with `None`.
    pub fn steer(&mut self, agent: ObjectId, direction: Option<Position>) {
        if let Some(orders) = self.host.orders_mut(agent) {
            orders.steering = direction
                .and_then(|direction| DVec2::from(direction).try_normalize())
                .map(Box::new);
        }
    }

    /// The walls as they stand now, in every tile.
    pub fn walls(&self) -> &[Wall] {
        self.host.map.walls()
    }

    /// The shots in flight.
    pub fn projectiles(&self) -> &[Projectile] {
        &self.host.projectiles
    }

    /// Every different warning so far. New ones are added at the end, and none is taken away.
    pub fn warnings(&self) -> &[RunWarning] {
        &self.warnings
    }

    /// How each of the scenario's expectations has fared so far.
    pub fn outcomes(&self) -> &[Outcome] {
        &self.verdicts.outcomes
    }

    /// The expectations that have failed, if the run ends now.
    pub fn failures(&self) -> Vec<Problem> {
        self.failed().into_iter().map(|(_, problem)| problem).collect()
    }

    /// The position of the first expectation that has been broken.
    pub(crate) fn first_broken(&self) -> Option<usize> {
        self.verdicts.broken.first().copied()
    }

    /// The position and the tick of each of the [`failures`](Self::failures).
    pub(crate) fn failed_ticks(&self) -> impl Iterator<Item = (usize, u64)> {
        let all = self.plan.scenario.expect.iter().zip(self.outcomes()).enumerate();
        all.filter_map(|(position, pair)| match pair {
            (_, Outcome::Broken(tick)) => Some((position, *tick)),
            (Expectation::At(..) | Expectation::By(..), Outcome::Open) => {
                Some((position, self.ticks_done.saturating_sub(1)))
            }
            _ => None,
        })
    }

    /// Each with its position in the scenario's `expect`.
    pub(crate) fn failed(&self) -> Vec<(usize, Problem)> {
        self.verdicts.failures(&self.plan, self.ticks_done)
    }
}
