//! The expression language: text is parsed, typed against a vocabulary, and evaluated.

mod assignment;
mod binding;
mod calls;
mod compile;
mod eval;
mod explain;
mod functions;
pub mod lexemes;
mod names;
mod operators;
mod parse;
mod search;
mod spell;
mod term;
mod texts;
mod token;
mod typed;
mod vocabulary;

pub use assignment::Assignment;
pub use compile::{Compiler, Formula};
pub use functions::{FUNCTIONS, Function};
pub use vocabulary::Vocabulary;

pub(crate) use assignment::Owner;
pub(crate) use compile::{Setting, Uses};
pub(crate) use eval::{Args, Eval, NoSenses, Scope, Senses};
pub(crate) use parse::names_in;
pub(crate) use search::Near;
pub(crate) use term::{Builtin, Comparison, Rule, Term};
pub(crate) use texts::{Collision, Texts};
pub(crate) use typed::{Ty, Typed};
pub(crate) use vocabulary::{Callable, Signature};
