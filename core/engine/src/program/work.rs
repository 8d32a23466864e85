//! Jobs, offers and transfers, checked.

use crate::Symbol;
use crate::expression::Term;

/// Arguments that meet their parameters only while the program runs.
pub(crate) type NamedTerms = Box<[(Symbol, Term)]>;

#[derive(Debug)]
pub(crate) struct NewJob {
    pub(crate) alias: Symbol,
    pub(crate) arguments: NamedTerms,
    pub(crate) duration: Option<Term>,
    pub(crate) to: Term,
    pub(crate) at_front: bool,
}

#[derive(Debug)]
pub(crate) struct Satisfy {
    pub(crate) need: Symbol,
    pub(crate) within: Option<Term>,
    pub(crate) retry_after: Term,
}

/// Its terms have the provider as their one argument.
#[derive(Debug)]
pub(crate) struct Offer {
    pub(crate) need: Symbol,
    pub(crate) rules: Box<[Term]>,
    pub(crate) score: Term,
    pub(crate) alias: Symbol,
    /// `provider` is among them.
    pub(crate) arguments: NamedTerms,
    pub(crate) places: u32,
}

#[derive(Debug)]
pub(crate) struct Leg {
    pub(crate) item: Term,
    pub(crate) amount: Term,
    /// `None` where items are made, or used up.
    pub(crate) from: Option<Term>,
    pub(crate) to: Option<Term>,
}

#[derive(Debug)]
pub(crate) struct Drift {
    /// Of the variable, in its actor's layout.
    pub(crate) offset: usize,
    pub(crate) rate: f64,
    pub(crate) min: f64,
    pub(crate) max: f64,
}
