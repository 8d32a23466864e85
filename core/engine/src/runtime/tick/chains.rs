//! Works out the chains of a sleeper's `on_update`.

use crate::program::{Chain, Compound, Number, Operand, Update};
use crate::runtime::state::{Activation, AgentState, WorldState};

/// What the names mean for one sleeper.
pub(super) struct Numbers<'a> {
    pub(super) world_state: &'a WorldState,
    /// Its own, as the tick began.
    pub(super) words: &'a [u64],
    pub(super) agent_state: &'a AgentState,
    pub(super) update: &'a Update,
    pub(super) dt: f64,
}

impl Numbers<'_> {
    /// It is not finite where the evaluator gives `none`.
    #[inline(always)]
    pub(super) fn work_out(&self, chain: &Chain) -> f64 {
        let mut result = self.number(&chain.first);
        for (arithmetic, number) in &chain.steps {
            result = arithmetic.apply(result, self.number(number));
        }
        result
    }

    #[inline(always)]
    fn number(&self, number: &Number) -> f64 {
        let Self { world_state, words, agent_state, update, dt } = *self;
        match *number {
            Number::Plain(Operand::Constant(number)) => number,
            Number::Plain(Operand::Argument(position)) => {
                agent_state.values[update.args.start + position].number().unwrap_or(f64::NAN)
            }
            Number::Plain(Operand::Own(_, offset)) => f64::from_bits(words[offset]),
            Number::Plain(Operand::World(_, offset)) => {
                f64::from_bits(world_state.world_words[offset])
            }
            Number::Dt => dt,
            Number::Seconds(frame) => {
                let since = |frame: usize| agent_state.frames[frame].get::<Activation>().since;
                world_state.clock.seconds_since(frame.map_or(0, since))
            }
            Number::Compound(ref compound) => self.compound(compound),
        }
    }

    #[inline(never)]
    fn compound(&self, compound: &Compound) -> f64 {
        match compound {
            Compound::Brackets(chain) => self.checked(chain),
            Compound::Call(function, arguments) => function.apply(arguments.iter().map(
                #[inline(always)]
                |chain| self.checked(chain),
            )),
        }
    }

    /// Dividing by infinity, or a `min` with it, would lead back to the finite numbers.
    #[inline(always)]
    fn checked(&self, chain: &Chain) -> f64 {
        Some(self.work_out(chain)).filter(|it| it.is_finite()).unwrap_or(f64::NAN)
    }
}
