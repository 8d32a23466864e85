//! What a query or a code behavior is handed.

use crate::expression::{Operation, Target};
use std::ops::ControlFlow;

use super::agent_think::Think;
use super::bindings::CodeHost;
use crate::base::{ObjectId, Symbol, Value, Variable};
use crate::program::{ActorId, CODE_MEMORY, NodeId, Program};
use crate::project::AssetKind;
use crate::runtime::eval::Eval;
use crate::runtime::host::AnyHost;
use crate::runtime::sleep::{Signals, Span};
use crate::runtime::state::{Activation, Change, Effect};

/// A view of the world through one agent's eyes, for queries and for `can_start`.
pub struct Ask<'a, H> {
    pub(crate) host: CodeHost<'a, H>,
    pub(crate) eval: &'a Eval<'a>,
    pub(crate) inputs: &'a [Value],
    pub(crate) salt: u64,
}

impl<'a, H> Ask<'a, H> {
    /// The game.
    pub fn host(&self) -> &'a H {
        self.host.plain
    }

    /// The game, if it is a [`LendingHost`](crate::LendingHost).
    pub fn lent(&self) -> &'a H::Lent<'a>
    where
        H: AnyHost,
    {
        self.host.lender.lent()
    }

    /// The program that is running.
    pub fn program(&self) -> &'a Program {
        self.eval.program
    }

    /// Who asks; `None` in an expression without a `self`, such as a scenario's.
    pub fn agent(&self) -> Option<ObjectId> {
        self.eval.me.map(|me| me.id)
    }

    /// The input at that position of the declaration.
    pub fn input(&self, position: usize) -> Value {
        self.eval.world_state.living(self.inputs.get(position).copied().into())
    }

    /// A variable of any object, with the agent's own writes of this think.
    #[inline(always)]
    pub fn get(&self, object: ObjectId, variable: Variable) -> Value {
        let Some(variable) = self.program().current(variable) else { return Value::None };
        self.eval.variable(object, variable)
    }

    /// A variable of `world`, as at the start of the tick.
    pub fn get_world(&self, variable: Variable) -> Value {
        let Some(variable) = self.program().current(variable) else { return Value::None };
        if self.eval.is_recording() {
            self.eval.record_variable(variable, Span::only);
        }
        self.eval.world_state.world_variable(self.program(), variable)
    }

    /// The text of a symbol that is in the project or has been [learnt](crate::World::learn).
    pub fn text(&self, symbol: Symbol) -> Option<&'a str> {
        self.eval.world_state.text(self.program(), symbol)
    }

    /// The actor of an object that has not been removed.
    pub fn actor_of(&self, object: ObjectId) -> Option<ActorId> {
        self.eval.depends_on(Signals::REMOVALS);
        Some(self.eval.world_state.object(object)?.actor)
    }

    /// How many of an item an object has.
    pub fn count(&self, object: ObjectId, item: Symbol) -> u64 {
        self.eval.depends_on(Signals::ITEMS | Signals::REMOVALS);
        self.eval
            .world_state
            .object(object)
            .map_or(0, |object| object.belongings().items.count(item))
    }

    /// Visits the objects that have a tag; with a `radius`, only those that near to the agent.
    pub fn each_tagged(&self, tag: Symbol, radius: Option<f64>, mut visit: impl FnMut(ObjectId)) {
        self.eval.each_tagged(tag, radius, self.salt, |object| {
            if self.eval.is_within(object, radius) {
                visit(object.id);
            }
            ControlFlow::Continue(())
        });
    }

    /// As [`World::list`](crate::World::list), for the answer of a query, an output or a write.
    pub fn list<T: Into<Value>>(
        &self,
        items: impl IntoIterator<Item = T>,
    ) -> Result<Value, crate::base::WriteFault> {
        self.eval.checked_list(items.into_iter().map(Into::into))
    }

    /// The items of a list, without removed objects. Any other value has none.
    pub fn list_items(&self, list: Value) -> impl Iterator<Item = Value> + use<'a, H> {
        self.eval.items(list)
    }

    /// The seconds since the clock was 0.
    pub fn time(&self) -> f64 {
        self.eval.world_state.clock.seconds_since(0)
    }

    /// A number from 0 up to 1 that depends only on the seed, the agent, the tick, the place in
    /// the tree and `draw`.
    pub fn random(&self, draw: u32) -> f64 {
        self.eval.random(self.salt, draw)
    }
}

/// A running code behavior's access to its agent.
pub struct Call<'t, 'a, H: AnyHost> {
    pub(crate) think: &'t mut Think<'a, H>,
    pub(crate) node: NodeId,
    pub(crate) input_count: usize,
    pub(crate) into: &'t [(usize, std::sync::Arc<Target>)],
    pub(crate) salt: u64,
}

impl<'a, H: AnyHost> Call<'_, 'a, H> {
    /// Everything that can be read.
    pub fn ask(&self) -> Ask<'_, H> {
        let node = self.think.node(self.node);
        let inputs = &self.think.agent_state.values[node.room.value as usize..][..self.input_count];
        Ask { host: self.think.host, eval: &self.think.eval, inputs, salt: self.salt }
    }

    /// The game.
    pub fn host(&self) -> &'a H {
        self.think.host.plain
    }

    /// The game, if it is a [`LendingHost`](crate::LendingHost).
    pub fn lent(&self) -> &'a H::Lent<'a> {
        self.think.host.lender.lent()
    }

    /// Who runs it.
    pub fn agent(&self) -> ObjectId {
        self.think.me.id
    }

    /// The node that runs it, which tells two activations of one agent apart. A reload changes
    /// it; see [`Reloaded::node`](crate::Reloaded::node).
    pub fn node(&self) -> NodeId {
        self.node
    }

    /// The input at that position of the declaration, as fixed at the start.
    pub fn input(&self, position: usize) -> Value {
        self.ask().input(position)
    }

    fn since(&self) -> i64 {
        self.think.state::<Activation>(self.node).since
    }

    /// The seconds since it started.
    pub fn elapsed(&self) -> f64 {
        self.think.clock().seconds_since(self.since())
    }

    /// Whether [`elapsed`](Self::elapsed) has reached `seconds`, rounded as `Wait` rounds.
    pub fn has_lasted(&self, seconds: f64) -> bool {
        let clock = self.think.clock();
        clock.now >= clock.deadline(self.since(), seconds)
    }

    /// The seconds since the agent's previous think, but at most [`elapsed`](Self::elapsed).
    pub fn dt(&self) -> f64 {
        self.think.clock().seconds_since(self.think.eval.previous_think).min(self.elapsed())
    }

    /// Four values that last from the start to the end, and are part of every snapshot.
    pub fn memory(&mut self) -> &mut [Value] {
        let start = self.think.node(self.node).room.value as usize + self.input_count;
        &mut self.think.agent_state.values[start..][..CODE_MEMORY]
    }

    /// Asks the game to do something once every agent has thought.
    pub fn command(&mut self, command: H::Command) {
        self.think.output.commands.push(self.think.me.signed(command));
    }

    /// Writes a variable, as `Set` does.
    pub fn set(&mut self, object: ObjectId, variable: Variable, value: impl Into<Value>) {
        self.write(object, variable, value.into(), Operation::Set);
    }

    /// Adds to a variable, as `Add` does.
    pub fn add(&mut self, object: ObjectId, variable: Variable, amount: f64) {
        self.write(object, variable, amount.into(), Operation::Add);
    }

    /// Writes a variable of `world`, as `Set` does.
    pub fn set_world(&mut self, variable: Variable, value: impl Into<Value>) {
        if let Some(variable) = self.think.eval.program.current(variable) {
            let (node, value) = (self.node, value.into());
            self.think.emit(Effect::Write {
                node,
                owner: None,
                variable,
                value,
                operation: Operation::Set,
            });
        }
    }

    fn write(&mut self, object: ObjectId, variable: Variable, value: Value, operation: Operation) {
        if let Some(variable) = self.think.eval.program.current(variable) {
            self.think.write(self.node, object.into(), variable, value, operation);
        }
    }

    /// Sends an event, as `Send` does.
    pub fn send(&mut self, event: Symbol, to: ObjectId) {
        self.send_with(event, to, &[]);
    }

    /// Sends a message with fields.
    pub fn send_with(&mut self, event: Symbol, to: ObjectId, fields: &[(Symbol, Value)]) {
        self.think.emit(Effect::Send {
            event,
            to,
            fields: self.think.eval.fields(fields.iter().copied()),
        });
    }

    /// Sends an event to every other agent within `radius`, as `Broadcast` does.
    pub fn broadcast(&mut self, event: Symbol, radius: f64) {
        self.broadcast_with(event, radius, &[]);
    }

    /// Broadcasts a message with fields.
    pub fn broadcast_with(&mut self, event: Symbol, radius: f64, fields: &[(Symbol, Value)]) {
        self.think.emit(Effect::Broadcast {
            event,
            radius,
            fields: self.think.eval.fields(fields.iter().copied()),
        });
    }

    /// Whether the node's `into` has the output at that position of the declaration.
    pub fn wants_output(&self, position: usize) -> bool {
        self.into.iter().any(|(output, _)| *output == position)
    }

    /// Sets the output at that position. The node's `into` gets it if the behavior succeeds.
    pub fn set_output(&mut self, position: usize, value: impl Into<Value>) {
        let first = self.think.node(self.node).room.value as usize + self.input_count + CODE_MEMORY;
        if let Some(slot) = self.into.iter().position(|(output, _)| *output == position) {
            self.think.agent_state.values[first + slot] = value.into();
        }
    }

    /// Asks for an asset, as `Play` does.
    pub fn play(&mut self, kind: AssetKind, asset: Symbol) {
        self.think.trace(self.node, Change::Play(kind, asset));
    }
}
