//! Reasons in plain words.

use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::object_id::ObjectId;
use super::value::{Symbol, Variable};

/// A reason, and the reasons behind it.
#[derive(Clone, Debug, Default, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Why {
    /// One line, with expressions between backticks.
    pub text: String,
    /// The rules of a precondition, the verdicts of children, and the like.
    pub parts: Arc<[Why]>,
    #[serde(skip)]
    mentions: Option<Arc<Vec<Mention>>>,
}

// Mentions do not travel to an attached editor, and what it reads is still the same reason.
impl PartialEq for Why {
    fn eq(&self, other: &Self) -> bool {
        (&self.text, &self.parts) == (&other.text, &other.parts)
    }
}

/// Words of a reason that stand for something in the run.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Mention {
    /// As the reason spells them.
    pub words: String,
    /// What they stand for.
    pub subject: Subject,
}

/// What a [`Mention`] stands for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Subject {
    /// The node with that [index](crate::NodeId::index).
    Node(usize),
    /// A variable, and the value that was read.
    Variable {
        /// `None` for `world`.
        owner: Option<ObjectId>,
        /// Which.
        variable: Variable,
        /// In words.
        value: String,
    },
    /// The argument, local or item of that name.
    Local(String),
    /// An agent or a prop.
    Object(ObjectId),
    /// The precondition of that name.
    Precondition(String),
    /// An event.
    Event(Symbol),
}

impl Why {
    /// A reason with those behind it.
    pub fn with_parts(text: impl Into<String>, parts: impl IntoIterator<Item = Why>) -> Self {
        Self { text: text.into(), parts: parts.into_iter().collect(), mentions: None }
    }

    /// What its line names. A node may be named in one of its parts instead.
    #[cfg(feature = "tooling")]
    pub fn mentions(&self) -> &[Mention] {
        self.mentions.as_deref().map_or(&[], Vec::as_slice)
    }

    /// Only the editor follows mentions, so a game gathers none.
    pub(crate) fn mentioning<I: IntoIterator<Item = Mention>>(
        mut self,
        gather: impl FnOnce() -> I,
    ) -> Self {
        for mention in cfg!(feature = "tooling").then(gather).into_iter().flatten() {
            let all = Arc::make_mut(self.mentions.get_or_insert_default());
            all.extend((!all.contains(&mention)).then_some(mention));
        }
        self
    }

    /// The same with further reasons behind it.
    pub(crate) fn with_more(self, more: impl IntoIterator<Item = Why>) -> Self {
        Self { parts: self.parts.iter().cloned().chain(more).collect(), ..self }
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

/// A worth or a score as people read it: rounded to hundredths, unless that would make it 0.
pub(crate) fn brief(number: f64) -> f64 {
    match (0.005..1e12).contains(&number) {
        true => (number * 100.0).round() / 100.0,
        false => format!("{number:.0e}").parse().unwrap_or(number),
    }
}
