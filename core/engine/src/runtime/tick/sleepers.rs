//! The thinks of sleepers whose `on_update`s only write their own numbers. Those have no effects to keep
//! in order and need no tree, so one evaluator serves a whole group of them.

use std::cell::Cell;

use super::chains::Numbers;
use crate::base::ObjectId;
use crate::expression::Assignment;
use crate::program::{Action, NodeId, Update};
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
    /// A previous think and the seconds since, which most sleepers share.
    dt: (i64, f64),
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
        Self { eval, now, watched: context.watched, dt: (world_state.clock.now, 0.0) }
    }

    /// Gives a bit for each of the agents that are `due`, the first lowest, which is set if it has yet to think.
    #[inline(never)]
    pub(super) fn take_turns(
        &mut self,
        due: &[usize],
        objects: &'a [Object],
        agent_states: &mut [AgentState],
    ) -> u32 {
        let mut awake = 0;
        for (bit, &index) in due.iter().enumerate() {
            if !self.take_turn(&objects[index], &mut agent_states[index]) {
                awake |= 1 << bit;
            }
        }
        awake
    }

    /// Wakes the agent if it is time, and else does its think if that is of this kind. Says whether it is done.
    #[inline(always)]
    fn take_turn(&mut self, me: &'a Object, agent_state: &mut AgentState) -> bool {
        let (sleep, world_state) = (&agent_state.sleep, self.eval.world_state);
        if !(sleep.lasts_at(self.now) && sleep.is_undisturbed_by(&world_state.words, me.first_word))
            || self.watched == Some(me.id)
        {
            agent_state.sleep.end();
            return false;
        }
        let is_done = match sleep.actions {
            Actions::None => true,
            _ if world_state.followed().is_some() => false,
            Actions::ChainsOf(id) => self.write_chains(id, me, agent_state),
            Actions::Numbers => self.write_numbers(me, agent_state),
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
    fn write_chains(&mut self, id: NodeId, me: &Object, agent_state: &AgentState) -> bool {
        let Some(update) = self.eval.program.updates.of(id) else { return true };
        let (world_state, own_variables) = (self.eval.world_state, &mut self.eval.own_variables);
        let (words, sleep) = (world_state.words_of(me), &agent_state.sleep);
        // Its behavior has started by the previous think.
        if self.dt.0 != agent_state.previous_think {
            self.dt = (
                agent_state.previous_think,
                world_state.clock.seconds_since(agent_state.previous_think),
            );
        }
        let numbers = Numbers { world_state, words, agent_state, update, dt: self.dt.1 };
        own_variables.begin_writes();
        for (target, chain) in update.chains.as_deref().unwrap_or_default() {
            let (old, number) = (words[target.offset], numbers.work_out(chain));
            let new = if target.adds { f64::from_bits(old) + number } else { number };
            if !new.is_finite()
                || sleep.needs.spans && !sleep.allows(target.offset, old, new.to_bits())
            {
                own_variables.discard_writes();
                return false;
            }
            own_variables.write_unseen(
                target.variable,
                me.first_word + target.offset,
                new.to_bits(),
            );
        }
        true
    }

    /// The same by the evaluator.
    #[inline(never)]
    fn write_numbers(&mut self, me: &'a Object, agent_state: &AgentState) -> bool {
        let (program, eval, sleep) = (self.eval.program, &mut self.eval, &agent_state.sleep);
        (eval.me, eval.previous_think) = (Some(me), agent_state.previous_think);
        eval.own_variables.turn_to(me.first_word);
        eval.own_variables.layout = &me.actor_in(program).layout;
        let allows = |(offset, old, new)| sleep.allows(offset, old, new);
        let mut updates = me.active.iter().filter_map(|id| Some((*id, program.updates.of(*id)?)));
        let is_done = updates.all(|(id, update)| {
            self.evaluate_and_write(id, update, agent_state)
                && (!sleep.needs.spans || self.eval.own_variables.writes().all(allows))
        });
        if !is_done {
            self.eval.own_variables.discard_writes();
        }
        is_done
    }

    #[inline(always)]
    fn evaluate_and_write(
        &mut self,
        id: NodeId,
        update: &Update,
        agent_state: &AgentState,
    ) -> bool {
        let (program, eval, needs) = (self.eval.program, &mut self.eval, agent_state.sleep.needs);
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
