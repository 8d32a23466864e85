//! An expression after checking: names have become indices, and nothing can go wrong.

use crate::base::{Symbol, by_build, deeper};
use std::ops::{Deref as _, DerefMut as _};
use std::sync::Arc;

use crate::base::{Type, Value, Variable};
use crate::expression::syntax::{Arithmetic, Comparison};
use crate::project::Curve;

// A tag of its own is quicker to read than one that hides in a `Value`.
#[derive(Debug)]
#[repr(u8)]
pub(crate) enum Term {
    Constant(Value),
    Me,
    /// `world`, where it stands for what a `Claim` is of. It has no value.
    WholeWorld,
    /// With its name, for explanations.
    Argument(usize, Arc<str>),
    /// A local, an item or a part of a message, by how many in sight were declared after it.
    Local(usize, Arc<str>),
    /// A field of the message that is that local.
    Field {
        local: usize,
        name: Symbol,
        ty: Type,
    },
    List(Box<[Term]>),
    /// The list and the index.
    Item(Box<[Term; 2]>),
    /// The first if the second holds, else the third.
    Choice(Box<[Term; 3]>),
    /// A spawn id, or whatever else the host has named.
    Named(usize, Arc<str>),
    Stimulus,
    Elapsed,
    Dt,
    Time,
    Own(Variable),
    World(Variable),
    Of(Box<Term>, Variable),
    /// Turns an object, a point or `none` into a `Bool`.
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

/// One list of the terms that have parts, for both kinds of reference.
macro_rules! parts {
    ($term:expr, $only:path, $deref:ident) => {
        match $term {
            Term::Of(one, _) | Term::Truth(one) | Term::Not(one) | Term::Negate(one) => {
                $only(one.$deref())
            }
            Term::LeftIfBoth(sides)
            | Term::RightIfBoth(sides)
            | Term::FirstObject(sides)
            | Term::And(sides)
            | Term::Or(sides)
            | Term::Equal(sides)
            | Term::Compare(_, sides)
            | Term::Item(sides)
            | Term::Arithmetic(_, sides) => sides.$deref(),
            Term::Choice(parts) => parts.$deref(),
            Term::List(items) => items.$deref(),
            Term::Builtin { arguments, .. }
            | Term::Precondition { arguments, .. }
            | Term::Query { arguments, .. } => arguments.$deref(),
            Term::Constant(_)
            | Term::Me
            | Term::WholeWorld
            | Term::Argument(..)
            | Term::Local(..)
            | Term::Field { .. }
            | Term::Named(..)
            | Term::Stimulus
            | Term::Elapsed
            | Term::Dt
            | Term::Time
            | Term::Own(_)
            | Term::World(_) => Default::default(),
        }
    };
}

impl Term {
    pub(crate) const NONE: Self = Self::Constant(Value::None);

    /// Its operands or arguments.
    pub(crate) fn parts(&self) -> &[Self] {
        parts!(self, std::slice::from_ref, deref)
    }

    /// Whether it, or any part of it however deep, is such a term.
    pub(crate) fn has(&self, is_it: fn(&Self) -> bool) -> bool {
        is_it(self) || self.parts().iter().any(|part| deeper(|| part.has(is_it)))
    }

    /// Whether it draws no random number, asks no query, and makes no list or search, which may warn.
    /// Then it does not matter how often it is evaluated.
    pub(crate) fn is_plain(&self) -> bool {
        !self.has(|term| match term {
            Self::Query { .. } | Self::List(_) => true,
            Self::Builtin { function, .. } => matches!(
                function,
                Builtin::Random | Builtin::Chance | Builtin::Search(_) | Builtin::OnLists(_)
            ),
            Self::Precondition { rule, .. } => !rule.is_plain,
            _ => false,
        })
    }

    /// Moves out the terms below it that only it holds.
    fn detach_into(&mut self, detached: &mut Vec<Self>) {
        let mut detach = |term: &mut Self| {
            if !term.parts().is_empty() || matches!(term, Self::Precondition { .. }) {
                detached.push(std::mem::replace(term, Self::NONE));
            }
        };
        if let Self::Precondition { rule, .. } = self
            && let Some(rule) = Arc::get_mut(rule)
        {
            rule.stimulus.iter_mut().chain(&mut rule.conditions).for_each(&mut detach);
            if let Some(pick) = &mut rule.pick {
                let scores =
                    pick.scores.iter_mut().flat_map(|it| [&mut it.of, &mut it.from, &mut it.to]);
                scores.chain([&mut pick.list]).for_each(&mut detach);
            }
        }
        let parts: &mut [Self] = parts!(self, std::slice::from_mut, deref_mut);
        parts.iter_mut().for_each(detach);
    }
}

// Without recursion, since a game may drop a world on a small stack.
impl Drop for Term {
    fn drop(&mut self) {
        let mut detached = Vec::new();
        self.detach_into(&mut detached);
        while let Some(mut term) = detached.pop() {
            term.detach_into(&mut detached);
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Builtin {
    Event,
    Active,
    HasTag,
    OnNumbers(OnNumbers),
    Random,
    Chance,
    Point,
    Distance,
    Count,
    Total,
    Jobs,
    Search(Search),
    Towards,
    OnLists(OnLists),
    Claims,
    Playing,
}

/// A function from numbers to a number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum OnNumbers {
    Min,
    Max,
    Abs,
    Clamp,
    Floor,
    Sqrt,
}

impl OnNumbers {
    /// NaN stands for `none`, which any argument passes on.
    #[inline(always)]
    pub(crate) fn apply(self, mut numbers: impl Iterator<Item = f64>) -> f64 {
        let first = numbers.next().unwrap_or(f64::NAN);
        // Each further number is a bound. `clamp` has a lower one, and then an upper one.
        let mut is_lower_bound = matches!(self, Self::Max | Self::Clamp);
        let bound = |number: f64, bound: f64| {
            let result = if is_lower_bound { number.max(bound) } else { number.min(bound) };
            is_lower_bound = self == Self::Max;
            if number.is_nan() || bound.is_nan() { f64::NAN } else { result }
        };
        match self {
            Self::Min | Self::Max | Self::Clamp => numbers.fold(first, bound),
            Self::Abs => first.abs(),
            Self::Floor => first.floor(),
            Self::Sqrt => first.sqrt(),
        }
    }
}

/// A function that takes or gives a list.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum OnLists {
    Len,
    Contains,
    Every,
    Filter,
    Best,
    Ring,
    Grid,
}

/// A function that tries an expression on every object with a tag.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Search {
    Find,
    HowMany,
    Sum,
}

impl Builtin {
    /// Whether its second argument has an `it`.
    pub(crate) fn has_it(self) -> bool {
        self.is_search() || matches!(self, Self::OnLists(OnLists::Filter | OnLists::Best))
    }

    /// Whether it goes through the objects with a tag.
    pub(crate) fn is_search(self) -> bool {
        matches!(self, Self::Search(_) | Self::OnLists(OnLists::Every))
    }
}

/// The body of a precondition.
#[derive(Debug)]
pub(crate) struct Rule {
    pub(crate) name: String,
    pub(crate) stimulus: Option<Term>,
    pub(crate) pick: Option<Box<Pick>>,
    pub(crate) conditions: Box<[Term]>,
    /// The most that one of its terms takes, with what picking does.
    stack_bytes: usize,
    /// It picks nothing, and all its terms [are plain](Term::is_plain).
    is_plain: bool,
}

/// What a precondition picks from. Its conditions and scores have the item as a last argument.
#[derive(Debug)]
pub(crate) struct Pick {
    pub(crate) item_type: Type,
    pub(crate) list: Term,
    pub(crate) scores: Box<[Score]>,
}

#[derive(Debug)]
pub(crate) struct Score {
    pub(crate) of: Term,
    pub(crate) from: Term,
    pub(crate) to: Term,
    pub(crate) curve: Curve,
}

impl Rule {
    pub(crate) fn new(
        name: &str,
        stimulus: Option<Term>,
        pick: Option<Box<Pick>>,
        conditions: Box<[Term]>,
    ) -> Self {
        let name = name.to_owned();
        let rule = Self { name, stimulus, pick, conditions, stack_bytes: 0, is_plain: false };
        let own = if rule.pick.is_some() { SEARCH_BYTES } else { 0 };
        let stack_bytes = own + rule.terms().map(Term::stack_bytes).fold(0, usize::max);
        let is_plain = rule.pick.is_none() && rule.terms().all(Term::is_plain);
        Self { stack_bytes, is_plain, ..rule }
    }

    pub(crate) fn terms(&self) -> impl Iterator<Item = &Term> {
        let of_pick = self.pick.iter().flat_map(|pick| {
            pick.scores.iter().flat_map(|it| [&it.of, &it.from, &it.to]).chain([&pick.list])
        });
        self.stimulus.iter().chain(&self.conditions).chain(of_pick)
    }

    pub(crate) fn returns(&self) -> Type {
        match &self.pick {
            Some(pick) => pick.item_type,
            None if self.stimulus.is_some() => Type::Object,
            None => Type::Bool,
        }
    }
}

// How much stack evaluating takes, from measured sizes with a margin.
const OPERATOR_BYTES: usize = by_build(400, 1_500);
const CALL_BYTES: usize = by_build(1_000, 5_000);
const SEARCH_BYTES: usize = by_build(3_000, 8_000);

impl Term {
    /// The stack that evaluating it may take, but for what a query's answer takes.
    pub(crate) fn stack_bytes(&self) -> usize {
        let (own, called) = match self {
            Self::Builtin { function, .. } if function.has_it() => (SEARCH_BYTES, 0),
            Self::List(_) | Self::Item(_) | Self::Builtin { .. } | Self::Query { .. } => {
                (CALL_BYTES, 0)
            }
            Self::Precondition { rule, .. } => (CALL_BYTES, rule.stack_bytes),
            _ if self.parts().is_empty() => return 0,
            _ => (OPERATOR_BYTES, 0),
        };
        own + self.parts().iter().map(|part| deeper(|| part.stack_bytes())).fold(called, usize::max)
    }
}
