//! A running program: its objects, and the host's handles on them.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::registry::{BindError, Registry};
use super::report::{Report, Warning};
use super::settings::Settings;
use crate::base::{CallerStack, ObjectId, Symbol};
use crate::expression::Collision;
use crate::program::{ActorId, NodeId, Program};
use crate::runtime::{
    AgentState, AnyHost, Bindings, Object, Output, Signals, Threads, UnnoticedWrites, Worker,
    WorldState, first_items, first_values, make_room,
};

/// The objects of one game or simulation. A clone is a snapshot that runs on independently.
pub struct World<H: AnyHost> {
    pub(crate) program: Arc<Program>,
    pub(crate) bindings: Arc<Bindings<H>>,
    pub(crate) world_state: WorldState,
    /// Beside `shared.objects`.
    pub(crate) agent_states: Vec<AgentState>,
    pub(crate) unnoticed: UnnoticedWrites,
    /// For each `think_every`, the phase that the next such agent gets.
    pub(crate) next_phases: BTreeMap<u32, u32>,
    pub(crate) drifted_at: Option<i64>,
    /// Events have been dropped since the latest report.
    pub(crate) flood: Option<Warning>,
    /// Warnings that are nobody's in particular, until there is an agent for a warning to name.
    pub(crate) notices: BTreeSet<String>,
    pub(crate) has_removals: bool,
    /// The objects that searches without a radius have gone through in this tick. `None` once that has been warned of.
    pub(crate) searched: Option<usize>,
    /// Holds what removed agents did on ending, until the next tick applies it.
    pub(crate) remover: Worker<H::Command>,
    pub(crate) report: Report<H::Command>,
    pub(crate) watched: Option<ObjectId>,
    pub(crate) reports_everything: bool,
    /// Even if the program does not ask for it.
    pub(crate) follows_assets: bool,
    pub(crate) threads: Threads,
    /// Chosen where it is known whether the host may be shared among threads.
    pub(super) think: fn(&mut Self, &H::Lent<'_>),
    pub(crate) stack: CallerStack,
    pub(crate) workers: Vec<Worker<H::Command>>,
    pub(crate) near: Vec<ObjectId>,
    /// A buffer, as `near` is.
    pub(crate) held: Vec<crate::base::List>,
}

// Deriving would ask the host itself to be `Clone`.
impl<H: AnyHost> Clone for World<H> {
    fn clone(&self) -> Self {
        Self {
            program: self.program.clone(),
            bindings: self.bindings.clone(),
            world_state: self.world_state.clone(),
            agent_states: self.agent_states.clone(),
            unnoticed: self.unnoticed.clone(),
            next_phases: self.next_phases.clone(),
            remover: self.remover.clone(),
            report: self.report.clone(),
            threads: self.threads.clone(),
            workers: self.workers.clone(),
            flood: self.flood.clone(),
            notices: self.notices.clone(),
            near: Vec::new(),
            held: Vec::new(),
            ..*self
        }
    }
}

impl<H: AnyHost> World<H> {
    /// An empty world whose clock reads 0. It fails if the program needs code that `registry`
    /// does not provide as declared, or more stack than `settings` declares.
    pub fn new(
        program: Arc<Program>,
        registry: &Registry<H>,
        settings: Settings,
    ) -> Result<Self, BindError> {
        let bindings = Arc::new(registry.bind(&program)?);
        let stack = CallerStack { declared_bytes: settings.stack_bytes };
        stack.admit(&program)?;
        let mut world_state = WorldState::new(settings.clock_rate.max(1) as f64, settings.seed);
        first_values(&program, &mut world_state, None);
        Ok(Self {
            program,
            bindings,
            world_state,
            agent_states: Vec::new(),
            unnoticed: UnnoticedWrites::default(),
            next_phases: BTreeMap::new(),
            drifted_at: None,
            flood: None,
            notices: BTreeSet::new(),
            has_removals: false,
            searched: Some(0),
            remover: Worker::default(),
            report: Report::new(Output::default()),
            watched: None,
            reports_everything: false,
            follows_assets: false,
            threads: Threads::default(),
            think: Self::think_alone,
            stack,
            workers: vec![Worker::default()],
            near: Vec::new(),
            held: Vec::new(),
        })
    }

    /// The program that it runs.
    pub fn program(&self) -> &Arc<Program> {
        &self.program
    }

    /// Moves the clock forward to `now`, in the units of [`Settings::clock_rate`]. It never goes
    /// back.
    pub fn set_clock(&mut self, now: u64) {
        let clock = &mut self.world_state.clock;
        clock.now = clock.now.max(i64::try_from(now).unwrap_or(i64::MAX));
    }

    /// What the clock reads.
    pub fn clock(&self) -> u64 {
        self.world_state.clock.now as u64
    }

    /// How many ticks have been done.
    pub fn ticks(&self) -> u64 {
        self.world_state.tick
    }

    /// What the latest tick reported.
    pub fn report(&self) -> &Report<H::Command> {
        &self.report
    }

    /// Makes room at once for objects of those actors. Growing step by step would leave the
    /// allocator with many freed blocks.
    pub fn reserve(&mut self, actors: impl Iterator<Item = ActorId>) {
        let sizes = actors.map(|actor| self.program.actor_at(actor).layout.words);
        let (objects, words) = sizes.fold((0, 0), |(count, sum), words| (count + 1, sum + words));
        self.agent_states.reserve_exact(objects);
        self.world_state.objects.reserve_exact(objects);
        self.world_state.words.reserve_exact(words);
    }

    /// Adds an object with its actor's first values. An agent first thinks in the next tick.
    pub fn spawn(&mut self, actor: ActorId) -> ObjectId {
        let (actor, definition) = (self.program.current_actor(actor), self.program.actor_at(actor));
        let position = self.world_state.add(actor, definition);
        self.world_state.wakers.raise(Signals::SPAWNS);
        make_room(&mut self.agent_states, 1);
        self.agent_states.push(AgentState::new(definition, self.world_state.clock.now));
        first_values(&self.program, &mut self.world_state, Some(position));
        first_items(&self.program, &mut self.world_state, position);
        let id = self.world_state.objects[position].id;
        self.set_think_every(id, self.program.actor_at(actor).think_every);
        id
    }

    /// Whether the object has not been removed.
    pub fn contains(&self, object: ObjectId) -> bool {
        self.world_state.position(object).is_some()
    }

    /// Every object, in spawn order.
    pub fn objects(&self) -> impl Iterator<Item = ObjectId> {
        self.living_objects().map(|object| object.id)
    }

    pub(super) fn living_objects(&self) -> impl Iterator<Item = &Object> {
        self.world_state
            .objects
            .iter()
            .filter(|object| !self.has_removals || self.contains(object.id))
    }

    /// The actor of an object that has not been removed.
    pub fn actor_of(&self, object: ObjectId) -> Option<ActorId> {
        Some(self.world_state.object(object)?.actor)
    }

    /// The object's active nodes: each before its children, `run` before `non_blocking`.
    pub fn active_nodes(&self, object: ObjectId) -> &[NodeId] {
        self.world_state.object(object).map_or(&[], |object| &object.active)
    }

    /// The symbol for `text`, which [`text`](Self::text) can turn back from now on. If
    /// another text has that symbol already, the next report warns of it.
    pub fn learn(&mut self, text: &str) -> Symbol {
        let symbol = Symbol::new(text);
        match self.text(symbol) {
            None => {
                drop(Arc::make_mut(&mut self.world_state.learnt).insert(symbol, text.to_owned()))
            }
            Some(known) if known == text => {}
            Some(known) => drop(self.notices.insert(Collision(known, text).to_string())),
        }
        symbol
    }

    /// A notice is nobody's in particular, so its warning names the first agent.
    #[cold]
    pub(super) fn report_notices(&mut self) {
        let with_root = |object: &Object| Some((object.id, object.actor_in(&self.program).root()?));
        let Some((agent, node)) = self.living_objects().find_map(with_root) else { return };
        let messages = std::mem::take(&mut self.notices).into_iter();
        self.report.warnings.extend(messages.map(|message| Warning { agent, node, message }));
    }

    /// The text of a symbol that is in the project or has been learnt.
    pub fn text(&self, symbol: Symbol) -> Option<&str> {
        self.world_state.text(&self.program, symbol)
    }
}
