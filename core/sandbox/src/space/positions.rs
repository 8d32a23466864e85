//! Who is where. Searches read little else, so it is kept small.

use std::sync::OnceLock;

use glam::DVec2;
use greenroom_engine::prefetch::prefetch;
use greenroom_engine::{ActorId, ObjectId};
use rustc_hash::FxHashMap;

use super::neighbours::Neighbours;

pub(crate) type Everyone = Neighbours<4>;

#[derive(Clone, Debug, Default)]
pub(crate) struct Positions {
    /// By `ObjectId::index`.
    bodies: Vec<Option<Body>>,
    population: usize,
    everyone: Everyone,
    /// Something has come, gone or moved since `everyone` was filled.
    is_stale: bool,
    by_actor: Vec<ActorPositions>,
    group_of: FxHashMap<ActorId, usize>,
}

/// An object's place in the sandbox.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Body {
    pub(crate) id: ObjectId,
    /// Only [`Positions::put`] changes it.
    pub(crate) position: DVec2,
    /// A unit vector.
    pub(crate) facing: DVec2,
    group: usize,
}

/// The objects of one actor.
#[derive(Clone, Debug, Default)]
struct ActorPositions {
    members: Vec<ObjectId>,
    /// How many of them have been removed. They are swept out once they are the majority.
    gone: usize,
    /// Filled by the first search after one of them has moved, so for most props only once.
    neighbours: OnceLock<Neighbours<32>>,
}

impl Positions {
    pub(crate) fn with_room_for(objects: usize) -> Self {
        Self { bodies: Vec::with_capacity(objects), ..Self::default() }
    }

    pub(crate) fn add(&mut self, id: ObjectId, actor: ActorId, position: DVec2) -> &mut Body {
        let group = *self.group_of.entry(actor).or_insert(self.by_actor.len());
        self.by_actor.resize_with(self.group_of.len(), ActorPositions::default);
        self.disturb(group).members.push(id);
        self.population += 1;
        self.bodies.resize(self.bodies.len().max(id.index() + 1), None);
        self.bodies[id.index()].insert(Body { id, position, facing: DVec2::X, group })
    }

    pub(crate) fn remove(&mut self, id: ObjectId) {
        if let Some(&Body { group, .. }) = self.body(id) {
            self.bodies[id.index()] = None;
            self.disturb(group).gone += 1;
            self.population -= 1;
            let ActorPositions { members, gone, .. } = &mut self.by_actor[group];
            if 2 * *gone > members.len() {
                let bodies = &self.bodies;
                members.retain(|id| bodies[id.index()].is_some_and(|body| body.id == *id));
                *gone = 0;
            }
        }
    }

    #[inline(always)]
    pub(crate) fn put(&mut self, id: ObjectId, position: DVec2) {
        if let Some(body) = self.body_mut(id) {
            body.position = position;
            let group = body.group;
            self.disturb(group);
        }
    }

    #[inline]
    pub(crate) fn facing_mut(&mut self, id: ObjectId) -> Option<&mut DVec2> {
        Some(&mut self.body_mut(id)?.facing)
    }

    /// For a group whose members change or move.
    #[inline]
    fn disturb(&mut self, group: usize) -> &mut ActorPositions {
        self.is_stale = true;
        let group = &mut self.by_actor[group];
        if group.neighbours.get().is_some() {
            group.neighbours.take();
        }
        group
    }

    #[inline]
    pub(crate) fn body(&self, id: ObjectId) -> Option<&Body> {
        self.bodies.get(id.index())?.as_ref().filter(|body| body.id == id)
    }

    #[inline]
    fn body_mut(&mut self, id: ObjectId) -> Option<&mut Body> {
        self.bodies.get_mut(id.index())?.as_mut().filter(|body| body.id == id)
    }

    /// By `ObjectId::index`.
    pub(crate) fn bodies(&self) -> impl Iterator<Item = &Body> {
        self.bodies.iter().flatten()
    }

    #[inline]
    pub(crate) fn position(&self, id: ObjectId) -> Option<DVec2> {
        Some(self.body(id)?.position)
    }

    #[inline]
    pub(crate) fn prefetch(&self, id: ObjectId) {
        self.bodies.get(id.index()).into_iter().for_each(prefetch);
    }

    /// Brings [`everyone`](Self::everyone) up to date.
    pub(crate) fn settle(&mut self) {
        if std::mem::take(&mut self.is_stale) {
            let everyone =
                self.bodies.iter().filter_map(|body| body.map(|it| (it.id, it.position)));
            self.everyone.refill(everyone);
        }
    }

    pub(crate) fn population(&self) -> usize {
        self.population
    }

    pub(crate) fn is_settled(&self) -> bool {
        !self.is_stale
    }

    /// As they stood when it was last settled.
    pub(crate) fn everyone(&self) -> &Everyone {
        &self.everyone
    }

    /// The objects of one actor, as they stand now.
    pub(crate) fn group(&self, actor: ActorId) -> Option<&Neighbours<32>> {
        let group = &self.by_actor[*self.group_of.get(&actor)?];
        Some(group.neighbours.get_or_init(|| {
            let mut neighbours = Neighbours::default();
            let members = group.members.iter().filter_map(|id| Some((*id, self.position(*id)?)));
            neighbours.refill(members);
            neighbours
        }))
    }
}
