//! What is wrong with a project, and where.

use std::collections::BTreeMap;
use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use crate::Address;
use crate::notation::Positions;
use crate::project::File;

/// Whether a problem keeps the project from running.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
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
}

impl Problem {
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
        }
    }

    /// A warning about the value at `address`.
    pub fn warning(address: &Address, message: impl Into<String>) -> Self {
        Self { severity: Severity::Warning, ..Self::error(address, message) }
    }

    pub(crate) fn at_bytes(bytes: Range<usize>, message: impl Into<String>) -> Self {
        Self { focus: Focus::Bytes(bytes), ..Self::error(&Address::TOP, message) }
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
            Some(name) => self.help(format!("did you mean `{name}`?")),
            None => self,
        }
    }
}

/// The known name that `written` is most likely a slip for.
#[doc(hidden)]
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

/// Collects findings, then turns them into problems with one reading of each file.
#[derive(Default)]
pub struct Findings {
    by_path: BTreeMap<String, (Arc<str>, Vec<Finding>)>,
}

impl Findings {
    /// Notes a finding in `file`.
    pub fn add(&mut self, file: &File, finding: Finding) {
        let entry = self.by_path.entry(file.path().to_owned());
        entry.or_insert_with(|| (file.shared_text(), Vec::new())).1.push(finding);
    }

    /// The problems by file and position, each once.
    pub fn into_problems(self) -> Vec<Problem> {
        let files = self.by_path.into_iter();
        files.flat_map(|(path, (text, findings))| locate(&path, &text, findings)).collect()
    }
}

pub(crate) fn locate(path: &str, text: &str, findings: Vec<Finding>) -> Vec<Problem> {
    if findings.is_empty() {
        return Vec::new();
    }
    let mut placed: Vec<_> = crate::stack::on_own_stack(|| {
        let positions = Positions::new(text);
        let place = |finding: Finding| (positions.bytes(&finding.address, &finding.focus), finding);
        findings.into_iter().map(place).collect()
    });
    placed.sort_by(|(a, first), (b, second)| {
        (a.start, &first.message, first.severity).cmp(&(b.start, &second.message, second.severity))
    });
    placed.dedup_by(|(a, first), (b, second)| a == b && first.message == second.message);

    let mut lines = text.split('\n');
    let mut next_line = || {
        let line = lines.next().unwrap_or_default();
        (line.len(), Arc::<str>::from(line.trim_end_matches('\r')))
    };
    let (mut line, mut line_start) = (1, 0);
    let (mut length, mut source_line) = next_line();
    let problems = placed.into_iter().map(|(bytes, finding)| {
        while bytes.start > line_start + length {
            line += 1;
            line_start += length + 1;
            (length, source_line) = next_line();
        }
        let in_line = |offset: usize| source_line.floor_char_boundary(offset - line_start);
        let highlight = in_line(bytes.start)..in_line(bytes.end.max(bytes.start));
        Problem {
            severity: finding.severity,
            path: path.to_owned(),
            line,
            column: source_line[..highlight.start].chars().count() + 1,
            source_line: source_line.clone(),
            highlight,
            address: finding.address,
            message: finding.message,
            help: finding.help,
        }
    });
    problems.collect()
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
