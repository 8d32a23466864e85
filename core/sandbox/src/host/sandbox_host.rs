//! The sandbox as the engine's host: everything that is not an agent's state or variables.

use std::sync::Arc;

use glam::{DVec2, DVec3};
use greenroom_engine::prefetch::prefetch;
use greenroom_engine::{ActorId, Host, NodeId, ObjectId, Place, Program, Symbol, World};
use rustc_hash::FxHashMap;

use super::details::Details;
use super::orders::{Goal, Orders, Way};
use super::projectile::Projectile;
use super::traits::Traits;
use crate::space::{Body, Cancel, Map, Positions, Shape};

/// Searches reach a little wider, since the engine measures again and rounds differently.
const LEEWAY: f64 = 0.01;
/// Within so many metres, one look at everyone costs less than a look at each actor's objects.
const CLOSE_BY: f64 = 16.0;

/// The walls, bodies and projectiles of a simulation.
#[derive(Clone, Debug)]
pub struct SandboxHost {
    pub(crate) map: Arc<Map>,
    pub(crate) traits: Traits,
    /// By `ObjectId::index`.
    details: Vec<Option<Details>>,
    /// Beside `details`, up to the last that has ever had any.
    pub(crate) orders: Vec<Orders>,
    /// Beside `details`.
    pub(crate) marks: Vec<Marks>,
    /// The item of each who has equipped one.
    pub(crate) in_hand: FxHashMap<ObjectId, Symbol>,
    pub(crate) positions: Positions,
    pub(crate) projectiles: Vec<Projectile>,
    /// What `create` has made for a node that wants its output, by creator and ticket.
    pub(crate) created: std::collections::BTreeMap<(ObjectId, usize), ObjectId>,
    pub(crate) cancel: Cancel,
    /// Its world shares work among several.
    pub(crate) has_threads: bool,
}

/// What movement asks of every object in every tick, kept apart from the far larger rest.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Marks {
    /// It is no zone or path.
    pub(crate) is_solid: bool,
    /// False only if its `Orders` are empty.
    pub(crate) may_have_orders: bool,
}

/// What a code behavior asks of the host.
#[derive(Clone, Debug)]
pub enum Command {
    Walk(NodeId, Goal),
    Aim(NodeId, Place),
    /// Takes back the node's orders.
    Release(NodeId),
    Fire(Projectile),
    Equip(Option<Symbol>),
    /// With a ticket, if the node waits to learn the object.
    Create(NodeId, ActorId, DVec2, Option<usize>),
    ReturnTicket(usize),
    Remove(ObjectId),
    Teleport(DVec2),
}

impl Host for SandboxHost {
    type Command = Command;

    #[inline]
    fn distance(&self, from: Place, to: Place) -> Option<f64> {
        let in_space = |place| match place {
            Place::Object(id) => Some(self.positions.position(id)?.extend(0.0)),
            Place::Point(point) => Some(DVec3::from(point)),
        };
        Some(in_space(from)?.distance(in_space(to)?))
    }

    fn point_of(&self, object: ObjectId) -> Option<[f64; 3]> {
        Some(self.positions.position(object)?.extend(0.0).to_array())
    }

    fn name(&self, object: ObjectId) -> Option<String> {
        Some(self.details(object)?.name.to_string())
    }

    #[inline]
    fn prepare_for(&self, agent: ObjectId) {
        self.orders.get(agent.index()).into_iter().for_each(prefetch);
        self.positions.prefetch(agent);
    }

    #[inline]
    fn is_tick_cancelled(&self) -> bool {
        self.cancel.is_set()
    }

    fn objects_of_near(
        &self,
        actor: ActorId,
        center: ObjectId,
        radius: f64,
        visit: &mut dyn FnMut(ObjectId),
    ) -> bool {
        if radius <= CLOSE_BY && self.positions.is_settled() {
            return false;
        }
        let center = self.positions.position(center);
        if let Some((group, center)) = self.positions.group(actor).zip(center) {
            group.within(center, radius + LEEWAY, |id, _| {
                self.positions.prefetch(id);
                visit(id)
            });
        }
        true
    }

    fn objects_near(&self, center: ObjectId, radius: f64, visit: &mut dyn FnMut(ObjectId)) -> bool {
        let is_settled = self.positions.is_settled();
        if let Some(center) = self.positions.position(center).filter(|_| is_settled) {
            self.positions.everyone().within(center, radius + LEEWAY, |id, _| {
                self.positions.prefetch(id);
                visit(id)
            });
        }
        is_settled
    }
}

impl SandboxHost {
    /// It has room for so many objects, since growing would leave a large town's lists half empty.
    pub(crate) fn new(map: Arc<Map>, program: &Program, objects: usize) -> Self {
        Self {
            map,
            traits: Traits::new(program),
            details: Vec::with_capacity(objects),
            orders: Vec::with_capacity(objects),
            marks: Vec::with_capacity(objects),
            positions: Positions::with_room_for(objects),
            in_hand: FxHashMap::default(),
            projectiles: Vec::new(),
            created: Default::default(),
            cancel: Cancel::default(),
            has_threads: false,
        }
    }

    pub(crate) fn add(&mut self, id: ObjectId, details: Details, position: DVec2) {
        let index = id.index();
        self.positions.add(id, details.actor, position);
        self.details.resize(self.details.len().max(index + 1), None);
        self.marks.resize(self.details.len(), Marks::default());
        self.marks[index] = Marks { is_solid: details.shape.is_none(), may_have_orders: false };
        self.details[index] = Some(details);
    }

    pub(crate) fn remove(&mut self, id: ObjectId) -> Option<Details> {
        self.body(id)?;
        self.orders.get_mut(id.index()).map(std::mem::take);
        self.positions.remove(id);
        self.in_hand.remove(&id);
        self.details[id.index()].take()
    }

    pub(crate) fn give_shape(&mut self, id: ObjectId, shape: Shape) {
        if let Some(details) = self.details_mut(id) {
            details.shape = Some(Arc::new(shape));
            self.marks[id.index()].is_solid = false;
        }
    }

    /// After a reload, which may have changed any actor.
    pub(crate) fn recast(&mut self, world: &World<Self>) {
        self.traits = Traits::new(world.program());
        let former = std::mem::take(&mut self.positions);
        for (body, details) in former.bodies().zip(self.details.iter_mut().flatten()) {
            details.actor = world.actor_of(body.id).unwrap_or(details.actor);
            self.positions.add(body.id, details.actor, body.position).facing = body.facing;
        }
        self.positions.settle();
    }

    pub(crate) fn named(&self, name: Symbol) -> Option<ObjectId> {
        let mut all = self.positions.bodies().zip(self.details.iter().flatten());
        all.find(|(_, details)| Symbol::new(&details.name) == name).map(|(body, _)| body.id)
    }

    pub(crate) fn population(&self) -> usize {
        self.positions.population()
    }

    #[inline]
    pub(crate) fn body(&self, id: ObjectId) -> Option<&Body> {
        self.positions.body(id)
    }

    pub(crate) fn details(&self, id: ObjectId) -> Option<&Details> {
        self.body(id)?;
        self.details[id.index()].as_ref()
    }

    pub(crate) fn details_mut(&mut self, id: ObjectId) -> Option<&mut Details> {
        self.body(id)?;
        self.details[id.index()].as_mut()
    }

    pub(crate) fn orders(&self, id: ObjectId) -> Option<&Orders> {
        self.positions.position(id).and(self.orders.get(id.index()))
    }

    pub(crate) fn orders_mut(&mut self, id: ObjectId) -> Option<&mut Orders> {
        self.body(id)?;
        self.marks[id.index()].may_have_orders = true;
        self.orders.resize_with(self.orders.len().max(id.index() + 1), Orders::default);
        self.orders.get_mut(id.index())
    }

    /// Every walker plans its way again.
    pub(crate) fn change_map(&mut self, map: Arc<Map>) {
        self.map = map;
        for walk in self.orders.iter_mut().filter_map(|orders| orders.walk.as_mut()) {
            walk.way = Way::default();
        }
    }

    #[inline]
    pub(crate) fn position(&self, place: Place) -> Option<DVec2> {
        match place {
            Place::Object(id) => self.positions.position(id),
            Place::Point([x, y, _]) => Some(DVec2::new(x, y)),
        }
    }
}

pub(crate) fn point(position: DVec2) -> Place {
    Place::Point(position.extend(0.0).to_array())
}
