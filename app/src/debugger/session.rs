//! The debugger: it hands controls to the source that is on show, and runs the tests.

use greenroom_engine::{Address, Why};

use super::searches::Searches;
use super::suite::{Heat, Suite};
use crate::debugger::common::{
    Abilities, AgentView, Breakpoint, Control, Lights, Live, Origin, SearchKind, Session, Shown,
    Source, TransitionSpot, Trigger,
};
use crate::debugger::sources::{Game, Playback, Sandbox};
use crate::document::{Document, GraphDocument, ItemId, Refusal};

pub(crate) const SPEEDS: [f64; 7] = [0.1, 0.25, 0.5, 1.0, 2.0, 4.0, 16.0];

pub(crate) struct Debugger {
    session: Session,
    sandbox: Sandbox,
    /// A game or its recording. While there is one, the sandbox has no run.
    attached: Option<Box<dyn Source>>,
    suite: Option<Suite>,
    shows_heat: bool,
    searches: Searches,
    /// That of the document in which the breakpoints were last found.
    build_revision: u64,
}

impl Debugger {
    /// Sets up the first scenario, and watches its first agent.
    pub(crate) fn new(document: &Document) -> Self {
        let mut session = Session {
            speed: 1.0,
            breakpoints: Vec::new(),
            watches: Vec::new(),
            headline: None,
            spotlight: None,
        };
        let mut sandbox = Sandbox::default();
        sandbox.open(&mut session, document);
        Self {
            session,
            sandbox,
            attached: None,
            suite: None,
            shows_heat: false,
            searches: Searches::default(),
            build_revision: document.build_revision(),
        }
    }

    pub(crate) fn source(&self) -> &dyn Source {
        self.attached.as_deref().unwrap_or(&self.sandbox)
    }

    fn source_and_session(&mut self) -> (&mut dyn Source, &mut Session) {
        (self.attached.as_deref_mut().unwrap_or(&mut self.sandbox), &mut self.session)
    }

    /// For what only the sandbox has, such as bodies.
    pub(crate) fn sandbox(&self) -> &Sandbox {
        &self.sandbox
    }

    pub(crate) fn sandbox_mut(&mut self) -> &mut Sandbox {
        &mut self.sandbox
    }

    pub(crate) fn control(&mut self, control: Control, document: &Document) -> Result<(), Refusal> {
        if let Control::Visit { .. } | Control::VisitVaried { .. } = control {
            self.attached = None;
        }
        match control {
            Control::Speed(speed) => self.session.speed = speed,
            Control::Breakpoints(all) => {
                self.session.headline.take_if(|headline| headline.has_outlived(&all));
                self.sandbox.keep_answers_about(&all);
                self.session.breakpoints = all;
            }
            Control::Watches(all) => self.session.watches = all,
            Control::RunTests => self.suite = Some(Suite::start(document.build())),
            Control::StopTests => self.suite = None,
            Control::ShowHeat(shows) => self.shows_heat = shows,
            Control::Search(kind, runs) => {
                let scenario = self
                    .sandbox
                    .scenario()
                    .ok_or_else(|| Refusal("Make a scenario first.".to_owned()))?;
                self.searches.start(kind, scenario, runs, document);
            }
            Control::StopSearching => self.searches.stop(),
            Control::ForgetSearch(kind) => self.searches.forget(kind),
            Control::Attach(origin) => {
                self.attached = Some(open(&origin)?);
                self.sandbox.close(&mut self.session);
                self.session.headline = None;
                self.session.breakpoints.iter_mut().for_each(Breakpoint::forget_hits);
            }
            Control::Detach => {
                self.attached = None;
                self.sandbox.open(&mut self.session, document);
            }
            Control::Scenario(name) if self.attached.is_some() => self.sandbox.set_scenario(name),
            control => {
                let (source, session) = self.source_and_session();
                source.control(control, session, document)?;
            }
        }
        Ok(())
    }

    /// Goes on by so much real time.
    pub(crate) fn advance(&mut self, seconds: f64) {
        self.suite.iter_mut().for_each(Suite::poll);
        let (source, session) = self.source_and_session();
        source.advance(seconds, session);
    }

    /// Catches up with edits and news. Returns whether another agent is now on show.
    pub(crate) fn follow(&mut self, document: &Document) -> bool {
        if std::mem::replace(&mut self.build_revision, document.build_revision())
            != document.build_revision()
        {
            self.session.breakpoints.retain_mut(|breakpoint| match &mut breakpoint.trigger {
                Trigger::Transition(spot) => {
                    spot.found_again(document).map(|it| *spot = it).is_some()
                }
                _ => true,
            });
        }
        let (source, session) = self.source_and_session();
        source.follow(session, document)
    }

    pub(crate) fn can(&self) -> Abilities {
        self.source().abilities()
    }

    pub(crate) fn shown(&self) -> &dyn Shown {
        self.source().shown()
    }

    /// The number of ticks done.
    pub(crate) fn tick(&self) -> u64 {
        self.shown().tick()
    }

    /// The watched agent.
    pub(crate) fn agent(&self) -> Option<AgentView<'_>> {
        self.shown().agent()
    }

    pub(crate) fn lights(&self) -> Lights {
        self.agent().map(|agent| agent.lights()).unwrap_or_default()
    }

    /// The watched agent's transitions, needs and jobs. Ask once a frame.
    pub(crate) fn live(&self) -> Live {
        self.shown().live()
    }

    /// Why the watched agent has, or has not, taken a transition of that machine.
    pub(crate) fn why_transition(
        &self,
        graph: &GraphDocument,
        machine: ItemId,
        index: usize,
    ) -> Option<Why> {
        self.shown().why_transition(&TransitionSpot::of(graph, machine, index)?)
    }

    pub(crate) fn is_playing(&self) -> bool {
        self.source().is_playing()
    }

    /// Whether the next frame will show another tick.
    pub(crate) fn is_moving(&self) -> bool {
        self.source().is_moving()
    }

    /// Whether news can come from another thread or process.
    pub(crate) fn is_busy(&self) -> bool {
        let searches = [SearchKind::Explore, SearchKind::Sweep, SearchKind::Mutate];
        self.source().is_busy()
            || self.suite().is_some_and(Suite::is_running)
            || searches.iter().any(|it| self.searches.is_running(*it))
    }

    pub(crate) fn searches(&self) -> &Searches {
        &self.searches
    }

    /// Takes in the searches' news. Gives the way to a failure that has just been found.
    pub(crate) fn poll_searches(&mut self, document: &Document) -> Option<Control> {
        self.searches
            .poll(document)
            .then(|| self.searches.exploration.as_ref()?.visit_to_failure())?
    }

    pub(crate) fn speed(&self) -> f64 {
        self.session.speed
    }

    pub(crate) fn breakpoints(&self) -> &[Breakpoint] {
        &self.session.breakpoints
    }

    pub(crate) fn watches(&self) -> &[String] {
        &self.session.watches
    }

    pub(crate) fn headline(&self) -> Option<&str> {
        self.session.headline.as_ref().map(|headline| headline.words.as_str())
    }

    pub(crate) fn take_spotlight(&mut self) -> Option<(String, Address)> {
        self.session.spotlight.take()
    }

    pub(crate) fn suite(&self) -> Option<&Suite> {
        self.suite.as_ref()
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
}

fn open(origin: &Origin) -> Result<Box<dyn Source>, Refusal> {
    Ok(match origin {
        Origin::Game { address, token } => Box::new(
            Game::connect(address, token)
                .map_err(|error| Refusal(format!("The game cannot be reached: {error}")))?,
        ),
        Origin::Recording(path) => Box::new(
            Playback::open(path)
                .map_err(|error| Refusal(format!("The recording cannot be opened: {error}")))?,
        ),
    })
}
