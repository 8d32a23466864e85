//! The Greenroom engine: what a game links to run exported character AI.
//!
//! Data flows one way. A [`Project`] holds the files; [`check`] finds their problems and, if there
//! are no errors, gives an immutable [`Program`]; a [`World`] runs that program for a [`Host`].
//! The engine reads no clock and keeps no global state.
//!
//! ```
//! use greenroom_engine::{Host, Place, Project, Registry, Settings, Value, World, check};
//!
//! struct Game;
//!
//! impl Host for Game {
//!     type Command = ();
//!     fn distance(&self, _: Place, _: Place) -> Option<f64> {
//!         Some(0.0)
//!     }
//! }
//!
//! // A game would call `Project::open` on its exported folder.
//! let project = Project::from_iter([
//!     ("greenroom.ron", "Project(format: 1)"),
//!     ("cat.actor", r#"Actor(vars: {"rest": 0}, run: Use(alias: "nap"))"#),
//!     ("nap.behavior", r#"Behavior(on_update: [Add("self.rest", "dt")])"#),
//! ]);
//! let registry = Registry::<Game>::new();
//! let program = check(&project, registry.catalog()).into_program().expect("no errors");
//!
//! let mut world = World::new(program.clone(), &registry, Settings::new(1000)).expect("all bound");
//! let cat = world.spawn(program.actor("cat").expect("a cat"));
//! for milliseconds in [0, 250, 500] {
//!     world.set_clock(milliseconds);
//!     world.tick(&Game);
//! }
//! let rest = program.variable("rest").expect("a variable");
//! assert_eq!(world.get(cat, rest), Value::Number(0.5));
//! ```

#![warn(missing_docs, clippy::iter_over_hash_type)]
// What only tools reach is unused in a game's build. The build with every feature finds dead code.
#![cfg_attr(not(feature = "tooling"), allow(dead_code, unreachable_pub, unused_imports))]

#[cfg(doctest)]
#[doc = include_str!("../../../docs/game.md")]
struct Manual;

#[cfg(feature = "tooling")]
pub mod analysis;
#[cfg(feature = "attach")]
pub mod attach;
mod base;
mod check;
mod debug;
mod expression;
#[macro_use]
mod notation;
mod program;
pub mod project;
mod runtime;
mod save;
mod world;

pub use base::{
    Address, Finding, List, ObjectId, Place, Problem, Severity, Step, Symbol, Type, Value,
    Variable, Why, WriteFault, accents, is_on_own_stack, limits, nearest, prefetch,
};
#[cfg(feature = "tooling")]
pub use base::{Margin, Margins, Mention, Subject, lexemes};
pub use check::{Checked, check, check_with_stand_ins};
#[cfg(any(feature = "attach", feature = "tooling"))]
pub use debug::AgentData;
pub use debug::Event;
#[cfg(feature = "tooling")]
pub use debug::{PickCall, Write, Writer};
pub use expression::{Assignment, Compiler, FUNCTIONS, Formula, Function, Vocabulary};
pub use program::{ActorId, NodeId, NodeView, Program, Removal};
pub use project::Project;
pub use project::files::Findings;
pub use runtime::{
    AnyHost, Ask, Call, Change, CodeBehavior, Conditions, Cost, Ending, Host, Job, JobChange,
    JobFault, Lending, LendingHost, Moment, MomentKind, Profile, Status, Verdict,
};
#[cfg(feature = "tooling")]
pub use runtime::{Attempt, Candidate, Decisions, Need, PickedItem, Scored, Standing, Worth};
pub use save::{RestoreError, Save};
pub use world::{
    BindError, Context, Happening, LoadError, OfferState, Registry, Reloaded, Report, Settings,
    Warning, World,
};
