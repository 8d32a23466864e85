//! Inventories. Counts are whole numbers and change only between thinks, so nothing is ever
//! duplicated or lost.

use smallvec::SmallVec;

use super::world_state::WorldState;
use crate::base::{ObjectId, Symbol};

/// Up to here, a `Number` holds every count exactly.
const MOST: u64 = 1 << 53;

#[derive(Clone, Debug, Default)]
pub(crate) struct Inventory(pub(crate) Vec<(Symbol, u64)>);

impl Inventory {
    pub(crate) const EMPTY: Self = Self(Vec::new());

    pub(crate) fn count(&self, item: Symbol) -> u64 {
        self.0.iter().find(|(held, _)| *held == item).map_or(0, |(_, count)| *count)
    }

    pub(crate) fn set(&mut self, item: Symbol, count: u64) {
        match self.0.iter_mut().find(|(held, _)| *held == item) {
            Some(entry) => entry.1 = count.min(MOST),
            None => self.0.push((item, count.min(MOST))),
        }
    }
}

/// One leg of a transfer.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Movement {
    pub(crate) item: Symbol,
    pub(crate) amount: u64,
    pub(crate) from: Option<ObjectId>,
    pub(crate) to: Option<ObjectId>,
}

pub(crate) type Movements = SmallVec<[Movement; 3]>;
type Balances = SmallVec<[(ObjectId, Symbol, u64); 6]>;

impl WorldState {
    /// The counts after all the movements in order, or the position of the first that cannot be.
    pub(crate) fn balances_after(&self, movements: &[Movement]) -> Result<Balances, usize> {
        let mut balances = Balances::new();
        let mut book = |owner: ObjectId, item, change: &dyn Fn(u64) -> Option<u64>| {
            let booked = balances.iter().rfind(|(who, what, _)| (*who, *what) == (owner, item));
            let before =
                booked.map_or(self.object(owner)?.belongings().items.count(item), |entry| entry.2);
            balances.push((owner, item, change(before).filter(|count| *count <= MOST)?));
            Some(())
        };
        for (position, Movement { item, amount, from, to }) in movements.iter().enumerate() {
            from.map_or(Some(()), |from| book(from, *item, &|count| count.checked_sub(*amount)))
                .ok_or(position)?;
            to.map_or(Some(()), |to| book(to, *item, &|count| count.checked_add(*amount)))
                .ok_or(position)?;
        }
        Ok(balances)
    }

    /// Whole or not at all; says which.
    pub(crate) fn settle(&mut self, movements: &[Movement]) -> bool {
        let Ok(balances) = self.balances_after(movements) else { return false };
        for (owner, item, count) in balances {
            self.object_mut(owner)
                .into_iter()
                .for_each(|owner| owner.belongings_mut().items.set(item, count));
        }
        true
    }
}
