//! The locals in sight, as a chain up the stack. A write shows at once to all that share the layer.

use super::buffer::Buffer;
use super::evaluator::{Eval, Scope};
use crate::base::Value;

/// The values that one node brings into sight.
pub(crate) struct Layer<'a> {
    values: Buffer<'a>,
    /// Where the agent's state keeps them, if the node is active.
    pub(crate) first_slot: Option<usize>,
    /// Tells the items of a `ForEach` apart in random values; 0 outside any.
    pub(crate) draws: u64,
    outer: Option<&'a Layer<'a>>,
}

impl Layer<'_> {
    pub(crate) fn extend(&mut self, values: impl IntoIterator<Item = Value>) {
        self.values.extend(values);
    }

    pub(crate) fn values(&self) -> impl Iterator<Item = Value> {
        (0..self.values.len()).map(|position| self.values.get(position))
    }
}

/// One value of a layer.
pub(crate) struct Local<'a> {
    layer: &'a Layer<'a>,
    position: usize,
}

impl Local<'_> {
    pub(crate) fn get(&self) -> Value {
        self.layer.values.get(self.position)
    }

    pub(crate) fn set(&self, value: Value) {
        self.layer.values.set(self.position, value);
    }
}

impl<'a> Scope<'a> {
    pub(crate) fn new_layer(&self, eval: &Eval<'a>) -> Layer<'a> {
        Layer {
            values: eval.buffer(),
            first_slot: None,
            draws: self.layer.map_or(0, |it| it.draws),
            outer: self.layer,
        }
    }

    pub(crate) fn with(&self, layer: &'a Layer<'a>) -> Self {
        Self { layer: Some(layer), ..*self }
    }

    /// Stands for the place and the item, in random values.
    #[inline]
    pub(crate) fn draws(&self) -> u64 {
        self.salt ^ self.layer.map_or(0, |layer| layer.draws)
    }

    /// Differs among the scopes in which a parent may test one child: by item, and by entry.
    #[inline]
    pub(crate) fn key(&self) -> u64 {
        let entry = self.entry.map_or(0, |entry| u64::from(entry.0) + 1);
        self.layer.map_or(0, |layer| layer.draws) ^ entry
    }

    /// The local after which so many were declared, with its slot in the agent's state.
    pub(crate) fn local(&self, mut distance: usize) -> Option<(Local<'a>, Option<usize>)> {
        let mut layer = self.layer?;
        while distance >= layer.values.len() {
            distance -= layer.values.len();
            layer = layer.outer?;
        }
        let position = layer.values.len() - 1 - distance;
        Some((Local { layer, position }, layer.first_slot.map(|first| first + position)))
    }

    pub(crate) fn read(&self, distance: usize) -> Value {
        self.local(distance).map(|(local, _)| local.get()).into()
    }
}
