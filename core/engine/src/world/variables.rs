//! The game's handles on variables.

use smallvec::SmallVec;

use super::objects::World;
use crate::base::{ObjectId, Type, Value, Variable, WriteFault, prefetch_past};
use crate::program::Actor;
use crate::runtime::{AnyHost, WrittenBy};

impl<H: AnyHost> World<H> {
    /// A variable of an object; `None` if either is missing.
    #[inline(always)]
    pub fn get(&self, object: ObjectId, variable: Variable) -> Value {
        let Some(variable) = self.program.current(variable) else { return Value::None };
        self.world_state.variable(&self.program, object, variable)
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
            let words = self.world_state.words_of(object);
            prefetch_past(object);
            let number = |offset: Option<usize>| {
                let word = &words[offset?];
                prefetch_past(word);
                Some(f64::from_bits(*word))
            };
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
        self.set_for_host(Some(object), variable, value.into())
    }

    #[inline(never)]
    fn set_for_host(
        &mut self,
        owner: Option<ObjectId>,
        variable: Variable,
        value: Value,
    ) -> Result<(), WriteFault> {
        self.write(owner, variable, value, crate::expression::Operation::Set)?;
        let tick = self.world_state.tick;
        self.log_write(owner, variable, |log| WrittenBy::Host { is_after_thinks: tick > log.tick });
        Ok(())
    }

    /// A variable of `world`.
    pub fn get_world(&self, variable: Variable) -> Value {
        self.program.current(variable).map_or(Value::None, |variable| {
            self.world_state.world_variable(&self.program, variable)
        })
    }

    /// Writes a variable of `world` at once.
    pub fn set_world(
        &mut self,
        variable: Variable,
        value: impl Into<Value>,
    ) -> Result<(), WriteFault> {
        self.set_for_host(None, variable, value.into())
    }

    /// The names and values of the object's variables, in the order of its actor's file.
    pub fn variables(&self, object: ObjectId) -> impl Iterator<Item = (&str, Value)> {
        let layout = self.actor_of(object).map(|actor| &self.program.actor_at(actor).layout);
        let declared = layout.into_iter().flat_map(|layout| &layout.first_values);
        declared.map(move |(variable, _)| {
            (self.program.vocabulary.name_of(*variable), self.get(object, *variable))
        })
    }
}
