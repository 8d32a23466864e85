//! What an editor asks about a project, answered by the code that checks it.
//!
//! All of it works on a project that has errors, and on an expression that is half typed.

mod aliases;
mod completion;
mod mentions;
mod mutants;
mod readings;
mod scope;
mod tokens;
mod usages;

pub use crate::base::{Fix, Holder, MissingFile};
pub use crate::expression::{KEYWORDS, ScopeAt};
pub use crate::project::model::PROVIDER;
pub use aliases::{ActorAliases, Meaning};
pub use completion::{Completer, Suggestion};
pub use mentions::{HostNames, Mention, Mentions};
pub use mutants::{Mutant, Reach, mutants};
pub use readings::{Compared, Readings};
pub use scope::{Types, catalog, is_reserved, scope_at};
pub use tokens::{Token, TokenKind, split_comparison, tokens};
pub use usages::{Index, Usage};
