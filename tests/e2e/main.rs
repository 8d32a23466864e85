//! Runs the real `greenroom` binary, as a designer or a build script would.

mod calls;
mod debugging;
mod export;
mod fmt;
mod harness;
mod layout;
mod ordinary;
mod outputs;
mod projects;
mod run;
mod searching;
mod shipping;
