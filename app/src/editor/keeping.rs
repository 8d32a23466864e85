//! Turns what has been seen in a run into a test.

use greenroom_engine::project::Kind;
use greenroom_sandbox::scenario::{Expectation, Scenario};

use super::workspace::Workspace;
use crate::debugger::{Control, reference_to};
use crate::document::{Edit, Model, Refusal, fresh_name};

impl Workspace {
    /// Makes a new scenario of the run so far, pokes included.
    pub(crate) fn keep_run(&mut self) -> Result<String, Refusal> {
        let name = self.keep_as_scenario(Vec::new())?;
        Ok(format!("Kept the run as the scenario {name}"))
    }

    /// Expects the selected agent to be doing what it is doing, at this tick.
    pub(crate) fn expect_this(&mut self) -> Result<String, Refusal> {
        let doing = self.debugger.selected().and_then(|agent| Some((agent.name(), agent.doing()?)));
        let (agent, behavior) = doing
            .ok_or_else(|| Refusal("The selected agent is in no named behavior.".to_owned()))?;
        let (condition, tick) =
            (format!("active({}, '{behavior}')", reference_to(agent)), self.debugger.tick() - 1);
        let expectation = Expectation::At(tick, condition.as_str().into());
        let name = if self.debugger.has_pokes() {
            self.keep_as_scenario(vec![expectation])?
        } else {
            let (name, mut scenario) = self.run_as_scenario()?;
            scenario.ticks = scenario.ticks.max(tick + 1);
            scenario.expect.push(expectation);
            let path = self.document.path_of(Kind::Scenario, &name).unwrap_or_default().to_owned();
            self.edit_and_replay(Edit::replace(&path, Model::Scenario(scenario)), &name)?;
            name
        };
        Ok(format!("{name} now expects {condition} in tick {tick}"))
    }

    fn run_as_scenario(&self) -> Result<(String, Scenario), Refusal> {
        let scenario =
            self.debugger.scenario_with_pokes(self.document.project(), self.debugger.tick());
        let found = self.debugger.scenario().map(str::to_owned).zip(scenario);
        found.ok_or_else(|| Refusal("The scenario cannot be read.".to_owned()))
    }

    /// The original's expectations were about another course of events, so they stay behind.
    fn keep_as_scenario(&mut self, expect: Vec<Expectation>) -> Result<String, Refusal> {
        let (original, mut scenario) = self.run_as_scenario()?;
        let name = fresh_name(&format!("{original}_run"), |name| {
            self.document.find(Kind::Scenario, name).is_some()
        });
        (scenario.ticks, scenario.expect, scenario.note) =
            (self.debugger.tick(), expect, format!("A run of {original}."));
        self.edit_and_replay(
            Edit::Keep { name: name.clone(), scenario: Box::new(scenario) },
            &name,
        )?;
        Ok(name)
    }

    /// A test runs today's files from the start, so that is what the sandbox should show too.
    fn edit_and_replay(&mut self, edit: Edit, scenario: &str) -> Result<(), Refusal> {
        let (tick, agent) =
            (self.debugger.tick() - 1, self.debugger.selected().map(|it| it.name().to_owned()));
        self.document.apply(edit, None)?;
        self.control(Control::Visit { scenario: scenario.to_owned(), tick, agent })
    }
}
