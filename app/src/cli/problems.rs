//! Prints problems as compilers do, so that terminals and text editors can jump to them.

use std::io::{self, Write};
use std::path::Path;

use clap::builder::styling::{AnsiColor, Style};
use greenroom_engine::Problem;

use super::Opened;

pub(super) const ERROR: Style = AnsiColor::Red.on_default().bold();
const WARNING: Style = AnsiColor::Yellow.on_default().bold();
const QUIET: Style = Style::new().dimmed();
/// Bytes of a long line shown on either side of the fault.
const CONTEXT: usize = 120;

impl Opened {
    pub(super) fn print_json(&self) {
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

    pub(super) fn print(&self, problems: &[Problem]) {
        let mut out = anstream::stderr().lock();
        // Problems that cannot be shown still decide the exit code.
        let _ = problems.iter().try_for_each(|problem| {
            let in_project = self.project.file(&problem.path).is_some();
            let home = self.homes.get(&problem.path).unwrap_or(&self.folder);
            let folder = if in_project { home.as_path() } else { Path::new("") };
            write(&mut out, &folder.join(&problem.path), problem)
        });
    }
}

fn write(out: &mut impl Write, path: &Path, problem: &Problem) -> io::Result<()> {
    let (style, label) = if problem.is_error() { (ERROR, "error") } else { (WARNING, "warning") };
    let Problem { line, column, source_line, highlight, .. } = problem;
    let (path, message) = (printable(&path.to_string_lossy()), printable(&problem.message));
    writeln!(out, "{path}:{line}:{column}: {style}{label}{style:#}: {message}")?;

    if !source_line.trim().is_empty() {
        let start = source_line.floor_char_boundary(highlight.start.saturating_sub(CONTEXT));
        let end = source_line.floor_char_boundary(highlight.start + CONTEXT);
        let width = |from: usize, to: usize| printable(&source_line[from..to]).chars().count();
        let indent = " ".repeat(width(start, highlight.start));
        let carets = "^".repeat(width(highlight.start, highlight.end.min(end)).max(1));
        writeln!(out, "{QUIET}{line:>5} |{QUIET:#} {}", printable(&source_line[start..end]))?;
        writeln!(out, "{QUIET}      |{QUIET:#} {indent}{style}{carets}{style:#}")?;
    }
    let mut help = problem.help.iter();
    help.try_for_each(|help| writeln!(out, "{QUIET}      ={QUIET:#} help: {}", printable(help)))
}

/// A warning that has no place in a file.
pub(super) fn warn(message: &str) {
    let _ = writeln!(anstream::stderr(), "{WARNING}warning{WARNING:#}: {}", printable(message));
}

/// Keeps users' text from steering the terminal.
pub(super) fn printable(text: &str) -> String {
    text.replace('\t', "    ").replace(char::is_control, "\u{fffd}")
}
