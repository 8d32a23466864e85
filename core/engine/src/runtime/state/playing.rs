//! The assets that objects have played and not stopped, for `playing`.

use std::collections::BTreeMap;

use smallvec::SmallVec;

use crate::base::{ObjectId, Symbol};
use crate::project::AssetKind;

pub(crate) type Asset = (AssetKind, Symbol);

/// Past so many assets of one object, an index is quicker than a search.
const FEW: usize = 32;

/// An object keeps its entry while it lives, so that playing and stopping do not allocate.
#[derive(Clone, Debug, Default)]
pub(crate) struct Playing {
    /// Oldest first.
    few: BTreeMap<ObjectId, SmallVec<[Asset; 2]>>,
    /// Instead, for an object that has played many at once.
    many: BTreeMap<ObjectId, Indexed>,
}

#[derive(Clone, Debug, Default)]
struct Indexed {
    /// Each kind that plays, after the count of `plays` at its start.
    by_name: BTreeMap<Symbol, SmallVec<[(u64, AssetKind); 1]>>,
    plays: u64,
}

impl Playing {
    /// False if it plays already.
    pub(crate) fn play(&mut self, object: ObjectId, asset: Asset) -> bool {
        if let Some(indexed) = self.many.get_mut(&object) {
            return indexed.play(asset);
        }
        let assets = self.few.entry(object).or_default();
        let is_new = !assets.contains(&asset);
        assets.extend(is_new.then_some(asset));
        if assets.len() > FEW {
            let indexed = self.many.entry(object).or_default();
            self.few
                .remove(&object)
                .into_iter()
                .flatten()
                .for_each(|asset| _ = indexed.play(asset));
        }
        is_new
    }

    /// False if it does not play.
    pub(crate) fn stop(&mut self, object: ObjectId, (kind, name): Asset) -> bool {
        if let Some(assets) = self.few.get_mut(&object) {
            let position = assets.iter().position(|it| *it == (kind, name));
            return position.map(|it| assets.remove(it)).is_some();
        }
        let kinds = self.many.get_mut(&object).and_then(|it| it.by_name.get_mut(&name));
        kinds
            .and_then(|kinds| Some(kinds.remove(kinds.iter().position(|it| it.1 == kind)?)))
            .is_some()
    }

    pub(crate) fn forget(&mut self, object: ObjectId) {
        self.few.remove(&object);
        self.many.remove(&object);
    }

    /// Whether the object plays an asset of that name, of any kind.
    pub(crate) fn has(&self, object: ObjectId, name: Symbol) -> bool {
        match self.few.get(&object) {
            Some(assets) => assets.iter().any(|(_, it)| *it == name),
            None => (self.many.get(&object).and_then(|it| it.by_name.get(&name)))
                .is_some_and(|kinds| !kinds.is_empty()),
        }
    }

    /// Oldest first.
    pub(crate) fn of(&self, object: ObjectId) -> impl Iterator<Item = Asset> {
        let few = self.few.get(&object).into_iter().flatten().copied();
        few.chain(self.many.get(&object).into_iter().flat_map(Indexed::oldest_first))
    }
}

impl Indexed {
    fn play(&mut self, (kind, name): Asset) -> bool {
        let kinds = self.by_name.entry(name).or_default();
        let is_new = kinds.iter().all(|(_, it)| *it != kind);
        if is_new {
            kinds.push((self.plays, kind));
            self.plays += 1;
        }
        is_new
    }

    fn oldest_first(&self) -> impl Iterator<Item = Asset> {
        let all = self
            .by_name
            .iter()
            .flat_map(|(name, kinds)| kinds.iter().map(|(start, kind)| (*start, (*kind, *name))));
        BTreeMap::from_iter(all).into_values()
    }
}
