//! Works out where each body's orders take it in one tick, without moving it yet.

use glam::DVec2;
use greenroom_engine::prefetch::prefetch;
use greenroom_engine::{NodeId, ObjectId, Place};

use super::avoidance::Lane;
use super::movement::{Move, Tick};
use super::walking::{Intent, Stride};
use crate::host::{Orders, SandboxHost};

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
    push: DVec2,
}

impl SandboxHost {
    /// Works out the steps that no earlier step can change: those whose targets stay put. Swerving
    /// is no obstacle, since it goes by where everyone stood when the tick began.
    #[inline(never)]
    pub(super) fn work_out_early(&self, tick: &Tick, mut errands: &mut [Move<'_>]) {
        let may_move =
            |id: ObjectId| self.marks.get(id.index()).is_some_and(|it| it.may_have_orders);
        let mut striders = Vec::with_capacity(STAGED_TOGETHER);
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
            striders.iter_mut().for_each(|strider| self.find_lane(tick, strider));
            errands.iter().take(STAGED_TOGETHER).for_each(|later| self.prefetch_target(later));
            striders.iter_mut().for_each(|strider| self.give_way(tick, strider));
            striders.iter_mut().for_each(|strider| self.finish(strider));
            striders.clear();
        }
    }

    /// All stages at once.
    #[inline(never)]
    pub(super) fn work_out(&self, tick: &Tick, errand: &mut Move<'_>) {
        self.begin(tick, errand, |mut strider| {
            self.find_lane(tick, &mut strider);
            self.give_way(tick, &mut strider);
            self.finish(&mut strider);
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
                let (to, has_arrived) =
                    match self.intend(tick, mover, from, walk).unwrap_or(Intent::MoveTo(from)) {
                        Intent::StayArrived => (from, true),
                        Intent::MoveTo(to) => (to, self.has_arrived(to, &walk.goal)),
                        Intent::Stride(stride) => {
                            return hand_on(Strider {
                                errand,
                                stride,
                                lane: Lane::new(),
                                push: DVec2::ZERO,
                            });
                        }
                    };
                (to, walk.take_stock(has_arrived).then_some(walk.owner))
            }
            _ => (from, None),
        };
        errand.step = Some(self.step(errand.orders, from, to, stuck));
    }

    #[inline(always)]
    fn find_lane(&self, tick: &Tick, Strider { errand, stride, lane, .. }: &mut Strider<'_, '_>) {
        tick.obstacles.find_lane(
            self.positions.everyone(),
            errand.mover.radius,
            &stride.course,
            lane,
        );
    }

    #[inline(always)]
    fn give_way(&self, tick: &Tick, Strider { errand, stride, lane, push }: &mut Strider<'_, '_>) {
        if let Some(walk) = errand.orders.walk.as_ref().filter(|walk| walk.is_polite()) {
            let everyone = self.positions.everyone();
            *push = tick.obstacles.push(
                everyone,
                &errand.mover,
                &walk.goal.target,
                &stride.course,
                lane,
            );
            if *push != DVec2::ZERO {
                walk.way.corridor.as_deref().into_iter().for_each(prefetch);
            }
        }
    }

    #[inline(always)]
    fn finish(&self, Strider { errand, stride, push, .. }: &mut Strider<'_, '_>) {
        let Some(walk) = &mut errand.orders.walk else { return };
        let (to, has_arrived) = self.take_stride(walk, stride, *push);
        let stuck = walk.take_stock(has_arrived).then_some(walk.owner);
        errand.step = Some(self.step(errand.orders, stride.course.position, to, stuck));
    }

    #[inline(always)]
    fn step(&self, orders: &Orders, from: DVec2, to: DVec2, stuck: Option<NodeId>) -> Step {
        let aim = orders.aim.as_ref().and_then(|aim| self.position(aim.1));
        let look = aim.map_or(to - from, |target| target - to).try_normalize();
        Step { to: Some(to).filter(|to| *to != from), look, stuck }
    }
}
