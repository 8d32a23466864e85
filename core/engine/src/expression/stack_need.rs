//! How much stack evaluating a term may take, from measured sizes with a margin.

use super::term::Term;
use crate::base::{by_build, deeper};

const OPERATOR_BYTES: usize = by_build(400, 1_500);
const CALL_BYTES: usize = by_build(1_000, 3_000);
const SEARCH_BYTES: usize = by_build(3_000, 8_000);

impl Term {
    /// The stack that evaluating it may take, but for what a query's answer takes.
    pub(crate) fn stack_bytes(&self) -> usize {
        let (own, called) = match self {
            Self::Builtin { function, .. } if function.is_search() => (SEARCH_BYTES, 0),
            Self::Builtin { .. } | Self::Query { .. } => (CALL_BYTES, 0),
            Self::Precondition { rule, .. } => (CALL_BYTES, rule.stack_bytes),
            _ if self.parts().is_empty() => return 0,
            _ => (OPERATOR_BYTES, 0),
        };
        own + self.parts().iter().map(|part| deeper(|| part.stack_bytes())).fold(called, usize::max)
    }
}
