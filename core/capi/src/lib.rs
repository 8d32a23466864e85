//! The Greenroom engine behind a C header, `include/greenroom.h`.
//!
//! Handles are numbers that are looked up, so a stale one is an error and not a dangling pointer.
//! Every function runs inside [`error::guard`], so no panic reaches the caller.

#![warn(missing_docs)]
#![expect(
    clippy::missing_safety_doc,
    reason = "one rule holds for all: a pointer is null, or valid for what its type says"
)]

mod access;
mod code;
mod error;
mod handle;
mod host;
mod jobs;

mod objects;
mod pointer;
mod project;
mod registry;
mod report;
mod saves;
mod value;
mod world;

pub use code::*;
pub use error::*;
pub use host::*;
pub use jobs::*;

pub use objects::*;
pub use pointer::GrWriter;
pub use project::*;
pub use registry::*;
pub use report::*;
pub use saves::*;
pub use value::*;
pub use world::*;
