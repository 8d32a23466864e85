//! Records what a think reads, so that the agent can sleep until some of that changes.
//!
//! Whatever reads something that can change must say so here, or else keep the agent awake.

mod comparisons;
mod terms;
