//! Turns what has been seen in a run into a test, once it is clear that the test replays that run.

use greenroom_engine::project::Kind;
use greenroom_sandbox::Simulation;
use greenroom_sandbox::scenario::{Expectation, Outcome, Scenario};

use super::workspace::Workspace;
use crate::debugger::{Comparison, Control, Difference, Spot, check_with, reference_to};
use crate::document::{Edit, Model, Refusal, file_named, fresh_name};
use crate::widgets::counted;

/// A pin allows for this share of the time up to it, either way, and for a second at least.
const SLACK: f64 = 0.1;

/// A scenario that is about to be written.
pub(crate) struct TestCapture {
    name: String,
    scenario: Scenario,
    is_new: bool,
    /// What to tell the designer afterwards.
    summary: String,
    ticks: u64,
    build_revision: u64,
    /// With the watched run. `None` once it has found a difference.
    comparison: Option<Comparison>,
}

/// How capturing a test has ended.
pub(crate) enum Kept {
    Done(String),
    /// Nothing has been written, and the designer must choose.
    Differs(Difference),
}

impl Workspace {
    /// Makes a new scenario of the run so far, pokes included.
    pub(crate) fn keep_run(&mut self) -> Result<(), Refusal> {
        let (name, scenario, summary) = self.new_scenario()?;
        self.start_capture(name, scenario, format!("Kept the run as the scenario {summary}"))
    }

    /// Makes a new scenario of the variation on show, with all its ticks and expectations.
    pub(crate) fn keep_varied(&mut self) -> Result<String, Refusal> {
        let sandbox = self.debugger.sandbox();
        let both = sandbox.varied().zip(sandbox.scenario_in(self.document.project()));
        let (varied, mut scenario) =
            both.ok_or_else(|| Refusal("The scenario cannot be read.".to_owned()))?;
        scenario.note.clone_from(&varied.note);
        let name = self.free_name(&format!("{}_found", sandbox.scenario().unwrap_or_default()));
        let capture = TestCapture {
            summary: format!("Kept the run as the scenario {name}"),
            name,
            scenario,
            is_new: true,
            ticks: sandbox.wanted_tick(),
            build_revision: self.document.build_revision(),
            comparison: None,
        };
        self.capture = Some(capture);
        self.finish_capture()
    }

    fn free_name(&self, wanted: &str) -> String {
        fresh_name(wanted, |name| {
            file_named(self.document.project(), Kind::Scenario, name).is_some()
        })
    }

    /// Expects the selected agent to be in the selected behavior at about this time.
    pub(crate) fn expect_this(&mut self) -> Result<(), Refusal> {
        let (agent, behavior) = self.pinned_behavior()?;
        let (name, mut scenario, summary) = match self.debugger.sandbox().has_pokes()
            || self.debugger.sandbox().varied().is_some()
        {
            true => self.new_scenario()?,
            false => self.run_as_scenario().map(|(name, it)| (name.clone(), it, name))?,
        };
        let joined = self.debugger.sandbox().simulation().map_or(&scenario, Simulation::scenario);
        let (tick_rate, ticks) =
            (joined.tick_rate, if scenario.gives("ticks") { scenario.ticks } else { joined.ticks });
        let (tick, rate) = (self.debugger.tick().saturating_sub(1), f64::from(tick_rate));
        let slack = (tick as f64 * SLACK).max(rate) as u64;
        let (from, to) =
            ((tick.saturating_sub(slack) as f64 / rate * 10.0).floor() / 10.0, tick + slack);
        let active =
            format!("active({}, '{}')", reference_to(&agent), behavior.replace('\'', "''"));
        let condition = if from > 0.0 { format!("time >= {from} and {active}") } else { active };
        if ticks <= to {
            scenario.ticks = to + 1;
            scenario.give("ticks");
        }
        scenario.expect.push(Expectation::By(to, condition.as_str().into()));
        let to = to as f64 / rate;
        let summary =
            format!("Expects {agent} in {behavior} between {from:.1} and {to:.1} s, in {summary}");
        self.start_capture(name, scenario, summary)
    }

    /// The agent, and the named behavior at or above the selected node. Where no node of its tree is
    /// selected, that is the deepest that it runs.
    fn pinned_behavior(&self) -> Result<(String, String), Refusal> {
        let debugger = &self.debugger;
        let (run, agent) = (debugger.sandbox().simulation().zip(debugger.sandbox().selected()))
            .ok_or_else(|| Refusal("Select an agent first.".to_owned()))?;
        let spot = self.focus.item(&self.document).map(|(graph, id)| Spot::of(&graph, id));
        let (program, name) = (run.world().program(), agent.name().to_owned());
        let behavior = match spot.and_then(|spot| debugger.sandbox().node_at(&spot, None)) {
            None => agent.doing(),
            Some(node) if debugger.sandbox().active_nodes().contains(&node) => {
                let mut upwards =
                    std::iter::successors(Some(node), |it| program.node(*it).parent());
                upwards.find_map(|it| program.node(it).name()).or(agent.doing())
            }
            Some(node) => {
                let label = program.node(node).label();
                return Err(Refusal(format!(
                    "{name} is not in {label} now. Select a node that is lit."
                )));
            }
        };
        let behavior =
            behavior.ok_or_else(|| Refusal(format!("{name} is in no named behavior.")))?;
        Ok((name, behavior.to_owned()))
    }

    fn run_as_scenario(&self) -> Result<(String, Scenario), Refusal> {
        let scenario = self
            .debugger
            .sandbox()
            .scenario_with_pokes(self.document.project(), self.debugger.tick());
        let found = self.debugger.sandbox().scenario().map(str::to_owned).zip(scenario);
        found.ok_or_else(|| Refusal("The scenario cannot be read.".to_owned()))
    }

    /// A scenario under a free name that extends the watched one by this run's pokes, and that name
    /// with a word on what has been left out.
    fn new_scenario(&self) -> Result<(String, Scenario, String), Refusal> {
        let (original, mut whole) = self.run_as_scenario()?;
        let (name, all) =
            (self.free_name(&format!("{original}_run")), std::mem::take(&mut whole.expect));
        let (sandbox, ticks) = (self.debugger.sandbox(), self.debugger.tick());
        let pokes = sandbox.recording().map(|it| it.with_pokes(&Scenario::default(), ticks));
        // What a variation sets first cannot be added by extending.
        let mut scenario = if sandbox.varied().is_some() {
            whole
        } else {
            let mut extending = pokes.unwrap_or_default();
            extending.extends.clone_from(&original);
            extending
        };
        scenario
            .expect
            .extend(all.iter().filter_map(|it| still_applying(it, sandbox.simulation()?)));
        (scenario.ticks, scenario.note) = (ticks, format!("A run of {original}."));
        scenario.give("ticks");
        let summary = match all.len() - scenario.expect.len() {
            0 => name.clone(),
            left => format!(
                "{name}, without {} that it has not met",
                counted(left, "timed expectation")
            ),
        };
        Ok((name, scenario, summary))
    }

    fn start_capture(
        &mut self,
        name: String,
        scenario: Scenario,
        summary: String,
    ) -> Result<(), Refusal> {
        if self.debugger.is_moving() {
            self.control(Control::PlayOrPause)?;
        }
        let original = self.debugger.sandbox().scenario().unwrap_or_default();
        let path = self.document.path_of(Kind::Scenario, &name);
        let path = path.map_or(format!("{name}.scenario"), str::to_owned);
        let comparison = check_with(self.document.project(), &path, scenario.clone())
            .and_then(|build| self.debugger.sandbox().compare_with_watched(&build, &name))
            .ok_or_else(|| Refusal("Mend the project's errors first.".to_owned()))?;
        self.capture = Some(TestCapture {
            is_new: name != original,
            name,
            scenario,
            summary,
            ticks: self.debugger.tick(),
            build_revision: self.document.build_revision(),
            comparison: Some(comparison),
        });
        Ok(())
    }

    /// Whether a scenario is being compared with the run that it was made of.
    pub(crate) fn is_capturing(&self) -> bool {
        self.capture.as_ref().is_some_and(|capture| capture.comparison.is_some())
    }

    pub(crate) fn poll_capture(&mut self) -> Option<Result<Kept, Refusal>> {
        let capture = self.capture.as_mut()?;
        let comparison = capture.comparison.as_mut()?;
        let outcome = match comparison.answer() {
            None if !comparison.has_failed() => return None,
            None => Err(Refusal("The run could not be replayed, so nothing was kept.".to_owned())),
            Some(Some(difference)) => Ok(Kept::Differs(difference)),
            Some(None) => return Some(self.finish_capture().map(Kept::Done)),
        };
        capture.comparison = None;
        Some(outcome)
    }

    /// Writes the scenario, and shows its run as a test will see it.
    pub(crate) fn finish_capture(&mut self) -> Result<String, Refusal> {
        let capture =
            self.capture.take().filter(|it| it.build_revision == self.document.build_revision());
        let TestCapture { name, scenario, is_new, summary, ticks, .. } =
            capture.ok_or_else(|| {
                Refusal("The project has changed meanwhile, so nothing was kept.".to_owned())
            })?;
        let agent = self.debugger.sandbox().selected().map(|it| it.name().to_owned());
        if is_new {
            let before = self.document.project().clone();
            self.document
                .apply(Edit::Keep { name: name.clone(), scenario: Box::new(scenario) }, None)?;
            self.debugger.sandbox_mut().set_run_aside(before);
        } else {
            let path = self.document.path_of(Kind::Scenario, &name).unwrap_or_default();
            self.document.apply(Edit::replace(path, Model::Scenario(scenario)), None)?;
        }
        // The pinned node stays selected.
        let visit = Control::Visit { scenario: name, tick: ticks.saturating_sub(1), agent };
        self.debugger.control(visit, &self.document)?;
        Ok(summary)
    }
}

/// `Always` and `Never` are about any run, and one that this run has broken is worth a test. The
/// others were about a course of events, which the run may have left or not have reached.
fn still_applying(expectation: &Expectation, run: &Simulation) -> Option<Expectation> {
    let position = run.scenario().expect.iter().position(|it| it == expectation);
    let is_met = position.is_some_and(|it| matches!(run.outcomes()[it], Outcome::Met(_)));
    match expectation {
        Expectation::Always(_) | Expectation::Never(_) => Some(expectation.clone()),
        _ if !is_met => None,
        Expectation::By(due, condition) => {
            Some(Expectation::By((*due).min(run.tick() - 1), condition.clone()))
        }
        Expectation::At(..) => Some(expectation.clone()),
    }
}
