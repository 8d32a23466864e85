//! One agent's think: what it can see, its own state, and where its effects go.

use std::cell::RefCell;

use super::clock::Clock;
use super::mind::{Frame, Mind};
use super::observer::Observer;
use super::outbox::Outbox;
use super::worker::Worker;
use super::{Change, Effect, Object, Own, Profiler, Shared};
use crate::expression::Eval;
use crate::host::HostSenses;
use crate::program::Node;
use crate::{Host, NodeId, ObjectId, Program};

/// Methods that take `&self` are tests: they cannot change the run.
pub(crate) struct Think<'a, H: Host> {
    pub(crate) eval: Eval<'a>,
    pub(crate) me: &'a Object,
    pub(crate) host: &'a H,
    pub(super) senses: &'a HostSenses<'a, H>,
    pub(crate) mind: &'a mut Mind,
    pub(crate) outbox: &'a mut Outbox<H::Command>,
    /// For each parent on the way down, the children that it has started in this think.
    pub(super) started: &'a mut Vec<NodeId>,
    /// A node has started or ended.
    pub(super) has_changed: bool,
    /// Absent unless someone is watching this agent.
    pub(super) observer: Option<&'a RefCell<Observer>>,
    pub(super) reports_everything: bool,
}

/// What the thinks of one tick have in common.
pub(super) struct Surroundings<'a, H: Host> {
    pub(super) program: &'a Program,
    pub(super) shared: &'a Shared,
    pub(super) senses: HostSenses<'a, H>,
    pub(super) watched: Option<ObjectId>,
    pub(super) reports_everything: bool,
}

impl<H: Host> Surroundings<'_, H> {
    /// Lets `act` work as the agent at `position`. Says whether a node has started or ended.
    #[inline]
    pub(super) fn as_agent(
        &self,
        position: usize,
        mind: &mut Mind,
        worker: &mut Worker<H::Command>,
        profiler: Option<&RefCell<Profiler>>,
        act: impl FnOnce(&mut Think<'_, H>, NodeId),
    ) -> bool {
        let Self { program, shared, senses, watched, reports_everything } = self;
        let me = &shared.objects[position];
        let actor = me.actor_in(program);
        let Some(root) = actor.root() else { return false };
        let previous_think = mind.wake(shared.clock.now);

        let own = Own::new(&actor.layout, &shared.words, me.first_word, &mut worker.own_writes);
        let observer = (*watched == Some(me.id)).then(Box::<RefCell<Observer>>::default);
        let mut think = Think {
            eval: Eval {
                program,
                shared,
                senses,
                me: Some(me),
                own,
                own_jobs: None,
                previous_think,
                named: &[],
                profiler,
            },
            me,
            host: senses.host,
            senses,
            mind,
            outbox: &mut worker.outbox,
            started: &mut worker.started,
            has_changed: false,
            reports_everything: *reports_everything,
            observer: observer.as_deref(),
        };
        act(&mut think, root);

        let (has_changed, own_jobs) = (think.has_changed, think.eval.own_jobs);
        if let Some(jobs) = own_jobs {
            worker.own_jobs.push((position, jobs));
        }
        if let Some(observer) = observer {
            worker.outbox.moments.extend(observer.into_inner().into_moments());
        }
        has_changed
    }
}

impl<'a, H: Host> Think<'a, H> {
    pub(crate) fn node(&self, id: NodeId) -> &'a Node {
        self.eval.program.node_at(id)
    }

    pub(crate) fn clock(&self) -> &'a Clock {
        &self.eval.shared.clock
    }

    pub(crate) fn frame(&self, id: NodeId) -> &Frame {
        &self.mind.frames[self.node(id).room.frame as usize]
    }

    pub(super) fn frame_mut(&mut self, id: NodeId) -> &mut Frame {
        let index = self.node(id).room.frame as usize;
        &mut self.mind.frames[index]
    }

    pub(super) fn is_active(&self, id: NodeId) -> bool {
        self.frame(id).occupant() == Some(id)
    }

    /// Siblings share a frame, so that of the first child holds whichever is active.
    pub(super) fn active_child(&self, id: NodeId) -> Option<NodeId> {
        self.frame(*self.node(id).children.first()?).occupant()
    }

    pub(super) fn report_events(&mut self, root: NodeId) {
        if self.reports_everything {
            let new = self.me.inbox.iter().filter(|heard| heard.is_new);
            new.for_each(|heard| self.trace(root, Change::Heard(heard.event, heard.sender)));
        }
    }

    pub(crate) fn emit(&mut self, effect: Effect) {
        self.outbox.effects.push(self.me.signed(effect));
    }

    pub(crate) fn trace(&mut self, node: NodeId, change: Change) {
        self.outbox.changes.push(self.me.signed((node, change)));
    }
}
