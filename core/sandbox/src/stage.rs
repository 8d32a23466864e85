//! The sandbox as the engine's host: everything that is not an agent's mind or variables.

use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

use glam::{DVec2, DVec3};
use greenroom_engine::{ActorId, Host, NodeId, ObjectId, Place, Program, Symbol, World};

use crate::body::{Body, Goal};
use crate::map::Map;
use crate::neighbours::Neighbours;
use crate::projectile::Projectile;
use crate::traits::Traits;

/// Searches reach a little wider, since the engine measures again and rounds differently.
const LEEWAY: f64 = 0.01;

/// The walls, bodies and projectiles of a simulation.
#[derive(Clone, Debug)]
pub struct Stage {
    pub(crate) map: Arc<Map>,
    pub(crate) traits: Traits,
    /// By `ObjectId::index`.
    bodies: Vec<Option<Body>>,
    population: usize,
    pub(crate) neighbours: Neighbours<4>,
    troupes: BTreeMap<ActorId, Troupe>,
    /// Those whose actor has a `radius`.
    pub(crate) sized: Vec<ObjectId>,
    /// Something has come, gone or moved since `neighbours` was filled.
    is_stale: bool,
    pub(crate) projectiles: Vec<Projectile>,
}

/// The bodies of one actor.
#[derive(Clone, Debug, Default)]
struct Troupe {
    members: Vec<ObjectId>,
    /// Filled by the first search after one of them has moved, so for most props only once.
    neighbours: OnceLock<Neighbours<16>>,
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

    fn objects_of_near(
        &self,
        actor: ActorId,
        center: ObjectId,
        radius: f64,
        visit: &mut dyn FnMut(ObjectId),
    ) -> bool {
        if let Some((troupe, center)) = self.troupes.get(&actor).zip(self.body(center)) {
            let neighbours = troupe.neighbours.get_or_init(|| {
                let mut neighbours = Neighbours::default();
                neighbours.refill(
                    troupe.members.iter().filter_map(|id| Some((*id, self.body(*id)?.position))),
                );
                neighbours
            });
            neighbours.within(center.position, radius + LEEWAY, |id, _| visit(id));
        }
        true
    }

    fn objects_near(&self, center: ObjectId, radius: f64, visit: &mut dyn FnMut(ObjectId)) -> bool {
        if let Some(body) = self.body(center).filter(|_| !self.is_stale) {
            self.neighbours.within(body.position, radius + LEEWAY, |id, _| visit(id));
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
            troupes: BTreeMap::new(),
            sized: Vec::new(),
            is_stale: false,
            projectiles: Vec::new(),
        }
    }

    pub(crate) fn add(&mut self, body: Body) {
        let index = body.id.index();
        self.troupe(body.actor).members.push(body.id);
        self.bodies.resize(self.bodies.len().max(index + 1), None);
        self.bodies[index] = Some(body);
        self.population += 1;
        self.is_stale = true;
    }

    pub(crate) fn remove(&mut self, id: ObjectId) -> Option<Body> {
        let body = self.bodies.get_mut(id.index())?.take_if(|body| body.id == id)?;
        self.troupe(body.actor).members.retain(|member| *member != id);
        self.sized.retain(|sized| *sized != id);
        (self.population, self.is_stale) = (self.population - 1, true);
        Some(body)
    }

    /// For a troupe whose members are about to change or move.
    fn troupe(&mut self, actor: ActorId) -> &mut Troupe {
        let troupe = self.troupes.entry(actor).or_default();
        troupe.neighbours.take();
        troupe
    }

    pub(crate) fn note_size(&mut self, world: &World<Self>, id: ObjectId) {
        let is_sized = self.traits.of(world, id).has_radius();
        self.sized.extend(is_sized.then_some(id));
        self.body_mut(id).into_iter().for_each(|body| body.is_sized = is_sized);
    }

    /// After a reload, which may have changed any actor.
    pub(crate) fn recast(&mut self, world: &World<Self>) {
        (self.traits, self.troupes, self.sized) =
            (Traits::new(world.program()), BTreeMap::new(), Vec::new());
        for (id, actor) in world.objects().filter_map(|id| Some((id, world.actor_of(id)?))) {
            self.body_mut(id).into_iter().for_each(|body| body.actor = actor);
            self.troupe(actor).members.push(id);
            self.note_size(world, id);
        }
    }

    pub(crate) fn named(&self, name: Symbol) -> Option<ObjectId> {
        self.bodies
            .iter()
            .flatten()
            .find(|body| Symbol::new(&body.name) == name)
            .map(|body| body.id)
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
            (walk.waypoints, walk.planned_for, walk.free_line, walk.in_the_way) =
                (Vec::new(), None, None, None);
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
            let actor = body.actor;
            self.troupe(actor);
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
