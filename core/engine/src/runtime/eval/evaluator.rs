//! Computes the value of a term. Evaluating changes nothing, so it can be done at any time.

use super::layer::Layer;
use crate::program::NodeId;
use crate::runtime::state::Scratch;
use std::cell::Cell;
use std::cell::RefCell;

use smallvec::SmallVec;

use super::search::Near;
use crate::base::{Margin, Margins, ObjectId, Place, Value, Variable, mix, unit};
use crate::expression::{Arithmetic, Builtin, Rule, Term};
use crate::program::{ActorId, Program};
use crate::runtime::sleep::{Reads, Signals, Span};
use crate::runtime::state::{JobList, Object, OwnVariables, Profiler, SpareJobs, WorldState};

/// Hot code lends an empty one to be filled, since returning one would copy all its room.
pub(crate) type Args = SmallVec<[Value; 6]>;

/// What only the host can answer.
pub(crate) trait HostAccess {
    fn name(&self, object: ObjectId) -> Option<String>;
    fn distance(&self, from: Place, to: Place) -> Option<f64>;

    /// The same for two objects, which are quicker to hand over.
    fn distance_between(&self, from: ObjectId, to: ObjectId) -> Option<f64> {
        self.distance(Place::Object(from), Place::Object(to))
    }

    fn point_of(&self, _object: ObjectId) -> Option<[f64; 3]> {
        None
    }

    /// Visits at least the actor's objects that are so near, if the host can tell.
    fn objects_near(
        &self,
        actor: ActorId,
        center: ObjectId,
        radius: f64,
        visit: &mut dyn FnMut(ObjectId),
    ) -> Near;
    fn query(&self, index: u32, eval: &Eval<'_>, inputs: &[Value], salt: u64) -> Value;
    fn is_tick_cancelled(&self) -> bool {
        false
    }

    fn announces_places(&self) -> bool {
        false
    }

    /// What says that the query's answer may have changed, if anything does.
    fn signals_of_query(&self, _index: u32) -> Option<Signals> {
        None
    }
}

/// For first values, which `check` keeps from asking the host.
pub(crate) struct NoHost;

impl HostAccess for NoHost {
    fn name(&self, _: ObjectId) -> Option<String> {
        None
    }

    fn distance(&self, _: Place, _: Place) -> Option<f64> {
        None
    }

    fn objects_near(&self, _: ActorId, _: ObjectId, _: f64, _: &mut dyn FnMut(ObjectId)) -> Near {
        Near::Unknown
    }

    fn query(&self, _: u32, _: &Eval<'_>, _: &[Value], _: u64) -> Value {
        Value::None
    }
}

/// What the names mean at one place in a tree.
#[derive(Clone, Copy)]
pub(crate) struct Scope<'a> {
    pub(crate) args: &'a [Value],
    pub(crate) stimulus: Option<ObjectId>,
    /// The clock when `elapsed` was 0.
    pub(crate) since: i64,
    pub(crate) layer: Option<&'a Layer<'a>>,
    /// The node below here at which lists and machines on the way to it are to begin.
    pub(crate) entry: Option<&'a NodeId>,
    /// Stands for the place, in random values.
    pub(crate) salt: u64,
}

/// The world as one agent sees it: the tick's start, plus its own writes to itself.
pub(crate) struct Eval<'a> {
    pub(crate) program: &'a Program,
    pub(crate) world_state: &'a WorldState,
    pub(crate) host_access: &'a dyn HostAccess,
    pub(crate) me: Option<&'a Object>,
    pub(crate) own_variables: OwnVariables<'a>,
    /// A working copy of its job list, once it has changed that.
    pub(crate) own_jobs: Option<JobList>,
    pub(crate) profiler: Option<&'a RefCell<Profiler>>,
    pub(crate) margins: Option<&'a Cell<Option<Box<Margins>>>>,
    pub(crate) reads: Option<&'a RefCell<Reads>>,
    pub(crate) is_recording: Cell<bool>,
    pub(crate) scratch: &'a Cell<Option<Box<Scratch>>>,
    pub(crate) previous_think: i64,
    pub(crate) named: &'a [Option<ObjectId>],
}

impl<'a> Eval<'a> {
    /// With no `self`, and nothing that follows it.
    #[inline(always)]
    pub(crate) fn new(
        program: &'a Program,
        world_state: &'a WorldState,
        host_access: &'a dyn HostAccess,
        own_variables: OwnVariables<'a>,
        scratch: &'a Cell<Option<Box<Scratch>>>,
    ) -> Self {
        Self {
            program,
            world_state,
            host_access,
            me: None,
            own_variables,
            own_jobs: None,
            profiler: None,
            margins: None,
            reads: None,
            is_recording: Cell::new(false),
            scratch,
            previous_think: world_state.clock.now,
            named: &[],
        }
    }

    /// The scope outside any behavior.
    #[inline]
    pub(crate) fn outermost(&self, salt: u64) -> Scope<'static> {
        Scope {
            args: &[],
            entry: None,
            layer: None,
            stimulus: None,
            since: self.world_state.clock.now,
            salt,
        }
    }

    pub(crate) fn holds(&self, term: &Term, scope: &Scope<'_>) -> bool {
        match term {
            Term::Compare(comparison, sides) if self.is_recording() => {
                self.compare_recording(*comparison, sides, scope)
            }
            Term::Compare(comparison, sides) => {
                let (left, right) = (self.number(&sides[0], scope), self.number(&sides[1], scope));
                let holds = comparison.holds(left, right);
                self.noted(term, holds, || (left - right).abs())
            }
            Term::Equal(sides) => {
                if self.is_recording()
                    && let Some(holds) = self.equal_recording(sides, scope)
                {
                    return holds;
                }
                match (self.value(&sides[0], scope), self.value(&sides[1], scope)) {
                    (left @ Value::List(_), right @ Value::List(_)) => {
                        self.are_same_lists(left, right)
                    }
                    (left, right) => self.noted(term, left == right, || {
                        left.number().zip(right.number()).map_or(f64::NAN, |(a, b)| (a - b).abs())
                    }),
                }
            }
            Term::And(sides) => self.holds(&sides[0], scope) && self.holds(&sides[1], scope),
            Term::Or(sides) => self.holds(&sides[0], scope) || self.holds(&sides[1], scope),
            Term::Not(inner) => !self.holds(inner, scope),
            Term::Truth(inner) => self.holds(inner, scope),
            _ => self.noted(term, self.value(term, scope).holds(), || f64::NAN),
        }
    }

    #[inline(always)]
    pub(crate) fn follows_margins(&self) -> bool {
        cfg!(feature = "tooling") && self.margins.is_some()
    }

    /// Passes on the outcome of a condition. `gap` is NaN unless it compares two numbers.
    #[inline(always)]
    fn noted(&self, term: &Term, holds: bool, gap: impl FnOnce() -> f64) -> bool {
        if self.follows_margins() {
            self.note(term, holds, gap());
        }
        holds
    }

    #[inline(never)]
    fn note(&self, term: &Term, holds: bool, gap: f64) {
        let Some((cell, mut margins)) = self.margins.and_then(|it| Some((it, it.take()?))) else {
            return;
        };
        let (condition, gap) = (std::ptr::from_ref(term).addr(), gap.min(f64::INFINITY));
        margins.note(Margin { condition, holds, gap, tick: self.world_state.tick });
        cell.set(Some(margins));
    }

    /// NaN stands for `none`: it spreads through arithmetic and fails every comparison.
    #[inline(always)]
    pub(crate) fn number(&self, term: &Term, scope: &Scope<'_>) -> f64 {
        match term {
            Term::Constant(Value::Number(number)) => *number,
            Term::Own(variable) if !self.is_recording() => self.own_variables.number(*variable),
            Term::Argument(index, _) => scope.args[*index].number().unwrap_or(f64::NAN),
            Term::Dt if !self.is_recording() => self.dt(scope),
            Term::Arithmetic(arithmetic, sides) => self.calculate(*arithmetic, sides, scope),
            Term::Of(owner, variable) => self.number_of(owner, variable, scope),
            _ => self.computed_number(term, scope),
        }
    }

    #[inline(never)]
    fn calculate(&self, arithmetic: Arithmetic, sides: &[Term; 2], scope: &Scope<'_>) -> f64 {
        let result = arithmetic.apply(self.number(&sides[0], scope), self.number(&sides[1], scope));
        if result.is_finite() { result } else { f64::NAN }
    }

    #[inline(never)]
    fn computed_number(&self, term: &Term, scope: &Scope<'_>) -> f64 {
        match term {
            Term::Negate(inner) => -self.number(inner, scope),
            Term::Builtin { function: Builtin::OnNumbers(function), arguments, .. } => {
                self.on_numbers(*function, arguments, scope)
            }
            _ => self.value(term, scope).number().unwrap_or(f64::NAN),
        }
    }

    #[inline(never)]
    fn number_of(&self, owner: &Term, &variable: &Variable, scope: &Scope<'_>) -> f64 {
        let owner = match owner {
            Term::Argument(index, _) => scope.args[*index].object(),
            _ => self.value(owner, scope).object(),
        };
        match owner.and_then(|it| self.world_state.object(it)) {
            None => f64::NAN,
            Some(owner) if self.is_recording() || self.me.is_some_and(|me| me.id == owner.id) => {
                self.number_of_anyone(owner.id, variable)
            }
            Some(owner) => owner
                .actor_in(self.program)
                .layout
                .number(self.world_state.words_of(owner), variable),
        }
    }

    #[inline(never)]
    fn number_of_anyone(&self, owner: ObjectId, variable: Variable) -> f64 {
        self.variable(owner, variable).number().unwrap_or(f64::NAN)
    }

    /// As [`value`](Self::value), without a call for the terms that most arguments are.
    #[inline(always)]
    pub(crate) fn plain_value(&self, term: &Term, scope: &Scope<'_>) -> Value {
        match term {
            Term::Constant(value) => *value,
            Term::Argument(index, _) => self.world_state.living(scope.args[*index]),
            _ => self.value(term, scope),
        }
    }

    /// Most objects are plain names, which need no call and no `Value`.
    #[inline(always)]
    pub(super) fn object(&self, term: &Term, scope: &Scope<'_>) -> Option<ObjectId> {
        match term {
            Term::Me => self.me.map(|me| me.id),
            Term::Argument(index, _) => {
                scope.args[*index].object().filter(|id| self.world_state.position(*id).is_some())
            }
            _ => self.value(term, scope).object(),
        }
    }

    #[inline(always)]
    fn variable_of(&self, owner: &Term, variable: Variable, scope: &Scope<'_>) -> Value {
        let Some(owner) = self.object(owner, scope) else { return Value::None };
        self.variable(owner, variable)
    }

    /// A duration or weight, which is 0 if it is `none` or below 0.
    pub(crate) fn amount(&self, term: &Term, scope: &Scope<'_>) -> f64 {
        self.number(term, scope).max(0.0)
    }

    pub(crate) fn value(&self, term: &Term, scope: &Scope<'_>) -> Value {
        let clock = &self.world_state.clock;
        if self.is_recording() {
            self.record_term(term);
        }
        match term {
            Term::Constant(value) => *value,
            Term::Me => self.me.map(|me| me.id).into(),
            Term::WholeWorld => Value::None,
            Term::Argument(index, _) => self.world_state.living(scope.args[*index]),
            Term::Named(index, _) => self.named_object(*index),
            Term::Local(distance, _) => self.world_state.living(scope.read(*distance)),
            Term::Field { local, name, ty } => self.field(scope.read(*local), *name, *ty),
            Term::List(items) => self.literal(items, scope),
            Term::Item(sides) => self.item(sides, scope),
            Term::Choice(parts) => {
                self.value(&parts[if self.holds(&parts[1], scope) { 0 } else { 2 }], scope)
            }
            Term::Stimulus => self.world_state.living(scope.stimulus.into()),
            Term::Elapsed => clock.seconds_since(scope.since).into(),
            Term::Dt => self.dt(scope).into(),
            Term::Time => clock.seconds_since(0).into(),
            Term::Own(variable) => self.world_state.living(self.own_variables.read(*variable)),
            Term::World(variable) => self.world_state.world_variable(self.program, *variable),
            Term::Of(owner, variable) => self.variable_of(owner, *variable, scope),
            Term::LeftIfBoth(sides) => match self.value(&sides[0], scope) {
                left if left.holds() && self.holds(&sides[1], scope) => left,
                _ => Value::None,
            },
            Term::RightIfBoth(sides) if self.holds(&sides[0], scope) => {
                self.value(&sides[1], scope)
            }
            Term::RightIfBoth(_) => Value::None,
            Term::FirstObject(sides) => match self.value(&sides[0], scope) {
                Value::None => self.value(&sides[1], scope),
                left => left,
            },
            Term::Truth(_)
            | Term::Not(_)
            | Term::And(_)
            | Term::Or(_)
            | Term::Equal(_)
            | Term::Compare(..) => Value::Bool(self.holds(term, scope)),
            Term::Arithmetic(..) | Term::Negate(_) => self.number(term, scope).into(),
            Term::Builtin { function, arguments, site } => {
                self.builtin(*function, arguments, *site, scope)
            }
            Term::Precondition { rule, arguments, site } => match self.profiler {
                None => self.precondition(rule, arguments, *site, scope),
                Some(profiler) => Profiler::precondition(profiler, &rule.name, || {
                    self.precondition(rule, arguments, *site, scope)
                }),
            },
            Term::Query { index, returns, arguments, site } => {
                let answer = self.query(*index, arguments, *site, scope);
                self.world_state.living(answer).conform(*returns)
            }
        }
    }

    pub(super) fn named_object(&self, index: usize) -> Value {
        self.world_state.living(self.named.get(index).copied().flatten().into())
    }

    #[inline]
    pub(crate) fn dt(&self, scope: &Scope<'_>) -> f64 {
        self.world_state.clock.seconds_since(scope.since.max(self.previous_think))
    }

    #[inline(always)]
    pub(crate) fn variable(&self, owner: ObjectId, variable: Variable) -> Value {
        if self.is_recording() {
            self.record_variable_of(owner, variable, Span::only);
        }
        if self.me.is_some_and(|me| me.id == owner) {
            return self.world_state.living(self.own_variables.read(variable));
        }
        self.world_state.variable(self.program, owner, variable)
    }

    #[inline]
    pub(crate) fn own_jobs(&self) -> &JobList {
        self.own_jobs
            .as_ref()
            .or(self.me.map(|me| &me.belongings().jobs))
            .unwrap_or(const { &JobList::EMPTY })
    }

    pub(crate) fn change_own_jobs<R>(
        &mut self,
        change: impl FnOnce(&mut JobList, &mut SpareJobs) -> R,
    ) -> R {
        let copy = self.own_jobs.take();
        let (result, jobs) = self.in_scratch(|Scratch { spare_jobs, .. }| {
            let mut jobs = copy.unwrap_or_else(|| spare_jobs.copy_of(self.own_jobs()));
            (change(&mut jobs, spare_jobs), jobs)
        });
        self.own_jobs = Some(jobs);
        result
    }

    pub(crate) fn random(&self, salt: u64, site: u32) -> f64 {
        self.stay_awake(|| "something is drawn anew in every think".to_owned());
        let agent = self.me.map_or(u64::MAX, |me| me.serial);
        unit(&[self.world_state.seed, agent, self.world_state.tick, salt, u64::from(site)])
    }

    #[inline(always)]
    pub(crate) fn distance_to(&self, target: Value) -> Option<f64> {
        let (from, to) = (self.me?.id, target.place()?);
        self.depends_on_places(|| "a range or a search asks the game for a distance".to_owned());
        self.distance(Place::Object(from), to)
    }

    #[inline(always)]
    pub(super) fn distance(&self, from: Place, to: Place) -> Option<f64> {
        match (from, to) {
            (Place::Object(from), Place::Object(to)) => self.host_access.distance_between(from, to),
            _ => self.host_access.distance(from, to),
        }
    }

    /// The value of the first condition that holds.
    pub(crate) fn first_that_holds(&self, conditions: &[Term], scope: &Scope<'_>) -> Option<Value> {
        conditions.iter().find_map(|term| {
            Some(self.value(term, scope))
                .filter(|value| self.noted(term, value.holds(), || f64::NAN))
        })
    }

    #[inline(always)]
    pub(crate) fn values<'t, 'b>(
        &self,
        terms: impl IntoIterator<Item = &'t Term>,
        scope: &Scope<'_>,
        buffer: &'b mut Args,
    ) -> &'b [Value] {
        terms.into_iter().for_each(|term| buffer.push(self.value(term, scope)));
        buffer
    }

    // The calls stay out of line, to keep their argument buffers off the recursion's frames.
    #[inline(never)]
    fn query(&self, index: u32, arguments: &[Term], site: u32, scope: &Scope<'_>) -> Value {
        let buffer = &mut Args::new();
        let inputs = self.values(arguments, scope, buffer);
        self.host_access.query(index, self, inputs, mix(scope.draws(), u64::from(site)))
    }

    #[inline(never)]
    fn precondition(&self, rule: &Rule, arguments: &[Term], site: u32, scope: &Scope<'_>) -> Value {
        let buffer = &mut Args::new();
        let inner = self.rule_scope(rule, self.values(arguments, scope, buffer), site, scope);
        if let Some(pick) = &rule.pick {
            return self.pick(rule, pick, &inner);
        }
        let all_hold = || rule.conditions.iter().all(|term| self.holds(term, &inner));
        if rule.stimulus.is_some() {
            inner.stimulus.filter(|_| all_hold()).into()
        } else {
            all_hold().into()
        }
    }

    /// The scope of a precondition's rules.
    pub(super) fn rule_scope<'s>(
        &self,
        rule: &Rule,
        args: &'s [Value],
        site: u32,
        caller: &Scope<'_>,
    ) -> Scope<'s> {
        let scope = Scope { args, ..self.outermost(mix(caller.draws(), u64::from(site))) };
        Scope {
            stimulus: rule.stimulus.as_ref().and_then(|term| self.value(term, &scope).object()),
            ..scope
        }
    }
}
