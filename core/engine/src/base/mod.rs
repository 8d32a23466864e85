//! Values, addresses, problems and limits, which everything else is made of.

pub mod accents;
mod address;
mod fix;
pub mod lexemes;
pub mod limits;
mod list;
mod margins;
mod object_id;
pub mod prefetch;
mod problem;
mod random;
mod stack;
mod value;
mod why;

pub use address::{Address, Step};
pub use fix::{Fix, Holder, MissingFile};
pub use list::List;
pub use margins::{Margin, Margins};
pub use object_id::ObjectId;
pub use problem::{Finding, Problem, Severity, nearest};
pub use value::{Place, Symbol, Type, Value, Variable, WriteFault};
pub use why::{Mention, Subject, Why};

pub(crate) use accents::{composed, find, get, position, same};
pub(crate) use lexemes::{Lexeme, first_lexeme, is_name_part, is_name_start};
pub(crate) use limits::{
    BRACKET_DEPTH, EVENTS, EXPRESSION_DEPTH, FILE_PROBLEMS, FILE_VALUES, JOBS, NODES,
    PROJECT_NODES, TREE_DEPTH, grouped,
};
pub(crate) use prefetch::{prefetch_past, prefetch_thin};
pub(crate) use problem::{Focus, Suggestions};
pub(crate) use random::{mix, unit};
pub(crate) use stack::caller::{CallerStack, THREAD_BYTES, when_observed};
pub use stack::is_on_own_stack;
pub(crate) use stack::{BORROWED_BYTES, by_build, deeper, on_new_stack, on_own_stack};
pub(crate) use why::{brief, rounded};
