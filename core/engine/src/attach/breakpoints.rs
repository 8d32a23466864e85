//! The editor's breakpoints, tested in the game after every tick.

use std::collections::{BTreeMap, BTreeSet};

use super::capture;
use super::view::{Breakpoint, BreakpointState, Occasion, Scope, Spot, Trigger};
use crate::{
    Address, Change, Compiler, Context, Ending, Formula, Host, NodeId, ObjectId, Program, Severity,
    Symbol, Value, World,
};

const MOST_BREAKPOINTS: usize = 100;
const LONGEST_EXPRESSION: usize = 1_000;

#[derive(Default)]
pub(super) struct Breakpoints(Vec<(BreakpointState, Test)>);

/// A trigger in the terms of one program.
enum Test {
    Nodes(BTreeSet<NodeId>, Change),
    Event(Symbol),
    /// With what it came to for each agent the last time.
    Expression(Formula, BTreeMap<ObjectId, Value>),
    Never,
}

impl Breakpoints {
    /// One that was there before keeps its hits.
    pub(super) fn replace<H: Host>(&mut self, all: Vec<Breakpoint>, world: &World<H>, host: &H) {
        let mut old = std::mem::take(&mut self.0);
        for breakpoint in all.into_iter().take(MOST_BREAKPOINTS) {
            let kept = old.iter().position(|(state, _)| state.breakpoint == breakpoint);
            self.0.push(kept.map(|at| old.swap_remove(at)).unwrap_or_else(|| {
                let mut state = BreakpointState { breakpoint, hits: 0, hit_by: None, fault: None };
                let test = arm(&mut state, world, host);
                (state, test)
            }));
        }
    }

    /// For a world whose program has changed.
    pub(super) fn rearm<H: Host>(&mut self, world: &World<H>, host: &H) {
        self.0.iter_mut().for_each(|(state, test)| *test = arm(state, world, host));
    }

    pub(super) fn states(&self) -> impl Iterator<Item = &BreakpointState> {
        self.0.iter().map(|(state, _)| state)
    }

    /// Whether one waits for something that ticks do not report unless asked to.
    pub(super) fn need_everything(&self, program: &Program) -> bool {
        self.0.iter().any(|(_, test)| match test {
            Test::Nodes(nodes, _) => nodes.iter().any(|id| program.node(*id).name().is_none()),
            other => matches!(other, Test::Event(_)),
        })
    }

    /// Counts the hits of the latest tick, and returns an agent for whom the game is to pause.
    pub(super) fn test<H: Host>(&mut self, world: &World<H>, host: &H) -> Option<ObjectId> {
        // Only the watched agent can say why, so it goes before the others.
        let rank = |agent: &ObjectId| Some(*agent) != world.vitals().watched;
        for (state, test) in &mut self.0 {
            let agents = test.hits(&state.breakpoint, world, host);
            state.hits += agents.len() as u64;
            let pauses = state.hits >= state.breakpoint.pause_from;
            state.hit_by =
                agents.into_iter().min_by_key(rank).filter(|_| pauses).map(ObjectId::to_bits);
        }
        self.states().filter_map(|state| ObjectId::from_bits(state.hit_by?)).min_by_key(rank)
    }
}

impl Test {
    fn hits<H: Host>(
        &mut self,
        breakpoint: &Breakpoint,
        world: &World<H>,
        host: &H,
    ) -> Vec<ObjectId> {
        let who = |is_wanted: &dyn Fn(NodeId, Change) -> bool| {
            let wanted = world.report().happenings().filter(|it| is_wanted(it.node, it.change));
            wanted
                .map(|it| it.agent)
                .filter(|it| covers(&breakpoint.scope, *it, world, host))
                .collect()
        };
        match self {
            Self::Nodes(nodes, wanted) => {
                who(&|node, change| change == *wanted && nodes.contains(&node))
            }
            Self::Event(name) => {
                who(&|_, change| matches!(change, Change::Heard(it, _) if it == *name))
            }
            Self::Expression(formula, values) => {
                let before =
                    std::mem::replace(values, sample(&breakpoint.scope, formula, world, host));
                let is_hit = |old: Value, new: Value| match breakpoint.trigger {
                    Trigger::Holds(_) => new.holds() && !old.holds(),
                    _ => new != old,
                };
                let hit = values
                    .iter()
                    .filter(|(id, new)| before.get(id).is_some_and(|old| is_hit(*old, **new)));
                hit.map(|(id, _)| *id).collect()
            }
            Self::Never => Vec::new(),
        }
    }
}

fn covers<H: Host>(scope: &Scope, agent: ObjectId, world: &World<H>, host: &H) -> bool {
    match scope {
        Scope::Everyone => true,
        Scope::Actor(name) => {
            world.actor_of(agent).is_some_and(|it| world.program().actor_name(it) == name)
        }
        Scope::Agent(name) => world.describe(host, agent.into()) == *name,
    }
}

fn sample<H: Host>(
    scope: &Scope,
    formula: &Formula,
    world: &World<H>,
    host: &H,
) -> BTreeMap<ObjectId, Value> {
    let agents =
        capture::agents(world).map(|(id, _)| id).filter(|id| covers(scope, *id, world, host));
    agents.map(|id| (id, world.evaluate(host, formula, Context::new(Some(id), &[])))).collect()
}

fn arm<H: Host>(state: &mut BreakpointState, world: &World<H>, host: &H) -> Test {
    let Breakpoint { trigger, scope, .. } = &state.breakpoint;
    let test = match trigger {
        Trigger::Node { at, name, on } => nodes_at(world.program(), at, name.as_deref())
            .map(|nodes| Test::Nodes(nodes, change(*on))),
        Trigger::Event(name) => Ok(Test::Event(Symbol::new(name))),
        Trigger::Changes(source) | Trigger::Holds(source) => {
            compile(world.program(), source).map(|formula| {
                let values = sample(scope, &formula, world, host);
                Test::Expression(formula, values)
            })
        }
    };
    state.fault = test.as_ref().err().cloned();
    test.unwrap_or(Test::Never)
}

fn change(occasion: Occasion) -> Change {
    match occasion {
        Occasion::Start => Change::Activate,
        Occasion::Success => Change::End(Ending::Succeeded),
        Occasion::Failure => Change::End(Ending::Failed),
        Occasion::Interruption => Change::End(Ending::Interrupted),
    }
}

fn nodes_at(
    program: &Program,
    spot: &Spot,
    name: Option<&str>,
) -> Result<BTreeSet<NodeId>, String> {
    let in_file = |(_, id): &(_, NodeId)| {
        let node = program.node(*id);
        node.written_at().0 == spot.file || node.file() == Some(&spot.file)
    };
    let all = program.actors().flat_map(|actor| program.nodes(actor).map(move |id| (actor, id)));
    let there = all
        .filter(in_file)
        .filter(|(actor, id)| capture::node(program, *actor, *id).is_at(spot, name));
    let nodes: BTreeSet<_> = there.map(|(_, id)| id).collect();
    if nodes.is_empty() { Err("no actor in the game has this node".to_owned()) } else { Ok(nodes) }
}

fn compile(program: &Program, source: &str) -> Result<Formula, String> {
    if source.len() > LONGEST_EXPRESSION {
        return Err(format!("it is longer than {LONGEST_EXPRESSION} characters"));
    }
    let mut compiler = Compiler::new(program.vocabulary());
    compiler.allow_self(true);
    let formula = compiler.formula(&source.into(), &Address::TOP, None);
    let error = compiler.into_findings().into_iter().find(|it| it.severity == Severity::Error);
    error.map_or(Ok(formula), |error| Err(error.message))
}
