//! Test results as JUnit XML, which build servers read.

use quick_xml::Writer;
use quick_xml::events::{BytesDecl, BytesText, Event};
use std::fs;
use std::io;
use std::io::Write as _;
use std::path::{Path, PathBuf};
use std::time::Duration;

use greenroom_engine::project::{Content, Kind};

use super::common::interrupt::uninterrupted;
use super::common::{Failure, Opened};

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
        document(&self.suite, cases)
            .and_then(|xml| uninterrupted(|| self.file.write_all(&xml)))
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

fn document(suite: &str, cases: &[Case]) -> io::Result<Vec<u8>> {
    let failed = cases.iter().filter(|case| !case.failures.is_empty()).count().to_string();
    let (tests, time) =
        (cases.len().to_string(), seconds(cases.iter().map(|case| case.time).sum()));
    let counts = [("tests", &*tests), ("failures", &*failed), ("errors", "0"), ("time", &*time)];
    let (mut xml, suite) = (Writer::new_with_indent(Vec::new(), b' ', 2), &*legal(suite));
    xml.write_event(Event::Decl(BytesDecl::new("1.0", Some("UTF-8"), None)))?;
    xml.create_element("testsuites").with_attributes(counts).write_inner_content(|xml| {
        let element =
            xml.create_element("testsuite").with_attribute(("name", suite)).with_attributes(counts);
        element
            .write_inner_content(|xml| {
                cases.iter().try_for_each(|case| write_case(xml, suite, case))
            })
            .map(drop)
    })?;
    xml.write_indent()?;
    Ok(xml.into_inner())
}

fn write_case(xml: &mut Writer<Vec<u8>>, suite: &str, case: &Case) -> io::Result<()> {
    let (name, time) = (legal(&case.name), seconds(case.time));
    let element = xml.create_element("testcase").with_attributes([
        ("classname", suite),
        ("name", &*name),
        ("time", &*time),
    ]);
    element.write_inner_content(|xml| {
        // Most readers take only one failure for each case.
        if let Some((headline, _)) = case.failures.first() {
            let all =
                case.failures.iter().map(|(headline, details)| format!("{headline}\n{details}"));
            let failure =
                xml.create_element("failure").with_attribute(("message", &*legal(headline)));
            failure
                .write_text_content(BytesText::new(&legal(&Vec::from_iter(all).join("\n\n"))))?;
        }
        if !case.remarks.is_empty() {
            xml.create_element("system-err")
                .write_text_content(BytesText::new(&legal(&case.remarks.join("\n"))))?;
        }
        Ok(())
    })?;
    Ok(())
}

fn seconds(time: Duration) -> String {
    format!("{:.3}", time.as_secs_f64())
}

/// XML cannot hold most control characters in any spelling.
fn legal(text: &str) -> String {
    let is_illegal = |c: char| {
        (c.is_control() && c != '\n' && c != '\t') || matches!(c, '\u{fffe}' | '\u{ffff}')
    };
    text.replace(is_illegal, "\u{fffd}")
}
