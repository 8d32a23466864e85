//! The nodes of a program. Terms are shared by every place at which their file is used.

use std::sync::Arc;

use super::{Leg, Lull, NewJob, NodeId, Satisfy, Tripwires};
use crate::expression::{Assignment, Term};
use crate::project::{AssetKind, Outcome};
use crate::{Address, Symbol, Type, Value};

/// Values that a code behavior may keep while it runs.
pub(crate) const CODE_MEMORY: usize = 4;

/// A position in an agent's memory, or an amount of it. Nodes that are never active together
/// share theirs, so an agent's size follows the depth of its tree, not the number of nodes.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Room {
    pub(crate) frame: u32,
    pub(crate) local: u32,
}

impl Room {
    pub(crate) fn max(self, other: Self) -> Self {
        Self { frame: self.frame.max(other.frame), local: self.local.max(other.local) }
    }
}

#[derive(Debug)]
pub(crate) struct Node {
    pub(crate) kind: Kind,
    /// Of a behavior: its `run`, then its `non_blocking` children.
    pub(crate) children: Box<[NodeId]>,
    /// It can be Ready only if this trips.
    pub(crate) gate: Option<Tripwires>,
    pub(crate) lull: Option<Box<Lull>>,
    pub(crate) parent: Option<NodeId>,
    pub(crate) room: Room,
    /// A hash of the way down to here, which inserting a sibling does not change.
    pub(crate) salt: u64,
}

#[derive(Clone, Debug)]
pub(crate) enum Kind {
    Behavior(Behavior),
    Code(Arc<Code>),
    Check(Arc<Term>),
    Do(Arc<[Action]>),
    Wait(Arc<Term>),
    Idle,
    Prioritized,
    Acts,
    Sequential,
    Selector,
    Random,
    Repeat {
        times: Option<u32>,
    },
    States(Arc<[Transition]>),
    /// Its children are the accepted aliases that have not been removed.
    Jobs {
        accepts: Arc<[Symbol]>,
    },
    /// Its children are the aliases of the offers for its need.
    Satisfy(Arc<Satisfy>),
    Transfer(Arc<[Leg]>),
}

impl Kind {
    /// How many values it keeps while it is active.
    pub(crate) fn locals(&self) -> usize {
        match self {
            Self::Behavior(behavior) => behavior.parameters().len(),
            Self::Code(code) => code.inputs.len() + CODE_MEMORY,
            _ => 0,
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Behavior {
    pub(crate) rules: Arc<Rules>,
    /// `None` for an inline behavior, which sees the names of the file round it.
    pub(crate) call: Option<Box<FileCall>>,
}

impl Behavior {
    #[inline]
    pub(crate) fn parameters(&self) -> &[Parameter] {
        self.call.as_ref().map_or(&[], |call| &call.parameters)
    }

    /// The position of a required argument that reads as `none`.
    #[inline]
    pub(crate) fn first_missing(
        &self,
        args: &[Value],
        read: impl Fn(Value) -> Value,
    ) -> Option<usize> {
        let mut pairs = args.iter().zip(self.parameters());
        pairs.position(|(argument, parameter)| {
            read(*argument) == Value::None && parameter.is_required
        })
    }

    pub(crate) fn goes_by(&self, name: Symbol) -> bool {
        self.rules.name == Some(name) || self.call.as_ref().is_some_and(|call| call.alias == name)
    }
}

#[derive(Clone, Debug)]
pub(crate) struct FileCall {
    pub(crate) alias: Symbol,
    pub(crate) parameters: Box<[Parameter]>,
}

impl FileCall {
    /// That of a stand-in.
    pub(crate) const NO_ALIAS: Symbol = Symbol::from_bits(u64::MAX);
}

#[derive(Clone, Debug)]
pub(crate) struct Parameter {
    pub(crate) name: Symbol,
    pub(crate) ty: Type,
    /// The argument, in the caller's scope.
    pub(crate) term: Arc<Term>,
    /// It may not be `none`. Only the inputs of a stand-in can be optional.
    pub(crate) is_required: bool,
}

#[derive(Debug)]
pub(crate) struct Rules {
    pub(crate) name: Option<Symbol>,
    pub(crate) when: Box<[Term]>,
    pub(crate) while_: Box<[Term]>,
    pub(crate) until: Box<[Term]>,
    pub(crate) range: Option<Box<RangeTest>>,
    pub(crate) timeout: Option<Term>,
    pub(crate) cooldown: Option<Term>,
    pub(crate) can_interrupt: Option<Term>,
    pub(crate) critical: bool,
    pub(crate) weight: Option<Term>,
    pub(crate) on_activate: Box<[Action]>,
    pub(crate) on_update: Box<[Action]>,
    pub(crate) on_deactivate: Box<[Action]>,
}

#[derive(Debug)]
pub(crate) struct RangeTest {
    pub(crate) is_within: bool,
    pub(crate) target: Term,
    pub(crate) start: Term,
    pub(crate) stop: Term,
}

#[derive(Debug)]
pub(crate) struct Code {
    /// Into the vocabulary's code behaviors.
    pub(crate) index: usize,
    /// Each with whether it is required.
    pub(crate) inputs: Box<[(Term, bool)]>,
}

#[derive(Clone, Debug)]
pub(crate) struct Transition {
    /// Positions among the children.
    pub(crate) from: Option<usize>,
    pub(crate) to: usize,
    pub(crate) on: Option<Outcome>,
    pub(crate) when: Arc<[Term]>,
    /// Its position in the file, which removing a state does not change.
    pub(crate) written_at: u32,
}

impl Transition {
    /// Whether it can be taken from the state at that position.
    pub(crate) fn leaves(&self, state: usize) -> bool {
        self.from.map_or(self.to != state, |from| from == state)
    }
}

#[derive(Debug)]
pub(crate) enum Action {
    Assign(Assignment),
    Send { event: Symbol, to: Term },
    Broadcast { event: Symbol, radius: Term },
    Play(AssetKind, Symbol),
    Stop(AssetKind, Symbol),
    NewJob(Box<NewJob>),
    DeleteJobs { alias: Option<Symbol>, of: Term },
}

/// A place in a file.
pub(crate) type Spot = (Arc<str>, Address);

/// Where a node came from.
#[derive(Debug)]
pub(crate) struct Origin {
    pub(crate) written_at: Spot,
    /// For a `Use`: the file that it became.
    pub(crate) file: Option<Arc<str>>,
    /// For a `Use`: the map entry or override that chose the file.
    pub(crate) decided_by: Option<Spot>,
    pub(crate) print: Print,
}

/// Fingerprints by which a node is found again after an edit.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Print {
    /// Its name, its alias, or else its kind.
    pub(crate) label: Symbol,
    /// Of what it fixes when it starts.
    pub(crate) start: u64,
    /// Of its own settings.
    pub(crate) own: u64,
    /// Of its settings and everything below it.
    pub(crate) whole: u64,
}
