//! What agents produce while they think.

use std::sync::Arc;

use super::claims::{Claim, Resource};
use super::items::Movement;
use super::jobs::{JobChange, JobFault};
use super::reports::{Change, Decisions, Moment};
use crate::base::List;
use crate::base::{ObjectId, Symbol, Value, Variable, WriteFault};
use crate::expression::Operation;
use crate::program::NodeId;

/// Something, and who produced it.
#[derive(Clone, Debug)]
pub(crate) struct Signed<T> {
    /// The author's place in spawn order.
    pub(crate) serial: u64,
    pub(crate) author: ObjectId,
    pub(crate) item: T,
}

/// A change to something that the author does not own.
#[derive(Clone, Debug)]
pub(crate) enum Effect {
    /// To `world` if there is no `owner`.
    Write {
        node: NodeId,
        owner: Option<ObjectId>,
        variable: Variable,
        value: Value,
        operation: Operation,
    },
    Send {
        event: Symbol,
        to: ObjectId,
        fields: List,
    },
    Broadcast {
        event: Symbol,
        radius: f64,
        fields: List,
    },
    Jobs {
        node: NodeId,
        of: ObjectId,
        change: JobChange,
    },
    /// With the provider.
    Claim(ObjectId, Claim),
    FreePlace(ObjectId, Claim),
    /// Of a `Claim` node, which wins if fewer than so many places are held.
    Ask {
        node: NodeId,
        resource: Resource,
        places: f64,
    },
    /// Of a `Claim` node, which may only have asked for its place.
    Release {
        node: NodeId,
    },
    /// One leg of the next `Transfer`.
    Leg(Movement),
    Transfer(NodeId),
    /// It travels with the rest to keep warnings in order.
    Warning(NodeId, RunWarning),
    /// It changes nothing, and is only emitted while there is a [`WriteLog`].
    Followed(Followed),
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Followed {
    /// The next effect is that of the action at this position.
    Action(ActionList, usize),
    /// The author has given its own variable this value.
    OwnWrite(NodeId, Value),
}

/// Which of a node's lists of actions.
#[derive(Clone, Copy, Debug)]
pub(crate) enum ActionList {
    Do,
    OnActivate,
    OnUpdate,
    OnDeactivate,
    Handler(usize),
    /// Among those that remain in this tree.
    Transition(usize),
}

/// The writes to the one variable that a debugger follows.
#[derive(Clone, Debug)]
pub(crate) struct WriteLog {
    /// `None` for `world`.
    pub(crate) owner: Option<ObjectId>,
    pub(crate) variable: Variable,
    /// The ticks done when it was begun.
    pub(crate) tick: u64,
    /// How often the host has called `assign` since, for any variable.
    pub(crate) assignments: usize,
    /// That of the effect that is applied next.
    pub(crate) action: Option<(ActionList, usize)>,
    pub(crate) writes: Vec<(WrittenBy, Value)>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum WrittenBy {
    Node { agent: ObjectId, node: NodeId, action: Option<(ActionList, usize)> },
    Assignment(usize),
    Host { is_after_thinks: bool },
}

/// Something that came to nothing.
#[derive(Clone, Copy, Debug)]
pub(crate) enum RunWarning {
    Write(Variable, WriteFault),
    Local(Symbol, WriteFault),
    ListCut,
    /// A search without a radius has gone through so many with that tag. Only many of these are reported.
    WideSearch(Symbol, usize),
    Job(JobFault),
    JobNotAccepted(Symbol),
}

#[derive(Clone, Debug)]
pub(crate) struct Output<C> {
    pub(crate) effects: Vec<Signed<Effect>>,
    pub(crate) changes: Vec<Signed<(NodeId, Change)>>,
    pub(crate) commands: Vec<Signed<C>>,
    pub(crate) moments: Vec<Moment>,
    pub(crate) decisions: Option<Arc<Decisions>>,
    change_usage: Usage,
}

impl<C> Default for Output<C> {
    fn default() -> Self {
        Self {
            effects: Vec::new(),
            changes: Vec::new(),
            commands: Vec::new(),
            moments: Vec::new(),
            decisions: None,
            change_usage: Usage::default(),
        }
    }
}

impl<C> Output<C> {
    pub(crate) fn clear(&mut self) {
        self.effects.clear();
        self.change_usage.clear(&mut self.changes);
        self.commands.clear();
        self.moments.clear();
        self.decisions = None;
    }

    pub(crate) fn append(&mut self, other: &mut Self) {
        self.effects.append(&mut other.effects);
        self.changes.append(&mut other.changes);
        self.commands.append(&mut other.commands);
        self.moments.append(&mut other.moments);
        self.decisions = other.decisions.take().or(self.decisions.take());
    }

    pub(crate) fn sort_by_spawn_order(&mut self) {
        self.effects.sort_by_key(|signed| signed.serial);
        self.changes.sort_by_key(|signed| signed.serial);
        self.commands.sort_by_key(|signed| signed.serial);
    }
}

/// Lets a buffer give back the room that a rare peak took, such as the first tick's starts.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Usage {
    peak: usize,
    uses: u32,
}

impl Usage {
    const USES_BETWEEN_REVIEWS: u32 = 20;

    pub(crate) fn clear<T>(&mut self, buffer: &mut Vec<T>) {
        (self.peak, self.uses) = (self.peak.max(buffer.len()), self.uses + 1);
        buffer.clear();
        if self.uses == Self::USES_BETWEEN_REVIEWS {
            // Well short of the next doubling, so that a steady load settles and stays.
            if buffer.capacity() > 3 * self.peak + 1024 {
                buffer.shrink_to(self.peak + self.peak / 2);
            }
            *self = Self::default();
        }
    }
}
