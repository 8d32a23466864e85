//! Gathers the findings of several files.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::file::File;
use crate::base::{Finding, Problem};
use crate::notation::locate;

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
