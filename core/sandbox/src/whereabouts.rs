//! Who is where. Searches read little else, so it is kept small and apart from the bodies.

use std::collections::BTreeMap;
use std::sync::OnceLock;

use glam::DVec2;
use greenroom_engine::prefetch::prefetch;
use greenroom_engine::{ActorId, ObjectId};

use crate::neighbours::Neighbours;

#[derive(Clone, Debug, Default)]
pub(crate) struct Whereabouts {
    /// By `ObjectId::index`.
    spots: Vec<Option<Spot>>,
    everyone: Neighbours<4>,
    /// Something has come, gone or moved since `everyone` was filled.
    is_stale: bool,
    troupes: Vec<Troupe>,
    troupe_of: BTreeMap<ActorId, usize>,
}

#[derive(Clone, Copy, Debug)]
struct Spot {
    id: ObjectId,
    position: DVec2,
    troupe: usize,
}

/// The objects of one actor.
#[derive(Clone, Debug, Default)]
struct Troupe {
    members: Vec<ObjectId>,
    /// Filled by the first search after one of them has moved, so for most props only once.
    neighbours: OnceLock<Neighbours<32>>,
}

impl Whereabouts {
    pub(crate) fn add(&mut self, id: ObjectId, actor: ActorId, position: DVec2) {
        let troupe = *self.troupe_of.entry(actor).or_insert(self.troupes.len());
        self.troupes.resize_with(self.troupe_of.len(), Troupe::default);
        self.disturb(troupe).members.push(id);
        self.spots.resize(self.spots.len().max(id.index() + 1), None);
        self.spots[id.index()] = Some(Spot { id, position, troupe });
    }

    pub(crate) fn remove(&mut self, id: ObjectId) {
        if let Some(Spot { troupe, .. }) = self.spot(id) {
            self.spots[id.index()] = None;
            self.disturb(troupe).members.retain(|member| *member != id);
        }
    }

    #[inline]
    pub(crate) fn put(&mut self, id: ObjectId, position: DVec2) {
        if let Some(spot) = self.spot(id) {
            self.spots[id.index()] = Some(Spot { position, ..spot });
            self.disturb(spot.troupe);
        }
    }

    /// For a troupe whose members change or move.
    #[inline]
    fn disturb(&mut self, troupe: usize) -> &mut Troupe {
        self.is_stale = true;
        let troupe = &mut self.troupes[troupe];
        if troupe.neighbours.get().is_some() {
            troupe.neighbours.take();
        }
        troupe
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
    pub(crate) fn troupe(&self, actor: ActorId) -> Option<&Neighbours<32>> {
        let troupe = &self.troupes[*self.troupe_of.get(&actor)?];
        Some(troupe.neighbours.get_or_init(|| {
            let mut neighbours = Neighbours::default();
            neighbours
                .refill(troupe.members.iter().filter_map(|id| Some((*id, self.position(*id)?))));
            neighbours
        }))
    }
}
