//! The candidates of a `Utility` from one failure to the next, so that a long run of failures in one
//! think does not weigh them all each time.

use super::utility::Occasion;
use crate::base::{List, mix};
use crate::program::NodeId;
use crate::runtime::eval::{Eval, Scope};
use crate::runtime::host::AnyHost;
use crate::runtime::state::Weighed;
use crate::runtime::think::{Tested, Think};

#[derive(Default)]
pub(super) struct Ranking {
    /// Best first, after so many that are `resting`.
    candidates: Vec<Weighed>,
    resting: usize,
    /// What [`Think::own_stamp`] gave when they were weighed.
    stamp: Option<u64>,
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
        let Ranking { candidates, resting, stamp } = ranking;
        let old_stamp = std::mem::replace(stamp, self.own_stamp(id));
        if stamp.is_none() || *stamp != old_stamp {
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

    /// A hash of all that a weight can read and a think can change: the agent's variables, and the
    /// locals above. `None` once it has changed its jobs, or if an observer wants it all worked out.
    fn own_stamp(&self, id: NodeId) -> Option<u64> {
        (self.eval.own_jobs.is_none() && !self.is_observed()).then(|| {
            let above = &self.agent_state.values[..self.node(id).room.value as usize];
            let writes = self.eval.own_variables.writes();
            writes.fold(List::hash_of(above), |hash, (at, _, word)| mix(mix(hash, at as u64), word))
        })
    }
}
