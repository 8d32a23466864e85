//! Finds every problem of a project in one pass and, if none is an error, builds its program.
//!
//! Each file is checked once, into a template. Then each actor's tree is expanded from those.

mod declarations;
#[cfg(feature = "files")]
mod export;
mod nodes;
mod traps;
mod trees;

use crate::expression::{Field, SentField};
use std::collections::BTreeMap;
use std::sync::Arc;

use crate::base::{Address, Fix, Holder, Problem, Severity, Type, on_own_stack};
use crate::expression::Vocabulary;
use crate::program::{BranchBits, Guards, Program, Sights, Sources, StackNeed, Updates};
use crate::project::{Catalog, File, Kind, Project};
use declarations::{Index, Notes, aliases, catalogs, hashes, paths, preconditions, variables};
use nodes::{Source, StandIns, Templates, arguments};
use trees::{Forest, actors};

pub(crate) use declarations::Choices;

const DEFAULT_RETRY_AFTER_SECONDS: f64 = 0.5;

/// What [`check`] found.
#[derive(Debug)]
pub struct Checked {
    problems: Vec<Problem>,
    vocabulary: Arc<Vocabulary>,
    program: Option<Arc<Program>>,
}

impl Checked {
    /// Errors and warnings, by file and position.
    pub fn problems(&self) -> &[Problem] {
        &self.problems
    }

    /// What expressions can name, as far as the files could be read.
    pub fn vocabulary(&self) -> &Vocabulary {
        &self.vocabulary
    }

    /// The program, unless there are errors.
    pub fn program(&self) -> Option<&Arc<Program>> {
        self.program.as_ref()
    }

    /// The program, or else every problem.
    pub fn into_program(self) -> Result<Arc<Program>, Vec<Problem>> {
        self.program.ok_or(self.problems)
    }
}

/// Checks `project`, all but what its scenarios and layouts say. `host` declares the code behaviors and
/// queries that exist besides those in the project's own catalogs.
///
/// Stand-ins are passed over, so a game that lacks some code is told, and never ships a stand-in.
pub fn check(project: &Project, host: &Catalog) -> Checked {
    on_own_stack(|| check_as(project, host, false))
}

/// As [`check`], but stand-ins are checked too, and take the place of whatever `host` does not
/// provide as declared. This is for tools, such as the sandbox.
pub fn check_with_stand_ins(project: &Project, host: &Catalog) -> Checked {
    on_own_stack(|| check_as(project, host, true))
}

/// Sending a field declares it, and its value may be the field of another message. So a project is
/// checked again for as long as that finds new ones.
fn check_as(project: &Project, host: &Catalog, with_stand_ins: bool) -> Checked {
    let mut sent = Vec::new();
    loop {
        if let Some(checked) = check_once(project, host, with_stand_ins, &mut sent) {
            return checked;
        }
    }
}

/// `None` if it has added to the `sent` fields.
fn check_once(
    project: &Project,
    host: &Catalog,
    with_stand_ins: bool,
    sent: &mut Vec<(String, SentField)>,
) -> Option<Checked> {
    let mut notes = Notes::default();
    let index = Index::new(project, &mut notes);
    paths::check(project, &mut notes);
    let mut vocabulary = index.vocabulary();
    catalogs::declare(&index, host, &mut vocabulary, &mut notes);
    for (path, SentField { event, name, ty }) in sent.iter() {
        let fields = vocabulary.fields.entry(event.clone()).or_default();
        fields
            .entry(name.clone())
            .or_insert_with(|| Field { ty: *ty, sent_in: Some(path.clone()) });
    }
    let (world, layouts) = variables::declare(&index, &mut vocabulary, &mut notes);
    let retry_after_seconds = retry_after_seconds(&index, &mut notes);
    preconditions::declare(&index, &mut vocabulary, &mut notes);
    aliases::check_maps(&index, &mut notes);
    let mut stand_ins = match with_stand_ins {
        true => StandIns::find(&index, host, &mut vocabulary),
        false => StandIns::default(),
    };
    stand_ins.check_queries(&mut vocabulary, &mut notes);

    let mut behaviors: Templates<'_> = (index.behaviors.iter())
        .filter_map(|(name, (file, behavior))| {
            Some((*name, Source::of_behavior(file, (*behavior)?, &index, &vocabulary, &mut notes)))
        })
        .collect();
    behaviors.extend(stand_ins.templates(&index, &vocabulary, &mut notes));
    let mut forest = Forest::default();
    let actors = actors::build(&index, &vocabulary, &behaviors, layouts, &mut forest, &mut notes);
    if !notes.new_fields.is_empty() {
        sent.append(&mut notes.new_fields);
        return None;
    }
    traps::check(project, &forest, &mut notes);
    stand_ins.add_calls(&mut forest.queries);
    for (path, request) in std::mem::take(&mut notes.requests) {
        let Some(file) = project.file(&path) else { continue };
        arguments::check_request(file, &request, &forest.takers, &behaviors, &mut notes);
    }

    hashes::check(project, &index, &mut vocabulary, &mut notes);

    vocabulary.scopes = notes.scopes;
    let mut problems = notes.findings.into_problems();
    name_holders(&mut problems, notes.runners);
    problems.extend(project.files().flat_map(|file| problems_of_reading(file)));
    problems.extend(index.missing_manifest());
    Problem::tidy(&mut problems);
    let vocabulary = Arc::new(vocabulary);
    let program = (!problems.iter().any(Problem::is_error)).then(|| {
        let sights = Sights::new(&forest.nodes);
        Arc::new(Program {
            stack_need: StackNeed::new(&actors, &forest.nodes, notes.deepest_expression),
            taken_events: forest
                .nodes
                .iter()
                .filter_map(|node| match &node.kind {
                    crate::program::Kind::Behavior(it) => Some(it.rules.data.as_ref()?.takes?.0),
                    _ => None,
                })
                .collect(),
            guards: Guards::new(&actors, &forest.nodes, &world),
            updates: Updates::new(&actors, &forest.nodes, &world, &sights),
            sights,
            branch_bits: BranchBits::new(&forest.nodes),
            vocabulary: vocabulary.clone(),
            actors,
            nodes: forest.nodes,
            origins: forest.origins,
            world,
            retry_after_seconds,
            texts: notes.uses.texts.by_symbol,
            event_memory: notes.uses.event_memory,
            reads_assets: notes.uses.reads_assets,
            queries_in_use: forest.queries,
            sources: Sources::new(project, host, with_stand_ins),
        })
    });
    Some(Checked { problems, vocabulary, program })
}

/// Who `self` is in a file is known only once every tree has grown.
fn name_holders(problems: &mut [Problem], runners: BTreeMap<Arc<str>, Vec<String>>) {
    let runners: BTreeMap<_, Arc<[String]>> =
        runners.into_iter().map(|(path, actors)| (path, actors.into())).collect();
    for Problem { path, fixes, .. } in problems {
        for fix in fixes {
            if let Fix::Declare { holder: Holder::Own(actors), .. } = fix
                && let Some(known) = runners.get(path.as_str()).filter(|_| actors.is_empty())
            {
                *actors = known.clone();
            }
        }
    }
}

fn problems_of_reading(file: &File) -> Vec<Problem> {
    let mut problems = [file.problems(), file.warnings()].concat();
    match file.kind() {
        // Whoever reads the scenario reports these.
        Kind::Scenario if file.has_bad_bytes() => problems.clear(),
        // A layout never affects a run.
        Kind::Layout if file.has_bad_bytes() => {
            problems.iter_mut().for_each(|problem| problem.severity = Severity::Warning);
        }
        _ => {}
    }
    problems
}

fn retry_after_seconds(index: &Index<'_>, notes: &mut Notes) -> f64 {
    let setting =
        index.manifest.and_then(|(file, manifest)| Some((file, manifest?.retry_after.as_ref()?)));
    let Some((file, expr)) = setting else {
        return DEFAULT_RETRY_AFTER_SECONDS;
    };
    let value = notes.constant(file, expr, &Address::TOP.field("retry_after"), Type::Number);
    value.number().unwrap_or(0.0).max(0.0)
}
