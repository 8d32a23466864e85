//! Tells which nodes no run has reached, and which transitions none has taken.

use std::collections::HashSet;

use greenroom_engine::project::Kind;
use greenroom_engine::{Address, Finding, Findings};
use greenroom_sandbox::audit::Coverage;

use super::Opened;

/// The lines of the report. Scripts may read those of `test`, which therefore have no names.
pub(crate) fn report(opened: &Opened, coverage: &Coverage, has_names: bool) -> Vec<String> {
    let Some(program) = opened.build.program() else { return Vec::new() };
    let (nodes, transitions) = (coverage.by_address(program), coverage.transitions(program));
    let mut findings = Findings::default();
    let names = if has_names { coverage.names_of_missed(program) } else { Default::default() };
    for (path, address, message) in coverage.gaps(program) {
        let message = names
            .get(&(path, address.clone()))
            .map_or(message.to_owned(), |name| format!("`{name}` never ran"));
        let file = opened.project.file(path);
        file.into_iter().for_each(|file| findings.add(file, Finding::warning(&address, &message)));
    }
    let used: HashSet<_> = nodes.iter().map(|(path, ..)| *path).collect();
    for file in opened.project.files_of(Kind::Behavior).filter(|file| !used.contains(file.path())) {
        findings.add(file, Finding::warning(&Address::TOP, "is in no actor's tree"));
    }
    let (all, taken) = (transitions.len(), transitions.iter().filter(|it| it.2 > 0).count());
    let ran = nodes.iter().filter(|it| it.2 > 0).count();
    (findings.into_problems().iter().map(|problem| opened.in_a_line(problem)))
        .chain((all > 0).then(|| format!("Transitions: {taken} of {all} were taken.")))
        .chain([format!("Coverage: {ran} of {} nodes ran.", nodes.len())])
        .collect()
}
