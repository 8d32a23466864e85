//! The nodes and actors of a program. Terms are shared by every place at which their file is used.

mod action;
mod actor;
mod behavior;
mod ids;
mod kind;
mod layout;
mod node;
mod traits;
mod transition;

pub use actor::Removal;
pub use ids::{ActorId, NodeId};

pub(crate) use action::{Action, NamedTerms, NewJob, Writes};
pub(crate) use actor::{Actor, Drift, Offer};
pub(crate) use behavior::{
    Behavior, Data, FileCall, FirstValue, Handler, Handlers, Parameter, RangeTest, Rules,
};
pub(crate) use ids::ActorKey;
pub(crate) use kind::*;
pub(crate) use layout::Layout;
pub(crate) use node::{Fingerprint, Node, Origin, Room, borrow_spot};
pub(crate) use traits::{TestRule, Traits, UpdateRule};
pub(crate) use transition::{Transition, Transitions};
