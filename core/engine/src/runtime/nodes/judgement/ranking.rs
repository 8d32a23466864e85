//! The candidates of a `Utility` from one failure to the next, so that a long run of failures in one
//! think does not weigh them all each time.

use super::inputs::Inputs;
use super::utility::Occasion;
use crate::base::{List, mix};
use crate::program::NodeId;
use crate::runtime::eval::{Eval, Scope};
use crate::runtime::host::AnyHost;
use crate::runtime::state::{Tested, Weighed};
use crate::runtime::think::Think;

/// Most runs of failures are shorter, and finding the inputs would not pay for those.
const FEW_RANKINGS: u32 = 3;

#[derive(Default)]
pub(super) struct Ranking {
    /// Best first, after so many that are `resting`.
    candidates: Vec<Weighed>,
    resting: usize,
    /// What [`Think::own_stamp`] gave when they were weighed.
    stamp: Option<u64>,
    /// How often they have been weighed.
    count: u32,
    /// Absent until that is more than a few times.
    inputs: Option<Inputs>,
}

impl Ranking {
    /// Gives its vector back to the thread.
    #[inline]
    pub(super) fn release(mut self, eval: &Eval<'_>) {
        if self.candidates.capacity() > 0 {
            self.candidates.clear();
            eval.in_scratch(|it| it.spare_candidates.push(self.candidates));
        }
    }
}

/// In all of these, `id` is the `Utility`.
impl<H: AnyHost> Think<'_, H> {
    /// The one to start after a failure.
    #[inline(never)]
    pub(super) fn next_candidate(
        &self,
        id: NodeId,
        ranking: &mut Ranking,
        scope: &Scope<'_>,
    ) -> Result<(Weighed, Tested), Tested> {
        let Ranking { candidates, resting, stamp, count, inputs } = ranking;
        let old_stamp = std::mem::replace(stamp, self.own_stamp(id, inputs.unwrap_or(Inputs::ALL)));
        if stamp.is_none() || *stamp != old_stamp {
            *count += 1;
            if *count == FEW_RANKINGS {
                *stamp = self.own_stamp(id, *inputs.insert(self.inputs_of(id)));
            }
            if candidates.capacity() == 0 {
                *candidates =
                    self.eval.in_scratch(|it| it.spare_candidates.pop()).unwrap_or_default();
            }
            candidates.clear();
            self.rank(id, Occasion::Start, scope, candidates);
            let choices = &self.node(id).children;
            let rests =
                |it: &&Weighed| self.rest_of(choices[it.rank.0 as usize], it.item).is_some();
            *resting = candidates.iter().take_while(rests).count();
        }
        let left = &mut candidates[*resting..];
        let (winner, tested) = self.best_among(id, left, Occasion::Start, scope)?;
        // It will be resting if another is sought.
        if let Some(position) = left.iter().position(|it| it.rank == winner.rank) {
            left[..=position].rotate_right(1);
            *resting += 1;
        }
        Ok((winner, tested))
    }

    #[inline(never)]
    fn inputs_of(&self, id: NodeId) -> Inputs {
        let mut inputs = Inputs::NONE;
        for &child in &self.node(id).children {
            self.choice(child).inspect(|it| inputs.add_choice(it, self.eval.own_variables.layout));
            let guard = self.eval.program.guards.of(child).unwrap_or_default();
            guard.iter().for_each(|clause| inputs.add_clause(clause));
        }
        inputs
    }

    /// A hash of what the `inputs` are now. `None` if they are jobs that have changed, or if an
    /// observer wants it all worked out.
    fn own_stamp(&self, id: NodeId, inputs: Inputs) -> Option<u64> {
        if inputs.jobs && self.eval.own_jobs.is_some() || self.is_observed() {
            return None;
        }
        let above = if inputs.locals { self.node(id).room.value as usize } else { 0 };
        let of_locals = List::hash_of(&self.agent_state.values[..above]);
        let writes = self.eval.own_variables.writes().filter(|(at, ..)| inputs.has_word(*at));
        Some(writes.fold(of_locals, |hash, (at, _, word)| mix(mix(hash, at as u64), word)))
    }
}
