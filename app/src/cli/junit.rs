//! Test results as JUnit XML, which build servers read.

use std::fs;
use std::io::Write as _;
use std::path::{Path, PathBuf};
use std::time::Duration;

use greenroom_engine::project::{Content, Kind};

use super::interrupt::uninterrupted;
use super::{Failure, Opened};

/// The file for the results. It is made before the run, so that a fault shows at once and the
/// results of an earlier run are never taken for this one's.
pub(super) struct Report {
    file: fs::File,
    path: PathBuf,
    suite: String,
}

impl Report {
    pub(crate) fn create(opened: &Opened, path: &Path) -> Result<Self, Failure> {
        opened.check_output(path)?;
        let file =
            path.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| fs::File::create(path));
        let file = file.map_err(|error| Failure::unwritable(path, &error))?;
        Ok(Self { file, path: path.to_owned(), suite: suite_name(opened) })
    }

    pub(crate) fn write(mut self, cases: &[Case]) -> Result<(), Failure> {
        uninterrupted(|| self.file.write_all(document(&self.suite, cases).as_bytes()))
            .map_err(|error| Failure::unwritable(&self.path, &error))
    }
}

/// The same wherever the project is checked out. Readers take a dot for the end of a package's name.
fn suite_name(opened: &Opened) -> String {
    let name = match opened.project.files_of(Kind::Manifest).find_map(|file| file.content()) {
        Some(Content::Manifest(manifest)) if !manifest.name.is_empty() => manifest.name.clone(),
        _ => {
            let folder = opened.folder.canonicalize().unwrap_or_default();
            folder.file_name().unwrap_or_default().display().to_string()
        }
    };
    name.replace(['.', '/', '\\'], "_")
}

/// One run of one scenario.
pub(super) struct Case {
    pub(crate) name: String,
    pub(crate) time: Duration,
    /// Each a headline and the details.
    pub(crate) failures: Vec<(String, String)>,
    /// Warnings and flags.
    pub(crate) remarks: Vec<String>,
}

impl Case {
    /// Stands for the scenarios that could not be run.
    pub(super) fn not_run(name: &str, failures: Vec<(String, String)>) -> Self {
        Self { name: name.to_owned(), time: Duration::ZERO, failures, remarks: Vec::new() }
    }
}

fn document(suite: &str, cases: &[Case]) -> String {
    let (suite, failed) =
        (escaped(suite), cases.iter().filter(|case| !case.failures.is_empty()).count());
    let seconds = cases.iter().map(|case| case.time).sum::<Duration>().as_secs_f64();
    let counts =
        format!(r#"tests="{}" failures="{failed}" errors="0" time="{seconds:.3}""#, cases.len());
    let mut lines = vec![
        r#"<?xml version="1.0" encoding="UTF-8"?>"#.to_owned(),
        format!("<testsuites {counts}>"),
        format!(r#"  <testsuite name="{suite}" {counts}>"#),
    ];
    for case in cases {
        let (name, seconds) = (escaped(&case.name), case.time.as_secs_f64());
        lines.push(format!(
            r#"    <testcase classname="{suite}" name="{name}" time="{seconds:.3}">"#
        ));
        // Most readers take only one failure for each case.
        if let Some((headline, _)) = case.failures.first() {
            let all: Vec<_> = case
                .failures
                .iter()
                .map(|(headline, details)| format!("{headline}\n{details}"))
                .collect();
            lines.push(format!(
                r#"      <failure message="{}">{}</failure>"#,
                escaped(headline),
                escaped(&all.join("\n\n"))
            ));
        }
        if !case.remarks.is_empty() {
            lines.push(format!(
                "      <system-err>{}</system-err>",
                escaped(&case.remarks.join("\n"))
            ));
        }
        lines.push("    </testcase>".to_owned());
    }
    lines.join("\n") + "\n  </testsuite>\n</testsuites>\n"
}

/// XML cannot hold most control characters in any spelling.
fn escaped(text: &str) -> String {
    let is_illegal = |c: char| {
        (c.is_control() && c != '\n' && c != '\t') || matches!(c, '\u{fffe}' | '\u{ffff}')
    };
    let legal = text.replace(is_illegal, "\u{fffd}");
    legal.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}
