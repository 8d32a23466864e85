//! Works out where each body's orders take it in one tick, without moving it yet.

use glam::DVec2;
use greenroom_engine::prefetch::prefetch;
use greenroom_engine::{NodeId, ObjectId, Place};

use super::avoidance::Lane;
use super::movement::{Move, Tick};
use super::walking::{Intent, Stride};
use crate::host::{Orders, SandboxHost, Walk};

/// So many bodies go through each stage of a step together. The processor can then overlap their
/// square roots and divisions, and each stage can fetch the memory for the next.
const STAGED_TOGETHER: usize = 32;

#[derive(Clone, Copy)]
pub(super) struct Step {
    /// Absent if it stays.
    pub(super) to: Option<DVec2>,
    /// The direction that it turns to.
    pub(super) look: Option<DVec2>,
    /// The node whose walk it has just given up.
    pub(super) stuck: Option<NodeId>,
}

/// A walker whose step depends on those in its way.
struct Strider<'m, 'a> {
    errand: &'m mut Move<'a>,
    stride: Stride,
    lane: Lane,
    /// To the right.
    push: f64,
}

impl SandboxHost {
    /// Works out the steps that no earlier step can change: those whose targets stay put. Swerving
    /// is no obstacle, since it goes by where everyone stood when the tick began.
    #[inline(never)]
    pub(super) fn work_out_early(&self, tick: &Tick, mut errands: &mut [Move<'_>]) {
        let may_move =
            |id: ObjectId| self.marks.get(id.index()).is_some_and(|it| it.may_have_orders);
        let (mut striders, mut meetings) =
            (Vec::with_capacity(STAGED_TOGETHER), Vec::with_capacity(STAGED_TOGETHER));
        errands.iter().take(STAGED_TOGETHER).for_each(|errand| self.prefetch_orders(errand));
        while !errands.is_empty() && !self.cancel.is_set() {
            let now;
            (now, errands) = errands.split_at_mut(STAGED_TOGETHER.min(errands.len()));
            for (index, errand) in now.iter_mut().enumerate() {
                errands.get(index).into_iter().for_each(|later| self.prefetch_orders(later));
                if !errand.orders.has_target(may_move) {
                    self.begin(tick, errand, |strider| striders.push(strider));
                }
            }
            self.find_lanes(tick, &mut striders);
            errands.iter().take(STAGED_TOGETHER).for_each(|later| self.prefetch_target(later));
            self.give_way(tick, &mut striders, &mut meetings);
            self.finish(&mut striders);
            striders.clear();
        }
    }

    /// All stages at once.
    #[inline(never)]
    pub(super) fn work_out(&self, tick: &Tick, errand: &mut Move<'_>) {
        self.begin(tick, errand, |strider| {
            let striders = &mut [strider];
            self.find_lanes(tick, striders);
            self.give_way(tick, striders, &mut Vec::new());
            self.finish(striders);
        });
    }

    #[inline(always)]
    fn prefetch_orders(&self, errand: &Move<'_>) {
        prefetch(errand.orders);
        self.positions.prefetch(errand.mover.id);
    }

    #[inline(always)]
    fn prefetch_target(&self, errand: &Move<'_>) {
        // Fetching its own body again is cheaper than a branch.
        self.positions.prefetch(match errand.orders.walk.as_ref().map(|walk| walk.goal.target) {
            Some(Place::Object(target)) => target,
            _ => errand.mover.id,
        });
    }

    /// Works out the whole step, or hands it on if it is a stride.
    #[inline(always)]
    fn begin<'m, 'a>(
        &self,
        tick: &Tick,
        errand: &'m mut Move<'a>,
        hand_on: impl FnOnce(Strider<'m, 'a>),
    ) {
        let (mover, Orders { walk, aim, steering }) = (&errand.mover, &mut *errand.orders);
        let has_orders = walk.is_some() || aim.is_some() || steering.is_some();
        let Some(from) = self.positions.position(mover.id).filter(|_| has_orders) else { return };
        let (to, stuck) = match (steering, walk) {
            (Some(way), _) => {
                let stride = **way * mover.speed * tick.seconds;
                (self.map.slide(self.map.nearest_free(from), stride), None)
            }
            (None, Some(walk)) if !walk.has_failed => {
                let (to, has_arrived) = match self
                    .intend(tick, mover, from, walk)
                    .unwrap_or(Intent::MoveTo(from))
                {
                    Intent::StayArrived => (from, true),
                    Intent::MoveTo(to) => (to, self.has_arrived(to, &walk.goal)),
                    Intent::Stride(stride) => {
                        self.positions.everyone().prefetch_rows(from + stride.course.heading);
                        return hand_on(Strider { errand, stride, lane: Lane::new(), push: 0.0 });
                    }
                };
                (to, walk.take_stock(has_arrived).then_some(walk.owner))
            }
            _ => (from, None),
        };
        errand.step = Some(self.step(errand.orders, from, to, stuck));
    }

    #[inline(never)]
    fn find_lanes(&self, tick: &Tick, striders: &mut [Strider<'_, '_>]) {
        let everyone = self.positions.everyone();
        for Strider { errand, stride, lane, .. } in striders {
            if errand.orders.walk.as_ref().is_some_and(Walk::is_polite) {
                tick.obstacles.find_lane(everyone, errand.mover.radius, &stride.course, lane);
            }
        }
    }

    /// `meetings` is room for pairs of a strider and an entry of the grid.
    #[inline(never)]
    fn give_way(
        &self,
        tick: &Tick,
        striders: &mut [Strider<'_, '_>],
        meetings: &mut Vec<(usize, usize)>,
    ) {
        let entries = self.positions.everyone().entries();
        for (index, Strider { errand, stride, lane, .. }) in striders.iter().enumerate() {
            tick.obstacles.sift(&errand.mover, &stride.course, lane, |entry| {
                prefetch(&entries[entry]);
                meetings.push((index, entry));
            });
        }
        for (index, entry) in meetings.drain(..) {
            let Strider { errand, stride, push, .. } = &mut striders[index];
            let Some(Walk { goal, way, .. }) = &errand.orders.walk else { continue };
            way.corridor.as_deref().into_iter().for_each(prefetch);
            *push += tick.obstacles.push_from(
                entries[entry],
                &errand.mover,
                &goal.target,
                &stride.course,
            );
        }
    }

    #[inline(never)]
    fn finish(&self, striders: &mut [Strider<'_, '_>]) {
        for Strider { errand, stride, push, .. } in striders {
            let Some(walk) = &mut errand.orders.walk else { continue };
            let (to, has_arrived) = self.take_stride(walk, stride, *push);
            let stuck = walk.take_stock(has_arrived).then_some(walk.owner);
            errand.step = Some(self.step(errand.orders, stride.course.position, to, stuck));
        }
    }

    #[inline(always)]
    fn step(&self, orders: &Orders, from: DVec2, to: DVec2, stuck: Option<NodeId>) -> Step {
        let aim = orders.aim.as_ref().and_then(|aim| self.position(aim.1));
        let look = aim.map_or(to - from, |target| target - to).try_normalize();
        Step { to: Some(to).filter(|to| *to != from), look, stuck }
    }
}
