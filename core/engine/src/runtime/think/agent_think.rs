//! One agent's think: what it can see, its own state, and where its effects go.

use crate::runtime::eval::Layer;
use crate::runtime::eval::Scope;
use crate::runtime::state::{Mail, RunWarning};
use std::cell::RefCell;

use super::any_host::AnyHost;
use super::bindings::{Bindings, BoundHost, CodeHost};
use super::observer::Observer;
use crate::base::ObjectId;
use crate::program::{Node, NodeId, Program};
use crate::runtime::eval::Eval;
use crate::runtime::sleep::Reads;
use crate::runtime::state::{
    AgentState, Change, Clock, Effect, Frame, NodeState, Object, Output, OwnVariables, Profiler,
    Worker, WorldState,
};

/// Methods that take `&self` are tests: they cannot change the run.
pub(crate) struct Think<'a, H: AnyHost> {
    pub(crate) eval: Eval<'a>,
    pub(crate) me: &'a Object,
    pub(crate) host: CodeHost<'a, H>,
    pub(crate) bindings: &'a Bindings<H>,
    pub(crate) agent_state: &'a mut AgentState,
    pub(crate) output: &'a mut Output<H::Command>,
    /// For each parent on the way down, the children that it has started in this think.
    pub(crate) started: &'a mut Vec<NodeId>,
    pub(crate) mail: &'a mut Mail,
    /// A node has started or ended.
    pub(crate) has_changed: bool,
    /// Absent unless someone is watching this agent.
    pub(super) observer: Option<&'a RefCell<Observer>>,
    pub(crate) reports_everything: bool,
}

/// What a think may write to besides its output.
#[derive(Clone, Copy, Default)]
pub(crate) struct Probes<'a> {
    pub(crate) profiler: Option<&'a RefCell<Profiler>>,
    pub(crate) reads: Option<&'a RefCell<Reads>>,
}

/// What the thinks of one tick have in common.
pub(crate) struct TickContext<'a, H: AnyHost> {
    pub(crate) program: &'a Program,
    pub(crate) world_state: &'a WorldState,
    pub(crate) host_access: BoundHost<'a, H>,
    pub(crate) watched: Option<ObjectId>,
    pub(crate) reports_everything: bool,
}

impl<H: AnyHost> TickContext<'_, H> {
    /// Lets `act` work as the agent at `position`. Says whether a node has started or ended.
    #[inline]
    pub(crate) fn as_agent(
        &self,
        position: usize,
        agent_state: &mut AgentState,
        worker: &mut Worker<H::Command>,
        Probes { profiler, reads }: Probes<'_>,
        act: impl FnOnce(&mut Think<'_, H>, NodeId),
    ) -> bool {
        let Self { program, world_state, host_access, watched, reports_everything } = self;
        let me = &world_state.objects[position];
        let actor = me.actor_in(program);
        let Some(root) = actor.root() else { return false };
        let previous_think = agent_state.begin_think(world_state.clock.now);

        let own_variables = OwnVariables::new(
            &actor.layout,
            &world_state.words,
            me.first_word,
            &mut worker.own_writes,
        );
        let observer = (*watched == Some(me.id)).then(Box::<RefCell<Observer>>::default);
        if cfg!(feature = "tooling") && observer.is_some() {
            worker.scratch.get_or_insert_default().picks = Some(Default::default());
        }
        let mut think = Think {
            eval: Eval {
                program,
                world_state,
                host_access,
                me: Some(me),
                own_variables,
                own_jobs: None,
                previous_think,
                named: &[],
                scratch: std::cell::Cell::from_mut(&mut worker.scratch),
                profiler,
                reads,
                is_recording: false.into(),
                margins: worker
                    .margins
                    .is_some()
                    .then_some(std::cell::Cell::from_mut(&mut worker.margins)),
            },
            me,
            host: host_access.for_code(),
            bindings: host_access.bindings,
            agent_state,
            output: &mut worker.output,
            started: &mut worker.started,
            mail: &mut worker.mail,
            has_changed: false,
            reports_everything: *reports_everything,
            observer: observer.as_deref(),
        };
        act(&mut think, root);

        let (has_changed, own_jobs) = (think.has_changed, think.eval.own_jobs);
        if let Some(scratch) = &mut worker.scratch {
            scratch.freed.clear();
            let mut warn = |salt, warning| {
                let mut nodes = actor.nodes.clone().map(NodeId);
                let node = nodes.find(|node| program.node_at(*node).salt == salt).unwrap_or(root);
                worker.output.effects.push(me.signed(Effect::Warning(node, warning)));
            };
            if let Some(salt) = scratch.overflow.take() {
                warn(salt, RunWarning::ListCut);
            }
            if let Some((salt, tag, objects)) = scratch.wide_search.take() {
                warn(salt, RunWarning::WideSearch(tag, objects));
            }
        }
        if let Some(jobs) = own_jobs {
            worker.own_jobs.push((position, jobs));
        }
        if let Some(observer) = observer {
            let why_awake = reads.and_then(|reads| reads.borrow().why_awake.clone());
            observer.into_inner().hand_over(why_awake, &mut worker.scratch, &mut worker.output);
        }
        has_changed
    }
}

impl<'a, H: AnyHost> Think<'a, H> {
    pub(crate) fn node(&self, id: NodeId) -> &'a Node {
        self.eval.program.node_at(id)
    }

    pub(crate) fn clock(&self) -> &'a Clock {
        &self.eval.world_state.clock
    }

    pub(crate) fn frame(&self, id: NodeId) -> &Frame {
        &self.agent_state.frames[self.node(id).room.frame as usize]
    }

    pub(super) fn frame_mut(&mut self, id: NodeId) -> &mut Frame {
        let index = self.node(id).room.frame as usize;
        &mut self.agent_state.frames[index]
    }

    #[inline]
    pub(crate) fn state<S: NodeState>(&self, id: NodeId) -> S {
        self.frame(id).get()
    }

    #[inline]
    pub(crate) fn set_state<S: NodeState>(&mut self, id: NodeId, state: S) {
        self.frame_mut(id).set(state);
    }

    #[inline(always)]
    pub(crate) fn is_active(&self, id: NodeId) -> bool {
        self.frame(id).occupant() == Some(id)
    }

    /// Siblings share a frame, so that of the first child holds whichever is active.
    pub(crate) fn active_child(&self, id: NodeId) -> Option<NodeId> {
        self.frame(*self.node(id).children.first()?).occupant()
    }

    /// What the active node brings into sight, as it was last written.
    pub(crate) fn saved_layer<'s>(&self, id: NodeId, outer: &Scope<'s>) -> Layer<'s>
    where
        'a: 's,
    {
        let (node, mut layer) = (self.node(id), outer.new_layer(&self.eval));
        let traits = node.kind.traits();
        let first = node.room.value as usize + traits.value_count - traits.local_count;
        layer.extend(self.agent_state.values[first..][..traits.local_count].iter().copied());
        layer.first_slot = Some(first);
        layer
    }

    /// Lets `work` see the locals of the active node.
    #[inline(never)]
    pub(crate) fn in_saved_layer<R>(
        &mut self,
        id: NodeId,
        outer: &Scope<'_>,
        work: impl FnOnce(&mut Self, &Scope<'_>) -> R,
    ) -> R {
        let layer = self.saved_layer(id, outer);
        work(self, &outer.with(&layer))
    }

    /// The position of the child at which a list or machine is to begin.
    #[inline]
    pub(crate) fn entry(&self, id: NodeId, scope: &Scope<'_>) -> usize {
        scope.entry.and_then(|entry| self.eval.program.way_to(id, entry)).unwrap_or(0)
    }

    pub(crate) fn report_events(&mut self, root: NodeId) {
        if self.reports_everything {
            let new = self.me.inbox.iter().filter(|heard| heard.is_new);
            new.for_each(|heard| self.trace(root, Change::Heard(heard.event, heard.sender)));
        }
    }

    pub(crate) fn emit(&mut self, effect: Effect) {
        self.output.effects.push(self.me.signed(effect));
    }

    pub(crate) fn trace(&mut self, node: NodeId, change: Change) {
        self.output.changes.push(self.me.signed((node, change)));
    }
}
