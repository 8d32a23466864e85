//! What each kind of file says, as plain types.

mod action;
mod behavior;
mod catalog;
mod children;
mod definitions;
mod fields;
mod jobs;
mod judgement;
mod node;
mod offers;
mod states;
mod table;
mod transfer;
mod visit;

pub use action::{Action, AssetKind, Broadcast, SendEvent};
pub use behavior::{AliasMap, Behavior, Distances, MESSAGE, On, Range, Take};
pub use catalog::{Catalog, CodeSpec, EventSpec, Input, QuerySpec};
pub use children::{Capacity, Child};
pub use definitions::{Actor, Aliases, Drift, FORMAT, Look, Manifest, Precondition};
pub use fields::{Curve, Expr, Map, Score};
pub use jobs::{DeleteJobs, Jobs, NewJob};
pub use judgement::{Choice, Claim, Utility};
pub use node::*;
pub use offers::{Offer, PROVIDER, Satisfy};
pub use states::{Outcome, States, Transition};
pub use transfer::{Goods, Leg};
pub use visit::{Sort, Visitor};

pub(crate) use children::Slot;

/// For `skip_serializing_if`: fields at their default are left out when writing.
pub fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
