//! Reasons to pause a run.

use std::collections::HashMap;

use greenroom_engine::project::Node;
use greenroom_engine::{
    Address, Change, Context, Ending, NodeId, NodeView, ObjectId, Symbol, Value,
};
use greenroom_sandbox::Simulation;

use super::reading::compile;
use crate::document::sheet::{ItemId, Sheet};

/// A written node. A name, where it has one, lets it be found again after a sibling is inserted.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Spot {
    pub path: String,
    pub address: Address,
    pub name: Option<String>,
}

impl Spot {
    pub(crate) fn of(sheet: &Sheet, id: ItemId) -> Self {
        let name = match &sheet[id].node {
            _ if id == Sheet::ROOT => Some(sheet.name()),
            Node::Code(code) => Some(&*code.name),
            node => node.state_name(),
        };
        let is_unique = |name: &&str| {
            let namesakes = sheet.ids().into_iter().filter(|other| *other != id);
            let mut nodes = namesakes.map(|other| &sheet[other].node);
            !nodes.any(|node| {
                node.state_name() == Some(name)
                    || matches!(node, Node::Code(it) if it.name == *name)
            })
        };
        Self {
            path: sheet.path.clone(),
            address: sheet[id].address.clone(),
            name: name.filter(is_unique).map(str::to_owned),
        }
    }

    pub(crate) fn is(&self, node: NodeView) -> bool {
        let (path, address) = node.written_at();
        match &self.name {
            _ if self.address == Address::TOP => {
                node.file() == Some(&self.path) || path == self.path && node.parent().is_none()
            }
            Some(name) => path == self.path && node.alias().unwrap_or(node.label()) == name,
            None => path == self.path && *address == self.address,
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Trigger {
    /// The node ends in that way, or without one, starts.
    Node(Spot, Option<Ending>),
    /// The agent hears that event.
    Event(String),
    /// The value of that expression, such as a variable, changes.
    Changes(String),
    /// That expression comes to hold.
    Holds(String),
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Scope {
    Everyone,
    Actor(String),
    Agent(String),
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Breakpoint {
    pub trigger: Trigger,
    pub scope: Scope,
    pub is_enabled: bool,
    /// It pauses from this hit on.
    pub pause_from: u64,
    pub hits: u64,
    /// For each tick with a hit: the ticks done by then, and the hits before it.
    earlier_counts: Vec<(u64, u64)>,
}

/// Who set a breakpoint off, and where.
pub(crate) struct Hit {
    pub agent: ObjectId,
    pub node: Option<NodeId>,
    pub words: String,
}

/// What a breakpoint's expression came to for each agent, before a tick.
pub(super) type Sample = HashMap<ObjectId, Value>;

impl Breakpoint {
    pub(crate) fn new(trigger: Trigger, scope: Scope) -> Self {
        Self {
            trigger,
            scope,
            is_enabled: true,
            pause_from: 1,
            hits: 0,
            earlier_counts: Vec::new(),
        }
    }

    pub(super) fn forget_hits(&mut self) {
        (self.hits, self.earlier_counts) = (0, Vec::new());
    }

    /// Those that come after so many ticks will be counted again.
    pub(super) fn rewind_to(&mut self, ticks: u64) {
        while let Some((_, hits)) = self.earlier_counts.pop_if(|(done, _)| *done > ticks) {
            self.hits = hits;
        }
    }

    pub(crate) fn is_at(&self, spot: &Spot) -> bool {
        let Trigger::Node(own, _) = &self.trigger else { return false };
        own.path == spot.path
            && own.name == spot.name
            && (own.name.is_some() || own.address == spot.address)
    }

    fn covers(&self, run: &Simulation, agent: ObjectId) -> bool {
        match &self.scope {
            Scope::Everyone => true,
            Scope::Agent(name) => run.name_of(agent) == Some(name),
            Scope::Actor(name) => run
                .world()
                .actor_of(agent)
                .is_some_and(|it| run.world().program().actor_name(it) == name),
        }
    }

    pub(super) fn sample(&self, run: &Simulation) -> Sample {
        let (Trigger::Changes(source) | Trigger::Holds(source)) = &self.trigger else {
            return Sample::new();
        };
        let Some(formula) = self.is_enabled.then(|| compile(run, source).ok()).flatten() else {
            return Sample::new();
        };
        let value = |agent| {
            (agent, run.world().evaluate(run.stage(), &formula, Context::new(Some(agent), &[])))
        };
        run.world().objects().filter(|agent| self.covers(run, *agent)).map(value).collect()
    }

    /// Counts the hits of the latest tick, and returns the first that is to pause the run.
    pub(super) fn check(&mut self, run: &Simulation, before: &Sample) -> Option<Hit> {
        let hits = if self.is_enabled { self.hits_in(run, before) } else { Vec::new() };
        let to_pass = self.pause_from.saturating_sub(self.hits + 1);
        self.earlier_counts.extend((!hits.is_empty()).then_some((run.tick(), self.hits)));
        self.hits += hits.len() as u64;
        hits.into_iter().nth(to_pass as usize)
    }

    fn hits_in(&self, run: &Simulation, before: &Sample) -> Vec<Hit> {
        let (world, program) = (run.world(), run.world().program());
        let happenings = world.report().happenings().filter(|it| self.covers(run, it.agent));
        match &self.trigger {
            Trigger::Node(spot, ending) => {
                let wanted = ending.map_or(Change::Activate, Change::End);
                let matching =
                    happenings.filter(|it| it.change == wanted && spot.is(program.node(it.node)));
                let words =
                    |node| format!("{} {}", program.node(node).label(), describe_change(*ending));
                matching
                    .map(|it| Hit { agent: it.agent, node: Some(it.node), words: words(it.node) })
                    .collect()
            }
            Trigger::Event(name) => {
                let heard = happenings.filter(
                    |it| matches!(it.change, Change::Heard(event, _) if event == Symbol::new(name)),
                );
                heard
                    .map(|it| Hit { agent: it.agent, node: None, words: format!("hears {name}") })
                    .collect()
            }
            Trigger::Changes(source) | Trigger::Holds(source) => {
                let (after, is_test) =
                    (self.sample(run), matches!(self.trigger, Trigger::Holds(_)));
                let hit = |agent| {
                    let (old, new) = (*before.get(&agent)?, *after.get(&agent)?);
                    let is_hit = if is_test { new.holds() && !old.holds() } else { new != old };
                    let words = || {
                        format!("{source} goes from {} to {}", run.describe(old), run.describe(new))
                    };
                    is_hit.then(|| Hit {
                        agent,
                        node: world.active_nodes(agent).last().copied(),
                        words: words(),
                    })
                };
                world.objects().filter_map(hit).collect()
            }
        }
    }
}

/// A start, or that ending, as a verb.
pub(crate) fn describe_change(ending: Option<Ending>) -> &'static str {
    match ending {
        None => "starts",
        Some(Ending::Succeeded) => "succeeds",
        Some(Ending::Failed) => "fails",
        Some(Ending::Interrupted) => "is interrupted",
    }
}
