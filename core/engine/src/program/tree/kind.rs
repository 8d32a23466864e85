//! The kinds of node, checked: the settings of each, and what the rest of the engine may assume of it.

use crate::expression::Target;
use std::collections::BTreeMap;
use std::sync::Arc;

use super::action::Action;
use super::behavior::Behavior;
use super::traits::{TestRule as Test, Traits, UpdateRule as Update};
use super::transition::Transitions;
use crate::base::{Symbol, by_build};
use crate::expression::{Score, Term};

/// Declares [`Kind`], whose variants each hold the type of their name, and [`each_kind`].
macro_rules! kinds {
    ($dollar:tt $($kind:ident)*) => {
        #[derive(Clone, Debug)]
        #[repr(u8)] // As for `Term`.
        pub(crate) enum Kind {
            $($kind($kind),)*
        }

        impl Kind {
            /// As files spell it.
            pub(crate) fn name(&self) -> &'static str {
                if let Self::ShuffledList(list) = self {
                    return if list.is_sequence { "Sequential" } else { "Selector" };
                }
                match self {
                    $(Self::$kind(_) => stringify!($kind),)*
                }
            }
        }

        /// Evaluates one expression with the settings of whichever kind a node has.
        macro_rules! each_kind {
            ($dollar value:expr, $dollar settings:ident => $dollar body:expr) => {
                match $dollar value {
                    $(Kind::$kind($dollar settings) => $dollar body,)*
                }
            };
        }
        pub(crate) use each_kind;
    };
}

kinds!($
    Behavior Code Check Do Wait Idle
    Prioritized Acts Sequential Selector Random Repeat States
    Jobs Satisfy Transfer
    Parallel ReactiveSequential ReactiveSelector Shuffled Resume Retry Invert AlwaysSucceed AlwaysFail
    ShuffledList ForEach Utility Choice Claim
);

impl Kind {
    pub(crate) fn traits(&self) -> Traits<'_> {
        const UNKNOWN: Test<'_> = Test::Unknown { may_be_blocked: false };
        match self {
            Self::Behavior(it) => Traits {
                value_count: it.parameters().len() + it.local_count(),
                local_count: it.local_count(),
                stack_bytes: by_build(1_000, 3_000) * if it.rules.data.is_some() { 3 } else { 1 },
                children_together: true,
                ..Traits::new(Test::Behavior(it), Update::Behavior(it)).needing_first_child()
            },
            Self::Code(it) => Traits {
                value_count: it.inputs.len() + CODE_MEMORY + it.into.len(),
                ..Traits::new(Test::Inputs(&it.inputs), Update::Unknown)
            },
            Self::Check(it) => Traits::new(Test::Condition(&it.condition), Update::Performs(&[])),
            Self::Do(it) => Traits::new(Test::Ready, Update::Performs(&it.actions)),
            Self::Wait(it) => Traits::new(Test::Ready, Update::Waits(&it.seconds)),
            Self::Idle(_) => Traits::new(Test::Ready, Update::Never),
            Self::Prioritized(_) => Traits::new(Test::AnyChild, Update::Priority),
            Self::Acts(_) => Traits::new(Test::Goal, Update::Goal).needing_first_child(),
            Self::ShuffledList(_) => Traits {
                stack_bytes: by_build(2_000, 5_000),
                ..Traits::new(UNKNOWN, Update::Unknown)
            },
            Self::Sequential(_) => Traits::new(Test::Sequence, Update::Sequence),
            Self::ReactiveSequential(_) => Traits::new(Test::Sequence, Update::Unknown),
            Self::ReactiveSelector(_) => Traits::new(Test::Fallback, Update::Unknown),
            Self::Parallel(_) => {
                Traits { children_together: true, ..Traits::new(UNKNOWN, Update::Unknown) }
            }
            Self::Shuffled(_)
            | Self::Resume(_)
            | Self::Invert(_)
            | Self::AlwaysSucceed(_)
            | Self::AlwaysFail(_) => Traits::new(UNKNOWN, Update::OneChild).needing_first_child(),
            Self::ForEach(_) => Traits {
                value_count: 2,
                local_count: 2,
                stack_bytes: by_build(2_000, 6_000),
                ..Traits::new(UNKNOWN, Update::Unknown).needing_first_child()
            },
            Self::Utility(_) => Traits {
                stack_bytes: by_build(3_000, 9_000),
                ..Traits::new(Test::BlockedOrAChild, Update::Unknown)
            },
            Self::Choice(it) => Traits {
                value_count: it.items.iter().len(),
                local_count: it.items.iter().len(),
                stack_bytes: by_build(2_000, 5_000),
                ..Traits::new(Test::FirstChild, Update::OneChild).needing_first_child()
            },
            Self::Claim(_) => Traits {
                value_count: 2,
                ..Traits::new(Test::BlockedOrAChild, Update::Unknown).needing_first_child()
            },
            Self::Retry(_) => Traits::new(UNKNOWN, Update::Unknown).needing_first_child(),
            Self::Selector(_) => Traits::new(Test::Fallback, Update::Fallback),
            Self::Random(_) => Traits::new(Test::AnyChild, Update::OneChild),
            Self::Repeat(it) => {
                Traits::new(Test::FirstChild, Update::Repeats(it.times)).needing_first_child()
            }
            Self::States(it) => {
                let test = if it.stay { Test::Ready } else { Test::FirstChild };
                Traits::new(test, Update::Machine(&it.transitions)).needing_first_child()
            }
            Self::Jobs(_) => Traits::new(Test::HasJobs, Update::Unknown),
            Self::Satisfy(_) => Traits {
                stack_bytes: by_build(3_000, 8_000),
                ..Traits::new(Test::Unknown { may_be_blocked: true }, Update::Unknown)
            },
            Self::Transfer(it) => {
                let may_be_blocked = it.legs.iter().any(|leg| leg.from.is_some());
                Traits::new(Test::Unknown { may_be_blocked }, Update::MovesItems)
            }
        }
    }

    /// How many values it keeps while it is active.
    pub(crate) fn value_count(&self) -> usize {
        self.traits().value_count
    }
}

/// Values that a code behavior may keep while it runs.
pub(crate) const CODE_MEMORY: usize = 4;

#[derive(Clone, Debug)]
pub(crate) struct Code {
    /// Into the vocabulary's code behaviors.
    pub(crate) index: usize,
    /// Each with whether it is required.
    pub(crate) inputs: Arc<[(Term, bool)]>,
    /// Each with the position of its output.
    pub(crate) into: Box<[(usize, Arc<Target>)]>,
}

#[derive(Clone, Debug)]
pub(crate) struct Check {
    pub(crate) condition: Arc<Term>,
}

#[derive(Clone, Debug)]
pub(crate) struct Do {
    pub(crate) actions: Arc<[Action]>,
}

#[derive(Clone, Debug)]
pub(crate) struct Wait {
    pub(crate) seconds: Arc<Term>,
}

#[derive(Clone, Debug)]
pub(crate) struct Idle;

#[derive(Clone, Debug)]
pub(crate) struct Prioritized;

#[derive(Clone, Debug)]
pub(crate) struct Acts;

#[derive(Clone, Debug)]
pub(crate) struct Sequential;

#[derive(Clone, Debug)]
pub(crate) struct Selector;

/// The `Sequential` or `Selector` below a `Shuffled`.
#[derive(Clone, Debug)]
pub(crate) struct ShuffledList {
    pub(crate) is_sequence: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct Random;

#[derive(Clone, Debug)]
pub(crate) struct Repeat {
    pub(crate) times: Option<u32>,
}

#[derive(Clone, Debug)]
pub(crate) struct States {
    pub(crate) stay: bool,
    /// The position of each state by its name; `None` for one that an alias has removed.
    pub(crate) names: Arc<BTreeMap<String, Option<usize>>>,
    pub(crate) transitions: Transitions,
}

/// Its children are the accepted aliases that have not been removed.
#[derive(Clone, Debug)]
pub(crate) struct Jobs {
    pub(crate) accepts: Arc<[Symbol]>,
}

/// Its children are the aliases of the offers for its need.
#[derive(Clone, Debug)]
pub(crate) struct Satisfy {
    pub(crate) need: Symbol,
    pub(crate) within: Option<Arc<Term>>,
    pub(crate) retry_after: Arc<Term>,
}

#[derive(Clone, Debug)]
pub(crate) struct Transfer {
    pub(crate) legs: Arc<[Leg]>,
}

#[derive(Debug)]
pub(crate) struct Leg {
    pub(crate) item: Term,
    pub(crate) amount: Term,
    /// `None` where items are made, or used up.
    pub(crate) from: Option<Term>,
    pub(crate) to: Option<Term>,
}

#[derive(Clone, Debug)]
pub(crate) struct Parallel {
    pub(crate) successes: Option<u32>,
    pub(crate) failures: u32,
}

#[derive(Clone, Debug)]
pub(crate) struct Retry {
    pub(crate) times: Option<u32>,
}

#[derive(Clone, Debug)]
pub(crate) struct ReactiveSequential;

#[derive(Clone, Debug)]
pub(crate) struct ReactiveSelector;

#[derive(Clone, Debug)]
pub(crate) struct Shuffled;

#[derive(Clone, Debug)]
pub(crate) struct Resume;

#[derive(Clone, Debug)]
pub(crate) struct Invert;

#[derive(Clone, Debug)]
pub(crate) struct AlwaysSucceed;

#[derive(Clone, Debug)]
pub(crate) struct AlwaysFail;

/// It keeps its list, and then the current item.
#[derive(Clone, Debug)]
pub(crate) struct ForEach {
    pub(crate) item: Symbol,
    pub(crate) list: Arc<Term>,
}

/// Each of its children is a [`Choice`].
#[derive(Clone, Debug)]
pub(crate) struct Utility {
    pub(crate) inertia: Arc<Term>,
    pub(crate) every: Arc<Term>,
}

/// It keeps its item, if it has a list.
#[derive(Clone, Debug)]
pub(crate) struct Choice {
    /// The name of the item, and the list.
    pub(crate) items: Option<(Symbol, Arc<Term>)>,
    pub(crate) weight: Arc<Term>,
    pub(crate) scores: Arc<[Score]>,
}

/// It keeps its `of` and its `places`.
#[derive(Clone, Debug)]
pub(crate) struct Claim {
    pub(crate) name: Symbol,
    /// `None` for the world.
    pub(crate) of: Option<Arc<Term>>,
    pub(crate) places: Arc<Term>,
}
