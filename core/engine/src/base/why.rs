//! Reasons in plain words.

use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

/// A reason, and the reasons behind it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Why {
    /// One line, with expressions between backticks.
    pub text: String,
    /// The rules of a precondition, the verdicts of children, and the like.
    pub parts: Arc<[Why]>,
}

impl Why {
    /// A reason with those behind it.
    pub fn with_parts(text: impl Into<String>, parts: impl IntoIterator<Item = Why>) -> Self {
        Self { text: text.into(), parts: parts.into_iter().collect() }
    }

    /// The same with something said before it.
    pub fn after(self, lead: impl fmt::Display) -> Self {
        Self { text: format!("{lead}{}", self.text), ..self }
    }
}

impl<T: Into<String>> From<T> for Why {
    fn from(text: T) -> Self {
        Self::with_parts(text, [])
    }
}

impl fmt::Display for Why {
    /// One reason a line, each indented under the one that it explains.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut waiting = vec![(0, self)];
        while let Some((depth, why)) = waiting.pop() {
            write!(f, "{}{}{}", if depth > 0 { "\n" } else { "" }, "  ".repeat(depth), why.text)?;
            waiting.extend(why.parts.iter().rev().map(|part| (depth + 1, part)));
        }
        Ok(())
    }
}

/// A number as people read it: rounded to thousandths.
pub(crate) fn rounded(number: f64) -> f64 {
    if number.abs() < 1e12 { (number * 1000.0).round() / 1000.0 + 0.0 } else { number }
}
