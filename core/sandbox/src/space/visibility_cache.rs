//! Remembers what lies between two corners, which every route past them would work out again.

use std::sync::{Mutex, MutexGuard};

use greenroom_engine::prefetch::prefetch;

/// Bounds the memory, and the time that a look through a corner's list takes.
const MOST_A_CORNER: usize = 16;
const NO_WALL: i16 = i16::MIN;

/// A wall that was looked at, and the first wall on the way to each of its corners. To halve the
/// memory, all are counted from the wall of the corner that looks.
#[derive(Clone, Copy, Debug)]
struct Sight {
    wall: i16,
    in_the_way: [i16; 4],
}

/// What has been seen from each corner.
#[derive(Debug)]
pub(super) struct VisibilityCache {
    by_corner: Vec<Mutex<Sights>>,
    /// How often the walls have changed.
    changes: usize,
}

#[derive(Debug, Default)]
struct Sights {
    /// As when they were seen. After a further one, they no longer hold.
    changes: usize,
    list: Vec<Sight>,
}

/// The part of [`VisibilityCache`] for one corner.
#[derive(Default)]
pub(super) struct CornerView<'a> {
    own_wall: u32,
    /// Without it, nothing is remembered.
    known: Option<MutexGuard<'a, Sights>>,
}

impl VisibilityCache {
    pub(crate) fn new(corners: usize) -> Self {
        Self { by_corner: (0..corners).map(|_| Mutex::default()).collect(), changes: 0 }
    }

    /// When the walls change, and have so many corners.
    pub(super) fn forget(&mut self, corners: usize) {
        self.by_corner.resize_with(corners, Mutex::default);
        self.changes += 1;
    }

    #[inline]
    pub(super) fn prefetch(&self, corner: u32) {
        prefetch(&self.by_corner[corner as usize]);
    }

    /// Never waits for another thread.
    pub(crate) fn from(&self, corner: u32) -> CornerView<'_> {
        let mut known = self.by_corner[corner as usize].try_lock().ok();
        if let Some(sights) = &mut known {
            if std::mem::replace(&mut sights.changes, self.changes) != self.changes {
                sights.list.clear();
            }
            prefetch(&sights.list[..]);
        }
        CornerView { own_wall: corner / 4, known }
    }
}

/// `None` if they are too far apart to be remembered.
fn counted_from(origin: u32, number: u32) -> Option<i16> {
    i16::try_from(i64::from(number) - i64::from(origin)).ok().filter(|count| *count != NO_WALL)
}

impl CornerView<'_> {
    /// The first wall on the way to each corner of `wall`, which `look` finds if they are not known.
    #[inline]
    pub(super) fn walls_before(
        &mut self,
        wall: u32,
        look: impl FnOnce() -> [Option<u32>; 4],
    ) -> [Option<u32>; 4] {
        let own_wall = self.own_wall;
        let (Some(known), Some(wall)) = (&mut self.known, counted_from(own_wall, wall)) else {
            return look();
        };
        if let Some(sight) = known.list.iter().find(|sight| sight.wall == wall) {
            let number = |it: i16| (it != NO_WALL).then(|| own_wall.wrapping_add_signed(it.into()));
            return sight.in_the_way.map(number);
        }
        let found = look();
        if let [Some(a), Some(b), Some(c), Some(d)] =
            found.map(|it| it.map_or(Some(NO_WALL), |it| counted_from(own_wall, it)))
            && known.list.len() < MOST_A_CORNER
        {
            known.list.push(Sight { wall, in_the_way: [a, b, c, d] });
        }
        found
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_second_look_gives_the_same_and_is_spared_if_the_numbers_are_near() {
        let (from, own_wall) = (160_000, 40_000);
        let cases = [
            (own_wall - 7, None, true),
            (own_wall + 32_767, Some(own_wall - 32_767), true),
            (own_wall - 32_768, None, false),
            (own_wall + 1, Some(own_wall - 32_768), false),
            (own_wall + 2, Some(own_wall + 32_768), false),
        ];
        let visibility_cache = VisibilityCache::new(from as usize + 1);
        for (wall, in_the_way, is_remembered) in cases {
            let in_the_way = [None, in_the_way, Some(own_wall), None];
            let mut looks = 0;
            for _ in 0..2 {
                let look = || {
                    looks += 1;
                    in_the_way
                };
                assert_eq!(visibility_cache.from(from).walls_before(wall, look), in_the_way);
            }
            assert_eq!(looks == 1, is_remembered, "{wall}");
        }
    }
}
