//! Checks the editor's files on a thread of their own, since a large project takes many frames.

use std::sync::Arc;
use std::sync::mpsc::{Receiver, TryRecvError, channel};

use super::protocol::FileChange;
use super::threads::Threads;
use crate::check::check;
use crate::program::Program;
use crate::project::{Catalog, Project};

const MOST_ERRORS: usize = 20;

/// The edited program, or else the errors.
pub(crate) type Checked = Result<Arc<Program>, Vec<String>>;

pub(super) struct Push(Receiver<Checked>);

impl Push {
    pub(crate) fn start(
        running: Arc<Program>,
        changes: Vec<FileChange>,
        catalog: Catalog,
        threads: &mut Threads,
    ) -> std::io::Result<Self> {
        let (done, outcome) = channel();
        threads.spawn("check", move || drop(done.send(apply(&running, changes, &catalog))))?;
        Ok(Self(outcome))
    }

    /// `None` while the check goes on.
    pub(crate) fn outcome(&self) -> Option<Checked> {
        match self.0.try_recv() {
            Ok(checked) => Some(checked),
            Err(TryRecvError::Empty) => None,
            Err(TryRecvError::Disconnected) => {
                Some(Err(vec!["the files could not be checked".to_owned()]))
            }
        }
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
