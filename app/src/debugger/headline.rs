//! Why the run has stopped where it has.

use super::Breakpoint;
use super::breakpoints::{Scope, Trigger};

pub(super) struct Headline {
    pub words: String,
    breakpoint: Option<(Trigger, Scope)>,
}

impl Headline {
    pub(super) fn of_hit(breakpoint: &Breakpoint, agent: &str, what: &str) -> Self {
        Self {
            words: format!("Breakpoint: {agent}, {what}"),
            breakpoint: Some((breakpoint.trigger.clone(), breakpoint.scope.clone())),
        }
    }

    /// Whether it tells of a breakpoint that has been removed, changed or switched off.
    pub(super) fn has_outlived(&self, breakpoints: &[Breakpoint]) -> bool {
        self.breakpoint.as_ref().is_some_and(|(trigger, scope)| {
            !breakpoints
                .iter()
                .any(|it| it.is_enabled && (&it.trigger, &it.scope) == (trigger, scope))
        })
    }
}

impl From<String> for Headline {
    fn from(words: String) -> Self {
        Self { words, breakpoint: None }
    }
}
