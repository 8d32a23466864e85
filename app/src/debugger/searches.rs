//! Explores, sweeps and mutates in the background, and keeps what those have come to.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::{Duration, Instant};

use greenroom_engine::{Address, Step};
use greenroom_sandbox::search::{Exploration, Mutation, Sample, Workers};
use greenroom_sandbox::{Build, StartError};

use super::suite::Complaint;
use crate::debugger::common::{Control, SearchKind, Task, Varied};
use crate::document::Document;

/// The least time between two reports, each of which copies what has been found.
const REPORT_EVERY: Duration = Duration::from_millis(80);

type Update<T> = Box<dyn FnOnce(&mut T) + Send>;

pub(crate) struct Search<T> {
    pub build: Arc<Build>,
    pub scenario: String,
    pub runs: u64,
    pub so_far: T,
    pub error: Option<StartError>,
    pub was_stopped: bool,
    task: Task<Result<Update<T>, StartError>>,
}

impl<T: Default + 'static> Search<T> {
    fn start(
        document: &Document,
        scenario: &str,
        runs: u64,
        work: impl FnOnce(&Build, &str, &Workers, &dyn Fn(Update<T>)) -> Result<(), StartError>
        + Send
        + 'static,
    ) -> Self {
        let (build, name) = (Arc::clone(document.build()), scenario.to_owned());
        let task = Task::start(move |reporter| {
            let workers = Workers { threads: None, cancel: Arc::clone(reporter.cancel_flag()) };
            if let Err(error) = work(&build, &name, &workers, &|update| reporter.report(Ok(update)))
            {
                reporter.report(Err(error));
            }
        });
        let (build, scenario) = (Arc::clone(document.build()), scenario.to_owned());
        Self { build, scenario, runs, so_far: T::default(), error: None, was_stopped: false, task }
    }

    /// Says whether there was news.
    fn poll(&mut self) -> bool {
        let mut has_news = false;
        while let Some(news) = self.task.next_news() {
            has_news = true;
            match news {
                Ok(update) => update(&mut self.so_far),
                Err(error) => self.error = Some(error),
            }
        }
        has_news
    }

    fn stop(&mut self) {
        self.was_stopped |= self.is_running();
        self.task.cancel();
    }

    pub(crate) fn is_running(&self) -> bool {
        !self.task.is_done()
    }

    pub(crate) fn is_about(&self, document: &Document) -> bool {
        Arc::ptr_eq(&self.build, document.build())
    }
}

impl Search<Exploration> {
    pub(crate) fn visit_to_failure(&self) -> Option<Control> {
        let found = self.so_far.found.as_ref()?;
        let run = self.build.start(&self.scenario, None).ok()?;
        let Complaint { tick, agent, why, .. } = Complaint::of(found.failure.clone(), &run);
        let varied =
            Varied { variation: found.variation.clone(), why, note: found.scenario.note.clone() };
        Some(Control::VisitVaried {
            scenario: self.scenario.clone(),
            tick,
            agent,
            varied: varied.into(),
        })
    }
}

fn replace<T: Send + 'static>(new: T) -> Update<T> {
    Box::new(|old| *old = new)
}

/// Passes on a copy now and then, and at once if it `is_urgent`.
fn now_and_then<T: Clone + Send + 'static>(
    report: &dyn Fn(Update<T>),
    is_urgent: fn(&T) -> bool,
) -> impl FnMut(&T) {
    let mut next = Instant::now();
    move |so_far| {
        if is_urgent(so_far) || Instant::now() >= next {
            next = Instant::now() + REPORT_EVERY;
            report(replace(so_far.clone()));
        }
    }
}

#[derive(Default)]
pub(crate) struct Searches {
    pub exploration: Option<Search<Exploration>>,
    pub sweep: Option<Search<Vec<Sample>>>,
    /// The latest sweep of the same scenario in an earlier version of the project.
    pub earlier_sweep: Option<Search<Vec<Sample>>>,
    pub mutation: Option<Search<Mutation>>,
    /// Positions among the unnoticed mutants, by file and by the address of their node or transition.
    places: HashMap<String, HashMap<Address, Vec<usize>>>,
    placed: usize,
}

impl Searches {
    pub(super) fn start(
        &mut self,
        kind: SearchKind,
        scenario: &str,
        runs: u64,
        document: &Document,
    ) {
        // Each takes every core.
        self.stop();
        match kind {
            SearchKind::Explore => {
                self.exploration = Some(Search::start(
                    document,
                    scenario,
                    runs,
                    move |build, name, workers, report| {
                        let progress = now_and_then(report, |it: &Exploration| it.is_shrinking);
                        build
                            .explore(name, runs, None, workers, progress)
                            .map(|it| report(replace(it)))
                    },
                ));
            }
            SearchKind::Sweep => {
                let sweep = Search::<Vec<_>>::start(
                    document,
                    scenario,
                    runs,
                    move |build, name, workers, report| {
                        build.sweep(name, runs, None, workers, |sample| {
                            report(Box::new(|all| all.push(sample)))
                        })
                    },
                );
                let latest = self
                    .sweep
                    .replace(sweep)
                    .filter(|it| !it.is_about(document) && !it.so_far.is_empty());
                self.earlier_sweep =
                    latest.or(self.earlier_sweep.take()).filter(|it| it.scenario == scenario);
            }
            SearchKind::Mutate => {
                self.forget(kind);
                self.mutation =
                    Some(Search::start(document, scenario, runs, |build, _, workers, report| {
                        build
                            .mutate(|_| true, workers, now_and_then(report, |_| false))
                            .map(|it| report(replace(it)))
                    }));
            }
        }
    }

    pub(super) fn stop(&mut self) {
        self.exploration.iter_mut().for_each(Search::stop);
        self.sweep.iter_mut().for_each(Search::stop);
        self.mutation.iter_mut().for_each(Search::stop);
    }

    pub(super) fn forget(&mut self, kind: SearchKind) {
        match kind {
            SearchKind::Explore => self.exploration = None,
            SearchKind::Sweep => (self.sweep, self.earlier_sweep) = (None, None),
            SearchKind::Mutate => (self.mutation, self.places, self.placed) = Default::default(),
        }
    }

    pub(crate) fn is_running(&self, kind: SearchKind) -> bool {
        match kind {
            SearchKind::Explore => self.exploration.as_ref().is_some_and(Search::is_running),
            SearchKind::Sweep => self.sweep.as_ref().is_some_and(Search::is_running),
            SearchKind::Mutate => self.mutation.as_ref().is_some_and(Search::is_running),
        }
    }

    /// Takes in the news. Says whether the exploration has just found a failure of the project as it is.
    pub(super) fn poll(&mut self, document: &Document) -> bool {
        self.sweep.iter_mut().for_each(|it| _ = it.poll());
        if self.mutation.as_mut().is_some_and(Search::poll) {
            self.place_mutants(document);
        }
        self.exploration.as_mut().is_some_and(|it| {
            let had_found = it.so_far.found.is_some();
            it.poll() && !had_found && it.so_far.found.is_some() && it.is_about(document)
        })
    }

    fn place_mutants(&mut self, document: &Document) {
        let all = self.mutation.as_ref().map_or(&[][..], |it| &it.so_far.unnoticed);
        for (position, mutant) in
            all.iter().enumerate().skip(std::mem::replace(&mut self.placed, all.len()))
        {
            let Some(graph) = document.graph(&mutant.path) else { continue };
            let node = &graph[graph.item_at(&mutant.address)].address;
            let transitions = node.field("transitions");
            let is_transition = |it: &&Address| matches!(it.split_last(), Some((list, Step::Index(_))) if *list == transitions);
            let place = mutant.address.ancestors().find(is_transition).unwrap_or(node);
            self.places
                .entry(mutant.path.clone())
                .or_default()
                .entry(place.clone())
                .or_default()
                .push(position);
        }
    }

    /// The changes to a node or a transition that no scenario has noticed, unless its file has been edited since.
    pub(crate) fn unnoticed_at<'a>(
        &'a self,
        document: &Document,
        path: &str,
        address: &Address,
    ) -> impl Iterator<Item = &'a str> + use<'a> {
        let positions = self.places.get(path).and_then(|file| file.get(address));
        let is_current = |it: &&Search<_>| {
            it.build.project().file(path).map(Arc::as_ptr)
                == document.project().file(path).map(Arc::as_ptr)
        };
        let both = positions
            .and_then(|positions| Some((positions, self.mutation.as_ref().filter(is_current)?)));
        both.into_iter().flat_map(|(positions, it)| {
            positions.iter().map(|at| it.so_far.unnoticed[*at].change.as_str())
        })
    }
}
