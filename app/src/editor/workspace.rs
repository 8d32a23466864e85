//! One open project: its document, its run and what is being looked at.

use greenroom_engine::project::Kind;

use super::capture_test::TestCapture;
use super::dock::Panels;
use crate::commands::{Command, Env, Focus, Pane, Part, Selection};
use crate::debugger::{Breakpoint, Control, Debugger, Remembered, Scope, TransitionSpot};
use crate::document::{Document, Edit, Gesture, Outcome, Refusal, stem};
use crate::panels::breakpoints::selected_trigger;

pub(crate) struct Workspace {
    pub document: Document,
    pub debugger: Debugger,
    pub focus: Focus,
    pub panels: Panels,
    /// The panel that should come to the front.
    pub wanted_pane: Option<Pane>,
    /// Comes forward too, unless it shares its tabs with that one.
    pub also_wanted_pane: Option<Pane>,
    pub capture: Option<TestCapture>,
    pub remembered: Option<Remembered>,
    last_headline: Option<String>,
}

impl Workspace {
    /// Opens on the first agent's behavior, so that there is something to see at once.
    pub(crate) fn new(document: Document) -> Self {
        let debugger = Debugger::new(&document);
        let (focus, panels) = (Focus::default(), Panels::default());
        let mut workspace = Self {
            document,
            debugger,
            focus,
            panels,
            wanted_pane: None,
            also_wanted_pane: None,
            capture: None,
            remembered: None,
            last_headline: None,
        };
        let first_behavior = workspace.document.project().files_of(Kind::Behavior).next();
        if let Some(path) =
            first_behavior.filter(|_| workspace.debugger.sandbox().selected().is_none())
        {
            workspace.focus.open(path.path());
        }
        workspace.show_selected_agent();
        workspace
    }

    pub(crate) fn env<'a>(&'a self, commands: &'a mut Vec<Command>) -> Env<'a> {
        Env { document: &self.document, debugger: &self.debugger, focus: &self.focus, commands }
    }

    pub(crate) fn edit(&mut self, edit: Edit, gesture: Option<Gesture>) -> Result<(), Refusal> {
        match self.document.apply(edit, gesture)? {
            Outcome::Nothing => {}
            Outcome::Created(path) => self.open(&path),
            Outcome::Items { path, items } => {
                self.focus.selection = Selection { path, part: Part::Items(items) }
            }
            Outcome::Moved { from, to } => {
                self.focus.follow(&from, &to);
                if Kind::of(&from) == Some(Kind::Scenario)
                    && self.debugger.sandbox().scenario() == Some(stem(&from))
                {
                    self.control(Control::Scenario(stem(&to).to_owned()))?;
                }
            }
        }
        Ok(())
    }

    pub(crate) fn open(&mut self, path: &str) {
        self.focus.open(path);
        self.bring_panel_for(path);
    }

    pub(crate) fn bring_panel_for(&mut self, path: &str) {
        self.wanted_pane = Some(match Kind::of(path) {
            Some(Kind::Behavior | Kind::Actor) => Pane::Graph,
            Some(Kind::Aliases) => Pane::Aliases,
            Some(Kind::Scenario) => {
                // Choosing a scenario is never refused.
                let _ = self.control(Control::Scenario(stem(path).to_owned()));
                Pane::Sandbox
            }
            _ => Pane::Inspector,
        });
    }

    pub(crate) fn control(&mut self, control: Control) -> Result<(), Refusal> {
        let is_selecting = matches!(
            control,
            Control::Select(Some(_))
                | Control::Watch(_)
                | Control::Visit { .. }
                | Control::VisitVaried { .. }
                | Control::GoTo { .. }
        );
        let is_opening = matches!(control, Control::Attach(_));
        if let Control::VisitVaried { .. } = control {
            (self.wanted_pane, self.also_wanted_pane) = (Some(Pane::Sandbox), Some(Pane::Why));
        }
        self.debugger.control(control, &self.document)?;
        if is_opening {
            self.wanted_pane = Some(Pane::Sandbox);
            self.show_selected_agent();
        }
        if is_selecting {
            self.show_selected_agent();
        }
        Ok(())
    }

    /// Removes the breakpoints of the selected node or transition, or else gives it one for the
    /// selected agent.
    pub(crate) fn toggle_breakpoint(&mut self) -> Result<(), Refusal> {
        let Some(trigger) = selected_trigger(&self.focus, &self.document) else { return Ok(()) };
        let Some(spot) = trigger.spot() else { return Ok(()) };
        let mut all = self.debugger.breakpoints().to_vec();
        all.retain(|it| !it.shares_place_with(&trigger));
        if all.len() == self.debugger.breakpoints().len() {
            let agent = self
                .debugger
                .sandbox()
                .selected()
                .filter(|_| self.debugger.sandbox().node_at(&spot, None).is_some());
            let scope =
                agent.map_or(Scope::Everyone, |agent| Scope::Agent(agent.name().to_owned()));
            all.push(Breakpoint::new(trigger, scope));
        }
        self.control(Control::Breakpoints(all))
    }

    /// Puts a file that the agent runs into the graph, unless one is there already.
    fn show_selected_agent(&mut self) {
        let has_tree = |actor: &&str| {
            self.document
                .program()
                .is_some_and(|it| it.actor(actor).is_some_and(|id| it.is_agent(id)))
        };
        let Some(agent) = self.debugger.agent().filter(|agent| has_tree(&agent.actor)) else {
            return;
        };
        let actor = agent.actor;
        if self.focus.view_as.is_some() {
            self.focus.view_as = Some(actor.to_owned());
        }
        let lights = agent.lights();
        let is_lit = |path: &str| lights.of_place(path, &greenroom_engine::Address::TOP).is_some();
        if !self.focus.graph_path().is_some_and(is_lit)
            && let Some(path) = agent
                .top_file()
                .or_else(|| self.document.path_of(Kind::Actor, actor).map(str::to_owned))
        {
            self.focus.open(&path);
        }
    }

    /// Brings all else in line with the document.
    pub(crate) fn settle(&mut self) {
        self.focus.prune(&self.document);
        self.remembered.iter_mut().for_each(|it| it.keep_up(&mut self.debugger, &self.document));
        if let Some(visit) = self.debugger.poll_searches(&self.document) {
            // A visit is never refused.
            let _ = self.control(visit);
        }
        if self.debugger.follow(&self.document) {
            self.show_selected_agent();
        }

        if self.debugger.headline() != self.last_headline.as_deref() {
            self.last_headline = self.debugger.headline().map(str::to_owned);
            if self.last_headline.is_some() {
                self.show_selected_agent();
                self.wanted_pane = Some(Pane::Why);
            }
        }
        if let Some((path, address)) = self.debugger.take_spotlight() {
            self.focus.reveal(&self.document, &path, &address);
            let graph = self.document.graph(&path);
            // Only the inspector shows a part of a node, such as an action.
            if self.focus.item(&self.document).is_some_and(|(it, id)| it[id].address != address) {
                self.also_wanted_pane = Some(Pane::Inspector);
            }
            if let Some((machine, index)) =
                graph.and_then(|it| TransitionSpot::around(&it, &address))
            {
                self.focus.selection.part = Part::Transition { machine, index };
            }
        }
    }
}
