//! The traits by which a game is the engine's host.

mod any_host;
mod lending_host;
mod plain_host;

pub use any_host::AnyHost;
pub use lending_host::{Lending, LendingHost};
pub use plain_host::Host;
