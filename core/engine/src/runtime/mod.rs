//! Runs a program. All mutable state is plain data, so cloning a [`World`] is a snapshot.
//!
//! While agents think, [`Shared`] is only read. Each agent changes its own [`mind::Mind`] and fills
//! an outbox, and the outboxes land afterwards in spawn order.

mod actions;
mod caller_stack;
mod clock;
mod events;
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
mod own;
mod pool;
mod profile;
mod reasons;
mod reload;
mod report;
mod save;
mod shared;
mod shortcuts;
mod think;
mod tick;
mod turns;
mod verdict;
#[cfg(feature = "attach")]
mod vitals;
mod worker;
mod world;

pub use inspect::Event;
pub use jobs::{Job, JobChange, JobFault};
pub use lifecycle::{Ending, Status};
pub use observer::{Moment, MomentKind};
pub use offers::OfferState;
pub use outside::Context;
pub use profile::{Cost, Profile};
pub use reload::Reloaded;
pub use report::{Change, Happening, Report, Warning, WriteFault};
pub use save::{RestoreError, Save};
pub use verdict::Verdict;
pub use world::{Settings, World};

pub(crate) use jobs::JobList;
pub(crate) use offers::Claim;
pub(crate) use outbox::{Effect, Mishap};
pub(crate) use outside::constant;
pub(crate) use own::Own;
pub(crate) use profile::Profiler;
pub(crate) use shared::{Group, Members, Object, Shared};
pub(crate) use think::Think;
#[cfg(feature = "attach")]
pub(crate) use vitals::Vitals;
