//! What lets an agent sleep: what its last think read, and which changes touch that.
//!
//! A think that starts, ends and remembers nothing would do the same again for as long as all that it
//! read stays within some bounds. Until then the agent sleeps, and only performs its `on_update`s.

mod agent;
mod conditions;
mod reads;
mod signals;
mod span;
mod trend;

pub(crate) use agent::{Actions, Sleep};
pub use conditions::Conditions;
pub(crate) use conditions::Looked;
pub(crate) use reads::{Reads, Source};
pub(crate) use signals::{Signals, Wakers};
pub(crate) use span::Span;
pub(crate) use trend::Trend;
