//! The run, its history and the agent that is being watched. Nothing here draws.

pub(crate) mod breakpoints;
pub(crate) mod chronicle;
mod compare;
mod control;
mod headline;
mod input;
mod intervene;
mod lights;
mod lookahead;
pub(crate) mod profile;
mod reading;
mod recording;
mod remote;
mod scenarios;
pub(crate) mod suite;
mod task;
mod think;
mod travel;

#[cfg(test)]
mod tests;

use greenroom_engine::{Address, NodeId, ObjectId, Symbol};
use greenroom_sandbox::audit::Flag;
use greenroom_sandbox::scenario::{Outcome, Position};
use greenroom_sandbox::{BodyView, RunWarning, Simulation};

pub(crate) use breakpoints::{Breakpoint, Spot};
pub(crate) use compare::{Comparison, Difference};
pub(crate) use control::{Control, Stride};
use headline::Headline;
pub(crate) use input::Input;
pub(crate) use intervene::{check_with, reference_to};
pub(crate) use lights::Light;
use profile::Profile;
pub(crate) use recording::Recording;
pub(crate) use remote::{Origin, Remote, RemoteControl};
use scenarios::KeptRun;
use suite::{Heat, Suite};
use task::Task;
use think::Think;
use travel::{Destination, ThinkEnd};

use crate::document::Document;

pub(crate) const SPEEDS: [f64; 7] = [0.1, 0.25, 0.5, 1.0, 2.0, 4.0, 16.0];
const PLAYER: Symbol = Symbol::new("player");

#[derive(Default)]
pub(crate) struct Debugger {
    scenario: Option<String>,
    /// The latest last.
    earlier_scenarios: Vec<String>,
    recording: Option<Recording>,
    kept_run: Option<KeptRun>,
    /// A game or its recording. While there is one, the sandbox has no run.
    remote: Option<Remote>,
    /// Why the document as it stands cannot run. The last version that could stays in the sandbox.
    obstacle: Option<String>,
    build_revision: u64,
    is_playing: bool,
    speed: f64,
    /// Time that has passed and is not yet a whole tick.
    owed_seconds: f64,
    destination: Option<Destination>,
    wanted_moment: Option<ThinkEnd>,
    /// By name, so that it outlives a restart.
    selected_name: Option<String>,
    selected: Option<ObjectId>,
    think: Option<Think>,
    /// The search for one, where the agent has had none with the files as they are.
    next_think: Option<Task<Think>>,
    /// The moment of that think that is on show.
    moment: Option<usize>,
    /// At first, whoever has the tag `player`.
    steered: Option<String>,
    direction: Position,
    breakpoints: Vec<Breakpoint>,
    headline: Option<Headline>,
    /// A node that the graph should show, by file and address.
    spotlight: Option<(String, Address)>,
    comparison: Option<Comparison>,
    suite: Option<Suite>,
    shows_heat: bool,
    profiling: Option<Task<Profile>>,
    profile: Option<Profile>,
}

impl Debugger {
    /// Sets up the first scenario, and watches its first agent.
    pub(crate) fn new(document: &Document) -> Self {
        let mut debugger = Self { speed: 1.0, ..Self::default() };
        debugger.restart(document);
        debugger.select_first_agent();
        debugger
    }

    fn restart(&mut self, document: &Document) {
        let build = document.build();
        self.stop_comparing();
        (self.build_revision, self.obstacle, self.headline) =
            (document.build_revision(), None, None);
        self.replace_lost_scenario(document);
        match self.scenario().map(|name| build.start(name, None)) {
            Some(Ok(run)) => {
                let is_player =
                    |body: &BodyView| run.world().program().has_tag(body.actor(), PLAYER);
                self.steered = run.bodies().find(is_player).map(|body| body.name().to_owned());
                (self.recording, self.owed_seconds, self.direction) =
                    (Some(Recording::new(run)), 0.0, (0.0, 0.0));
            }
            Some(Err(error)) => self.note_obstacle(&error),
            None => {}
        }
        self.breakpoints.iter_mut().for_each(Breakpoint::forget_hits);
        self.seek(0);
    }

    fn select_first_agent(&mut self) {
        let first = self.simulation().and_then(|run| {
            let agents = run.bodies().filter(|body| run.world().program().is_agent(body.actor()));
            agents.min_by_key(|body| Some(body.name()) == self.steered.as_deref())
        });
        self.select(first.map(|body| body.name().to_owned()));
    }

    /// The tick on show is run again, this time with that agent watched.
    fn select(&mut self, name: Option<String>) {
        if self.selected_name != name || self.selected().is_none() {
            self.selected_name = name;
            self.seek(self.wanted_tick());
        }
    }

    fn find_selected(&mut self) {
        let found = self
            .simulation()
            .zip(self.selected_name.as_ref())
            .and_then(|(run, name)| run.find(name));
        self.selected = found.map(BodyView::id);
    }

    fn point_at(&mut self, node: NodeId) {
        let written = self.simulation().map(|run| run.world().program().node(node).written_at());
        self.spotlight = written.map(|(path, address)| (path.to_owned(), address.clone()));
    }

    pub(crate) fn take_spotlight(&mut self) -> Option<(String, Address)> {
        self.spotlight.take()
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

    pub(crate) fn headline(&self) -> Option<&str> {
        self.headline.as_ref().map(|headline| headline.words.as_str())
    }

    pub(crate) fn is_playing(&self) -> bool {
        self.is_playing
    }

    /// Whether the next frame will show another tick.
    pub(crate) fn is_moving(&self) -> bool {
        self.is_playing || self.destination.is_some()
    }

    /// Whether another thread is at work.
    pub(crate) fn is_busy(&self) -> bool {
        self.comparison.is_some()
            || self.is_looking_for_next_think()
            || self.is_profiling()
            || self.suite().is_some_and(Suite::is_running)
    }

    pub(crate) fn speed(&self) -> f64 {
        self.speed
    }

    /// The number of ticks done.
    pub(crate) fn tick(&self) -> u64 {
        let in_game = || Some(self.remote()?.view()?.frame().tick);
        self.simulation().map(Simulation::tick).or_else(in_game).unwrap_or(0)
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

    pub(crate) fn breakpoints(&self) -> &[Breakpoint] {
        &self.breakpoints
    }

    pub(crate) fn suite(&self) -> Option<&Suite> {
        self.suite.as_ref()
    }

    pub(crate) fn is_profiling(&self) -> bool {
        self.profiling.is_some()
    }

    pub(crate) fn profile(&self) -> Option<&Profile> {
        self.profile.as_ref()
    }

    pub(crate) fn shows_heat(&self) -> bool {
        self.shows_heat
    }

    /// The tests' coverage, while it is wanted and still true of the document.
    pub(crate) fn heat(&self, document: &Document) -> Option<&Heat> {
        let suite = self
            .suite()
            .filter(|it| self.shows_heat && !it.is_running() && it.is_about(document.build()));
        suite.map(|suite| &suite.heat)
    }

    /// Whom the arrow keys walk, and which way at the moment.
    pub(crate) fn steered(&self) -> Option<(&str, Position)> {
        self.steered.as_deref().map(|name| (name, self.direction))
    }

    pub(crate) fn selected(&self) -> Option<BodyView<'_>> {
        self.simulation()?.body(self.selected?)
    }

    pub(crate) fn selected_name(&self) -> Option<&str> {
        self.selected_name.as_deref().filter(|_| self.selected_actor().is_some())
    }

    pub(crate) fn selected_actor(&self) -> Option<&str> {
        if let Some(remote) = self.remote() {
            return remote.agent().map(|agent| agent.actor.as_str());
        }
        Some(self.simulation()?.world().program().actor_name(self.selected()?.actor()))
    }

    /// Those of the selected agent.
    pub(crate) fn active_nodes(&self) -> &[NodeId] {
        self.simulation()
            .zip(self.selected)
            .map_or(&[], |(it, agent)| it.world().active_nodes(agent))
    }

    /// The file that the selected agent's actor runs, if its root is a `Use`.
    pub(crate) fn top_file(&self) -> Option<&str> {
        if let Some(remote) = self.remote() {
            return remote.top_file();
        }
        let program = self.simulation()?.world().program();
        program.node(program.nodes(self.selected()?.actor()).next()?).file()
    }

    /// The file that the `Use` at that place became for the selected agent.
    pub(crate) fn file_of_use(&self, path: &str, address: &Address) -> Option<&str> {
        if let Some(remote) = self.remote() {
            return remote.file_of_use(path, address);
        }
        let program = self.simulation()?.world().program();
        let uses = program
            .nodes(self.selected()?.actor())
            .filter(|id| program.node(*id).written_at() == (path, address));
        program.node(uses.min_by_key(|id| !self.active_nodes().contains(id))?).file()
    }

    /// The file that the `Jobs` or `Satisfy` at that place is running for the selected agent.
    pub(crate) fn file_run_by(&self, path: &str, address: &Address) -> Option<&str> {
        if let Some(remote) = self.remote() {
            return remote.file_run_by(path, address);
        }
        let program = self.simulation()?.world().program();
        let mut active = self.active_nodes().iter().map(|id| program.node(*id));
        active
            .find(|it| {
                it.parent()
                    .is_some_and(|parent| program.node(parent).written_at() == (path, address))
            })?
            .file()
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
