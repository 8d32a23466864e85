//! What agents produce while they think.

use super::items::Movement;
use super::{Change, Claim, JobChange, JobFault, JobList, Moment, WriteFault};
use crate::{NodeId, ObjectId, Symbol, Value, Variable};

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
        adds: bool,
    },
    Send {
        event: Symbol,
        to: ObjectId,
    },
    Broadcast {
        event: Symbol,
        radius: f64,
    },
    Jobs {
        node: NodeId,
        of: ObjectId,
        change: JobChange,
    },
    /// With the provider.
    Claim(ObjectId, Claim),
    FreePlace(ObjectId, Claim),
    Transfer(NodeId, Box<[Movement]>),
    /// It travels with the rest to keep warnings in order.
    Mishap(NodeId, Mishap),
}

/// Something that came to nothing.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Mishap {
    Write(Variable, WriteFault),
    Job(JobFault),
    JobNotAccepted(Symbol),
}

#[derive(Clone, Debug)]
pub(crate) struct Outbox<C> {
    /// The positions of agents that wrote to themselves, and in `own_words` their new variables.
    pub(crate) own_writers: Vec<usize>,
    pub(crate) own_words: Vec<u64>,
    pub(crate) own_jobs: Vec<(usize, JobList)>,
    pub(crate) effects: Vec<Signed<Effect>>,
    pub(crate) changes: Vec<Signed<(NodeId, Change)>>,
    pub(crate) commands: Vec<Signed<C>>,
    pub(crate) moments: Vec<Moment>,
}

impl<C> Default for Outbox<C> {
    fn default() -> Self {
        Self {
            own_writers: Vec::new(),
            own_words: Vec::new(),
            own_jobs: Vec::new(),
            effects: Vec::new(),
            changes: Vec::new(),
            commands: Vec::new(),
            moments: Vec::new(),
        }
    }
}

impl<C> Outbox<C> {
    pub(crate) fn clear(&mut self) {
        self.own_writers.clear();
        self.own_words.clear();
        self.own_jobs.clear();
        self.effects.clear();
        self.changes.clear();
        self.commands.clear();
        self.moments.clear();
    }

    pub(crate) fn append(&mut self, other: &mut Self) {
        self.own_writers.append(&mut other.own_writers);
        self.own_words.append(&mut other.own_words);
        self.own_jobs.append(&mut other.own_jobs);
        self.effects.append(&mut other.effects);
        self.changes.append(&mut other.changes);
        self.commands.append(&mut other.commands);
        self.moments.append(&mut other.moments);
    }

    /// Puts what removed agents left behind among the rest.
    pub(crate) fn sort_by_spawn_order(&mut self) {
        self.effects.sort_by_key(|signed| signed.serial);
        self.changes.sort_by_key(|signed| signed.serial);
        self.commands.sort_by_key(|signed| signed.serial);
    }
}
