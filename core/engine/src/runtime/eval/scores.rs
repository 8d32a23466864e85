//! What a candidate is worth, and which of many wins.

use super::evaluator::{Eval, Scope};
use crate::base::{Why, brief};
use crate::expression::Score;
use crate::runtime::state::{Scored, Weighed};

/// Worths that differ by no more than this are equal.
pub(crate) const EQUAL_WITHIN: f64 = 1e-9;

impl Eval<'_> {
    /// The share of the way from `from` to `to`; NaN if there is none.
    #[inline]
    fn share(&self, score: &Score, scope: &Scope<'_>) -> f64 {
        let (from, to) = (self.number(&score.from, scope), self.number(&score.to, scope));
        let x = (self.number(&score.of, scope) - from) / (to - from);
        if from == to { f64::NAN } else { x.clamp(0.0, 1.0) + 0.0 }
    }

    pub(crate) fn worth(&self, weight: f64, scores: &[Score], scope: &Scope<'_>) -> f64 {
        // A product of many scores is small, so each is raised the more, the more there are.
        let allowance = 1.0 - 1.0 / scores.len() as f64;
        let mut worth = weight;
        for score in scores {
            if worth <= 0.0 {
                break;
            }
            let score = through_curve(score, self.share(score, scope));
            worth *= score + score * (1.0 - score) * allowance;
        }
        worth.max(0.0)
    }

    /// Each score for a debugger, in numbers and in words.
    pub(crate) fn scored(&self, scores: &[Score], scope: &Scope<'_>) -> (Vec<Scored>, Vec<Why>) {
        let each = scores.iter().map(|score| {
            let (of, x) = (self.value(&score.of, scope).number(), self.share(score, scope));
            let scored =
                Scored { of, x: (!x.is_nan()).then_some(x), score: through_curve(score, x) };
            let [from, to] =
                [&score.from, &score.to].map(|it| self.describe(self.value(it, scope)));
            let lead = format!("scores {} from {from} to {to}: ", brief(scored.score));
            (scored, self.explain(&score.of, scope).after(lead))
        });
        each.unzip()
    }

    /// Lends `work` an empty vector, which the thread keeps for the next time.
    #[inline]
    pub(crate) fn with_candidates<R>(&self, work: impl FnOnce(&mut Vec<Weighed>) -> R) -> R {
        let mut candidates = self.in_scratch(|it| it.spare_candidates.pop()).unwrap_or_default();
        let result = work(&mut candidates);
        candidates.clear();
        self.in_scratch(|it| it.spare_candidates.push(candidates));
        result
    }
}

#[inline]
fn through_curve(score: &Score, x: f64) -> f64 {
    if x.is_nan() { 0.0 } else { score.curve.at(x) }
}

/// The best candidate that `qualifies`, with what that gave. It is asked best first, and so never
/// about one that cannot win. The candidates are left in that order.
#[inline]
pub(crate) fn best_that<R>(
    candidates: &mut [Weighed],
    qualifies: impl FnMut(&Weighed) -> Option<R>,
) -> Option<(Weighed, R)> {
    sort_best_first(candidates);
    best_of_sorted(candidates, qualifies)
}

/// As [`best_that`], for candidates that are best first already.
#[inline]
pub(crate) fn best_of_sorted<R>(
    candidates: &[Weighed],
    mut qualifies: impl FnMut(&Weighed) -> Option<R>,
) -> Option<(Weighed, R)> {
    let mut rest = candidates.iter();
    let mut best = rest.find_map(|it| Some((*it, qualifies(it)?)))?;
    let least = best.0.worth - EQUAL_WITHIN;
    for equal in rest.take_while(|it| it.worth >= least) {
        if equal.rank < best.0.rank
            && let Some(found) = qualifies(equal)
        {
            best = (*equal, found);
        }
    }
    Some(best)
}

// Out of line, to keep its buffers off the recursion's frames.
#[inline(never)]
pub(crate) fn sort_best_first(candidates: &mut [Weighed]) {
    candidates.sort_unstable_by(|a, b| b.worth.total_cmp(&a.worth).then(a.rank.cmp(&b.rank)));
}
