//! An agent's job list.

use std::collections::VecDeque;

use crate::base::{JOBS, Symbol, Value};

/// An alias with arguments, for a `Jobs` node to run.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Job {
    /// What to run.
    pub alias: Symbol,
    /// By parameter name.
    pub arguments: Vec<(Symbol, Value)>,
    /// The seconds for which it repeats, as left when it last started. Without, it runs once.
    pub seconds: Option<f64>,
    /// Tells it from the other jobs of its list.
    pub(crate) number: u32,
}

impl Job {
    /// A job without arguments that runs once.
    pub fn new(alias: Symbol) -> Self {
        Self { alias, arguments: Vec::new(), seconds: None, number: 0 }
    }

    /// The same with one more argument.
    pub fn with(mut self, name: Symbol, value: impl Into<Value>) -> Self {
        self.arguments.push((name, value.into()));
        self
    }

    /// The same, repeating for so many seconds.
    pub fn lasting(self, seconds: f64) -> Self {
        Self { seconds: Some(seconds.max(0.0)), ..self }
    }
}

/// A change to a job list.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum JobChange {
    /// Adds a job at the end.
    Append(Job),
    /// Adds a job at the front.
    Insert(Job),
    /// Deletes the jobs with that alias, or all.
    Delete(Option<Symbol>),
}

/// Why a job list did not change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum JobFault {
    /// The object is `none`, removed, or a prop.
    #[error("there is no agent to take the job")]
    NoAgent,
    /// The list is as long as it may be.
    #[error("the job list has reached the limit of {JOBS} jobs")]
    Full,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct JobList {
    pub(crate) jobs: VecDeque<Job>,
    pub(crate) latest_number: u32,
}

impl JobList {
    pub(crate) const EMPTY: Self = Self { jobs: VecDeque::new(), latest_number: 0 };

    pub(crate) fn change(
        &mut self,
        change: JobChange,
        spare: &mut SpareJobs,
    ) -> Result<(), JobFault> {
        // From 1, since a `Jobs` node uses 0 for "no job yet".
        let number = self.latest_number.checked_add(1).unwrap_or(1);
        match change {
            JobChange::Delete(alias) => {
                self.delete(|job| alias.is_none_or(|alias| job.alias == alias), spare)
            }
            _ if self.jobs.len() >= JOBS => return Err(JobFault::Full),
            JobChange::Append(job) => self.jobs.push_back(Job { number, ..job }),
            JobChange::Insert(job) => self.jobs.push_front(Job { number, ..job }),
        }
        self.latest_number = number;
        Ok(())
    }

    pub(crate) fn delete(&mut self, is_meant: impl Fn(&Job) -> bool, spare: &mut SpareJobs) {
        self.jobs.retain_mut(|job| {
            let stays = !is_meant(job);
            if !stays && job.arguments.capacity() > 0 && spare.arguments.len() < MOST_SPARE {
                spare.arguments.push(std::mem::take(&mut job.arguments));
            }
            stays
        });
    }

    pub(crate) fn find(&self, number: u32) -> Option<&Job> {
        self.jobs.iter().find(|job| job.number == number)
    }
}

/// A game's own jobs bring more room all the time.
const MOST_SPARE: usize = 10_000;

/// The room of lists and jobs that are gone, so that new ones need not allocate.
#[derive(Debug, Default)]
pub(crate) struct SpareJobs {
    lists: Vec<JobList>,
    arguments: Vec<Vec<(Symbol, Value)>>,
}

// A snapshot has no use for the room.
impl Clone for SpareJobs {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl SpareJobs {
    /// An empty row of arguments, which will get so many.
    pub(crate) fn arguments(&mut self, count: usize) -> Vec<(Symbol, Value)> {
        let mut arguments =
            if count > 0 { self.arguments.pop().unwrap_or_default() } else { Vec::new() };
        arguments.clear();
        arguments.reserve_exact(count);
        arguments
    }

    pub(crate) fn copy_of(&mut self, list: &JobList) -> JobList {
        let mut jobs = self.lists.pop().unwrap_or_default().jobs;
        jobs.extend(list.jobs.iter().map(|job| {
            let mut arguments = self.arguments(job.arguments.len());
            arguments.extend(&job.arguments);
            Job { arguments, ..*job }
        }));
        JobList { jobs, ..*list }
    }

    pub(crate) fn take_back(&mut self, mut list: JobList) {
        list.delete(|_| true, self);
        self.lists.push(list);
    }
}
