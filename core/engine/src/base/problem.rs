//! What is wrong with a project, and where.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use thin_vec::ThinVec;

use super::address::Address;
use super::fix::Fix;

/// Whether a problem keeps the project from running.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(not(feature = "tooling"), non_exhaustive)]
pub enum Severity {
    /// The project cannot run or be exported.
    Error,
    /// The project runs, but probably not as meant.
    Warning,
}

/// One problem, tied to its place.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Problem {
    /// Error or warning.
    pub severity: Severity,
    /// The file, relative to the project folder, with `/` between its parts.
    pub path: String,
    /// The line, from 1.
    pub line: usize,
    /// The column in characters, from 1.
    pub column: usize,
    /// The text of that line.
    pub source_line: Arc<str>,
    /// The bytes of `source_line` that are at fault.
    pub highlight: Range<usize>,
    /// The value at fault; the top of the file if that could not be read.
    pub address: Address,
    /// The cause.
    pub message: String,
    /// A likely fix.
    pub help: Option<String>,
    pub(crate) fixes: ThinVec<Fix>,
}

impl Problem {
    /// The changes that would mend it, the likeliest first.
    #[cfg(feature = "tooling")]
    pub fn fixes(&self) -> &[Fix] {
        &self.fixes
    }

    /// Whether this is an error, not a warning.
    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }

    /// Sorts by file and position, and drops a warning where an error has the same position.
    pub fn tidy(problems: &mut Vec<Self>) {
        fn place(problem: &Problem) -> (&str, usize, usize) {
            (&problem.path, problem.line, problem.column)
        }
        problems.sort_by(|a, b| (place(a), a.severity).cmp(&(place(b), b.severity)));
        problems.dedup_by(|later, first| {
            place(later) == place(first) && first.is_error() && !later.is_error()
        });
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let severity = if self.is_error() { "error" } else { "warning" };
        let Self { path, line, column, message, .. } = self;
        write!(f, "{path}:{line}:{column}: {severity}: {message}")?;
        self.help.iter().try_for_each(|help| write!(f, " ({help})"))
    }
}

/// Which text at an address a finding points at.
#[derive(Clone, Debug)]
pub(crate) enum Focus {
    Value,
    Key,
    /// Bytes of the expression that the value holds.
    Within(Range<usize>),
    /// Bytes of the file, for faults found before there are addresses.
    Bytes(Range<usize>),
}

/// A problem that does not know its line yet.
#[derive(Clone, Debug)]
pub struct Finding {
    pub(crate) severity: Severity,
    pub(crate) address: Address,
    pub(crate) focus: Focus,
    pub(crate) message: String,
    pub(crate) help: Option<String>,
    pub(crate) fixes: ThinVec<Fix>,
}

impl Finding {
    /// An error in the value at `address`.
    pub fn error(address: &Address, message: impl Into<String>) -> Self {
        Self {
            severity: Severity::Error,
            address: address.clone(),
            focus: Focus::Value,
            message: message.into(),
            help: None,
            fixes: ThinVec::new(),
        }
    }

    /// A warning about the value at `address`.
    pub fn warning(address: &Address, message: impl Into<String>) -> Self {
        Self { severity: Severity::Warning, ..Self::error(address, message) }
    }

    pub(crate) fn at_bytes(bytes: Range<usize>, message: impl Into<String>) -> Self {
        Self { focus: Focus::Bytes(bytes), ..Self::error(&Address::TOP, message) }
    }

    /// The value that it is about.
    pub fn address(&self) -> &Address {
        &self.address
    }

    /// The same about another value.
    pub fn moved_to(self, address: Address) -> Self {
        Self { address, ..self }
    }

    /// Points at the key of the field or map entry instead of its value.
    pub fn on_key(self) -> Self {
        Self { focus: Focus::Key, ..self }
    }

    pub(crate) fn within(self, bytes: Range<usize>) -> Self {
        Self { focus: Focus::Within(bytes), ..self }
    }

    /// Adds a likely fix.
    pub fn help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }

    /// Replaces the fix with "did you mean" if one of `known` is close to `written`.
    pub fn suggest<'a>(self, written: &str, known: impl IntoIterator<Item = &'a str>) -> Self {
        match nearest(written, known) {
            Some(name) => self.meant(written, name),
            None => self,
        }
    }

    /// Says "did you mean", and offers that before any other fix.
    pub(crate) fn meant(mut self, written: &str, meant: &str) -> Self {
        // How these are escaped depends on where the name stands.
        if !meant.contains(|it: char| it.is_control() || "\"'\\".contains(it)) {
            let (written, by) = (written.to_owned(), meant.to_owned());
            self.fixes.insert(0, Fix::Replace { at: 0, written, by });
        }
        self.help(format!("did you mean `{meant}`?"))
    }

    pub(crate) fn fix(mut self, fix: Fix) -> Self {
        self.fixes.push(fix);
        self
    }
}

/// The known name that `written` is most likely a slip for.
pub fn nearest<'a>(written: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let lower = written.to_lowercase();
    let length = lower.chars().count();

    known
        .into_iter()
        .filter(|name| *name != written && length <= 200)
        .filter_map(|name| {
            let other = name.to_lowercase();
            let edits = strsim::osa_distance(&lower, &other);
            let shares_start = length.min(other.len()) >= 4
                && (other.starts_with(&lower) || lower.starts_with(&other));
            ((edits <= length.max(other.len()).div_ceil(3) && edits < length) || shares_start)
                .then_some((edits, name))
        })
        .min()
        .map(|(_, name)| name)
}

/// Each search goes through all names of a kind, so that they would otherwise take the square of a project's size.
const MOST_SEARCHES: usize = 200;

/// Counts one check's searches for what a misspelt name might mean.
#[derive(Debug, Default)]
pub(crate) struct Suggestions(AtomicUsize);

impl Suggestions {
    /// The names to search: all of them, or none once there have been too many searches.
    pub(crate) fn among<I: IntoIterator>(&self, known: I) -> std::iter::Take<I::IntoIter> {
        let is_allowed = self.0.fetch_add(1, Ordering::Relaxed) < MOST_SEARCHES;
        known.into_iter().take(if is_allowed { usize::MAX } else { 0 })
    }
}

#[cfg(test)]
mod tests {
    use super::nearest;

    #[test]
    fn suggests_slips_and_nothing_far_fetched() {
        let known = ["health", "when", "while", "Sequential", "x"];
        assert_eq!(nearest("helth", known), Some("health"));
        assert_eq!(nearest("whne", known), Some("when"));
        assert_eq!(nearest("Sequence", known), Some("Sequential"));
        assert_eq!(nearest("HEALTH", known), Some("health"));
        assert_eq!(nearest("mana", known), None);
        assert_eq!(nearest("y", known), None);
    }
}
