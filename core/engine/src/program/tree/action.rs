//! Actions, checked.

use crate::base::{Symbol, Type, Variable};
use crate::expression::{Assignment, Term};
use crate::expression::{Operation, Owner, Target};
use crate::project::AssetKind;

#[derive(Debug)]
pub(crate) enum Action {
    Assign(Assignment),
    Send { event: Symbol, to: Term, fields: NamedTerms },
    Broadcast { event: Symbol, radius: Term, fields: NamedTerms },
    Play(AssetKind, Symbol),
    Stop(AssetKind, Symbol),
    NewJob(Box<NewJob>),
    DeleteJobs { alias: Option<Symbol>, of: Term },
}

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

/// What an action may change that a condition can read.
#[derive(Clone, Copy)]
pub(crate) enum Writes {
    Nothing,
    Variable { variable: Variable, adds: bool },
    Jobs,
    Local,
}

impl Action {
    /// If it writes a number of the agent itself: the variable, the value, and whether that is added.
    #[inline(always)]
    pub(crate) fn own_number(&self) -> Option<(Variable, &Term, bool)> {
        match self {
            Self::Assign(Assignment {
                target: Target::Variable(Owner::Object(Term::Me), variable),
                value,
                operation,
                ..
            }) if variable.ty == Type::Number => {
                Some((*variable, value, *operation == Operation::Add))
            }
            _ => None,
        }
    }

    /// All that it evaluates.
    pub(crate) fn terms(&self) -> Vec<&Term> {
        let (named, others): (&[_], _) = match self {
            Self::Assign(Assignment {
                target: Target::Variable(Owner::Object(owner), _),
                value,
                ..
            }) => (&[], vec![owner, value]),
            Self::Assign(Assignment { value, .. }) => (&[], vec![value]),
            Self::Send { to: term, fields, .. } | Self::Broadcast { radius: term, fields, .. } => {
                (fields, vec![term])
            }
            Self::Play(..) | Self::Stop(..) => (&[], vec![]),
            Self::NewJob(job) => (&job.arguments, job.duration.iter().chain([&job.to]).collect()),
            Self::DeleteJobs { of, .. } => (&[], vec![of]),
        };
        named.iter().map(|(_, term)| term).chain(others).collect()
    }

    pub(crate) fn writes(&self) -> Writes {
        match *self {
            Self::Assign(Assignment {
                target: Target::Variable(_, variable), operation, ..
            }) => Writes::Variable { variable, adds: operation == Operation::Add },
            Self::Assign(Assignment { target: Target::Local { .. }, .. }) => Writes::Local,
            Self::NewJob(_) | Self::DeleteJobs { .. } => Writes::Jobs,
            Self::Send { .. } | Self::Broadcast { .. } | Self::Play(..) | Self::Stop(..) => {
                Writes::Nothing
            }
        }
    }
}
