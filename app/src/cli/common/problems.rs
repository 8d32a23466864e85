//! Prints problems as compilers do, so that terminals and text editors can jump to them.

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use std::io::{self, Write};
use std::ops::Range;
use std::path::{Path, PathBuf};

use clap::builder::styling::{AnsiColor, Style};
use greenroom_engine::Problem;
use greenroom_sandbox::audit;

use super::{Opened, file_in};

pub(crate) const ERROR: Style = AnsiColor::Red.on_default().bold();
const WARNING: Style = AnsiColor::Yellow.on_default().bold();
/// Showing all of a generated line, once for each problem in it, would take the square of its length.
const MOST_BYTES_AROUND: usize = 1000;

impl Opened {
    pub(crate) fn print_json(&self) {
        let problems = self.build.problems().iter().map(|problem| {
            serde_json::json!({
                "severity": if problem.is_error() { "error" } else { "warning" },
                "path": problem.path,
                "line": problem.line,
                "column": problem.column,
                "message": problem.message,
                "help": problem.help,
            })
        });
        let _ = writeln!(io::stdout(), "{:#}", problems.collect::<serde_json::Value>());
    }

    pub(crate) fn print(&self, problems: &[Problem]) {
        let mut out = anstream::stderr().lock();
        // Problems that cannot be shown still decide the exit code.
        let _ = problems.iter().try_for_each(|it| write(&mut out, &self.file_of(it), it));
    }

    /// Its place and its message, for a list.
    pub(crate) fn in_a_line(&self, problem: &Problem) -> String {
        let Problem { line, column, message, .. } = problem;
        format!("{}:{line}:{column}: {message}", self.file_of(problem).display())
    }

    fn file_of(&self, problem: &Problem) -> PathBuf {
        let in_project = self.project.file(&problem.path).is_some();
        let home = self.homes.get(&problem.path).unwrap_or(&self.folder);
        file_in(if in_project { home.as_path() } else { Path::new("") }, &problem.path)
    }

    /// A failed expectation, with the values that it saw.
    pub(crate) fn print_failure(&self, failure: &audit::Failure) {
        self.print(std::slice::from_ref(&failure.problem));
        let why = failure.why.to_string();
        let _ =
            why.lines().try_for_each(|line| writeln!(io::stderr(), "        {}", printable(line)));
    }
}

fn write(out: &mut impl Write, path: &Path, problem: &Problem) -> io::Result<()> {
    let (style, label) = if problem.is_error() { (ERROR, "error") } else { (WARNING, "warning") };
    let (Problem { line, column, .. }, (source_line, highlight)) = (problem, excerpt(problem));
    let (path, message) = (printable(&path.to_string_lossy()), printable(&problem.message));
    writeln!(out, "{path}:{line}:{column}: {style}{label}{style:#}: {message}")?;

    let parts =
        [..highlight.start, ..highlight.end].map(|before| printable(&source_line[before]).len());
    let (source, help) = (printable(source_line), problem.help.as_deref().map(printable));
    let fault = AnnotationKind::Primary.span(parts[0]..parts[1]);
    let snippet = (!source.trim().is_empty())
        .then(|| Snippet::source(&source).line_start(*line).annotation(fault));
    let level = if problem.is_error() { Level::ERROR } else { Level::WARNING };
    let group = Group::with_level(level)
        .elements(snippet)
        .elements(help.map(|help| Level::HELP.message(help)));
    if group.is_empty() {
        return Ok(());
    }
    writeln!(out, "{}", Renderer::styled().render(&[group]))
}

/// The part of a problem's line that is worth showing, and the bytes of it that are at fault.
pub(crate) fn excerpt(problem: &Problem) -> (&str, Range<usize>) {
    let Problem { source_line, highlight, .. } = problem;
    let start = source_line.floor_char_boundary(highlight.start.saturating_sub(MOST_BYTES_AROUND));
    let end = source_line.floor_char_boundary(highlight.start + MOST_BYTES_AROUND);
    (&source_line[start..end], highlight.start - start..highlight.end.min(end) - start)
}

/// A line of output. A reader that has gone must not turn a failing run into a passing one.
pub(crate) fn say(line: &str) {
    let _ = writeln!(io::stdout(), "{}", printable(line));
}

/// A warning that has no place in a file.
pub(crate) fn warn(message: &str) {
    let _ = writeln!(anstream::stderr(), "{WARNING}warning{WARNING:#}: {}", printable(message));
}

/// Keeps users' text from steering the terminal.
pub(crate) fn printable(text: &str) -> String {
    text.replace('\t', "    ").replace(char::is_control, "\u{fffd}")
}
