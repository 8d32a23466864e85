//! The running simulation and the agent that is being watched. Nothing here draws.

mod lights;
mod reading;

use std::time::{Duration, Instant};

use greenroom_engine::{Address, NodeId, ObjectId, Symbol};
use greenroom_sandbox::scenario::{Outcome, Position};
use greenroom_sandbox::{BodyView, RunWarning, Simulation, StartError};

pub(crate) use lights::Light;

use crate::document::Document;

pub(crate) const SPEEDS: [f64; 7] = [0.1, 0.25, 0.5, 1.0, 2.0, 4.0, 16.0];
/// A run that cannot keep up goes slower instead of freezing the window.
const FRAME_BUDGET: Duration = Duration::from_millis(25);

const PLAYER: Symbol = Symbol::new("player");

/// A request to the debugger.
#[derive(Clone, Debug)]
pub(crate) enum Control {
    PlayOrPause,
    Step,
    Restart,
    Speed(f64),
    Scenario(String),
    /// Watches the agent of that name.
    Select(Option<String>),
    /// Hands the selected agent to the keyboard, or takes it back.
    ToggleSteering,
    /// Walks the steered agent that way; zero while no key is held.
    Steer(Position),
}

#[derive(Default)]
pub(crate) struct Debugger {
    scenario: Option<String>,
    simulation: Option<Simulation>,
    /// Why the document as it stands cannot run. The last version that could stays in the sandbox.
    obstacle: Option<String>,
    build_revision: u64,
    is_playing: bool,
    speed: f64,
    /// Time that has passed and is not yet a whole tick.
    owed_seconds: f64,
    /// By name, so that it outlives a restart.
    selected_name: Option<String>,
    selected: Option<ObjectId>,
    /// At first, whoever has the tag `player`.
    steered: Option<ObjectId>,
    direction: Position,
}

impl Debugger {
    /// Sets up the first scenario, and watches its first agent.
    pub(crate) fn new(document: &Document) -> Self {
        let mut debugger = Self { speed: 1.0, ..Self::default() };
        debugger.restart(document);
        debugger.select_first_agent();
        debugger
    }

    pub(crate) fn control(&mut self, control: Control, document: &Document) {
        match control {
            Control::PlayOrPause => self.is_playing = !self.is_playing && self.simulation.is_some(),
            Control::Step => {
                self.is_playing = false;
                self.simulation.iter_mut().for_each(Simulation::step);
            }
            Control::Restart => {
                self.is_playing = false;
                self.restart(document);
            }
            Control::Speed(speed) => self.speed = speed,
            Control::Scenario(name) if self.scenario.as_ref() == Some(&name) => {}
            Control::Scenario(name) => {
                (self.scenario, self.simulation, self.is_playing) = (Some(name), None, false);
                self.restart(document);
                self.select_first_agent();
            }
            Control::Select(name) => self.select(name),
            Control::Steer(direction) => self.steer(direction),
            Control::ToggleSteering => {
                self.steer((0.0, 0.0));
                self.steered = self.selected.filter(|_| self.steered.is_none());
            }
        }
    }

    /// Starts over if the document has changed in a way that can affect the run.
    pub(crate) fn follow(&mut self, document: &Document) {
        if self.build_revision != document.build_revision() {
            self.restart(document);
        }
    }

    fn restart(&mut self, document: &Document) {
        let build = document.build();
        self.build_revision = document.build_revision();
        if !build.scenarios().any(|name| Some(name) == self.scenario()) {
            let first = build.scenarios().min_by_key(|name| *name != "main");
            (self.scenario, self.simulation, self.is_playing) =
                (first.map(str::to_owned), None, false);
        }
        self.obstacle = None;
        match self.scenario().map(|name| build.start(name, None)) {
            Some(Ok(simulation)) => self.begin(simulation),
            Some(Err(StartError::Errors)) if self.simulation.is_some() => {
                self.obstacle = Some(
                    "The project has errors. This is its last version without any.".to_owned(),
                );
            }
            Some(Err(StartError::Errors)) => {
                self.obstacle = Some("Mend the project's errors to play.".to_owned())
            }
            Some(Err(other)) => self.obstacle = Some(other.to_string()),
            None => {}
        }
        self.select(self.selected_name.clone());
    }

    fn select_first_agent(&mut self) {
        let first = self.simulation.as_ref().and_then(|simulation| {
            let agents = simulation
                .bodies()
                .filter(|body| simulation.world().program().is_agent(body.actor()));
            agents.min_by_key(|body| Some(body.id()) == self.steered)
        });
        self.select(first.map(|body| body.name().to_owned()));
    }

    fn select(&mut self, name: Option<String>) {
        let found =
            self.simulation.as_ref().zip(name.as_ref()).and_then(|(it, name)| it.find(name));
        (self.selected, self.selected_name) = (found.map(BodyView::id), name);
    }

    fn steer(&mut self, direction: Position) {
        self.direction = direction;
        if let Some((simulation, agent)) = self.simulation.as_mut().zip(self.steered) {
            simulation.steer(agent, Some(direction));
        }
    }

    /// Whom the arrow keys walk, and which way at the moment.
    pub(crate) fn steered(&self) -> Option<(BodyView<'_>, Position)> {
        Some((self.simulation()?.body(self.steered?)?, self.direction))
    }

    fn begin(&mut self, simulation: Simulation) {
        let is_player =
            |body: &BodyView| simulation.world().program().has_tag(body.actor(), PLAYER);
        self.steered = simulation.bodies().find(is_player).map(BodyView::id);
        (self.simulation, self.owed_seconds, self.direction) = (Some(simulation), 0.0, (0.0, 0.0));
    }

    /// Runs the ticks that fall into so much real time.
    pub(crate) fn advance(&mut self, seconds: f64) {
        let Some(simulation) = &mut self.simulation else { return };
        let (tick_seconds, began) =
            (1.0 / f64::from(simulation.scenario().tick_rate), Instant::now());
        self.owed_seconds += seconds.min(0.25) * self.speed;
        while self.owed_seconds >= tick_seconds {
            simulation.step();
            self.owed_seconds =
                if began.elapsed() > FRAME_BUDGET { 0.0 } else { self.owed_seconds - tick_seconds };
        }
    }

    pub(crate) fn scenario(&self) -> Option<&str> {
        self.scenario.as_deref()
    }

    pub(crate) fn simulation(&self) -> Option<&Simulation> {
        self.simulation.as_ref()
    }

    pub(crate) fn obstacle(&self) -> Option<&str> {
        self.obstacle.as_deref()
    }

    pub(crate) fn is_playing(&self) -> bool {
        self.is_playing
    }

    pub(crate) fn speed(&self) -> f64 {
        self.speed
    }

    pub(crate) fn tick(&self) -> u64 {
        self.simulation().map_or(0, Simulation::tick)
    }

    pub(crate) fn selected(&self) -> Option<BodyView<'_>> {
        self.simulation()?.body(self.selected?)
    }

    pub(crate) fn selected_actor(&self) -> Option<&str> {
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
        let program = self.simulation()?.world().program();
        program.node(program.nodes(self.selected()?.actor()).next()?).file()
    }

    /// The file that the `Use` at that place became for the selected agent.
    pub(crate) fn file_of_use(&self, path: &str, address: &Address) -> Option<&str> {
        let program = self.simulation()?.world().program();
        let uses = program
            .nodes(self.selected()?.actor())
            .filter(|id| program.node(*id).written_at() == (path, address));
        program.node(uses.min_by_key(|id| !self.active_nodes().contains(id))?).file()
    }

    /// The file that the `Jobs` or `Satisfy` at that place is running for the selected agent.
    pub(crate) fn file_run_by(&self, path: &str, address: &Address) -> Option<&str> {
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

    /// The actions of this run that came to nothing.
    pub(crate) fn warnings(&self) -> &[RunWarning] {
        self.simulation().map_or(&[], Simulation::warnings)
    }
}
