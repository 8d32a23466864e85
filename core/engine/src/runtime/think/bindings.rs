//! A game's code, by the indices that a program knows it by.

use std::sync::Arc;

use super::call::Ask;
use super::code_behavior::CodeBehavior;
use crate::base::{BORROWED_BYTES, ObjectId, Place, Value, deeper, on_new_stack};
use crate::program::ActorId;
use crate::runtime::eval::{Eval, HostAccess, Near, Scope};
use crate::runtime::host::AnyHost;
use crate::runtime::sleep::Signals;

type Answer<H> = dyn Fn(&Ask<'_, H>) -> Value + Send + Sync;

pub(crate) struct Query<H> {
    pub(crate) answer: Box<Answer<H>>,
    /// What the host raises when the answer changes, if it has promised to.
    pub(crate) signals: Option<Signals>,
}

/// The host's code by the program's indices. Only what no tree uses can be missing.
pub(crate) struct Bindings<H: AnyHost> {
    pub(crate) behaviors: Vec<Option<Arc<dyn CodeBehavior<H>>>>,
    pub(crate) queries: Vec<Option<Arc<Query<H>>>>,
    pub(crate) announces_places: bool,
}

/// Hides the host's type from the evaluator, which is then compiled once.
pub(crate) struct BoundHost<'a, H: AnyHost> {
    pub(crate) host: &'a H::Lent<'a>,
    pub(crate) bindings: &'a Bindings<H>,
}

impl<'a, H: AnyHost> BoundHost<'a, H> {
    pub(crate) fn new(host: &'a H::Lent<'_>, bindings: &'a Bindings<H>) -> Self {
        Self { host: H::shorten(host), bindings }
    }

    pub(crate) fn for_code(&self) -> CodeHost<'_, H> {
        CodeHost { plain: H::plain(self.host), lender: self }
    }
}

/// The host as code gets it. It names no trait, since [`Ask`] asks for none.
pub(crate) struct CodeHost<'a, H> {
    pub(crate) plain: &'a H,
    pub(crate) lender: &'a dyn Lender<H>,
}

impl<H> Copy for CodeHost<'_, H> {}

impl<H> Clone for CodeHost<'_, H> {
    fn clone(&self) -> Self {
        *self
    }
}

/// Hides for how long the host was lent.
pub(crate) trait Lender<H> {
    fn lent(&self) -> &H::Lent<'_>
    where
        H: AnyHost;
}

impl<H: AnyHost> Lender<H> for BoundHost<'_, H> {
    fn lent(&self) -> &H::Lent<'_> {
        H::shorten(self.host)
    }
}

impl<H: AnyHost> HostAccess for BoundHost<'_, H> {
    fn name(&self, object: ObjectId) -> Option<String> {
        H::name(self.host, object)
    }

    #[inline(always)]
    fn distance(&self, from: Place, to: Place) -> Option<f64> {
        H::distance(self.host, from, to).filter(|distance| distance.is_finite())
    }

    fn objects_near(
        &self,
        actor: ActorId,
        center: ObjectId,
        radius: f64,
        visit: &mut dyn FnMut(ObjectId),
    ) -> Near {
        if H::objects_of_near(self.host, actor, center, radius, visit) {
            Near::OfActor
        } else if H::objects_near(self.host, center, radius, visit) {
            Near::OfAllActors
        } else {
            Near::Unknown
        }
    }

    fn point_of(&self, object: ObjectId) -> Option<[f64; 3]> {
        H::point_of(self.host, object)
    }

    fn is_tick_cancelled(&self) -> bool {
        H::is_tick_cancelled(self.host)
    }

    fn announces_places(&self) -> bool {
        self.bindings.announces_places
    }

    fn signals_of_query(&self, index: u32) -> Option<Signals> {
        // A stand-in is a term, which is recorded as any other.
        self.bindings
            .queries
            .get(index as usize)?
            .as_ref()
            .map_or(Some(Signals::NONE), |it| it.signals)
    }

    fn query(&self, index: u32, eval: &Eval<'_>, inputs: &[Value], salt: u64) -> Value {
        if H::is_tick_cancelled(self.host) {
            return Value::None;
        }
        let ask = Ask { host: self.for_code(), eval, inputs, salt };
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
        query.map_or_else(|| stand_in().into(), |query| (query.answer)(&ask))
    }
}
