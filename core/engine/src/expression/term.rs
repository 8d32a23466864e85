//! An expression after checking: names have become indices, and nothing can go wrong.

use std::sync::Arc;

use crate::{Type, Value, Variable};

#[derive(Debug)]
pub(crate) enum Term {
    Constant(Value),
    Me,
    /// With its name, for explanations.
    Argument(usize, Arc<str>),
    /// A spawn id, or whatever else the host has named.
    Named(usize, Arc<str>),
    Stimulus,
    Elapsed,
    Dt,
    Time,
    Own(Variable),
    World(Variable),
    Of(Box<Term>, Variable),
    /// Turns an object, or `none`, into a `Bool`.
    Truth(Box<Term>),
    Not(Box<Term>),
    /// The left side if both hold, else `none`.
    LeftIfBoth(Box<[Term; 2]>),
    /// The right side if both hold, else `none`.
    RightIfBoth(Box<[Term; 2]>),
    FirstObject(Box<[Term; 2]>),
    And(Box<[Term; 2]>),
    Or(Box<[Term; 2]>),
    Equal(Box<[Term; 2]>),
    Compare(Comparison, Box<[Term; 2]>),
    Arithmetic(Arithmetic, Box<[Term; 2]>),
    Negate(Box<Term>),
    /// `site` tells apart the calls within one node, so that each draws its own random values.
    Builtin {
        function: Builtin,
        arguments: Box<[Term]>,
        site: u32,
    },
    Precondition {
        rule: Arc<Rule>,
        arguments: Box<[Term]>,
        site: u32,
    },
    Query {
        index: u32,
        returns: Type,
        arguments: Box<[Term]>,
        site: u32,
    },
}

impl Term {
    pub(crate) const NONE: Self = Self::Constant(Value::None);
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Comparison {
    Less,
    AtMost,
    Greater,
    AtLeast,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Arithmetic {
    Add,
    Subtract,
    Multiply,
    Divide,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Builtin {
    Event,
    Active,
    HasTag,
    Min,
    Max,
    Abs,
    Random,
    Chance,
    Point,
    Distance,
    Count,
    Total,
    Jobs,
    Find,
    HowMany,
    Sum,
}

impl Builtin {
    pub(crate) fn is_search(self) -> bool {
        matches!(self, Self::Find | Self::HowMany | Self::Sum)
    }
}

/// The body of a precondition.
#[derive(Debug)]
pub(crate) struct Rule {
    pub(crate) name: String,
    pub(crate) stimulus: Option<Term>,
    pub(crate) conditions: Box<[Term]>,
}
