//! Remembers what lies between two corners, which every route past them would work out again.

use std::sync::{Mutex, MutexGuard};

/// Bounds the memory, and the time that a look through a corner's list takes.
const MOST_A_CORNER: usize = 32;
const NO_WALL: i16 = i16::MIN;

/// A corner that was looked at, and the first wall in the way. To halve the memory, both are
/// counted from the corner that looks.
#[derive(Clone, Copy, Debug)]
struct Sight {
    corner: i16,
    wall: i16,
}

/// What has been seen from each corner.
#[derive(Debug)]
pub(super) struct VisibilityCache(Box<[Mutex<Vec<Sight>>]>);

/// The part of [`VisibilityCache`] for one corner.
#[derive(Default)]
pub(super) struct CornerView<'a> {
    from: u32,
    /// Without it, nothing is remembered.
    known: Option<MutexGuard<'a, Vec<Sight>>>,
}

impl VisibilityCache {
    pub(crate) fn new(corners: usize) -> Self {
        Self((0..corners).map(|_| Mutex::default()).collect())
    }

    /// Never waits for another thread.
    pub(crate) fn from(&self, corner: u32) -> CornerView<'_> {
        CornerView { from: corner, known: self.0[corner as usize].try_lock().ok() }
    }
}

/// `None` if they are too far apart to be remembered.
fn counted_from(origin: u32, number: u32) -> Option<i16> {
    i16::try_from(i64::from(number) - i64::from(origin)).ok().filter(|count| *count != NO_WALL)
}

impl CornerView<'_> {
    /// The first wall on the way to `corner`, which `look` finds if it is not known.
    #[inline]
    pub(super) fn wall_before(
        &mut self,
        corner: u32,
        look: impl FnOnce() -> Option<u32>,
    ) -> Option<u32> {
        let (Some(known), Some(corner)) = (&mut self.known, counted_from(self.from, corner)) else {
            return look();
        };
        let own_wall = self.from / 4;
        if let Some(sight) = known.iter().find(|sight| sight.corner == corner) {
            return (sight.wall != NO_WALL)
                .then(|| own_wall.wrapping_add_signed(sight.wall.into()));
        }
        let found = look();
        let wall = found.map_or(Some(NO_WALL), |wall| counted_from(own_wall, wall));
        if let Some(wall) = wall.filter(|_| known.len() < MOST_A_CORNER) {
            known.push(Sight { corner, wall });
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
            (from - 7, None, true),
            (from + 32_767, Some(own_wall - 32_767), true),
            (from - 32_768, None, false),
            (from + 1, Some(own_wall - 32_768), false),
            (from + 2, Some(own_wall + 32_768), false),
        ];
        let visibility_cache = VisibilityCache::new(from as usize + 1);
        for (corner, wall, is_remembered) in cases {
            let mut looks = 0;
            for _ in 0..2 {
                let look = || {
                    looks += 1;
                    wall
                };
                assert_eq!(visibility_cache.from(from).wall_before(corner, look), wall);
            }
            assert_eq!(looks == 1, is_remembered, "{corner}");
        }
    }
}
