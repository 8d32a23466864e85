//! What a game gives the engine: its host, its queries and its code behaviors.

mod any_host;
mod bindings;
mod call;
mod code_behavior;
mod lending_host;
mod plain_host;

pub use any_host::AnyHost;
pub use call::{Ask, Call};
pub use code_behavior::CodeBehavior;
pub use lending_host::{Lending, LendingHost};
pub use plain_host::Host;

pub(crate) use bindings::{Bindings, BoundHost, CodeHost, Query};
