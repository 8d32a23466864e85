//! A game's code, by the indices that a program knows it by.

use std::sync::Arc;

use super::call::Ask;
use super::code_behavior::CodeBehavior;
use super::host::Host;
use crate::base::{BORROWED_BYTES, ObjectId, Place, Value, deeper, on_new_stack};
use crate::program::ActorId;
use crate::runtime::eval::{Eval, HostAccess, Near, Scope};

pub(crate) type Query<H> = dyn Fn(&Ask<'_, H>) -> Value + Send + Sync;

/// The host's code by the program's indices. Only what no tree uses can be missing.
pub(crate) struct Bindings<H: Host> {
    pub(crate) behaviors: Vec<Option<Arc<dyn CodeBehavior<H>>>>,
    pub(crate) queries: Vec<Option<Arc<Query<H>>>>,
}

/// Hides the host's type from the evaluator, which is then compiled once.
pub(crate) struct BoundHost<'a, H: Host> {
    pub(crate) host: &'a H,
    pub(crate) bindings: &'a Bindings<H>,
}

impl<H: Host> HostAccess for BoundHost<'_, H> {
    fn name(&self, object: ObjectId) -> Option<String> {
        self.host.name(object)
    }

    fn distance(&self, from: Place, to: Place) -> Option<f64> {
        self.host.distance(from, to).filter(|distance| distance.is_finite())
    }

    fn objects_near(
        &self,
        actor: ActorId,
        center: ObjectId,
        radius: f64,
        visit: &mut dyn FnMut(ObjectId),
    ) -> Near {
        if self.host.objects_of_near(actor, center, radius, visit) {
            Near::OfActor
        } else if self.host.objects_near(center, radius, visit) {
            Near::OfAllActors
        } else {
            Near::Unknown
        }
    }

    fn point_of(&self, object: ObjectId) -> Option<[f64; 3]> {
        self.host.point_of(object)
    }

    fn is_tick_cancelled(&self) -> bool {
        self.host.is_tick_cancelled()
    }

    fn query(&self, index: u32, eval: &Eval<'_>, inputs: &[Value], salt: u64) -> Value {
        if self.host.is_tick_cancelled() {
            return Value::None;
        }
        let ask = Ask { host: self.host, eval, inputs, salt };
        let query = self.bindings.queries.get(index as usize).and_then(Option::as_ref);
        let stand_in = || {
            let term = eval.program.vocabulary.queries.get(index as usize)?.answer.as_ref()?;
            let answer = || eval.value(term, &Scope { args: inputs, ..eval.outermost(salt) });
            // The stack that a program needs leaves out stand-ins, which may call one another.
            Some(match term.stack_bytes() {
                ..=BORROWED_BYTES => deeper(answer),
                bytes => on_new_stack(bytes, answer),
            })
        };
        query.map_or_else(|| stand_in().into(), |answer| answer(&ask))
    }
}
