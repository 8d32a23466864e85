//! The sandbox as the engine's host: everything that is not an agent's mind or variables.

use std::sync::Arc;

use glam::{DVec2, DVec3};
use greenroom_engine::{ActorId, Host, NodeId, ObjectId, Place, Program, Symbol};

use crate::body::{Body, Goal};
use crate::map::Map;
use crate::neighbours::Neighbours;
use crate::projectile::Projectile;
use crate::traits::Traits;

/// The walls, bodies and projectiles of a simulation.
#[derive(Clone, Debug)]
pub struct Stage {
    pub(crate) map: Arc<Map>,
    pub(crate) traits: Traits,
    /// By `ObjectId::index`.
    bodies: Vec<Option<Body>>,
    population: usize,
    pub(crate) neighbours: Neighbours,
    /// Something has come, gone or moved since `neighbours` was filled.
    is_stale: bool,
    pub(crate) projectiles: Vec<Projectile>,
}

/// What a code behavior asks of the stage.
#[derive(Clone, Debug)]
pub enum Command {
    Walk(NodeId, Goal),
    Aim(NodeId, Place),
    /// Takes back the node's orders.
    Release(NodeId),
    Fire(Projectile),
    Equip(Option<Symbol>),
    Create(ActorId, DVec2),
    Remove(ObjectId),
}

impl Host for Stage {
    type Command = Command;

    fn distance(&self, from: Place, to: Place) -> Option<f64> {
        let in_space = |place| match place {
            Place::Object(id) => Some(self.body(id)?.position.extend(0.0)),
            Place::Point(point) => Some(DVec3::from(point)),
        };
        Some(in_space(from)?.distance(in_space(to)?))
    }

    fn name(&self, object: ObjectId) -> Option<String> {
        Some(self.body(object)?.name.to_string())
    }

    fn objects_near(&self, center: ObjectId, radius: f64, visit: &mut dyn FnMut(ObjectId)) -> bool {
        if let Some(body) = self.body(center).filter(|_| !self.is_stale) {
            // A little wider, since the engine measures again and rounds differently.
            self.neighbours.within(body.position, radius + 0.01, |id, _| visit(id));
        }
        !self.is_stale
    }
}

impl Stage {
    pub(crate) fn new(map: Arc<Map>, program: &Program) -> Self {
        Self {
            map,
            traits: Traits::new(program),
            bodies: Vec::new(),
            population: 0,
            neighbours: Neighbours::default(),
            is_stale: false,
            projectiles: Vec::new(),
        }
    }

    pub(crate) fn add(&mut self, body: Body) {
        let index = body.id.index();
        self.bodies.resize(self.bodies.len().max(index + 1), None);
        self.bodies[index] = Some(body);
        self.population += 1;
        self.is_stale = true;
    }

    pub(crate) fn remove(&mut self, id: ObjectId) -> Option<Body> {
        self.is_stale = true;
        self.bodies
            .get_mut(id.index())?
            .take_if(|body| body.id == id)
            .inspect(|_| self.population -= 1)
    }

    pub(crate) fn population(&self) -> usize {
        self.population
    }

    pub(crate) fn body(&self, id: ObjectId) -> Option<&Body> {
        self.bodies.get(id.index())?.as_ref().filter(|body| body.id == id)
    }

    pub(crate) fn body_mut(&mut self, id: ObjectId) -> Option<&mut Body> {
        self.bodies.get_mut(id.index())?.as_mut().filter(|body| body.id == id)
    }

    /// Every walker plans its way again.
    pub(crate) fn change_map(&mut self, map: Arc<Map>) {
        self.map = map;
        for walk in self.bodies.iter_mut().flatten().filter_map(|body| body.walk.as_mut()) {
            (walk.waypoints, walk.planned_for) = (Vec::new(), None);
        }
    }

    /// After a reload, the nodes that gave the standing orders have other ids.
    pub(crate) fn renumber_orders(&mut self, twin: impl Fn(NodeId) -> Option<NodeId>) {
        for body in self.bodies.iter_mut().flatten() {
            body.aim = body.aim.and_then(|(node, target)| Some((twin(node)?, target)));
            body.walk = body.walk.take().and_then(|mut walk| {
                walk.owner = twin(walk.owner)?;
                Some(walk)
            });
        }
    }

    pub(crate) fn position(&self, place: Place) -> Option<DVec2> {
        match place {
            Place::Object(id) => Some(self.body(id)?.position),
            Place::Point([x, y, _]) => Some(DVec2::new(x, y)),
        }
    }

    pub(crate) fn put(&mut self, id: ObjectId, position: DVec2) {
        if let Some(body) = self.body_mut(id) {
            body.position = position;
            self.is_stale = true;
        }
    }

    /// Brings `neighbours` up to date.
    pub(crate) fn settle(&mut self) {
        if std::mem::take(&mut self.is_stale) {
            self.neighbours
                .refill(self.bodies.iter().flatten().map(|body| (body.id, body.position)));
        }
    }
}

pub(crate) fn point(position: DVec2) -> Place {
    Place::Point(position.extend(0.0).to_array())
}
