//! A running program: its objects, and the host's handles on them.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use smallvec::SmallVec;

use super::caller_stack::CallerStack;
use super::mind::Mind;
use super::outbox::Outbox;
use super::outside::{first_items, first_values};
use super::pool::Pool;
use super::shared::make_room;
use super::worker::Worker;
use super::{Object, Report, Shared, Warning, WriteFault};
use crate::expression::Collision;
use crate::host::Bindings;
use crate::program::Actor;
use crate::{
    ActorId, BindError, Host, NodeId, ObjectId, Program, Registry, Symbol, Type, Value, Variable,
};

/// What is fixed for the whole of a run.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Settings {
    /// How many units of the host's clock make a second: 1,000,000 for microseconds, or the tick
    /// rate if it counts ticks.
    pub clock_rate: u64,
    /// Decides every random value.
    pub seed: u64,
    /// See [`with_stack`](Self::with_stack).
    pub stack_bytes: Option<usize>,
}

impl Settings {
    /// Settings for a clock with that many units a second, and the seed 0.
    pub fn new(clock_rate: u64) -> Self {
        Self { clock_rate, seed: 0, stack_bytes: None }
    }

    /// The same with another seed.
    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Declares how much stack is free where the game calls the world, of which 16 KB are left for
    /// the game's own code behaviors and queries. Below 1 MB, a program that needs more is refused.
    ///
    /// Without this nothing is refused, and deep trees think on a stack that the engine allocates.
    pub fn with_stack(self, bytes: usize) -> Self {
        Self { stack_bytes: Some(bytes), ..self }
    }
}

/// The objects of one game or simulation. A clone is a snapshot that runs on independently.
pub struct World<H: Host> {
    pub(super) program: Arc<Program>,
    pub(super) bindings: Arc<Bindings<H>>,
    pub(super) shared: Shared,
    /// Beside `shared.objects`.
    pub(super) minds: Vec<Mind>,
    /// For each `think_every`, the phase that the next such agent gets.
    pub(super) next_phases: BTreeMap<u32, u32>,
    pub(super) drifted_at: Option<i64>,
    /// Events have been dropped since the latest report.
    pub(super) flood: Option<Warning>,
    /// What `learn` has to say, until there is an agent for a warning to name.
    pub(super) collisions: BTreeSet<String>,
    pub(super) has_removals: bool,
    /// Holds what removed agents did on ending, until the next tick lands it.
    pub(super) remover: Worker<H::Command>,
    pub(super) report: Report<H::Command>,
    pub(super) watched: Option<ObjectId>,
    pub(super) reports_everything: bool,
    pub(super) threads: Option<Arc<Pool>>,
    pub(super) stack: CallerStack,
    pub(super) workers: Vec<Worker<H::Command>>,
    pub(super) near: Vec<ObjectId>,
}

// Deriving would ask the host itself to be `Clone`.
impl<H: Host> Clone for World<H> {
    fn clone(&self) -> Self {
        Self {
            program: self.program.clone(),
            bindings: self.bindings.clone(),
            shared: self.shared.clone(),
            minds: self.minds.clone(),
            next_phases: self.next_phases.clone(),
            remover: self.remover.clone(),
            report: self.report.clone(),
            threads: self.threads.clone(),
            workers: self.workers.clone(),
            flood: self.flood.clone(),
            collisions: self.collisions.clone(),
            near: Vec::new(),
            ..*self
        }
    }
}

impl<H: Host> World<H> {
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
        let mut shared = Shared::new(settings.clock_rate.max(1) as f64, settings.seed);
        first_values(&program, &mut shared, None);
        Ok(Self {
            program,
            bindings,
            shared,
            minds: Vec::new(),
            next_phases: BTreeMap::new(),
            drifted_at: None,
            flood: None,
            collisions: BTreeSet::new(),
            has_removals: false,
            remover: Worker::default(),
            report: Report::new(Outbox::default()),
            watched: None,
            reports_everything: false,
            threads: None,
            stack,
            workers: vec![Worker::default()],
            near: Vec::new(),
        })
    }

    /// The program that it runs.
    pub fn program(&self) -> &Arc<Program> {
        &self.program
    }

    /// Moves the clock forward to `now`, in the units of [`Settings::clock_rate`]. It never goes
    /// back.
    pub fn set_clock(&mut self, now: u64) {
        let clock = &mut self.shared.clock;
        clock.now = clock.now.max(i64::try_from(now).unwrap_or(i64::MAX));
    }

    /// What the clock reads.
    pub fn clock(&self) -> u64 {
        self.shared.clock.now as u64
    }

    /// How many ticks have been done.
    pub fn ticks(&self) -> u64 {
        self.shared.tick
    }

    /// What the latest tick reported.
    pub fn report(&self) -> &Report<H::Command> {
        &self.report
    }

    /// Makes room at once for objects of those actors. Growing step by step would leave the
    /// allocator with many freed blocks.
    #[doc(hidden)]
    pub fn reserve(&mut self, actors: impl Iterator<Item = ActorId>) {
        let sizes = actors.map(|actor| self.program.actor_at(actor).layout.words);
        let (objects, words) = sizes.fold((0, 0), |(count, sum), words| (count + 1, sum + words));
        self.minds.reserve_exact(objects);
        self.shared.objects.reserve_exact(objects);
        self.shared.words.reserve_exact(words);
    }

    /// Adds an object with its actor's first values. An agent first thinks in the next tick.
    pub fn spawn(&mut self, actor: ActorId) -> ObjectId {
        let (actor, definition) = (self.program.current_actor(actor), self.program.actor_at(actor));
        let position = self.shared.add(actor, definition);
        make_room(&mut self.minds, 1);
        self.minds.push(Mind::new(definition.room, self.shared.clock.now));
        first_values(&self.program, &mut self.shared, Some(position));
        first_items(&self.program, &mut self.shared, position);
        let id = self.shared.objects[position].id;
        self.set_think_every(id, self.program.actor_at(actor).think_every);
        id
    }

    /// Whether the object has not been removed.
    pub fn contains(&self, object: ObjectId) -> bool {
        self.shared.position(object).is_some()
    }

    /// Every object, in spawn order.
    pub fn objects(&self) -> impl Iterator<Item = ObjectId> {
        self.living_objects().map(|object| object.id)
    }

    fn living_objects(&self) -> impl Iterator<Item = &Object> {
        self.shared.objects.iter().filter(|object| !self.has_removals || self.contains(object.id))
    }

    /// The actor of an object that has not been removed.
    pub fn actor_of(&self, object: ObjectId) -> Option<ActorId> {
        Some(self.shared.object(object)?.actor)
    }

    /// A variable of an object; `None` if either is missing.
    #[inline(always)]
    pub fn get(&self, object: ObjectId, variable: Variable) -> Value {
        let Some(variable) = self.program.current(variable) else { return Value::None };
        self.shared.variable(&self.program, object, variable)
    }

    /// One Number variable of each of [`objects`](Self::objects), in that order. This is several
    /// times faster than a [`get`](Self::get) for each.
    pub fn numbers(&self, variable: Variable) -> impl Iterator<Item = Option<f64>> {
        self.number_rows([Some(variable)]).map(|(_, [number])| number)
    }

    /// As [`numbers`](Self::numbers), for several variables in one pass.
    #[inline]
    pub fn number_rows<const N: usize>(
        &self,
        variables: [Option<Variable>; N],
    ) -> impl Iterator<Item = (ObjectId, [Option<f64>; N])> {
        let variables =
            variables.map(|it| self.program.current(it?).filter(|it| it.ty == Type::Number));
        let offsets_of = |actor: &Actor| variables.map(|variable| actor.layout.offset(variable?));
        let by_actor: SmallVec<[_; 32]> = self.program.actors.iter().map(offsets_of).collect();
        self.living_objects().map(move |object| {
            let words = self.shared.words_of(object);
            let number = |offset: Option<usize>| Some(f64::from_bits(words[offset?]));
            (object.id, by_actor[object.actor.index as usize].map(number))
        })
    }

    /// Writes a variable of an object at once.
    #[inline]
    pub fn set(
        &mut self,
        object: ObjectId,
        variable: Variable,
        value: impl Into<Value>,
    ) -> Result<(), WriteFault> {
        let value = value.into();
        // Most writes are of numbers, which need no converting. Without this short way, the
        // `scaling` benchmark's second thread gains measurably less.
        if let Value::Number(number) = value
            && number.is_finite()
            && let Some(word) = self.word_of_number(object, variable)
        {
            *word = number.to_bits();
            return Ok(());
        }
        self.write(Some(object), variable, value, false)
    }

    #[inline(always)]
    fn word_of_number(&mut self, object: ObjectId, variable: Variable) -> Option<&mut u64> {
        let variable = self.program.current(variable).filter(|it| it.ty == Type::Number)?;
        let object = self.shared.object(object)?;
        let at = object.first_word + object.actor_in(&self.program).layout.offset(variable)?;
        Some(&mut self.shared.words[at])
    }

    /// A variable of `world`.
    pub fn get_world(&self, variable: Variable) -> Value {
        self.program
            .current(variable)
            .map_or(Value::None, |variable| self.shared.world_variable(&self.program, variable))
    }

    /// Writes a variable of `world` at once.
    pub fn set_world(
        &mut self,
        variable: Variable,
        value: impl Into<Value>,
    ) -> Result<(), WriteFault> {
        self.write(None, variable, value.into(), false)
    }

    /// The names and values of the object's variables, in the order of its actor's file.
    pub fn variables(&self, object: ObjectId) -> impl Iterator<Item = (&str, Value)> {
        let layout = self.actor_of(object).map(|actor| &self.program.actor_at(actor).layout);
        let declared = layout.into_iter().flat_map(|layout| &layout.first_values);
        declared.map(move |(variable, _)| {
            (self.program.vocabulary.name_of(*variable), self.get(object, *variable))
        })
    }

    /// The object's active nodes: each before its children, `run` before `non_blocking`.
    pub fn active_nodes(&self, object: ObjectId) -> &[NodeId] {
        self.shared.object(object).map_or(&[], |object| &object.active)
    }

    /// The symbol for `text`, which [`text`](Self::text) can turn back from now on. If
    /// another text has that symbol already, the next report warns of it.
    pub fn learn(&mut self, text: &str) -> Symbol {
        let symbol = Symbol::new(text);
        match self.text(symbol) {
            None => drop(Arc::make_mut(&mut self.shared.learnt).insert(symbol, text.to_owned())),
            Some(known) if known == text => {}
            Some(known) => drop(self.collisions.insert(Collision(known, text).to_string())),
        }
        symbol
    }

    /// A collision is nobody's in particular, so its warning names the first agent.
    #[cold]
    pub(super) fn report_collisions(&mut self) {
        let with_root = |object: &Object| Some((object.id, object.actor_in(&self.program).root()?));
        let Some((agent, node)) = self.living_objects().find_map(with_root) else { return };
        let messages = std::mem::take(&mut self.collisions).into_iter();
        self.report.warnings.extend(messages.map(|message| Warning { agent, node, message }));
    }

    /// The text of a symbol that is in the project or has been learnt.
    pub fn text(&self, symbol: Symbol) -> Option<&str> {
        self.shared.text(&self.program, symbol)
    }
}
