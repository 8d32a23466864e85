//! Runs a program. All mutable state is plain data, so cloning a [`World`] is a snapshot.
//!
//! While agents think, [`Shared`] is only read. Each agent changes its own [`mind::Mind`] and fills
//! an outbox, and the outboxes land afterwards in spawn order.

mod actions;
mod clock;
mod inspect;
mod items;
mod jobs;
mod landing;
mod lifecycle;
mod mind;
mod nodes;
mod observer;
mod offers;
mod outbox;
mod outside;
mod reload;
mod report;
mod shared;
mod think;
mod tick;
mod verdict;
mod world;

pub use inspect::Event;
pub use jobs::{Job, JobChange, JobFault};
pub use lifecycle::{Ending, Status};
pub use observer::{Moment, MomentKind};
pub use offers::OfferState;
pub use outside::Context;
pub use reload::Reloaded;
pub use report::{Change, Happening, Report, Warning, WriteFault};
pub use verdict::Verdict;
pub use world::{Settings, World};

pub(crate) use jobs::JobList;
pub(crate) use offers::Claim;
pub(crate) use outbox::{Effect, Mishap};
pub(crate) use outside::constant;
pub(crate) use shared::{Group, Object, Shared};
pub(crate) use think::Think;
