//! The thinks of sleepers whose `on_update`s only write their own numbers. Those have no effects to keep
//! in order and need no tree, so one evaluator serves a whole group of them.

use std::cell::Cell;

use crate::base::ObjectId;
use crate::expression::Assignment;
use crate::program::{Action, Chain, NodeId, Number, Update};
use crate::runtime::eval::{Eval, Scope};
use crate::runtime::host::AnyHost;
use crate::runtime::sleep::Actions;
use crate::runtime::state::{Activation, AgentState, Object, OwnVariables, Worker};
use crate::runtime::think::TickContext;

pub(super) struct Sleepers<'a> {
    eval: Eval<'a>,
    /// For who may sleep, the clock. Else later than any sleep lasts.
    now: i64,
    watched: Option<ObjectId>,
}

impl<'a> Sleepers<'a> {
    #[inline]
    pub(super) fn new<H: AnyHost>(
        context: &'a TickContext<'_, H>,
        worker: &'a mut Worker<H::Command>,
        may_sleep: bool,
    ) -> Self {
        let TickContext { program, world_state, host_access, .. } = context;
        let own_variables =
            OwnVariables::new(&program.world, &world_state.words, 0, &mut worker.own_writes);
        let eval = Eval::new(
            program,
            world_state,
            host_access,
            own_variables,
            Cell::from_mut(&mut worker.scratch),
        );
        let now = if may_sleep { world_state.clock.now } else { i64::MAX };
        Self { eval, now, watched: context.watched }
    }

    /// Wakes the agent if it is time, and else does its think if that is of this kind. Says whether it is done.
    #[inline(always)]
    pub(super) fn take_turn(&mut self, me: &'a Object, agent_state: &mut AgentState) -> bool {
        let (sleep, world_state) = (&agent_state.sleep, self.eval.world_state);
        if !(sleep.lasts_at(self.now) && sleep.is_undisturbed_by(&world_state.words))
            || self.watched == Some(me.id)
        {
            agent_state.sleep.end();
            return false;
        }
        let is_done = match sleep.actions {
            Actions::None => true,
            _ if world_state.followed().is_some() => false,
            Actions::NumbersOf(id) => self.think(me, agent_state, Some(id)),
            Actions::Numbers => self.think(me, agent_state, None),
            Actions::Anything | Actions::WholeThink(_) => false,
        };
        if is_done {
            agent_state.previous_think = self.now;
            agent_state.sleep.has_paid();
        }
        is_done
    }

    /// False, and nothing is written, if the think needs more than this: a write fails, or wakes the agent.
    #[inline(always)]
    fn think(
        &mut self,
        me: &'a Object,
        agent_state: &AgentState,
        only_update: Option<NodeId>,
    ) -> bool {
        self.eval.own_variables.turn_to(me.first_word);
        let is_done = match only_update {
            Some(id) => self.update(id, me, agent_state),
            None => self.update_all(me, agent_state),
        };
        if !is_done {
            self.eval.own_variables.discard_writes();
        }
        is_done
    }

    #[inline(never)]
    fn update_all(&mut self, me: &'a Object, agent_state: &AgentState) -> bool {
        me.active.iter().all(|id| self.update(*id, me, agent_state))
    }

    #[inline(always)]
    fn update(&mut self, id: NodeId, me: &'a Object, agent_state: &AgentState) -> bool {
        let Some(update) = self.eval.program.updates.of(id) else { return true };
        let is_written = match &update.chains {
            Some(chains) => chains.iter().all(|(target, chain)| {
                let number = self.work_out(chain, agent_state);
                self.eval.own_variables.try_assign_to(*target, number)
            }),
            None => self.evaluate_and_write(id, update, me, agent_state),
        };
        let allows = |(offset, old, new)| agent_state.sleep.allows(offset, old, new);
        is_written
            && (!agent_state.sleep.needs.spans || self.eval.own_variables.writes().all(allows))
    }

    #[inline(always)]
    fn work_out(&self, chain: &Chain, agent_state: &AgentState) -> f64 {
        let mut result = self.number(chain.first, agent_state);
        for (arithmetic, number) in &chain.steps {
            result = arithmetic.apply(result, self.number(*number, agent_state));
        }
        result
    }

    #[inline(always)]
    fn number(&self, number: Number, agent_state: &AgentState) -> f64 {
        match number {
            Number::Constant(number) => number,
            // Its behavior has started by the previous think.
            Number::Dt => self.eval.world_state.clock.seconds_since(agent_state.previous_think),
            Number::Argument(position) => agent_state.values[position].number().unwrap_or(f64::NAN),
            Number::Own(offset) => f64::from_bits(self.eval.own_variables.word(offset)),
            Number::World(offset) => f64::from_bits(self.eval.world_state.world_words[offset]),
        }
    }

    #[inline(never)]
    fn evaluate_and_write(
        &mut self,
        id: NodeId,
        update: &Update,
        me: &'a Object,
        agent_state: &AgentState,
    ) -> bool {
        let (program, eval, needs) = (self.eval.program, &mut self.eval, agent_state.sleep.needs);
        (eval.me, eval.previous_think) = (Some(me), agent_state.previous_think);
        eval.own_variables.layout = &me.actor_in(program).layout;
        let Activation { since, stimulus } = match needs.frames {
            true => agent_state.frames[program.node_at(id).room.frame as usize].get(),
            false => Activation { since: agent_state.previous_think, stimulus: None },
        };
        let args = if needs.values { &agent_state.values[update.args.clone()] } else { &[] };
        let scope = &Scope { args, entry: None, layer: None, stimulus, since, salt: update.salt };
        update.rules.on_update.iter().zip(&update.targets).all(|(action, target)| {
            let Action::Assign(Assignment { value, .. }) = action else { return false };
            let number = eval.number(value, scope);
            eval.own_variables.try_assign_to(*target, number)
        })
    }
}
