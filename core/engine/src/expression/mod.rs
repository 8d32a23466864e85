//! The expression language: text is parsed, typed against a vocabulary, and evaluated.

mod assignment;
mod calls;
mod choices;
mod compile;
mod functions;
mod lists;
mod locals;
mod names;
mod operators;
mod setting;
mod syntax;
mod term;
mod texts;
mod typed;
mod vocabulary;

pub use assignment::Assignment;
pub use compile::{Compiler, Formula};
pub use functions::{FUNCTIONS, Function};
pub use names::KEYWORDS;
pub use setting::ScopeAt;
pub use vocabulary::Vocabulary;

pub(crate) use assignment::{Operation, Owner, Target};
pub(crate) use compile::Uses;
pub(crate) use locals::{Field, Local, Locals, SentField};
pub(crate) use names::BUILT_IN_NAMES;
pub(crate) use setting::Setting;
pub(crate) use syntax::{
    AND, ATOM, Arithmetic, COMPARISON, Comparison, MINUS, NOT, OR, PRODUCT, SUM, names_in,
    variables_in,
};
pub(crate) use term::{Builtin, OnLists, OnNumbers, Pick, Rule, Score, Search, Term};
pub(crate) use texts::Collision;
pub(crate) use typed::{Ty, Typed};
pub(crate) use vocabulary::{Callable, Signature};
