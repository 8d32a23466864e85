//! Carries out everyone's standing orders, as if one after another in spawn order.

use glam::DVec2;
use greenroom_engine::prefetch::prefetch;
use greenroom_engine::{NodeId, ObjectId, Place, World};

use crate::host::{Marks, Orders, Physique, SandboxHost};

const TURN_RADIANS_PER_SECOND: f64 = 10.0;
/// How far ahead in the list of errands each part of their memory is fetched.
const BODIES_AHEAD: usize = 16;
const ORDERS_AHEAD: usize = 8;
const WAYPOINTS_AHEAD: usize = 4;

/// One tick of movement. Variables are read beforehand in one pass, which is several times faster
/// than fetching each from afar when it is needed.
pub(crate) struct Tick {
    pub(crate) seconds: f64,
    /// By `ObjectId::index`: the radius of each whom walkers go round, and else minus infinity.
    pub(crate) obstacles: Vec<f64>,
    /// The largest of those.
    pub(crate) widest: f64,
}

#[derive(Clone, Copy)]
pub(crate) struct Mover {
    pub(crate) id: ObjectId,
    pub(crate) speed: f64,
    pub(crate) radius: f64,
}

/// A mover on its way through the tick.
struct Move<'a> {
    mover: Mover,
    orders: &'a mut Orders,
    /// Absent until it has been worked out.
    step: Option<Step>,
}

#[derive(Clone, Copy)]
enum Step {
    NoOrders,
    Taken {
        /// Absent if it stays.
        to: Option<DVec2>,
        /// The direction that it turns to.
        look: Option<DVec2>,
        /// The node whose walk it has just given up.
        stuck: Option<NodeId>,
    },
}

impl SandboxHost {
    /// Returns who has just given up for lack of headway, and the node that sent each.
    pub(crate) fn move_bodies(
        &mut self,
        world: &World<Self>,
        seconds: f64,
    ) -> Vec<(ObjectId, NodeId)> {
        let mut orders = std::mem::take(&mut self.orders);
        let (tick, mut errands) = self.survey(world, seconds, &mut orders);
        world.share_out(&mut errands, |batch| self.work_out_early(&tick, batch));

        let mut all_stuck = Vec::new();
        let turn = (TURN_RADIANS_PER_SECOND * seconds).min(std::f64::consts::PI);
        let widest_turn_cosine = libm::cos(turn);
        for index in 0..errands.len() {
            if self.cancel.is_set() {
                break;
            }
            if let Some(later) = errands.get(index + BODIES_AHEAD) {
                self.prefetch_body(later.mover.id);
            }
            let Move { mover, orders, step } = &mut errands[index];
            let step = step.unwrap_or_else(|| self.step(&tick, mover, orders));
            let Step::Taken { to, look, stuck } = step else {
                self.marks[mover.id.index()].may_have_orders = false;
                continue;
            };
            all_stuck.extend(stuck.map(|node| (mover.id, node)));
            if let Some(to) = to {
                self.put(mover.id, to);
            }
            if let Some((body, look)) = self.body_mut(mover.id).zip(look) {
                // Most walkers turn a little or not at all, which needs no trigonometry.
                let is_slight = look.dot(body.facing) >= widest_turn_cosine;
                body.facing = if is_slight {
                    look
                } else {
                    body.facing.rotate_towards(look, turn).normalize()
                };
            }
        }
        self.orders = orders;
        all_stuck
    }

    /// The errands are in spawn order.
    #[inline(never)]
    fn survey<'a>(
        &self,
        world: &World<Self>,
        seconds: f64,
        orders: &'a mut [Orders],
    ) -> (Tick, Vec<Move<'a>>) {
        let mut orders: Vec<_> = orders.iter_mut().map(Some).collect();
        let mut errands =
            Vec::with_capacity(self.marks.iter().filter(|it| it.may_have_orders).count());
        let (mut obstacles, mut widest) = (vec![f64::NEG_INFINITY; self.marks.len()], 0.0);
        self.traits.physiques(world).for_each(|(id, Physique { is_dead, speed, radius })| {
            let Marks { is_solid, may_have_orders } = self.marks[id.index()];
            if is_solid && !is_dead {
                obstacles[id.index()] = radius;
                widest = if radius > widest { radius } else { widest };
            }
            if may_have_orders
                && !is_dead
                && let Some(orders) = orders[id.index()].take()
            {
                let mover = Mover { id, speed, radius };
                errands.push(Move { mover, orders, step: None });
            }
        });
        (Tick { seconds, obstacles, widest }, errands)
    }

    /// Works out the steps that no earlier step can change: those whose targets stay put. Swerving
    /// is no obstacle, since it goes by where everyone stood when the tick began.
    fn work_out_early(&self, tick: &Tick, errands: &mut [Move<'_>]) {
        let may_move = |place: Place| match place {
            Place::Object(id) => self.marks.get(id.index()).is_some_and(|it| it.may_have_orders),
            Place::Point(_) => false,
        };
        for index in (0..errands.len()).take_while(|_| !self.cancel.is_set()) {
            if let Some(later) = errands.get(index + ORDERS_AHEAD) {
                prefetch(later.orders);
                self.positions.prefetch(later.mover.id);
            }
            if let Some(sooner) = errands.get(index + WAYPOINTS_AHEAD)
                && let Some(walk) = &sooner.orders.walk
            {
                walk.way.waypoints.last().into_iter().for_each(prefetch);
            }
            let Move { mover, orders, step } = &mut errands[index];
            if !orders.targets().any(may_move) {
                *step = Some(self.step(tick, mover, orders));
            }
        }
    }

    fn step(&self, tick: &Tick, mover: &Mover, orders: &mut Orders) -> Step {
        let Orders { walk, aim, steering } = orders;
        let has_orders = walk.is_some() || aim.is_some() || steering.is_some();
        let Some(from) = self.positions.position(mover.id).filter(|_| has_orders) else {
            return Step::NoOrders;
        };
        let (to, stuck) = match (steering, walk) {
            (Some(way), _) => {
                let stride = *way * mover.speed * tick.seconds;
                (self.map.slide(self.map.nearest_free(from), stride), None)
            }
            (None, Some(walk)) if !walk.has_failed => {
                let (to, gives_up) = self.walk(tick, mover, from, walk);
                (to, gives_up.then_some(walk.owner))
            }
            _ => (from, None),
        };
        let aim = aim.and_then(|(_, place)| self.position(place));
        let look = aim.map_or(to - from, |target| target - to).try_normalize();
        Step::Taken { to: Some(to).filter(|to| *to != from), look, stuck }
    }
}
