//! The sandbox's run, and the agent that is watched in it.

use greenroom_engine::{Address, NodeId, ObjectId, Symbol};
use greenroom_sandbox::audit::Flag;
use greenroom_sandbox::scenario::{Outcome, Position};
use greenroom_sandbox::{BodyView, RunWarning, Simulation};

use super::compare::Comparison;
use super::past::{Answer, Recording, Think, WriteSearch};
use super::picks::Passed;
use super::profile::Profile;
use super::scenarios::KeptRun;
use super::travel::{Destination, ThinkEnd};
use crate::debugger::common::{Breakpoint, Session, Task, Varied};
use crate::document::Document;

const PLAYER: Symbol = Symbol::new("player");

#[derive(Default)]
pub(crate) struct Sandbox {
    pub(crate) scenario: Option<String>,
    /// The latest last.
    pub(super) earlier_scenarios: Vec<String>,
    /// The variation of the scenario that runs in its place.
    pub(super) varied: Option<Varied>,
    pub(crate) recording: Option<Recording>,
    pub(super) kept_run: Option<KeptRun>,
    /// Why the document as it stands cannot run. The last version that could stays in the sandbox.
    pub(crate) obstacle: Option<String>,
    pub(crate) build_revision: u64,
    pub(crate) is_playing: bool,
    /// Time that has passed and is not yet a whole tick.
    pub(crate) owed_seconds: f64,
    pub(super) destination: Option<Destination>,
    pub(super) wanted_moment: Option<ThinkEnd>,
    /// The node to select on arriving.
    pub(super) wanted_node: Option<NodeId>,
    /// By name, so that it outlives a restart.
    pub(super) selected_name: Option<String>,
    pub(crate) selected: Option<ObjectId>,
    pub(crate) think: Option<Think>,
    /// The search for one, where the agent has had none with the files as they are.
    pub(super) next_think: Option<Task<Think>>,
    pub(super) passed: Passed,
    /// The moment of that think that is on show.
    pub(crate) moment: Option<usize>,
    /// At first, whoever has the tag `player`.
    pub(crate) steered: Option<String>,
    pub(crate) direction: Position,
    pub(crate) comparison: Option<Comparison>,
    pub(super) answers: Vec<Answer>,
    pub(super) write_search: Option<WriteSearch>,
    pub(super) profiling: Option<Task<Profile>>,
    pub(crate) profile: Option<Profile>,
}

impl Sandbox {
    /// Starts the scenario afresh, or else the first, and watches its first agent.
    pub(crate) fn open(&mut self, session: &mut Session, document: &Document) {
        self.restart(session, document);
        self.select_first_agent(session);
    }

    /// Drops the run, for as long as another source is on show.
    pub(crate) fn close(&mut self, session: &mut Session) {
        self.stop();
        self.forget_answers();
        self.stop_comparing(session);
        (self.recording, self.think, self.selected, self.obstacle) = (None, None, None, None);
    }

    /// Says what [`open`](Self::open) will run.
    pub(crate) fn set_scenario(&mut self, name: String) {
        (self.scenario, self.varied) = (Some(name), None);
    }

    pub(super) fn restart(&mut self, session: &mut Session, document: &Document) {
        self.forget_answers();
        self.stop_comparing(session);
        (self.build_revision, self.obstacle, session.headline) =
            (document.build_revision(), None, None);
        self.passed = Passed::default();
        self.replace_lost_scenario(document);
        let varied = self.varied.as_ref().and_then(|_| self.build_with_arrivals(document, 0, None));
        let build = varied.as_ref().unwrap_or(document.build());
        match self.scenario().map(|name| build.start(name, None)) {
            Some(Ok(mut run)) => {
                // A watch, a breakpoint or an edit may ask at any time.
                run.follow_assets();
                let is_player =
                    |body: &BodyView| run.world().program().has_tag(body.actor(), PLAYER);
                self.steered = run.bodies().find(is_player).map(|body| body.name().to_owned());
                (self.recording, self.owed_seconds, self.direction) =
                    (Some(Recording::new(run)), 0.0, (0.0, 0.0));
            }
            Some(Err(error)) => self.note_obstacle(&error),
            None => {}
        }
        session.breakpoints.iter_mut().for_each(Breakpoint::forget_hits);
        self.seek(session, 0);
    }

    pub(super) fn select_first_agent(&mut self, session: &mut Session) {
        let first = self.simulation().and_then(|run| {
            let agents = run.bodies().filter(|body| run.world().program().is_agent(body.actor()));
            agents.min_by_key(|body| Some(body.name()) == self.steered.as_deref())
        });
        self.select(session, first.map(|body| body.name().to_owned()));
    }

    /// The tick on show is run again, this time with that agent watched.
    pub(crate) fn select(&mut self, session: &mut Session, name: Option<String>) {
        if self.selected_name != name || self.selected().is_none() {
            self.selected_name = name;
            self.seek(session, self.wanted_tick());
        }
    }

    pub(super) fn find_selected(&mut self) {
        let found = self
            .simulation()
            .zip(self.selected_name.as_ref())
            .and_then(|(run, name)| run.find(name));
        self.selected = found.map(BodyView::id);
    }

    pub(super) fn point_at(&mut self, session: &mut Session, node: NodeId) {
        let written = self.simulation().map(|run| run.world().program().node(node).written_at());
        session.spotlight = written.map(|(path, address)| (path.to_owned(), address.clone()));
    }

    pub(crate) fn scenario(&self) -> Option<&str> {
        self.scenario.as_deref()
    }

    pub(crate) fn recording(&self) -> Option<&Recording> {
        self.recording.as_ref()
    }

    pub(crate) fn simulation(&self) -> Option<&Simulation> {
        self.recording().map(Recording::now)
    }

    pub(crate) fn obstacle(&self) -> Option<&str> {
        self.obstacle.as_deref()
    }

    /// The number of ticks done.
    pub(crate) fn tick(&self) -> u64 {
        self.simulation().map_or(0, Simulation::tick)
    }

    /// The same, once the seek that is under way has arrived.
    pub(crate) fn wanted_tick(&self) -> u64 {
        if let Some(Destination::Tick { ticks, .. }) = self.destination {
            ticks
        } else {
            self.tick()
        }
    }

    /// The selected agent's latest think, and which of its moments is on show.
    pub(crate) fn think(&self) -> Option<(&Think, Option<usize>)> {
        self.think.as_ref().map(|think| (think, self.moment))
    }

    pub(crate) fn is_profiling(&self) -> bool {
        self.profiling.is_some()
    }

    pub(crate) fn profile(&self) -> Option<&Profile> {
        self.profile.as_ref()
    }

    /// Whom the arrow keys walk, and which way at the moment.
    pub(crate) fn steered(&self) -> Option<(&str, Position)> {
        self.steered.as_deref().map(|name| (name, self.direction))
    }

    pub(crate) fn selected(&self) -> Option<BodyView<'_>> {
        self.simulation()?.body(self.selected?)
    }

    /// Those of the selected agent.
    pub(crate) fn active_nodes(&self) -> &[NodeId] {
        self.simulation()
            .zip(self.selected)
            .map_or(&[], |(it, agent)| it.world().active_nodes(agent))
    }

    /// `None` while that is undecided.
    pub(crate) fn expectation_is_met(&self, index: usize) -> Option<bool> {
        match self.simulation()?.outcomes().get(index)? {
            Outcome::Met(_) => Some(true),
            Outcome::Broken(_) => Some(false),
            _ => None,
        }
    }

    /// The actions of this run that came to nothing, and its symptoms.
    pub(crate) fn remarks(&self) -> impl Iterator<Item = Remark<'_>> {
        let warnings = self.simulation().into_iter().flat_map(Simulation::warnings);
        let warnings =
            warnings.map(|RunWarning { message, agent, tick, path, address, .. }| {
                let origin = Some((agent.as_deref().unwrap_or("the timeline"), *tick));
                Remark { message, origin, path, address }
            });
        let flags = self.recording.iter().flat_map(Recording::flags);
        warnings.chain(flags.map(|Flag { message, path, address, .. }| Remark {
            message,
            origin: None,
            path,
            address,
        }))
    }
}

/// A warning about the run, at a place in a file.
pub(crate) struct Remark<'a> {
    pub message: &'a str,
    /// Who and when, unless the message says so.
    pub origin: Option<(&'a str, u64)>,
    pub path: &'a str,
    pub address: &'a Address,
}
