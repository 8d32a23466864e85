//! Checks the editor's files on a thread of their own, since a large project takes many frames.

use std::sync::Arc;
use std::thread::{self, JoinHandle};

use super::protocol::FileChange;
use crate::project::Catalog;
use crate::{Program, Project, check};

const MOST_ERRORS: usize = 20;

/// The edited program, or else the errors.
pub(super) type Checked = Result<Arc<Program>, Vec<String>>;

pub(super) struct Push(JoinHandle<Checked>);

impl Push {
    pub(super) fn start(
        running: Arc<Program>,
        changes: Vec<FileChange>,
        catalog: Catalog,
    ) -> std::io::Result<Self> {
        // As much stack as a main thread has, on which projects are otherwise checked.
        let thread = thread::Builder::new().name("greenroom check".into()).stack_size(8 << 20);
        thread.spawn(move || apply(&running, changes, &catalog)).map(Self)
    }

    pub(super) fn is_checked(&self) -> bool {
        self.0.is_finished()
    }

    pub(super) fn outcome(self) -> Checked {
        self.0.join().unwrap_or_else(|_| Err(vec!["the files could not be checked".to_owned()]))
    }
}

/// Only the copy in memory changes. Nothing that a peer sends is written to disk.
fn apply(running: &Program, changes: Vec<FileChange>, catalog: &Catalog) -> Checked {
    let mut project = Project::default();
    running.sources.files.iter().for_each(|file| project.add(file.clone()));
    for (path, text) in changes {
        match text {
            Some(text) if project.insert(&path, &text) => {}
            Some(_) => return Err(vec![format!("{path}: not a file of a project")]),
            None => drop(project.remove(&path)),
        }
    }
    check(&project, catalog).into_program().map_err(|problems| {
        let errors = problems.iter().filter(|problem| problem.is_error());
        errors.take(MOST_ERRORS).map(ToString::to_string).collect::<Vec<_>>()
    })
}
