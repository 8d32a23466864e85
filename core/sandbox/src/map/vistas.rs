//! Remembers what lies between two corners, which every route past them would work out again.

use std::sync::{Mutex, MutexGuard};

/// Bounds the memory, and the time that a look through a corner's list takes.
const MOST_A_CORNER: usize = 64;
const NO_WALL: u32 = u32::MAX;

/// For each corner, the corners that were looked at from it, and the first wall in the way of each.
#[derive(Debug)]
pub(super) struct Vistas(Box<[Mutex<Vec<(u32, u32)>>]>);

/// The part of [`Vistas`] for one corner. Without one, nothing is remembered.
#[derive(Default)]
pub(super) struct Vista<'a>(Option<MutexGuard<'a, Vec<(u32, u32)>>>);

impl Vistas {
    pub(super) fn new(corners: usize) -> Self {
        Self((0..corners).map(|_| Mutex::default()).collect())
    }

    /// Never waits for another thread.
    pub(super) fn from(&self, corner: u32) -> Vista<'_> {
        Vista(self.0[corner as usize].try_lock().ok())
    }
}

impl Vista<'_> {
    /// The first wall on the way to `corner`, which `look` finds if it is not known.
    #[inline]
    pub(super) fn wall_before(
        &mut self,
        corner: u32,
        look: impl FnOnce() -> Option<u32>,
    ) -> Option<u32> {
        let Some(known) = &mut self.0 else { return look() };
        match known.iter().find(|(seen, _)| *seen == corner) {
            Some((_, wall)) => Some(*wall).filter(|wall| *wall != NO_WALL),
            None => {
                let wall = look();
                if known.len() < MOST_A_CORNER {
                    known.push((corner, wall.unwrap_or(NO_WALL)));
                }
                wall
            }
        }
    }
}
