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

#[cfg(doctest)]
#[doc = include_str!("../../../docs/game.md")]
struct Manual;

#[doc(hidden)]
pub mod accents;
mod address;
#[cfg(feature = "attach")]
pub mod attach;
mod check;
mod expression;
mod host;
pub mod limits;
mod notation;
#[doc(hidden)]
pub mod prefetch;
mod problem;
mod program;
pub mod project;
mod random;
mod runtime;
mod stack;
mod value;
mod why;

pub use address::{Address, Step};
pub use check::{Checked, check, check_with_stand_ins};
#[doc(hidden)]
pub use expression::lexemes;
pub use expression::{Assignment, Compiler, FUNCTIONS, Formula, Function, Vocabulary};
pub use host::{Ask, BindError, Call, CodeBehavior, Host, LoadError, Registry};
pub use problem::{Finding, Findings, Problem, Severity, nearest};
pub use program::{ActorId, NodeId, NodeView, Program, Removal};
pub use project::Project;
pub use runtime::{
    Change, Context, Cost, Ending, Event, Happening, Job, JobChange, JobFault, Moment, MomentKind,
    OfferState, Profile, Reloaded, Report, RestoreError, Save, Settings, Status, Verdict, Warning,
    World, WriteFault,
};
pub use value::{ObjectId, Place, Symbol, Type, Value, Variable};
pub use why::Why;
