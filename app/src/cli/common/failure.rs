//! The ways in which a command ends badly, and their exit codes.

use std::fmt::Display;
use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

use super::problems::{ERROR, printable};

pub(crate) enum Failure {
    WrongCall(String),
    Failed(String),
    /// The causes have been printed; this sums them up.
    Summary(String),
    /// Whoever read the output has gone, as `head` does.
    ClosedPipe,
}

impl Failure {
    pub(crate) fn failed(cause: impl Display) -> Self {
        Self::Failed(cause.to_string())
    }

    pub(crate) fn unwritable(path: &Path, error: &io::Error) -> Self {
        Self::Failed(format!("{}: cannot be written: {error}", path.display()))
    }

    /// Adds a consequence to a summary.
    pub(crate) fn and(self, consequence: &str) -> Self {
        match self {
            Self::Summary(summary) => Self::Summary(format!("{summary} {consequence}")),
            other => other,
        }
    }

    pub(crate) fn report(self) -> ExitCode {
        let error = |message: &str| format!("{ERROR}error{ERROR:#}: {}", printable(message));
        let (line, code) = match self {
            Self::WrongCall(message) => (error(&message), 2),
            Self::Failed(message) => (error(&message), 1),
            Self::Summary(summary) => (summary, 1),
            Self::ClosedPipe => return ExitCode::SUCCESS,
        };
        // If even this fails, the exit code is all that is left.
        let _ = writeln!(anstream::stderr(), "{line}");
        ExitCode::from(code)
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Self::ClosedPipe,
            _ => Self::Failed(format!("the output cannot be written: {error}")),
        }
    }
}
