//! Writes to agents from outside their thinks, which may wake them.
//!
//! Each look at a sleeper waits for memory, so some writes are gathered and then looked at together.

use crate::base::Variable;
use crate::base::prefetch::prefetch;
use crate::runtime::sleep::{Signals, Wakers};
use crate::runtime::state::AgentState;

const GATHERED: usize = 64;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Write {
    /// Of the object.
    pub(crate) position: usize,
    pub(crate) variable: Variable,
    pub(crate) offset: usize,
    pub(crate) old: u64,
    pub(crate) new: u64,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct UnnoticedWrites(Vec<Write>);

impl UnnoticedWrites {
    #[inline]
    pub(crate) fn add(
        &mut self,
        write: Write,
        agent_states: &mut [AgentState],
        wakers: &mut Wakers,
    ) {
        prefetch(&agent_states[write.position].sleep);
        self.0.reserve_exact(GATHERED - self.0.len());
        self.0.push(write);
        if self.0.len() == GATHERED {
            self.notice(agent_states, wakers);
        }
    }

    /// Before the next think, and before positions change. A load leaves nobody asleep, so it need not.
    #[inline(never)]
    pub(crate) fn notice(&mut self, agent_states: &mut [AgentState], wakers: &mut Wakers) {
        for write in &self.0 {
            agent_states.get(write.position).inspect(|it| it.sleep.prefetch_span(write.offset));
        }
        for Write { position, variable, offset, old, new } in self.0.drain(..) {
            if let Some(agent_state) = agent_states.get_mut(position) {
                agent_state.sleep.notice(variable, offset, [old, new], wakers);
            }
        }
    }

    /// Those that noticing them will raise.
    pub(crate) fn signals(&self) -> Signals {
        let changes = self.0.iter().filter(|write| write.old != write.new);
        changes.fold(Signals::NONE, |signals, write| signals | Signals::of(write.variable))
    }

    /// Whether one of them will wake the agent at that position.
    #[cfg(feature = "tooling")]
    pub(crate) fn will_wake(&self, position: usize, agent_state: &AgentState) -> bool {
        let mut writes = self.0.iter().filter(|write| write.position == position);
        writes.any(|write| !agent_state.sleep.allows(write.offset, write.old, write.new))
    }
}
