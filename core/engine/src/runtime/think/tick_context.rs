//! What the thinks of one tick have in common, and how each begins and ends.

use std::cell::{Cell, RefCell};

use super::agent_think::Think;
use super::bindings::BoundHost;
use super::observer::Observer;
use super::sleeping_branches::Branches;
use crate::base::ObjectId;
use crate::program::{NodeId, Program};
use crate::runtime::eval::Eval;
use crate::runtime::host::AnyHost;
use crate::runtime::sleep::Reads;
use crate::runtime::state::{
    AgentState, Effect, KeptTests, OwnVariables, Profiler, RunWarning, Worker, WorldState,
};

pub(crate) struct TickContext<'a, H: AnyHost> {
    pub(crate) program: &'a Program,
    pub(crate) world_state: &'a WorldState,
    pub(crate) host_access: BoundHost<'a, H>,
    pub(crate) watched: Option<ObjectId>,
    pub(crate) reports_everything: bool,
}

/// What a think may write to besides its output.
#[derive(Clone, Copy, Default)]
pub(crate) struct Probes<'a> {
    pub(crate) profiler: Option<&'a RefCell<Profiler>>,
    pub(crate) reads: Option<&'a RefCell<Reads>>,
}

impl<H: AnyHost> TickContext<'_, H> {
    /// Lets `act` work as the agent at `position`, given its root.
    pub(crate) fn as_agent(
        &self,
        position: usize,
        agent_state: &mut AgentState,
        worker: &mut Worker<H::Command>,
        act: impl FnMut(&mut Think<'_, H>, NodeId),
    ) {
        self.as_each([(position, agent_state)].into_iter(), worker, Probes::default(), act);
    }

    /// The same for one agent after another. They share a [`Think`], which takes long to fill.
    #[inline(always)]
    pub(crate) fn as_each<'s>(
        &self,
        mut agents: impl Iterator<Item = (usize, &'s mut AgentState)>,
        worker: &mut Worker<H::Command>,
        probes: Probes<'_>,
        mut act: impl FnMut(&mut Think<'_, H>, NodeId),
    ) {
        let Some((position, agent_state)) = agents.next() else { return };
        let Self { program, world_state, host_access, watched, reports_everything } = self;
        let observer = watched.map(|_| RefCell::<Observer>::default());
        let follows_everyone = probes.profiler.is_some() || worker.margins.is_some();
        let own_variables =
            OwnVariables::new(&program.world, &world_state.words, 0, &mut worker.own_writes);
        let scratch = Cell::from_mut(&mut worker.scratch);
        let think = &mut Think {
            eval: Eval {
                profiler: probes.profiler,
                reads: probes.reads,
                margins: worker.margins.is_some().then_some(Cell::from_mut(&mut worker.margins)),
                ..Eval::new(program, world_state, host_access, own_variables, scratch)
            },
            position,
            me: &world_state.objects[position],
            host: host_access.for_code(),
            bindings: host_access.bindings,
            agent_state,
            output: &mut worker.output,
            started: &mut worker.started,
            kept_tests: KeptTests::new(&mut worker.kept_tests),
            mail: &mut worker.mail,
            changes: &mut worker.changes,
            before: &mut worker.before,
            wakers: &mut worker.wakers,
            has_changed: false,
            child_ending: None,
            branches: Branches::default(),
            reports_everything: *reports_everything,
            observer: None,
            is_plain: follows_everyone,
        };
        loop {
            if observer.is_some() {
                think.observer = observer.as_ref().filter(|_| *watched == Some(think.me.id));
                think.is_plain = follows_everyone || think.is_observed();
            }
            if let Some(root) = think.begin() {
                act(think, root);
                if think.eval.own_jobs.is_some() {
                    worker
                        .own_jobs
                        .extend(think.eval.own_jobs.take().map(|it| (think.position, it)));
                }
                think.conclude(root);
            }
            let Some((position, agent_state)) = agents.next() else { return };
            (think.position, think.me) = (position, &world_state.objects[position]);
            think.agent_state = agent_state;
        }
    }
}

impl<H: AnyHost> Think<'_, H> {
    /// Gives the agent's root, if it has one.
    #[inline(always)]
    fn begin(&mut self) -> Option<NodeId> {
        let actor = self.me.actor_in(self.eval.program);
        let root = actor.root()?;
        self.eval.me = Some(self.me);
        self.eval.previous_think = self.agent_state.begin_think(self.clock().now);
        self.eval.own_variables.turn_to(self.me.first_word);
        self.eval.own_variables.layout = &actor.layout;
        self.has_changed = false;
        self.kept_tests.clear();
        if cfg!(feature = "tooling") && self.is_observed() {
            self.eval.in_scratch(|scratch| scratch.picks = Some(Default::default()));
        }
        Some(root)
    }

    #[inline(always)]
    fn conclude(&mut self, root: NodeId) {
        if let Some(mut scratch) = self.eval.scratch.take() {
            scratch.freed.clear();
            if let Some(salt) = scratch.overflow.take() {
                self.warn(root, salt, RunWarning::ListCut);
            }
            if let Some((salt, tag, objects)) = scratch.wide_search.take() {
                self.warn(root, salt, RunWarning::WideSearch(tag, objects));
            }
            self.eval.scratch.set(Some(scratch));
        }
        if let Some(observer) = self.observer {
            let why_awake = self.eval.reads.and_then(|reads| reads.borrow().why_awake.clone());
            let picks = self.eval.in_scratch(|scratch| scratch.picks.take());
            observer.take().hand_over(why_awake, picks.unwrap_or_default(), self.output);
        }
    }

    /// The evaluator knows a node only by its salt.
    #[inline(never)]
    fn warn(&mut self, root: NodeId, salt: u64, warning: RunWarning) {
        let mut nodes = self.me.actor_in(self.eval.program).nodes.clone().map(NodeId);
        let node = nodes.find(|node| self.node(*node).salt == salt).unwrap_or(root);
        self.emit(Effect::Warning(node, warning));
    }
}
