//! The projects in the repository do what they say.

use std::fs;
use std::path::{Path, PathBuf};

use crate::harness::{call, greenroom, json_lines};

fn projects(folder: &str) -> Vec<PathBuf> {
    let entries = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(folder));
    let projects: Vec<_> =
        entries.unwrap().map(|entry| entry.unwrap().path()).filter(|path| path.is_dir()).collect();
    assert!(!projects.is_empty(), "{folder} is empty");
    projects
}

#[test]
fn every_conformance_project_gives_its_trace_and_passes() {
    for project in ["tests/conformance", "tests/conformance-sandbox"].into_iter().flat_map(projects)
    {
        let trace = call(greenroom(&project, "run . main --trace -"), 0).out;
        let expected = fs::read_to_string(project.join("expected.jsonl")).unwrap();
        assert_eq!(json_lines(&trace), json_lines(&expected), "{}", project.display());
        call(greenroom(&project, "test ."), 0);
    }
}

#[test]
fn every_sample_passes_without_warnings() {
    for project in projects("samples") {
        let said = call(greenroom(&project, "test ."), 0);
        assert_eq!(said.err, "", "{}", project.display());
        assert!(said.out.starts_with("ok "), "{} has no scenario", project.display());
    }
}
