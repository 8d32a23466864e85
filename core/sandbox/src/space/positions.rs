//! Who is where. Searches read little else, so it is kept small and apart from the bodies.

use std::collections::BTreeMap;
use std::sync::OnceLock;

use glam::DVec2;
use greenroom_engine::prefetch::prefetch;
use greenroom_engine::{ActorId, ObjectId};

use super::neighbours::Neighbours;

#[derive(Clone, Debug, Default)]
pub(crate) struct Positions {
    /// By `ObjectId::index`.
    spots: Vec<Option<Spot>>,
    everyone: Neighbours<4>,
    /// Something has come, gone or moved since `everyone` was filled.
    is_stale: bool,
    by_actor: Vec<ActorPositions>,
    troupe_of: BTreeMap<ActorId, usize>,
}

#[derive(Clone, Copy, Debug)]
struct Spot {
    id: ObjectId,
    position: DVec2,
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
    pub(crate) fn add(&mut self, id: ObjectId, actor: ActorId, position: DVec2) {
        let group = *self.troupe_of.entry(actor).or_insert(self.by_actor.len());
        self.by_actor.resize_with(self.troupe_of.len(), ActorPositions::default);
        self.disturb(group).members.push(id);
        self.spots.resize(self.spots.len().max(id.index() + 1), None);
        self.spots[id.index()] = Some(Spot { id, position, group });
    }

    pub(crate) fn remove(&mut self, id: ObjectId) {
        if let Some(Spot { group, .. }) = self.spot(id) {
            self.spots[id.index()] = None;
            self.disturb(group).gone += 1;
            let ActorPositions { members, gone, .. } = &mut self.by_actor[group];
            if 2 * *gone > members.len() {
                let spots = &self.spots;
                members.retain(|id| spots[id.index()].is_some_and(|spot| spot.id == *id));
                *gone = 0;
            }
        }
    }

    #[inline]
    pub(crate) fn put(&mut self, id: ObjectId, position: DVec2) {
        if let Some(spot) = self.spot(id) {
            self.spots[id.index()] = Some(Spot { position, ..spot });
            self.disturb(spot.group);
        }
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
    fn spot(&self, id: ObjectId) -> Option<Spot> {
        self.spots.get(id.index())?.filter(|spot| spot.id == id)
    }

    #[inline]
    pub(crate) fn position(&self, id: ObjectId) -> Option<DVec2> {
        Some(self.spot(id)?.position)
    }

    #[inline]
    pub(crate) fn prefetch(&self, id: ObjectId) {
        self.spots.get(id.index()).into_iter().for_each(prefetch);
    }

    /// Brings [`everyone`](Self::everyone) up to date.
    pub(crate) fn settle(&mut self) {
        if std::mem::take(&mut self.is_stale) {
            self.everyone.refill(self.spots.iter().flatten().map(|spot| (spot.id, spot.position)));
        }
    }

    pub(crate) fn is_settled(&self) -> bool {
        !self.is_stale
    }

    /// As they stood when it was last settled.
    pub(crate) fn everyone(&self) -> &Neighbours<4> {
        &self.everyone
    }

    /// The objects of one actor, as they stand now.
    pub(crate) fn group(&self, actor: ActorId) -> Option<&Neighbours<32>> {
        let group = &self.by_actor[*self.troupe_of.get(&actor)?];
        Some(group.neighbours.get_or_init(|| {
            let mut neighbours = Neighbours::default();
            neighbours
                .refill(group.members.iter().filter_map(|id| Some((*id, self.position(*id)?))));
            neighbours
        }))
    }
}
