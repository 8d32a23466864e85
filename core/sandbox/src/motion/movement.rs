//! Carries out everyone's standing orders, as if one after another in spawn order.

use greenroom_engine::{NodeId, ObjectId, World};

use super::avoidance::Obstacles;
use super::steps::Step;
use crate::host::{Marks, Orders, Physique, SandboxHost};

const TURN_RADIANS_PER_SECOND: f64 = 10.0;
/// On one thread, so many steps are carried out before more are worked out, while all is in the cache.
const ROUND: usize = 256;

/// One tick of movement. Variables are read beforehand in one pass, which is several times faster
/// than fetching each from afar when it is needed.
pub(crate) struct Tick {
    pub(crate) seconds: f64,
    pub(super) obstacles: Obstacles,
}

#[derive(Clone, Copy)]
pub(crate) struct Mover {
    pub(crate) id: ObjectId,
    pub(crate) speed: f64,
    pub(crate) radius: f64,
}

/// A mover on its way through the tick.
pub(super) struct Move<'a> {
    pub(super) mover: Mover,
    pub(super) orders: &'a mut Orders,
    /// Absent until it has been worked out, and if there are no orders.
    pub(super) step: Option<Step>,
}

impl SandboxHost {
    /// Returns who has just given up for lack of headway, and the node that sent each.
    pub(crate) fn move_bodies(
        &mut self,
        world: &World<Self>,
        seconds: f64,
    ) -> Vec<(ObjectId, NodeId)> {
        let (tick, movers) = self.survey(world, seconds);
        let mut orders = std::mem::take(&mut self.orders);
        let mut unclaimed: Vec<_> = orders.iter_mut().map(Some).collect();
        let (mut errands, mut all_stuck) = (Vec::new(), Vec::new());
        for round in movers.chunks(if self.has_threads { usize::MAX } else { ROUND }) {
            errands.clear();
            errands.extend(round.iter().filter_map(|&mover| {
                Some(Move { mover, orders: unclaimed[mover.id.index()].take()?, step: None })
            }));
            world.share_out(&mut errands, |batch| self.work_out_early(&tick, batch));
            self.carry_out(&tick, &mut errands, &mut all_stuck);
        }
        self.orders = orders;
        all_stuck
    }

    /// The movers are in spawn order.
    #[inline(never)]
    fn survey(&self, world: &World<Self>, seconds: f64) -> (Tick, Vec<Mover>) {
        let mut movers = Vec::with_capacity(self.orders.len());
        let (mut radii, mut widest) = (vec![f64::NEG_INFINITY; self.marks.len()], 0.0);
        self.traits.physiques(world).for_each(|(id, Physique { is_dead, speed, radius })| {
            let Marks { is_solid, may_have_orders } = self.marks[id.index()];
            if is_solid && !is_dead {
                radii[id.index()] = radius;
                widest = if radius > widest { radius } else { widest };
            }
            if may_have_orders && !is_dead {
                movers.push(Mover { id, speed, radius });
            }
        });
        let obstacles = Obstacles::new(self.positions.everyone(), radii, widest);
        (Tick { seconds, obstacles }, movers)
    }

    #[inline(never)]
    fn carry_out(
        &mut self,
        tick: &Tick,
        errands: &mut [Move<'_>],
        all_stuck: &mut Vec<(ObjectId, NodeId)>,
    ) {
        let turn = (TURN_RADIANS_PER_SECOND * tick.seconds).min(std::f64::consts::PI);
        let widest_turn_cosine = libm::cos(turn);
        for errand in errands {
            if errand.step.is_none() && !self.cancel.is_set() {
                self.work_out(tick, errand);
            }
            let Move { mover, step, .. } = errand;
            let Some(Step { to, look, stuck }) = step else {
                self.marks[mover.id.index()].may_have_orders = false;
                continue;
            };
            if let Some(node) = stuck {
                all_stuck.push((mover.id, *node));
            }
            if let Some(to) = to {
                self.positions.put(mover.id, *to);
            }
            if let Some((facing, look)) = self.positions.facing_mut(mover.id).zip(*look) {
                // Most walkers turn a little or not at all, which needs no trigonometry.
                let is_slight = look.dot(*facing) >= widest_turn_cosine;
                *facing =
                    if is_slight { look } else { facing.rotate_towards(look, turn).normalize() };
            }
        }
    }
}
